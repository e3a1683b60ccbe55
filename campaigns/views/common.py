"""What the campaign pages share: turning a POST into a write, with or without a preview."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest, ValidationError
from django.forms import Form
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from campaigns.forms import read_roll
from campaigns.permissions import CampaignAccess
from campaigns.writes.path import CampaignWrite, StalePreview, WriteRequest
from config.accounts.models import User
from config.web.caching import keep_for_back
from config.web.live_forms import write_id_of
from rules.numbers import read_whole


def write_of(request: HttpRequest, user: User, campaign_id: UUID) -> WriteRequest:
    return WriteRequest(user, campaign_id, write_id_of(request))


def data_for(request: HttpRequest, action: str) -> QueryDict | None:
    """A page with several forms names the one that is sent by its button, ``do``."""
    return request.POST if request.POST.get("do") == action else None


def sent_form(request: HttpRequest, forms: Mapping[str, Form]) -> Form | None:
    if request.method != "POST":
        return None
    if request.POST.get("do") not in forms:
        raise BadRequest("There is no such action.")
    return forms[request.POST.get("do", "")]


@contextmanager
def refusals_on(form: Form) -> Iterator[None]:
    """The page is then drawn again with the reason, and with what was typed."""
    try:
        yield
    except ValidationError as error:
        form.add_error(None, error.messages)


def read_id(raw: str) -> int:
    return read_whole(raw, 1, 10**8 - 1)


def with_dice(
    request: HttpRequest, access: CampaignAccess, write_request: WriteRequest
) -> WriteRequest:
    rolls = {name: raw for name, raw in request.POST.dict().items() if name.startswith("die:")}
    sides = access.experience.row.die_sides
    return replace(
        write_request,
        dice={name: roll for name, raw in rolls.items() if (roll := read_roll(str(raw), sides))},
    )


def previewed_write(request: HttpRequest, access: CampaignAccess) -> WriteRequest:
    """Make the write that confirms a preview, and is refused if the campaign has moved on."""
    write_request = with_dice(request, access, write_of(request, access.user, access.campaign.pk))
    if "previewed_at" not in request.POST:
        return write_request
    revision = read_whole(request.POST.get("previewed_at", ""), 0, 10**8 - 1)
    return replace(write_request, previewed_at=revision)


def after_notices(
    request: HttpRequest,
    access: CampaignAccess,
    title: str,
    change: Callable[[WriteRequest], CampaignWrite],
) -> CampaignWrite | HttpResponse:
    """Make a change at once, unless it has notices to show first."""
    return previewed(request, access, title, change, lambda write: not write.notices)


def previewed(
    request: HttpRequest,
    access: CampaignAccess,
    title: str,
    change: Callable[[WriteRequest], CampaignWrite],
    needs_no_preview: Callable[[CampaignWrite], bool] = lambda write: False,
    template: str = "campaigns/preview.html",
) -> CampaignWrite | HttpResponse:
    """Show a change's consequences and ask for its dice; make it when that page is sent back."""
    write_request = write_of(request, access.user, access.campaign.pk)
    if "previewed_at" in request.POST:
        try:
            confirmed = previewed_write(request, access)
        except ValidationError as error:
            messages.error(request, error.messages[0])
        else:
            try:
                return change(confirmed)
            except StalePreview as error:
                messages.warning(request, error.message)
    write = change(replace(write_request, preview=True))
    if write.is_repeat or ("previewed_at" not in request.POST and needs_no_preview(write)):
        return change(write_request)
    own = ("csrfmiddlewaretoken", "write_id", "previewed_at", "die:")
    context = {
        "access": access,
        "title": title,
        "write": write,
        "dice": [(die, request.POST.get(die.name, "")) for die in write.needed],
        "resent": [
            (name, v)
            for name, values in request.POST.lists()
            for v in values
            if not name.startswith(own)
        ],
    }
    return keep_for_back(render(request, template, context))
