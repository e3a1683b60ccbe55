"""Lets the pages of a lower app, such as the home page and printouts, tell of campaigns."""

from collections.abc import Sequence
from datetime import timedelta

from django import template
from django.urls import reverse

from armies.models import Army, Match
from campaigns import permissions
from campaigns.battles.context import loggable_matches
from campaigns.forces.between_forms import AnswerForm
from campaigns.forces.rosters import Roster, RosterRow
from campaigns.forces.trait_effects import Effects, listed_with, shared_table_with
from campaigns.models import Campaign, Force, Member, Pairing, Tracker
from campaigns.seasons.statuses import next_games
from campaigns.tabs import tabs_of
from campaigns.tasks import tasks_of
from campaigns.tracker.access import latest_trackers
from config.accounts.models import User
from rules import engine
from rules.engine import SheetTable
from rules.games.shown import Listed, Printout

CAMPAIGNS_ON_HOME = 3

register = template.Library()
register.filter("tabs", tabs_of)
register.filter("typed_for", AnswerForm.typed_for)
register.simple_tag(tasks_of, name="campaign_tasks")
register.simple_tag(next_games, name="campaign_games")


@register.simple_tag
def campaigns_of(user: object) -> list[Member]:
    return list(Member.objects.of(user)[:CAMPAIGNS_ON_HOME]) if isinstance(user, User) else []


@register.simple_tag
def trackers_of(user: object) -> list[Tracker]:
    return latest_trackers(user, within=timedelta(hours=12)) if isinstance(user, User) else []


@register.simple_tag
def pairing_of(match: Match) -> Pairing | None:
    pairings = Pairing.objects.select_related("round__campaign")
    return pairings.filter(match=match).first() if match.is_arranged else None


@register.simple_tag
def ways_to_log(match: Match, user: User) -> list[tuple[Campaign, str]]:
    """List the campaigns in which this person can log a match, each with its form's address."""
    armies = match.seats.values("army")
    forces = Force.objects.serving().filter(army__in=armies, campaign__members__user=user)
    ways = []
    for campaign in {force.campaign for force in forces.select_related("campaign")}:
        access = permissions.load_campaign(user, campaign.pk)
        if loggable_matches(access).filter(pk=match.pk).exists():
            sides = list(forces.filter(campaign=campaign).values_list("pk", flat=True))
            query = {"match": match.pk, "forces": sides}
            ways.append((campaign, reverse("battle-new", args=[campaign.pk], query=query)))
    return ways


@register.simple_tag
def service_record(army: Army, is_member: bool) -> Roster | None:
    return Roster.of_army(army) if is_member and army.held_by else None


@register.filter
def formation_of(roster: Roster, unit: engine.Unit) -> RosterRow | None:
    with_unit = (row for row in roster.active if any(each.id == unit.id for each in row.units))
    return next(with_unit, None)


@register.filter
def with_traits(units: Sequence[Listed], roster: Roster | None) -> Sequence[Listed]:
    """Lay each formation's traits over its units' stats and datasheets."""
    effects = _effects_by_unit(roster)
    if not any(effects.values()):
        return units
    return [listed_with(each, effects.get(each.unit.id, ())) for each in units]


@register.filter
def datasheets_with_traits(printout: Printout, roster: Roster | None) -> Sequence[SheetTable]:
    effects = _effects_by_unit(roster)
    if not any(effects.values()):
        return printout.datasheets
    return [shared_table_with(table, printout.units, effects) for table in printout.datasheets]


def _effects_by_unit(roster: Roster | None) -> dict[str, Effects]:
    rows = roster.active if roster else []
    return {unit.id: row.effects for row in rows for unit in row.units}
