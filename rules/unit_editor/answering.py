"""Answer for a page that is only a unit editor: whole, or with the parts that it lacks."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from config.web import fragments, receipts
from config.web.types import HtmxRequest
from rules.engine import Problem
from rules.unit_editor.bill import bill
from rules.unit_editor.page import UnitEditor


def editor_page(
    request: HtmxRequest,
    template: str,
    context: Mapping[str, Any],
    unit_editor: UnitEditor,
    problems: Sequence[Problem],
    **own_parts: fragments.Fragment,
) -> HttpResponse:
    """Answer with a unit's editor. The context's ``subject`` names it while its edits wait."""
    drawn = own_parts | {
        "editor": fragments.Fragment(
            "editor", "unit_editor/editor.html", unit_editor.parts(problems)
        ),
        "bill": bill(
            unit_editor.form,
            unit_editor.quote,
            unit_editor.profile.stats,
            problems,
            request.path,
            context["subject"],
        ),
    }
    if request.htmx:
        response = fragments.answer(request, drawn.values())
        return receipts.applied(request, response) if request.method == "POST" else response
    context = {**context, "unit_editor": unit_editor, "form": unit_editor.form, "parts": drawn}
    return render(request, template, context, status=422 if unit_editor.form.refused else 200)
