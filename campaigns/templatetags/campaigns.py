"""Lets the pages of a lower app, such as the home page and printouts, tell of campaigns."""

from django import template

from armies.models import Army
from campaigns.models import Member
from campaigns.rosters import Roster, Standing
from campaigns.tasks import Task, tasks_of
from config.accounts.models import User
from rules import engine

CAMPAIGNS_ON_HOME = 3

register = template.Library()


@register.simple_tag
def campaigns_of(user: object) -> list[Member]:
    return list(Member.objects.of(user)[:CAMPAIGNS_ON_HOME]) if isinstance(user, User) else []


@register.simple_tag
def campaign_tasks(user: User) -> list[Task]:
    return tasks_of(user)


@register.simple_tag
def service_record(army: Army, is_member: bool) -> Roster | None:
    return Roster.of_army(army) if is_member and army.held_by else None


@register.filter
def formation_of(roster: Roster, unit: engine.Unit) -> Standing | None:
    return next((s for s in roster.active if any(u.id == unit.id for u in s.units)), None)
