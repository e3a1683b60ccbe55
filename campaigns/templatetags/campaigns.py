"""Lets the home page, which belongs to a lower app, list campaigns."""

from django import template
from django.db.models import Count, Q

from campaigns.models import Event, Member
from config.accounts.models import User

register = template.Library()


@register.simple_tag
def campaigns_of(user: object) -> list[Member]:
    if not isinstance(user, User):
        return []
    reports = Count("campaign__events", filter=Q(campaign__events__status=Event.Status.REPORTED))
    seats = Member.objects.filter(user=user).select_related("campaign__edition")
    return list(seats.annotate(reports=reports).order_by("-id"))
