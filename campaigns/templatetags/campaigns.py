"""Lets the pages of a lower app, such as the home page and printouts, tell of campaigns."""

from django import template
from django.db.models import Count, Q

from armies.models import Army
from campaigns.models import Event, Member
from campaigns.rosters import Roster, Standing
from config.accounts.models import User
from rules import engine

register = template.Library()


@register.simple_tag
def campaigns_of(user: object) -> list[Member]:
    if not isinstance(user, User):
        return []
    reports = Count("campaign__events", filter=Q(campaign__events__status=Event.Status.REPORTED))
    seats = Member.objects.filter(user=user).select_related("campaign__edition")
    return list(seats.annotate(reports=reports).order_by("-id"))


@register.simple_tag
def service_record(army: Army, is_member: bool) -> Roster | None:
    return Roster.of_army(army) if is_member and army.held_by else None


@register.filter
def formation_of(roster: Roster, unit: engine.Unit) -> Standing | None:
    return next((s for s in roster.active if any(u.id == unit.id for u in s.units)), None)
