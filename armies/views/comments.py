from uuid import UUID

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from armies.edits import sharing
from armies.sheets import load_sheet
from config.accounts import rate_limits
from config.accounts.decorators import is_htmx, with_user
from config.accounts.models import User
from rules.engine.designs import NOTES_LENGTH
from rules.live_forms import read_text, read_whole, write_id_of

LARGEST_ID = 10**8 - 1


@with_user
def comments(request: HttpRequest, user: User, army_id: UUID) -> HttpResponse:
    """All of an army's comments, or with ``?unit=`` one unit's: as a page, or as a part of one."""
    sheet, data, error = load_sheet(user, army_id), request.POST, ""
    # Removed units too: one may go while a comment on it is being typed.
    known_units = sheet.army.units.values_list("pk", flat=True) if request.GET.get("unit") else ()
    unit_pk = next((pk for pk in known_units if str(pk) == request.GET["unit"]), None)
    try:
        if mark := data.get("resolve") or data.get("reopen"):
            sharing.resolve(
                actor=user,
                army_id=army_id,
                comment_id=read_whole(mark, 1, LARGEST_ID),
                resolved="resolve" in data,
            )
        elif request.method == "POST":
            text = read_text(data.get("text", ""), NOTES_LENGTH, required=True)
            rate_limits.spend(request, "comments")
            sharing.comment(
                actor=user,
                army_id=army_id,
                unit_pk=unit_pk,
                text=text,
                write_id=write_id_of(request),
            )
    except ValidationError as refusal:
        error = refusal.messages[0]
    if request.method == "POST" and not error and not is_htmx(request):
        return redirect(request.get_full_path())
    thread = sheet.army.comments.select_related("author", "unit", "resolved_by")
    context = {
        "sheet": sheet,
        "unit_pk": unit_pk,
        "thread": thread.filter(unit=unit_pk) if unit_pk else thread,
        "error": error,
        "typed": data.get("text", "") if error else "",
        "answers_the_form": "text" in data,
    }
    return render(
        request, "armies/thread.html" if is_htmx(request) else "armies/comments.html", context
    )
