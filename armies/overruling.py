"""Find the fields that someone set, and that someone else then set differently."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import prefetch_related_objects
from django.utils import timezone

from armies import story
from armies.edits import Write
from armies.fields import army_values, unit_values
from armies.models import Change, Role
from armies.sheets import Sheet, load_sheet
from config.accounts.models import User
from rules import engine

RECENT = timedelta(minutes=10)
CHANGES_CONSIDERED = 40
LATE = timedelta(seconds=10)
LATE_CHANGES_CONSIDERED = 500


class Overtaken(ValidationError):
    """Someone else set the field while the edit was waiting in a browser."""


def overruled(user: User, sheet: Sheet, seen: int | None) -> list[dict[str, str]]:
    """For each field lost since revision ``seen``: what to say, and the edit that takes it back."""
    if seen is None:
        return []
    recent = sheet.army.changes.filter(revision__gt=1, at__gt=timezone.now() - RECENT)
    changes = list(recent.order_by("-revision")[:CHANGES_CONSIDERED])[::-1]
    # Partners mostly work on different units, and then there is nothing to compare.
    contested = _touched(c for c in changes if c.actor_id == user.pk) & _touched(
        c for c in changes if c.actor_id != user.pk and (c.revision or 0) > seen
    )
    changes = [change for change in changes if _touched([change]) & contested]
    prefetch_related_objects(changes, "actor")
    names = {unit.id: sheet.rules.unit_name(unit) for unit in sheet.design.units}
    mine: dict[tuple[str, str], str] = {}
    lost: dict[tuple[str, str], dict[str, str]] = {}
    for change in changes:
        for url, field, value in _fields_set(sheet, change):
            if change.actor == user:
                mine[url, field] = value
                lost.pop((url, field), None)
            elif (taken := mine.pop((url, field), None)) is not None and (
                change.revision or 0
            ) > seen:
                points = story.in_words(
                    sheet.rules, change.before, change.after, missions=True, names=names
                )
                what = "; ".join(point.text for point in points[:2])
                text = f"{change.actor} changed this after you. {what}."
                if field == "notes" and taken:
                    text += f" You had written: “{taken}”"
                lost[url, field] = {"url": url, "field": field, "value": taken, "text": text}
    return list(lost.values())


def refuse_if_overtaken(write: Write, url: str, fields: Mapping[str, str], age: timedelta) -> None:
    """On the same field the later edit stands, and one that has waited long is the earlier."""
    if age < LATE or Change.objects.filter(actor=write.actor, write_id=write.id).exists():
        return
    sheet = load_sheet(write.actor, write.army_id, Role.EDITOR)
    since = sheet.army.changes.filter(revision__gt=1, at__gt=timezone.now() - age)
    newest_first = since.exclude(actor=write.actor).select_related("actor").order_by("-revision")
    unsettled = dict(fields)
    for change in newest_first[:LATE_CHANGES_CONSIDERED]:
        for place, field, value in _fields_set(sheet, change):
            if place == url and unsettled.pop(field, value) != value:
                raise Overtaken(
                    f"{change.actor} changed this while yours was waiting. Retry to replace theirs."
                )


def _touched(changes: Iterable[Change]) -> set[str | None]:
    """The keys of units, and None for the army's own fields."""
    touched: set[str | None] = set()
    for change in changes:
        touched.update(change.after.get("units", ()), [None] * ("army" in change.after))
    return touched


def _fields_set(sheet: Sheet, change: Change) -> Iterator[tuple[str, str, str]]:
    rules, design, sides = sheet.rules, sheet.design, (change.before, change.after)
    pages: dict[str, list[dict[str, str]]] = {}
    if "army" in change.after:
        rest: dict[str, Any] = {"format": design.format, "cap": design.cap}
        armies = (engine.Army.from_document(rest | side["army"]) for side in sides)
        pages[sheet.army.get_absolute_url()] = [army_values(rules, army) for army in armies]
    for key in change.after.get("units", {}).keys() & sheet.rows.keys():
        if all(documents := [side["units"][key] for side in sides]):
            units = map(engine.Unit.from_document, documents)
            pages[sheet.rows[key].get_absolute_url()] = [
                unit_values(rules, design, unit) for unit in units
            ]
    for url, (old, new) in pages.items():
        # A mission is one field as a radio button, and would be two more as tick boxes.
        fields = (name for name in old.keys() & new.keys() if not name.startswith("mission:"))
        yield from ((url, name, new[name]) for name in sorted(fields) if old[name] != new[name])
