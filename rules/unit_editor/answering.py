"""Answer for a page that is only a unit editor: whole, or with the parts that it lacks."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from config.accounts.decorators import is_htmx
from config.web import fragments, receipts
from rules.engine import Problem
from rules.unit_editor.bill import bill
from rules.unit_editor.page import Designer


def editor_page(
    request: HttpRequest,
    template: str,
    context: Mapping[str, Any],
    designer: Designer,
    problems: Sequence[Problem],
    **own_parts: fragments.Part,
) -> HttpResponse:
    """The context's ``subject`` names the unit while its edits wait."""
    drawn = own_parts | {
        "editor": fragments.Part("editor", "unit_editor/editor.html", designer.parts(problems)),
        "bill": bill(designer, problems, request.path, context["subject"]),
    }
    if is_htmx(request):
        response = fragments.answer(request, drawn.values())
        return receipts.applied(request, response) if request.method == "POST" else response
    context = {**context, "designer": designer, "form": designer.form, "parts": drawn}
    return render(request, template, context, status=422 if designer.form.refused else 200)
