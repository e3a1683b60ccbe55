"""What a host does to a whole campaign."""

from functools import partial
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from armies.access.army_view import ArmyView
from armies.editions.updates import Update
from armies.models import Role
from campaigns import permissions
from campaigns.experience.event_log import EventLog
from campaigns.forces.rosters import Roster
from campaigns.forms import HostForm, MemberForm, TermsOfCampaignForm
from campaigns.models import Force
from campaigns.seasons import open_ends
from campaigns.seasons.forms import EventPlanForm, PlanForm, RankingForm
from campaigns.views.previews import CampaignAction, previewed_write
from campaigns.writes import campaigns as edits
from campaigns.writes import events
from config.accounts.decorators import with_user
from config.accounts.models import User
from config.web.forms import SwitchForm, telling_refusals
from config.web.pages import FormMakers, Page
from rules.datafiles.review import all_differences
from rules.engine import rank
from rules.models import Edition


class ManagePage(Page):
    template_name = "campaigns/manage.html"

    def load(self) -> None:
        self.access = permissions.load_campaign(self.user, self.kwargs["campaign_id"], as_host=True)
        self.campaign = self.access.campaign
        self.url = self.campaign.get_absolute_url()

    def form_makers(self) -> FormMakers:
        campaign = self.campaign
        plan_form = EventPlanForm if campaign.is_event else PlanForm
        plan = {name: getattr(campaign, name) for name in plan_form.base_fields}
        return {
            "terms": partial(TermsOfCampaignForm, campaign),
            "plan": partial(plan_form, initial=plan),
            "scoring": partial(RankingForm, campaign),
            "member": MemberForm,
            "host": HostForm,
            "public": SwitchForm,
        }

    def context(self) -> dict[str, Any]:
        editions = edits.editions_on_offer(self.campaign, self.user)
        return {
            "access": self.access,
            "newer": editions.filter(number__gt=self.campaign.edition.number).first(),
            "forces": list(self.campaign.forces.serving()),
            "members": self.campaign.members.select_related("user"),
        }


class ChangeTerms(CampaignAction, ManagePage):
    form_name = "terms"

    def save(self, form: TermsOfCampaignForm) -> HttpResponse:
        edits.set_terms(self.write_request, **form.cleaned_data)
        return self.done("Saved.")


class ChangePlan(CampaignAction, ManagePage):
    form_name = "plan"

    def save(self, form: PlanForm) -> HttpResponse:
        events.plan(self.write_request, **form.cleaned_data)
        return self.done("Saved.")


class ChangeScoring(CampaignAction, ManagePage):
    form_name = "scoring"

    def save(self, form: RankingForm) -> HttpResponse:
        edits.set_scoring(
            self.write_request,
            form.scoring,
            form.tiebreaks(),
            bye_score=form.cleaned_data["bye_score"],
            score_parts=form.cleaned_data["score_parts"],
        )
        return self.done("The scoring is saved.")


class ChangeHost(CampaignAction, ManagePage):
    form_name = "host"

    def save(self, form: HostForm) -> HttpResponse:
        is_host = form.cleaned_data["is_host"]
        edits.set_host(self.write_request, form.cleaned_data["member"], is_host=is_host)
        return self.done("The hosts are changed.")


class RemoveMember(CampaignAction, ManagePage):
    form_name = "member"

    def save(self, form: MemberForm) -> HttpResponse:
        change = partial(edits.remove_member, member_id=form.cleaned_data["member"])
        return self.after_notices("Remove this member?", change, "The member is removed.")


class SwitchPublicLink(CampaignAction, ManagePage):
    form_name = "public"

    def save(self, form: SwitchForm) -> HttpResponse:
        on = form.cleaned_data["on"]
        edits.set_public_link(self.write_request, on=on)
        return self.done("The public link is made." if on else "The public link is revoked.")


class RenewInvitation(CampaignAction, ManagePage):
    def save(self, form: Form) -> HttpResponse:
        edits.renew_invitation(self.write_request)
        return self.done("The invitation link is new.")


class Close(CampaignAction, ManagePage):
    def save(self, form: Form) -> HttpResponse:
        noun = self.campaign.noun
        return self.after_notices(f"Close the {noun}?", edits.close, f"The {noun} is closed.")


@with_user
def edition(request: HttpRequest, user: User, campaign_id: UUID, number: int) -> HttpResponse:
    access = permissions.load_campaign(user, campaign_id, as_host=True)
    target = get_object_or_404(edits.editions_on_offer(access.campaign, user), number=number)
    if request.method == "POST":
        with telling_refusals(request):
            edits.move_to_edition(previewed_write(request, access), number)
            messages.success(request, f"The campaign now uses edition {number}.")
            return redirect(access.campaign)
    event_log = EventLog(access.campaign)
    forces = access.campaign.forces.serving().select_related("army__edition")
    context = {
        "access": access,
        "target": target,
        "effects": [_effect_on(Roster(access, force, event_log), target) for force in forces],
        "notices": list(open_ends.of_new_edition(access)),
        "changes": all_differences(access.rules.pack, target.rules.pack),
    }
    return render(request, "campaigns/edition.html", context)


def _effect_on(roster: Roster, target: Edition) -> tuple[Force, Update | None, list[str]]:
    """Return a force, what the edition does to its army, and the levels that it changes."""
    update = None
    army = roster.force.army
    if army:
        update = Update(ArmyView.of(army, Role.EDITOR, army.units.filter(removed_at=None)), target)
    levels = []
    for row in roster.active:
        level = rank(target.rules, row.kind_key, row.career.xp).level
        if level.key != row.rank.level.key:
            levels.append(f"{row.name}: {row.rank.level.name} → {level.name}")
    return roster.force, update, levels
