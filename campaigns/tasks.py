"""What someone's campaigns are waiting for them to do."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from django.urls import reverse

from campaigns.access import Visit
from campaigns.chronicle import Chronicle
from campaigns.models import Event, Force
from campaigns.rosters import Roster
from config.accounts.models import User
from rules.engine.wording import counted


class Task(NamedTuple):
    text: str
    about: str
    url: str


def tasks_of(user: User) -> list[Task]:
    tasks = list(_reports(user))
    forces = defaultdict(list)
    for force in (
        Force.objects.serving().filter(player=user).select_related("campaign__edition", "army")
    ):
        forces[force.campaign].append(force)
    for campaign, own in forces.items():
        visit, chronicle = Visit(campaign, user, False), Chronicle(campaign, [f.pk for f in own])
        for force in own:
            tasks += _of_force(Roster(visit, force, chronicle))
    return tasks


def _reports(user: User) -> Iterator[Task]:
    hosted = user.campaign_seats.filter(is_host=True, campaign__closed_at=None).values("campaign")
    reports = Event.objects.filter(campaign__in=hosted, status=Event.Status.REPORTED)
    for report in reports.select_related("campaign", "actor").order_by("at"):
        text = f"Confirm the report by {report.actor}"
        yield Task(text, report.campaign.name, report.get_absolute_url())


def _of_force(roster: Roster) -> Iterator[Task]:
    force, about = roster.force, f"{roster.force} in {roster.visit.campaign}"
    if dice := len(roster.unstarted):
        text = f"Throw the starting die of {counted(dice, 'formation')}"
        yield Task(text, about, force.get_absolute_url())
    for standing in roster.active:
        if standing.owes:
            url = reverse("reorganization", args=[standing.formation.pk])
            yield Task(f"Reorganize {standing.name}", about, url)
