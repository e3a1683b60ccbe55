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
    if not missions:
        changed = public_fields(changed)
    lines = []
    for name, value in changed.items():
        replaced = before["army"][name] if name == "notes" else ""
        for subject, text in _army_field(rules, name, before["army"].get(name, []), value):
            lines.append(HistoryLine((name, *subject), text, replaced))
    for key, document in after.get("units", {}).items():
        earlier = before["units"][key]
        unit = engine.Unit.from_document(document or earlier)
        unit_name = rules.unit_name(unit)
        if earlier and document:
            old = engine.Unit.from_document(earlier)
            for field, text in _unit(rules, old, unit, names):
                replaced = old.notes if field == "notes" else ""
                lines.append(HistoryLine((key, field), f"{unit_name}: {text}", replaced))
        else:
            text = f"{arrival if document else 'Removed'} {unit_name}"
            lines.insert(sum(len(line.subject) == 1 for line in lines), HistoryLine((key,), text))
    old_order = before.get("order", [])
    new_order = after.get("order", [])
    if [k for k in old_order if k in new_order] != [k for k in new_order if k in old_order]:
        lines.append(HistoryLine(("order",), "Reordered the units"))
    if "deleted" in after:
        text = "Deleted the army" if after["deleted"] else "Restored the army"
        lines.append(HistoryLine((), text))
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
        titles |= rules.titles
        if name == "missions":
            titles |= {key: card.name for key, card in rules.missions.items()}
        lost = list((Counter(old) - Counter(new)).elements())
        gained = list((Counter(new) - Counter(old)).elements())
        if lost or gained:
            subject = tuple(sorted({table_of(key) for key in lost + gained}))
            went = [titles.get(key, key) for key in lost]
            came = [titles.get(key, key) for key in gained]
            yield subject, f"{name.capitalize()}: {_swap(went, came)}"
    else:
        was = titles.get(old, old) or "none"
        now = titles.get(new, new) or "none"
        yield (), f"{name.capitalize()}: {was} → {now}"


def _unit(
    rules: engine.Edition, old: engine.Unit, new: engine.Unit, names: Mapping[str, str]
) -> Iterator[tuple[str, str]]:
    if old.name != new.name:
        yield "name", f"renamed from {rules.unit_name(old)}"
    if old.notes != new.notes:
        yield "notes", "changed its notes"
    if old.attached_to != new.attached_to:
        parent = names.get(new.attached_to, "a unit")
        yield "attached_to", f"joined {parent}" if new.attached_to else "left its unit"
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


def wording_for(view: ArmyView) -> Callable[[Change, Change], list[HistoryLine]]:
    """Make a function that words a run of changes. A viewer is told nothing of the missions."""
    names = {unit.id: view.rules.unit_name(unit) for unit in view.design.units}

    def word(first: Change, last: Change) -> list[HistoryLine]:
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

    return word


def history_entries(
    view: ArmyView, changes: Sequence[Change], total_before: Exact
) -> list[HistoryEntry]:
    """Group consecutive changes into entries, newest first."""
    word = wording_for(view)
    named = {version.revision for version in view.army.versions.all()}
    entries: list[HistoryEntry] = []
    previous: list[tuple[str, ...]] = []
    for change in changes:
        lines = word(change, change)
        subjects = [line.subject for line in lines]
        total = Fraction(change.total)
        is_same_field = len(subjects) == 1 and subjects == previous
        if is_same_field and _continues(entries[-1].last, change, named):
            burst = entries[-1]
            burst.last = change
            burst.lines = word(burst.first, change)
            burst.change += total - total_before
        else:
            entries.append(HistoryEntry(change, change, lines, total - total_before))
        previous = subjects
        total_before = total
    entries.reverse()
    return [entry for entry in entries if entry.lines and entry.first.before != entry.last.after]


def _continues(earlier: Change, change: Change, named: set[int]) -> bool:
    return (
        (earlier.actor_id, earlier.verb) == (change.actor_id, change.verb)
        and change.verb in (Verb.CHANGE_UNIT, Verb.CHANGE_ARMY)
        and earlier.after.keys() == change.after.keys()
        and change.at - earlier.at < BURST
        and earlier.revision not in named
    )
