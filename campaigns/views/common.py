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

from campaigns.access import Visit
from campaigns.forms import read_roll
from campaigns.writes.path import Act, Overtaken, Write
from config.accounts.models import User
from config.web.caching import keep_for_back
from config.web.live_forms import write_id_of
from rules.numbers import read_whole


def write_of(request: HttpRequest, user: User, campaign_id: UUID) -> Write:
    return Write(user, campaign_id, write_id_of(request))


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


def with_dice(request: HttpRequest, visit: Visit, write: Write) -> Write:
    rolls = {name: raw for name, raw in request.POST.dict().items() if name.startswith("die:")}
    sides = visit.experience.row.die_sides
    return replace(
        write,
        dice={name: roll for name, raw in rolls.items() if (roll := read_roll(str(raw), sides))},
    )


def previewed_write(request: HttpRequest, visit: Visit) -> Write:
    """Make the write that confirms a preview, and is refused if the campaign has moved on."""
    write = with_dice(request, visit, write_of(request, visit.user, visit.campaign.pk))
    if "previewed_at" not in request.POST:
        return write
    revision = read_whole(request.POST.get("previewed_at", ""), 0, 10**8 - 1)
    return replace(write, previewed_at=revision)


def after_notices(
    request: HttpRequest, visit: Visit, title: str, change: Callable[[Write], Act]
) -> Act | HttpResponse:
    """Make a change at once, unless it has notices to show first."""
    return previewed(request, visit, title, change, lambda act: not act.notices)


def previewed(
    request: HttpRequest,
    visit: Visit,
    title: str,
    change: Callable[[Write], Act],
    needs_no_preview: Callable[[Act], bool] = lambda act: False,
    template: str = "campaigns/preview.html",
) -> Act | HttpResponse:
    """Show a change's consequences and ask for its dice; make it when that page is sent back."""
    write = write_of(request, visit.user, visit.campaign.pk)
    if "previewed_at" in request.POST:
        try:
            confirmed = previewed_write(request, visit)
        except ValidationError as error:
            messages.error(request, error.messages[0])
        else:
            try:
                return change(confirmed)
            except Overtaken as error:
                messages.warning(request, error.message)
    act = change(replace(write, preview=True))
    if act.is_repeat or ("previewed_at" not in request.POST and needs_no_preview(act)):
        return change(write)
    own = ("csrfmiddlewaretoken", "write_id", "previewed_at", "die:")
    context = {
        "visit": visit,
        "title": title,
        "act": act,
        "dice": [(die, request.POST.get(die.name, "")) for die in act.needed],
        "resent": [
            (name, v)
            for name, values in request.POST.lists()
            for v in values
            if not name.startswith(own)
        ],
    }
    return keep_for_back(render(request, template, context))
