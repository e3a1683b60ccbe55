"""The advisor's suggestions for an army, applying one, and taking that back."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from armies import writes
from armies.access.army_view import ArmyView, load_army
from armies.models import Role
from armies.workspace.advice import AdviceForm, Idea, costs_for, title_of, unsign_idea
from config.accounts.decorators import with_user
from config.accounts.models import User
from config.web.forms import IdField, cleaned, telling_refusals
from rules import advising, advisor
from rules.games.shown import described

STALE_ADVICE = (
    "The army has changed since that was suggested, so nothing was applied. Here is fresh advice."
)


@never_cache
@with_user
def advice(request: HttpRequest, user: User, army_id: UUID) -> HttpResponse:
    view = load_army(user, army_id, Role.EDITOR)
    if request.method == "POST":
        return _apply(request, user, view)
    form = AdviceForm(view, request.GET)
    context: dict[str, Any] = {"view": view, "form": form, "title": "Advice"}
    if form.is_valid():
        try:
            context |= _answer(request, view, form)
        except ValidationError as error:
            context["refusal"] = error.messages[0]
    goal = form.cleaned_data.get("goal")
    if goal:
        context["title"] = title_of(goal, view)
        if goal is advisor.Goal.LEGAL:
            errors = (problem for problem in view.report.problems if problem.is_error)
            context["problems"] = described(view.rules, view.design, errors)
    return render(request, "armies/advice.html", context)


def _answer(request: HttpRequest, view: ArmyView, form: AdviceForm) -> dict[str, Any]:
    costs = costs_for(view.army)
    page = form.cleaned_data["page"] or 1
    found = advising.ask(request, view.rules, view.design, form.wishes(costs), page)
    return {
        "advice": found,
        "ideas": [
            Idea(view, each, costs(each.army) if costs else None) for each in found.suggestions
        ],
        "page": page,
        "has_more": bool(found.suggestions) and page < advisor.MAX_PAGES,
    }


def _apply(request: HttpRequest, user: User, view: ArmyView) -> HttpResponse:
    with telling_refusals(request):
        revision, design = unsign_idea(request.POST.get("idea", ""), view)
        try:
            writes.take_advice(writes.WriteRequest(user, view.army.pk, revision=revision), design)
        except writes.Outdated:
            raise ValidationError(STALE_ADVICE) from None
        return redirect(f"{view.url}?advised={revision + 1}")
    return redirect(request.get_full_path())


class UndoAdviceForm(forms.Form):
    revision = IdField()


@require_POST
@with_user
def undo(request: HttpRequest, user: User, army_id: UUID) -> HttpResponse:
    view = load_army(user, army_id, Role.EDITOR)
    with telling_refusals(request):
        revision = cleaned(UndoAdviceForm(request.POST))["revision"]
        writes.undo(writes.WriteRequest(user, army_id), revision, revision)
        messages.success(request, "The advice is taken back.")
    return redirect(view.army)
