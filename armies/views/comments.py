from uuid import UUID

from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render

from armies.access.army_view import load_army
from armies.models import Comment
from armies.writes import sharing
from config.accounts import rate_limits
from config.accounts.decorators import with_user
from config.accounts.models import User
from config.web import receipts
from config.web.forms import read_text
from config.web.live_forms import write_id_of
from config.web.types import HtmxRequest
from rules.engine import NOTES_LENGTH
from rules.numbers import read_whole

LARGEST_ID = 10**8 - 1
LATEST = 30


def _apply(request: HtmxRequest, user: User, army_id: UUID, unit_pk: int | None) -> None:
    data = request.POST.dict()
    if "field" in data:
        data = {request.POST.get("field", ""): request.POST.get("value", "")}
    mark = data.get("resolve") or data.get("reopen")
    if mark:
        comment_id = read_whole(str(mark), 1, LARGEST_ID)
        sharing.resolve(
            actor=user, army_id=army_id, comment_id=comment_id, resolved="resolve" in data
        )
        return
    text = read_text(str(data.get("text", "")), NOTES_LENGTH, required=True)
    if not Comment.objects.filter(author=user, write_id=write_id_of(request)).exists():
        rate_limits.spend(request, "comments")
    sharing.comment(
        actor=user, army_id=army_id, unit_pk=unit_pk, text=text, write_id=write_id_of(request)
    )


@receipts.takes_edits
@with_user
def comments(request: HtmxRequest, user: User, army_id: UUID) -> HttpResponse:
    """Show an army's comments, or with ``?unit=`` one unit's, as a page or a part of one."""
    view = load_army(user, army_id)
    error = ""
    # Removed units too: one may go while a comment on it is being typed.
    known_units = view.army.units.values_list("pk", flat=True) if request.GET.get("unit") else ()
    unit_pk = next((pk for pk in known_units if str(pk) == request.GET["unit"]), None)
    if request.method == "POST":
        try:
            _apply(request, user, army_id, unit_pk)
        except ValidationError as refusal:
            if request.htmx:
                return receipts.refused(request, refusal)
            error = refusal.messages[0]
        else:
            if not request.htmx:
                return redirect(request.get_full_path())
    thread = view.army.comments.select_related("author", "unit", "resolved_by")
    thread = thread.filter(unit=unit_pk) if unit_pk else thread
    # Every open page fetches its part anew for each comment, so that holds only the latest.
    wants_all = "all" in request.GET
    is_cut = request.htmx and not wants_all
    shown = list(thread.reverse()[: LATEST + 1])[::-1] if is_cut else list(thread)
    has_earlier = is_cut and len(shown) > LATEST
    context = {
        "view": view,
        "unit_pk": unit_pk,
        "comments_url": f"{request.path}?unit={unit_pk or ''}{'&all' if wants_all else ''}",
        "thread": shown[-LATEST:] if has_earlier else shown,
        "has_earlier": has_earlier,
        "error": error,
        "typed": request.POST.get("text", ""),
    }
    if not request.htmx:
        return render(request, "armies/comments.html", context)
    response = render(request, "armies/thread.html", context)
    return receipts.applied(request, response) if request.method == "POST" else response
