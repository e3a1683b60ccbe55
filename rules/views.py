from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from rules.engine.differences import differences
from rules.models import Ruleset
from rules.rulebook import Item, Rulebook


@require_safe
def rulebooks(request: HttpRequest) -> HttpResponse:
    return render(request, "rules/rulebooks.html", {"rulesets": Ruleset.objects.playable()})


@require_safe
def rulebook(request: HttpRequest, key: str, number: int | None = None) -> HttpResponse:
    ruleset = get_object_or_404(Ruleset.objects.playable(), key=key)
    editions = list(ruleset.editions.all())
    edition = editions[0] if number is None else get_object_or_404(ruleset.editions, number=number)
    previous = next((other for other in editions if other.number < edition.number), None)
    query = request.GET.get("q", "").strip().casefold()
    sections = [
        replace(section, items=[item for item in section.items if query in _text_of(item)])
        if query not in section.title.casefold()
        else section
        for section in Rulebook(edition.rules).sections()
    ]
    context = {
        "edition": edition,
        "editions": editions,
        "pack": edition.rules.pack,
        "sections": [section for section in sections if section.items],
        "changes": differences(previous.rules.pack, edition.rules.pack) if previous else [],
    }
    return render(request, "rules/rulebook.html", context)


def _text_of(item: Item) -> str:
    return " ".join([item.row.name, item.row.description, item.row.note, *item.facts]).casefold()
