"""What someone's campaigns are waiting for them to do."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import QuerySet
from django.urls import reverse

from campaigns.experience.event_log import EventLog
from campaigns.forces.rosters import Roster
from campaigns.models import Campaign, Event, Force, Round, Side
from campaigns.permissions import CampaignAccess
from config.accounts.models import User
from rules.engine import counted


class Task(NamedTuple):
    text: str
    about: str
    url: str


def tasks_of(user: User) -> list[Task]:
    if not user.campaign_seats.exists():
        return []
    tasks = [*_reports(user), *_drafts(user), *_untold(user), *_to_agree(user)]
    forces = defaultdict(list)
    serving = Force.objects.serving().filter(player=user)
    for force in serving.select_related("campaign__edition", "army"):
        forces[force.campaign].append(force)
    for campaign, own in forces.items():
        access = CampaignAccess(campaign, user, False)
        event_log = EventLog(campaign, [f.pk for f in own])
        for force in own:
            about = f"{force} in {campaign}"
            tasks += _list_due(force, about)
            tasks += _of_force(Roster(access, force, event_log), about)
    return tasks


def tasks_of_force(access: CampaignAccess, force: Force) -> list[Task]:
    """List what a force's player has to do. It is replayed once for each of its revisions."""
    army_revision = force.army.revision if force.army else 0
    key = f"tasks:{access.campaign.pk}:{force.pk}:{force.revision}:{army_revision}"
    tasks: list[Task] | None = cache.get(key)
    if tasks is None:
        tasks = list(_of_force(Roster.of(access, force), force.name))
        cache.set(key, tasks)
    return tasks


def _hosted(user: User) -> QuerySet[Campaign]:
    return Campaign.objects.filter(members__user=user, members__is_host=True, closed_at=None)


def _drafts(user: User) -> Iterator[Task]:
    drafts = Round.objects.filter(campaign__in=_hosted(user), published_at=None)
    for draft in drafts.select_related("campaign"):
        yield Task(f"Publish round {draft.number}", draft.campaign.name, draft.get_absolute_url())


def _untold(user: User) -> Iterator[Task]:
    """Find reports by an opponent that say nothing yet of this person's formations."""
    own = Force.objects.serving().filter(player=user).exclude(formations=None)
    reports = Event.objects.filter(status=Event.Status.REPORTED, sides__force__in=own)
    untold = reports.exclude(actor=user).exclude(results__formation__force__in=own)
    for report in untold.exclude(campaign__in=_hosted(user)).select_related("campaign", "actor"):
        url = reverse("battle-edit", args=[report.campaign_id, report.pk])
        yield Task(f"Add your formations to {report.actor}'s report", report.campaign.name, url)


def _to_agree(user: User) -> Iterator[Task]:
    sides = Side.objects.filter(force__player=user, agreed_by=None)
    reports = Event.objects.filter(
        status=Event.Status.REPORTED, campaign__players_confirm=True, pk__in=sides.values("battle")
    )
    for report in reports.select_related("campaign", "actor"):
        text = f"Check the report by {report.actor}, and agree"
        yield Task(text, report.campaign.name, report.get_absolute_url())


def _reports(user: User) -> Iterator[Task]:
    reports = Event.objects.filter(campaign__in=_hosted(user), status=Event.Status.REPORTED)
    for report in reports.select_related("campaign", "actor").order_by("at"):
        text = f"Confirm the report by {report.actor}"
        yield Task(text, report.campaign.name, report.get_absolute_url())


def _list_due(force: Force, about: str) -> Iterator[Task]:
    if force.campaign.lists_due and not force.has_list:
        url = reverse("campaign-enlist", args=[force.campaign_id], query={"force": force.pk})
        yield Task("Hand in a list", about, url)


def _of_force(roster: Roster, about: str) -> Iterator[Task]:
    force = roster.force
    dice = len(roster.unstarted)
    if dice:
        text = f"Throw the starting die of {counted(dice, 'formation')}"
        yield Task(text, about, force.get_absolute_url())
    between = roster.between_games
    if between.pending:
        text = f"Throw or choose: {counted(len(between.pending), 'thing')} left to do"
        yield Task(text, about, f"{force.get_absolute_url()}#checklist")
    if between.bill:
        yield Task("Confirm its purchase", about, f"{force.get_absolute_url()}#purchase")
    if between.overdraft:
        yield Task(between.overdraft, about, force.get_absolute_url())
    for roster_row in roster.active:
        if roster_row.owes:
            url = reverse("reorganization", args=[roster_row.formation.pk])
            yield Task(f"Reorganize {roster_row.name}", about, url)
