"""A force's roster, and what is at stake in its army's own pages."""

from dataclasses import replace
from functools import partial
from typing import Any
from uuid import UUID

from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from armies.access.army_view import load_army, role_of
from campaigns import overview, permissions
from campaigns.forces import between_forms
from campaigns.forces.battle_lists import total_and_faults
from campaigns.forces.forms import CommanderForm, ForceNameForm, RegroupForm, StartingDiceForm
from campaigns.forces.rosters import Roster
from campaigns.models import Member
from campaigns.seasons.forms import ForceCapForm
from campaigns.views.previews import CampaignAction
from campaigns.writes import forces
from config.accounts.decorators import with_user
from config.accounts.models import User
from config.web.pages import FormMakers, Page


class ForcePage(Page):
    template_name = "campaigns/force.html"

    def load(self) -> None:
        self.access, self.force = permissions.load_force(self.user, self.kwargs["force_id"])
        self.roster = Roster.of(self.access, self.force)
        self.url = self.force.get_absolute_url()

    def form_makers(self) -> FormMakers:
        own_cap = {"change": self.force.cap_change, "reason": self.force.cap_reason}
        return {
            "start": partial(StartingDiceForm, self.roster),
            "commander": partial(CommanderForm, self.roster),
            "regroup": partial(RegroupForm, self.roster),
            "rename": partial(ForceNameForm, initial={"name": self.force.name}),
            "cap": partial(ForceCapForm, initial=own_cap),
            "answer": between_forms.AnswerForm,
            "purchase": between_forms.PurchaseForm,
            "sale": between_forms.SaleForm,
            "step": partial(between_forms.StepForm, self.roster),
            "gift": partial(between_forms.GiftForm, self.roster),
            "by_hand": partial(between_forms.ByHandForm, self.roster),
            "fighters": partial(between_forms.FightersForm, self.roster),
        }

    def context(self) -> dict[str, Any]:
        claim = reverse("force-claim", args=[self.force.claim])
        has_battle_list = self.roster.is_mine_to_run and self.roster.rules.campaign.is_used
        total, faults = total_and_faults(self.roster) if has_battle_list else (0, [])
        return {
            "access": self.access,
            "roster": self.roster,
            "checklist": overview.checklist(self.roster),
            "battle_total": total,
            "battle_faults": faults,
            "opens_army": self.force.army and role_of(self.user, self.force.army),
            "claim_link": self.request.build_absolute_uri(claim),
        }


class ForceAction(CampaignAction, ForcePage):
    def load(self) -> None:
        super().load()
        self.access.check_runs(self.force)  # before a form tells a rival what is wrong


class ThrowStartingDice(ForceAction):
    form_name = "start"

    def save(self, form: StartingDiceForm) -> HttpResponse:
        with_dice = replace(self.write_request, dice=form.thrown())
        commander = form.cleaned_data["commander"]
        forces.throw_starting_dice(with_dice, self.force.pk, form.formation_ids(), commander)
        return self.done("The dice are recorded.")


class MoveCommander(ForceAction):
    form_name = "commander"

    def save(self, form: CommanderForm) -> HttpResponse:
        forces.move_commander(self.write_request, self.force.pk, form.cleaned_data["commander"])
        return self.done("The Supreme Commander's place is saved.")


class Regroup(ForceAction):
    form_name = "regroup"

    def save(self, form: RegroupForm) -> HttpResponse:
        forces.regroup(self.write_request, self.force.pk, form.moves)
        return self.done("The formations are regrouped.")


class RenameForce(ForceAction):
    form_name = "rename"

    def save(self, form: ForceNameForm) -> HttpResponse:
        forces.rename_force(self.write_request, self.force.pk, form.cleaned_data["name"])
        return self.done("The force is renamed.")


class ChangeCap(ForceAction):
    form_name = "cap"

    def save(self, form: ForceCapForm) -> HttpResponse:
        forces.change_cap(self.write_request, self.force.pk, **form.cleaned_data)
        return self.done("Its cap is saved.")


class Withdraw(ForceAction):
    def save(self, form: Form) -> HttpResponse:
        change = partial(forces.withdraw_force, force_id=self.force.pk)
        campaign = self.access.campaign
        news = f"{self.force} has left the {campaign.noun}."
        players = reverse("event-players", args=[campaign.pk]) if campaign.is_event else None
        return self.after_notices(f"Withdraw {self.force}?", change, news, to=players)


@require_safe
@with_user
def stakes(request: HttpRequest, user: User, army_id: UUID) -> HttpResponse:
    """Draw a fragment for the army page, or with ``?unit=`` for the unit editor."""
    roster = Roster.of_army(load_army(user, army_id).army)
    if roster is None:
        return HttpResponse()
    key = request.GET.get("unit")
    with_unit = (row for row in roster.active if any(unit.id == key for unit in row.units))
    context = {
        "roster": roster,
        "is_member": Member.objects.filter(campaign=roster.access.campaign, user=user).exists(),
        "roster_row": next(with_unit, None),
    }
    template = "campaigns/unit_panel.html" if key else "campaigns/army_stakes.html"
    return render(request, template, context)


@require_safe
@with_user
def print_force(request: HttpRequest, user: User, force_id: int) -> HttpResponse:
    """Print a force's formations alone. An army's own printout has them beside its units."""
    record = Roster.of(*permissions.load_force(user, force_id))
    url = request.build_absolute_uri(record.force.get_absolute_url())
    return render(request, "campaigns/print.html", {"record": record, "url": url})
