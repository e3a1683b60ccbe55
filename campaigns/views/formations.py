"""A formation's career, and its reorganization."""

from functools import partial
from typing import Any

from django.core.exceptions import PermissionDenied
from django.forms import Form
from django.http import HttpRequest, HttpResponse

from campaigns import charts, overview, permissions
from campaigns.forces.rosters import Roster
from campaigns.forms import (
    AdjustmentForm,
    ArmyReorganizationForm,
    KindForm,
    NamesForm,
    ReorganizationForm,
)
from campaigns.models import Event
from campaigns.views.previews import CampaignAction, previewed
from campaigns.writes import formations as edits
from config.web.pages import FormMakers, Page
from rules.engine import Reorganization, Tally


class FormationPage(Page):
    template_name = "campaigns/formation.html"

    def load(self) -> None:
        formation_id = self.kwargs["formation_id"]
        self.access, force = permissions.load_formation(self.user, formation_id)
        self.roster = Roster.of(self.access, force)
        self.row = self.roster.row_of(formation_id)
        self.formation = self.row.formation
        self.url = self.formation.get_absolute_url()

    def form_makers(self) -> FormMakers:
        return {
            "names": partial(NamesForm, self.row.name, self.row.honors),
            "adjustment": AdjustmentForm,
            "kind": partial(KindForm, self.roster, self.formation.pk),
        }

    def context(self) -> dict[str, Any]:
        dice = list(self.formation.dice.select_related("by"))
        ledger = overview.ledger(self.roster.event_log, self.row.career, dice)
        kind = self.access.experience.kind(self.row.kind_key)
        voided = self.formation.events.filter(status=Event.Status.VOID)
        own = [e for e in self.roster.between_games.ledger if e.formation == self.formation.pk]
        return {
            "access": self.access,
            "roster": self.roster,
            "roster_row": self.row,
            "lines": overview.force_ledger(self.roster, own) if own else [],
            "cards": self.row.cards(),
            "rows": ledger,
            "chart": charts.career_chart(self.row.career, kind.levels),
            "voided": voided if self.roster.is_seen_whole else [],
        }


class RenameFormation(CampaignAction, FormationPage):
    form_name = "names"

    def save(self, form: NamesForm) -> HttpResponse:
        name = form.cleaned_data["name"]
        edits.rename(self.write_request, self.formation.pk, name, form.honors())
        return self.done()


class ChangeKind(CampaignAction, FormationPage):
    form_name = "kind"

    def save(self, form: KindForm) -> HttpResponse:
        edits.set_kind(self.write_request, self.formation.pk, form.cleaned_data["kind"])
        return self.done()


class Adjust(CampaignAction, FormationPage):
    form_name = "adjustment"

    def save(self, form: AdjustmentForm) -> HttpResponse:
        change = partial(edits.adjust, formation_id=self.formation.pk, **form.cleaned_data)
        title = f"Adjust {self.row.name}"
        return previewed(self.request, self.access, title, change, lambda write: self.done())


class Disband(CampaignAction, FormationPage):
    def save(self, form: Form) -> HttpResponse:
        edits.disband(self.write_request, self.formation.pk)
        return self.done()


class Reorganize(CampaignAction, FormationPage):
    """A page of its own. For an army's formation it is also the preview."""

    template_name = "campaigns/reorganization.html"
    form_name = "change"

    def load(self) -> None:
        super().load()
        if not self.roster.is_mine_to_run:
            raise PermissionDenied(
                "Only its player or a host can reorganize a formation, while it serves."
            )

    def form_makers(self) -> FormMakers:
        if isinstance(self.row.version, Tally):
            return {"change": ReorganizationForm}
        return {"change": partial(ArmyReorganizationForm, self.access.experience)}

    def context(self) -> dict[str, Any]:
        fact = Reorganization("preview", self.access.rules, self.row.version)
        event_log = self.roster.event_log.with_reports
        worst = event_log.career(self.formation.pk, then=fact)
        return {
            "access": self.access,
            "roster": self.roster,
            "roster_row": self.row,
            "has_units": not isinstance(self.row.version, Tally),
            "worst": worst,
            "best": event_log.career(self.formation.pk, then=fact, lucky=True),
            "needs_die": worst.ledger[-1].die_key in worst.unthrown,
        }

    def get(self, request: HttpRequest) -> HttpResponse:
        return self.draw()

    def save(self, form: ReorganizationForm | ArmyReorganizationForm) -> HttpResponse:
        news = f"{self.row.name} is reorganized."
        if isinstance(form, ArmyReorganizationForm):
            edits.reorganize(self.write_request, self.formation.pk, **form.cleaned_data)
            return self.done(news)
        change = partial(
            edits.reorganize,
            formation_id=self.formation.pk,
            change=(form.cleaned_data["added"], form.cleaned_data["removed"]),
            fingerprint="",
        )
        title = f"Reorganize {self.row.name}"
        return previewed(self.request, self.access, title, change, lambda write: self.done(news))
