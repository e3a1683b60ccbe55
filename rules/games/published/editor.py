"""The editor of a published game's unit: a row to each menu, which opens to its entries."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any

from django.template.loader import render_to_string
from django.utils.text import Truncator

from config.web.fragments import CommonFragment, Fragment, Kept
from config.web.live_forms import Input, LiveForm
from rules.catalogues import designs, menus, profiles, wording
from rules.catalogues.designs import Built
from rules.catalogues.menus import Menu, MenuRow, Room
from rules.catalogues.nodes import Node
from rules.engine import MAX_QUANTITY, Army, Problem, Unit, show, with_count
from rules.games.published import printing
from rules.games.published.reports import count_field
from rules.games.published.unit_fields import possible_parents
from rules.numbers import number_input
from rules.templatetags.points import points
from rules.unit_editor.options import Tick, none_row
from rules.unit_editor.page import FETCHED_AHEAD, SEARCH_FROM, SENT_AT_ONCE, body_id_of, field_row

LONGEST_RULE = 600


@dataclass
class SelectionEditor:
    built: Built
    army: Army
    unit: Unit
    problems: Sequence[Problem]
    form: LiveForm
    in_view: Collection[str]
    opened: Collection[str]

    def parts(self) -> list[Fragment]:
        root = self.built.units.get(self.unit.id)
        if root is None:
            return self._placing(is_setting=False)
        parts = list(self._menus(root))
        parts += self._placing(is_setting=root.entry.is_setting)
        tables = _drawn(tuple(profiles.infos_in(root)))
        return [*parts, Fragment("unit-datasheets", "unit_editor/datasheets.html", tables=tables)]

    def _placing(self, *, is_setting: bool) -> list[Fragment]:
        """Draw the fields that say where in the army the unit is."""
        unit = self.unit
        inputs = []
        if unit.figures > 1:
            inputs.append(number_input(self.form, "figures", "How many", 1, MAX_QUANTITY))
        forces = wording.force_names(self.built.roster)
        if forces.keys() - {unit.force}:
            choices = tuple(({unit.force: "None"} | forces).items())
            inputs.append(self.form.input("force", "Force", "select", choices=choices))
        others = [] if is_setting else possible_parents(self.built, self.army, unit)
        if others or unit.attached_to:
            choices = (("", "No unit"), *((each.id, each.name or each.type) for each in others))
            inputs.append(self.form.input("attached_to", "Attached to", "select", choices=choices))
        return [field_row(each) for each in inputs]

    def _menus(self, root: Node) -> Iterator[Fragment]:
        faulty = {problem.place for problem in self.problems if problem.is_error}
        sent = 0
        fetched = 0
        found = [menu for menu in menus.menus_of(root) if menu.has_a_choice or _can_split(menu)]
        for menu in found:
            size = len(menu.slots)
            body_id = body_id_of(menu.id)
            body: Fragment | Kept
            if size < SEARCH_FROM and sent + size <= SENT_AT_ONCE:
                sent += size
                body = self._body(menu)
            elif body_id in self.in_view:
                body = self._body(menu, on_demand=True)
            else:
                fetched += size
                unloaded = "ahead" if fetched <= FETCHED_AHEAD else "when opened"
                body = Kept(body_id, partial(self._body, menu, on_demand=True, unloaded=unloaded))
            yield Fragment(
                f"at-{menu.id}",
                "unit_editor/table.html",
                [_summary(menu, menu.id in faulty), body],
                key=menu.id,
                name=_title(menu),
                is_open=body_id in self.opened or bool(self.form.refused) or len(found) == 1,
            )

    def _body(self, menu: Menu, *, on_demand: bool = False, unloaded: str = "") -> Fragment:
        rows = [] if unloaded else menu.rows()
        is_long = len(rows) >= SEARCH_FROM
        drawn = list(self._choice(menu, rows) if menu.is_pick_one else self._counts(menu, rows))
        return Fragment(
            body_id_of(menu.id),
            "unit_editor/options.html",
            [] if unloaded else drawn,
            key=menu.id,
            name=_title(menu),
            count=len(rows) or len(menu.slots),
            is_long=is_long,
            as_buttons=menu.is_pick_one and not is_long,
            has_rule_text=any(each.content.get("description") for each in drawn),
            on_demand=on_demand,
            unloaded=unloaded,
        )

    def _input(self, name: str, value: str, label: str, kind: str, **details: str) -> Input:
        return replace(self.form, values={name: value}).input(name, label, kind, **details)

    def _choice(self, menu: Menu, rows: Sequence[MenuRow]) -> Iterator[Fragment]:
        name = f"choice.{designs.pick_id_of(menu.owner)}.{menu.id}"
        value = "".join(node.id for node in menu.taken)
        chosen = self._input(name, value, _title(menu), "radio").value if rows else ""
        if not menu.room.least:
            yield none_row(menu.id, name, chosen)
        for row in rows:
            yield _option(row, tick=Tick("radio", name, row.id, row.id == chosen))

    def _counts(self, menu: Menu, rows: Sequence[MenuRow]) -> Iterator[Fragment]:
        for row in rows:
            name = count_field(menu.owner, row.id)
            label = _name(row.node)
            if row.is_fixed:
                yield _option(row, tags=(f"{row.count}×" if row.count > 1 else "always",))
            elif row.most <= 1 and row.count <= 1:
                box = self._input(name, "1" if row.count else "", label, "checkbox")
                yield _option(row, tick=Tick("checkbox", name, "1", bool(box.value)))
            else:
                high = str(max(row.most, row.count))
                stepper = self._input(
                    name, str(row.count), label, "number", low="0", high=high, step="1"
                )
                use = _use(row.room)
                yield _option(row, input=stepper, tags=(use,) if use else ())


def _can_split(menu: Menu) -> bool:
    return any(map(_differs_when_split, menu.taken))


def _differs_when_split(node: Node) -> bool:
    return node.count > 1 and any(menu.has_a_choice for menu in menus.menus_of(node))


def _name(node: Node) -> str:
    """Name a node. Those of one entry in one parent are numbered."""
    alike = node.ancestors[0].taken_from(node.slot)
    if len(alike) > 1 and node in alike:
        return f"{node.name} ({alike.index(node) + 1})"
    return node.name


def _holder(menu: Menu) -> str:
    """Name the part of the unit whose menu it is, unless that is the unit itself."""
    owner = menu.owner
    return "" if owner.root is owner else with_count(owner.count, _name(owner))


def _title(menu: Menu) -> str:
    return " › ".join(filter(None, [_holder(menu), menu.name]))


def _use(room: Room) -> str:
    """Word a room as "3 of 5"."""
    used = show(room.used)
    if room.most is None:
        return f"{used}, at least {show(room.least)}" if room.least else ""
    if 0 < room.least < room.most:
        return f"{used} of {show(room.least)}–{show(room.most)}"
    return f"{used} of {show(room.most)}"


def _summary(menu: Menu, has_error: bool) -> Fragment:
    taken = menu.taken
    cost = sum(node.total_price for node in taken)
    return Fragment(
        f"picks-{menu.id}",
        "unit_editor/summary.html",
        name=menu.name,
        holder=_holder(menu),
        picks=", ".join(printing.summed_up(taken)),
        cost=cost or None,
        usage="" if menu.is_pick_one else _use(menu.room),
        has_error=has_error,
    )


def _option(row: MenuRow, **control: Any) -> Fragment:
    node = row.node
    price = points(node.price) if node.price else ""
    if price and "input" in control:
        price += " each"
    description = Truncator(printing.in_brief(profiles.infos_of(node))).chars(LONGEST_RULE)
    return CommonFragment(
        f"option-{row.id}",
        "unit_editor/option.html",
        name=_name(node),
        description=description,
        price=price,
        objection="" if row.is_open else "Not open to this army",
        held=row.count > 0,
        splits=row.id if row.count and _differs_when_split(node) else "",
        **control,
    )


@lru_cache(maxsize=256)
def _drawn(infos: tuple[profiles.Info, ...]) -> str:
    tables = [table for table in printing.sheet_tables(infos) if table.headings]
    return render_to_string("rules/datasheets.html", {"tables": tables})
