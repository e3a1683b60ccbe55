"""The way from one army to another, as steps that a player would take, each with its points."""

import itertools
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from rules.advisor.names import distinct_names
from rules.engine import (
    Army,
    Edition,
    Exact,
    Pick,
    Picking,
    Unit,
    check,
    counted,
    describe,
    editing,
    quote,
    settings_in_force,
    show,
)


@dataclass(frozen=True, slots=True)
class Step:
    text: str
    points: Exact = 0
    unit: str = ""
    """The id of the unit that it is about."""
    details: str = ""
    """What a new unit is made of."""

    def __str__(self) -> str:
        text = f"{self.text} ({self.details})" if self.details else self.text
        if self.points < 0:
            return f"{text}, \N{MINUS SIGN}{show(-self.points)}"
        return f"{text}, +{show(self.points)}" if self.points else text


@dataclass(frozen=True)
class Suggestion:
    army: Army
    total: Exact
    steps: tuple[Step, ...]


def steps_between(edition: Edition, old: Army, new: Army) -> tuple[Step, ...]:
    """List the steps from one army to another. Their points add up to the difference."""
    return tuple(_Way(edition, old, new).steps())


@dataclass
class _Way:
    edition: Edition
    old: Army
    new: Army

    def steps(self) -> Iterator[Step]:
        yield from self._settings()
        old = {unit.id: unit for unit in self.old.units}
        new_ids = {unit.id for unit in self.new.units}
        for unit in self.old.units:
            if unit.id not in new_ids:
                yield Step(f"Remove {self._name(unit)}", -self._price(unit), unit.id)
        for unit in self.new.units:
            if unit.id not in old:
                yield self._recruit(unit)
            elif unit != old[unit.id]:
                yield from self._changes(old[unit.id], unit)
        yield from self._cards()

    @cached_property
    def _names(self) -> dict[str, str]:
        return distinct_names(self.edition, self.new) | distinct_names(self.edition, self.old)

    def _name(self, unit: Unit) -> str:
        return self._names[unit.id]

    def _price(self, unit: Unit) -> Exact:
        faction = self.edition.faction_in_force(self.new.format, self.new.faction)
        return quote(self.edition, self.new.settings, unit, faction).total

    def _settings(self) -> Iterator[Step]:
        edition = self.edition
        army = self.old
        changed = set(self.old.settings) ^ set(self.new.settings)
        for table in sorted(set(map(editing.table_of, changed))):
            others = [key for key in army.settings if editing.table_of(key) != table]
            own = [key for key in self.new.settings if editing.table_of(key) == table]
            after = replace(army, settings=(*others, *own))
            was = self._in_force(army, table)
            now = self._in_force(after, table)
            if was != now:
                gone = [edition.title(key) for key in was if key not in now]
                come = [edition.title(key) for key in now if key not in was]
                points = check(edition, after).total - check(edition, army).total
                yield Step(f"Army: {_swap(gone, come)}", points)
            army = after

    def _in_force(self, army: Army, table: str) -> list[str]:
        held = [option.key for option, _ in settings_in_force(self.edition, army.settings)]
        return [k for k in dict.fromkeys([*army.settings, *held]) if editing.table_of(k) == table]

    def _recruit(self, unit: Unit) -> Step:
        details = [counted(unit.figures, "figure")] if unit.figures > 1 else []
        options = self.edition.unit_types[unit.type].options
        for pick in sorted(unit.picks, key=lambda pick: options[pick.option].rank):
            option = options[pick.option]
            if self.edition.tables[option.table].row.in_profile or not option.row.preselected:
                details.append(describe(option, pick))
        text = f"Add {self._name(unit)}"
        parent = self.new.unit(unit.attached_to)
        if parent:
            text += f", attached to {self._name(parent)}"
        return Step(text, self._price(unit), unit.id, ", ".join(details))

    def _pick(self, unit: Unit, pick: Pick) -> str:
        unit_type = self.edition.unit_types.get(unit.type)
        option = unit_type.options.get(pick.option) if unit_type else None
        return describe(option, pick) if option else self.edition.title(pick.option)

    def _changes(self, old: Unit, new: Unit) -> Iterator[Step]:
        before = old
        for text, after in self._edits(old, new):
            points = self._price(after) - self._price(before)
            yield Step(f"{self._name(old)}: {text}", points, old.id)
            before = after
        parent = self.new.unit(new.attached_to)
        if old.attached_to != new.attached_to and (parent or self.new.unit(old.attached_to)):
            text = f"attach to {self._name(parent)}" if parent else "detach from its unit"
            yield Step(f"{self._name(old)}: {text}", 0, old.id)

    def _edits(self, unit: Unit, new: Unit) -> Iterator[tuple[str, Unit]]:
        """Yield each edit's words, with the unit as it is afterwards."""
        if unit.entry != new.entry:
            unit = replace(unit, entry=new.entry)
            entry = self.edition.factions[self.new.faction].entries[new.entry]
            yield f"field it as {entry.row.name}", unit
        if unit.figures != new.figures:
            text = f"{unit.figures} → {counted(new.figures, 'figure')}"
            unit = replace(unit, figures=new.figures)
            yield text, unit
        exchange = self._exchange(unit, new)
        if exchange:
            yield exchange
            unit = exchange[1]
        kept = set(unit.picks) & set(new.picks)
        lost = [pick for pick in unit.picks if pick not in kept]
        gained = [pick for pick in new.picks if pick not in kept]
        for field in dict.fromkeys(map(self._field, (*lost, *gained))):
            gone = [pick for pick in lost if self._field(pick) == field]
            come = [pick for pick in gained if self._field(pick) == field]
            unit = replace(unit, picks=(*(p for p in unit.picks if p not in gone), *come))
            yield self._change(unit, gone, come), unit

    def _exchange(self, old: Unit, new: Unit) -> tuple[str, Unit] | None:
        """Word an exchange, if some of one counted option became as many of another."""
        before = Counter({pick.option: pick.quantity for pick in old.picks if not pick.id})
        after = Counter({pick.option: pick.quantity for pick in new.picks if not pick.id})
        for (one, lost), (other, gained) in itertools.product(
            (before - after).items(), (after - before).items()
        ):
            table = self.edition.tables.get(editing.table_of(one))
            is_counted = table and table.row.picking is Picking.QUANTITIES and other in table.keys
            if is_counted and lost == gained:
                kept = [pick for pick in old.picks if pick.option not in (one, other)]
                kept += [pick for pick in new.picks if pick.option in (one, other)]
                text = f"swap {lost}× {self.edition.title(one)} for {self.edition.title(other)}"
                return text, replace(old, picks=tuple(kept))
        return None

    def _change(self, unit: Unit, gone: list[Pick], come: list[Pick]) -> str:
        if len(gone) == len(come) == 1 and replace(gone[0], quantity=come[0].quantity) == come[0]:
            title = gone[0].label or self.edition.title(gone[0].option)
            return f"{title} {gone[0].quantity} → {come[0].quantity}"
        return _swap([self._pick(unit, p) for p in gone], [self._pick(unit, p) for p in come])

    def _field(self, pick: Pick) -> str:
        table = self.edition.tables.get(editing.table_of(pick.option))
        return table.key if table and table.single else pick.option

    def _cards(self) -> Iterator[Step]:
        old = Counter(self.old.support)
        new = Counter(self.new.support)
        names = {row.key: row.name for row in self.edition.pack.support_cards}
        for verb, sign, keys in (("Drop", -1, old - new), ("Take", 1, new - old)):
            for key in keys.elements():
                card = self.edition.support_cards.get(key)
                name = names.get(key, f"“{key}”")
                yield Step(f"{verb} the {name} card", sign * card.price if card else 0)
        missions = self.edition.missions
        for verb, changed in (
            ("Drop", [key for key in self.old.missions if key not in self.new.missions]),
            ("Take", [key for key in self.new.missions if key not in self.old.missions]),
        ):
            for key in changed:
                yield Step(f"{verb} the mission {missions[key].name if key in missions else key}")


def _swap(old: list[str], new: list[str]) -> str:
    before = ", ".join(old)
    after = ", ".join(new)
    if not (old and new):
        return f"add {after}" if new else f"drop {before}"
    # "Medium → Light armor"
    first, _, last = before.rpartition(" ")
    shares_noun = first and last.islower() and after.endswith(f" {last}")
    return f"{first if shares_noun else before} → {after}"
