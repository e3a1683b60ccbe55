"""Turn a POST into a campaign's write, with or without a preview."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.forms import read_roll
from campaigns.permissions import CampaignAccess
from campaigns.writes.path import CampaignWrite, StalePreview, WriteRequest
from config.web.caching import keep_for_back
from config.web.forms import telling_refusals
from config.web.live_forms import write_id_of
from config.web.pages import Action
from rules.numbers import read_whole

Change = Callable[[WriteRequest], CampaignWrite]
_OWN_FIELDS = ("csrfmiddlewaretoken", "write_id", "previewed_at", "die:")


def write_of(request: HttpRequest, access: CampaignAccess) -> WriteRequest:
    return WriteRequest(access.user, access.campaign.pk, write_id_of(request))


def previewed_write(request: HttpRequest, access: CampaignAccess) -> WriteRequest:
    """Make the write that confirms a preview, and is refused if the campaign has moved on."""
    sides = access.experience.row.die_sides or 1
    typed = {name: str(raw) for name, raw in request.POST.dict().items() if name.startswith("die:")}
    rolls = {name: read_roll(raw, sides) for name, raw in typed.items()}
    dice = {name: roll for name, roll in rolls.items() if roll}
    revision = None
    if "previewed_at" in request.POST:
        revision = read_whole(request.POST.get("previewed_at", ""), 0, 10**8 - 1)
    return replace(write_of(request, access), dice=dice, previewed_at=revision)


def has_no_notices(write: CampaignWrite) -> bool:
    return not write.notices


def previewed(
    request: HttpRequest,
    access: CampaignAccess,
    title: str,
    change: Change,
    then: Callable[[CampaignWrite], HttpResponse],
    *,
    skip_if: Callable[[CampaignWrite], bool] = lambda write: False,
    template: str = "campaigns/preview.html",
) -> HttpResponse:
    """Show a change's consequences and ask for its dice. Make it when that page is sent back.

    ``then`` answers once it is made. ``skip_if`` tells a change that needs no preview.
    """
    is_confirmed = "previewed_at" in request.POST
    made = _confirm(request, access, change) if is_confirmed else None
    if made:
        return then(made)
    write_request = write_of(request, access)
    write = change(replace(write_request, preview=True))
    if write.is_repeat or (not is_confirmed and skip_if(write)):
        return then(change(write_request))
    context = {
        "access": access,
        "title": title,
        "write": write,
        "dice": [(die, request.POST.get(die.name, "")) for die in write.needed],
        "resent": [
            (name, value)
            for name, values in request.POST.lists()
            for value in values
            if not name.startswith(_OWN_FIELDS)
        ],
    }
    return keep_for_back(render(request, template, context))


def _confirm(request: HttpRequest, access: CampaignAccess, change: Change) -> CampaignWrite | None:
    """Make a change that was previewed, or say why its preview comes again."""
    confirmed = None
    with telling_refusals(request):  # of a die that was mistyped
        confirmed = previewed_write(request, access)
    try:
        return change(confirmed) if confirmed else None
    except StalePreview as error:
        messages.warning(request, error.message)
        return None


class CampaignAction(Action):
    access: CampaignAccess

    @property
    def write_request(self) -> WriteRequest:
        return write_of(self.request, self.access)

    def after_notices(self, title: str, change: Change, news: str, to: Any = None) -> HttpResponse:
        """Make a change at once, unless it has notices to show first."""
        return previewed(
            self.request,
            self.access,
            title,
            change,
            lambda write: self.done(news, to),
            skip_if=has_no_notices,
        )
