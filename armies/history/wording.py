"""An army's history in plain words."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from fractions import Fraction
from typing import Any, NamedTuple

from armies.access.army_view import ArmyView
from armies.access.secrecy import public_fields
from armies.history.snapshots import Side
from armies.models import Change, Verb
from rules import engine
from rules.engine import Exact, table_of
from rules.games import game_of

BURST = timedelta(minutes=2)
BRINGING_BACK = (Verb.RESTORE_UNIT, Verb.RESTORE_REVISION, Verb.UNDO)
PREFIXES: dict[str, str] = {
    Verb.UNDO: "Undid a change",
    Verb.RESTORE_REVISION: "Restored a version",
    Verb.TAKE_ADVICE: "Took advice",
    Verb.HOLD: "Took on a campaign's terms",
}


class HistoryLine(NamedTuple):
    subject: tuple[str, ...]
    """The field that it is about."""
    text: str
    replaced: str = ""
    """The notes as they were, which ``text`` does not quote."""


def in_words(
    rules: engine.Edition,
    before: Side,
    after: Side,
    *,
    missions: bool,
    names: Mapping[str, str],
    arrival: str = "Added",
) -> list[HistoryLine]:
    """Word a change. ``names`` are those of the units that a leader may be attached to."""
    changed = after.get("army", {})
    lines = [
        HistoryLine((name, *subject), text, before["army"][name] if name == "notes" else "")
        for name, new in (changed if missions else public_fields(changed)).items()
        for subject, text in _army_field(rules, name, before["army"].get(name, []), new)
    ]
    for key, document in after.get("units", {}).items():
        old, new = (d and engine.Unit.from_document(d) for d in (before["units"][key], document))
        if old and new:
            lines += [
                HistoryLine(
                    (key, s), f"{rules.unit_name(new)}: {text}", old.notes if s == "notes" else ""
                )
                for s, text in _unit(rules, old, new, names)
            ]
        else:
            text = f"{arrival if new else 'Removed'} {rules.unit_name(new or old)}"
            lines.insert(sum(len(line.subject) == 1 for line in lines), HistoryLine((key,), text))
    old_order = before.get("order", [])
    new_order = after.get("order", [])
    if [k for k in old_order if k in new_order] != [k for k in new_order if k in old_order]:
        lines.append(HistoryLine(("order",), "Reordered the units"))
    if "deleted" in after:
        lines.append(
            HistoryLine((), "Deleted the army" if after["deleted"] else "Restored the army")
        )
    if "edition" in after:
        lines.append(HistoryLine((), "Moved to another edition"))
    for field, value in after.get("looks", {}).items():
        lines.append(HistoryLine((), _looks(field, value, names)))
    return lines


def _looks(field: str, value: str, names: Mapping[str, str]) -> str:
    if field == "color":
        return "Changed the color"
    unit_key = field.partition(":")[2]
    subject = names.get(unit_key, "a unit") if unit_key else "the army"
    return f"{'Set' if value else 'Removed'} the picture of {subject}"


def _swap(old: Sequence[str], new: Sequence[str]) -> str:
    if old and new:
        return f"{', '.join(old)} → {', '.join(new)}"
    return f"added {', '.join(new)}" if new else f"removed {', '.join(old)}"


def _army_field(
    rules: engine.Edition, name: str, old: Any, new: Any
) -> Iterator[tuple[tuple[str, ...], str]]:
    source = rules.pack
    rows = {"format": source.formats, "faction": source.factions, "support": source.support_cards}
    titles = {row.key: row.name for row in rows.get(name, ())}
    if name == "notes":
        yield (), "Changed the notes"
    elif name == "forces":
        went = [force["name"] for force in old if force not in new]
        came = [force["name"] for force in new if force not in old]
        change = f"changed {', '.join(came)}" if went == came else _swap(went, came)
        yield (), f"Forces: {change}"
    elif name in ("settings", "support", "missions"):
        titles |= {
            **rules.titles,
            **{key: card.name for key, card in rules.missions.items() if name == "missions"},
        }
        lost, gained = (
            list((Counter(a) - Counter(b)).elements()) for a, b in ((old, new), (new, old))
        )
        if lost or gained:
            subject = tuple(sorted({table_of(key) for key in lost + gained}))
            swap = _swap(*([titles.get(key, key) for key in keys] for keys in (lost, gained)))
            yield subject, f"{name.capitalize()}: {swap}"
    else:
        was, now = (titles.get(value, value) or "none" for value in (old, new))
        yield (), f"{name.capitalize()}: {was} → {now}"


def _unit(
    rules: engine.Edition, old: engine.Unit, new: engine.Unit, names: Mapping[str, str]
) -> Iterator[tuple[str, str]]:
    if old.name != new.name:
        yield "name", f"renamed from {rules.unit_name(old)}"
    if old.notes != new.notes:
        yield "notes", "changed its notes"
    if old.attached_to != new.attached_to:
        yield (
            "attached_to",
            f"joined {names.get(new.attached_to, 'a unit')}"
            if new.attached_to
            else "left its unit",
        )
    for name in ("type", "entry", "figures"):
        was = getattr(old, name)
        if was != getattr(new, name):
            yield name, f"{name} {was or 'none'} → {getattr(new, name) or 'none'}"
    if old.force != new.force:
        yield "force", "moved to another force"
    for field, went, came in game_of(rules).pick_changes(old, new):
        yield field, _swap(went, came)


@dataclass
class HistoryEntry:
    """One change, or one person's burst of changes to one field."""

    first: Change
    last: Change
    lines: list[HistoryLine]
    change: Exact

    @property
    def prefix(self) -> str:
        return PREFIXES.get(self.last.verb, "")

    @property
    def can_be_undone(self) -> bool:
        return all(line.subject for line in self.lines)


def teller(view: ArmyView) -> Callable[[Change, Change], list[HistoryLine]]:
    """Make a function that words a run of changes. A viewer is told nothing of the missions."""
    names = {unit.id: view.rules.unit_name(unit) for unit in view.design.units}

    def told(first: Change, last: Change) -> list[HistoryLine]:
        if last.revision == 1:
            return [HistoryLine((), "Started the army")]
        return in_words(
            last.edition.rules,
            first.before,
            last.after,
            missions=view.may_edit,
            names=names,
            arrival="Restored" if last.verb in BRINGING_BACK else "Added",
        )

    return told


def history_entries(
    view: ArmyView, changes: Sequence[Change], total_before: Exact
) -> list[HistoryEntry]:
    """Group consecutive changes into entries, newest first."""
    told = teller(view)
    named = {version.revision for version in view.army.versions.all()}
    found: list[HistoryEntry] = []
    subjects: list[tuple[str, ...]] = []
    for change in changes:
        lines = told(change, change)
        total = Fraction(change.total)
        history_entry = HistoryEntry(change, change, lines, total - total_before)
        previous = subjects
        subjects = [line.subject for line in lines]
        total_before = total
        if (
            found
            and len(subjects) == 1
            and subjects == previous
            and _continues(found[-1].last, change, named)
        ):
            earlier = found.pop()
            history_entry = HistoryEntry(
                earlier.first,
                change,
                told(earlier.first, change),
                earlier.change + history_entry.change,
            )
        found.append(history_entry)
    return [
        history_entry
        for history_entry in reversed(found)
        if history_entry.lines and history_entry.first.before != history_entry.last.after
    ]


def _continues(earlier: Change, change: Change, named: set[int]) -> bool:
    return (
        (earlier.actor_id, earlier.verb) == (change.actor_id, change.verb)
        and change.verb in (Verb.CHANGE_UNIT, Verb.CHANGE_ARMY)
        and earlier.after.keys() == change.after.keys()
        and change.at - earlier.at < BURST
        and earlier.revision not in named
    )
