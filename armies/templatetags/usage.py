"""Tags by which the workbench, which cannot import armies, shows how often things are taken."""

from typing import Any, NamedTuple

from django import template
from django.utils.html import format_html

from armies.usage.picks import MOST_ARMIES, FactionTally, tallies_of
from rules.admin.usage import Subject, subject_of
from rules.templatetags.points import bar

register = template.Library()
register.filter("subject", subject_of)


class ArmyCount(NamedTuple):
    armies: int
    private: int


@register.simple_tag(takes_context=True)
def usage_basis(
    context: template.Context, ruleset_id: int, factions: str | tuple[str, ...]
) -> ArmyCount:
    """Count the armies of one faction or several, or with none those of the whole game."""
    if isinstance(factions, str):
        factions = (factions,) if factions else ()
    tallies = _tallies(context["request"], ruleset_id, factions)
    return ArmyCount(sum(each.armies for each in tallies), sum(each.private for each in tallies))


@register.inclusion_tag("usage/note.html")
def usage_note(basis: ArmyCount | None = None) -> dict[str, Any]:
    return {"basis": basis, "limit": MOST_ARMIES}


@register.simple_tag(takes_context=True)
def taken(context: template.Context, subject: Subject | None) -> str:
    """Draw how many armies take something. A page can have hundreds, so this is no template."""
    if not subject:
        return ""
    tallies = _tallies(context["request"], subject.ruleset_id, subject.factions)
    armies = sum(tally.armies for tally in tallies)
    if not armies:
        return ""
    count = sum(tally.taking[subject.kind][subject.key] for tally in tallies)
    words = f"{count:,} of {armies:,} {'army' if armies == 1 else 'armies'}"
    return format_html('<span class="taken">{} {}</span>', bar(count, armies), words)


def _tallies(request: Any, ruleset_id: int, factions: tuple[str, ...]) -> list[FactionTally]:
    """Pick some factions' tallies, or all. A request counts each game once."""
    games = vars(request).setdefault("usage_tallies", {})
    if ruleset_id not in games:
        games[ruleset_id] = tallies_of(request.user, ruleset_id)
    return [tally for key, tally in games[ruleset_id].items() if key in factions or not factions]
