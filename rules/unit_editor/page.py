"""The parts of the unit editor: a row to each table, which opens to its options."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial

from config.web.fragments import Fragment, Kept
from config.web.live_forms import Input, LiveForm
from rules import engine
from rules.engine import (
    Edition,
    Faction,
    Option,
    Origin,
    Profile,
    Quote,
    Table,
    Unit,
    in_words,
    keys_of_unit,
    never_open,
    progress,
    without_repeats,
)
from rules.numbers import number_input
from rules.unit_editor.datasheets import drawn_datasheets
from rules.unit_editor.options import option_rows

SEARCH_FROM = 15
"""A table with this many rows shows what is chosen, and a search box for the rest."""
SENT_AT_ONCE = 45
"""How many rows and numbers come with the editor. The other tables are drawn on demand."""
FETCHED_AHEAD = 250
"""How many the page then fetches unasked, so that they are there if the network drops."""


@dataclass
class UnitEditor:
    edition: Edition
    settings: Sequence[str]
    unit: Unit
    quote: Quote
    form: LiveForm
    faction: Faction | None = None
    in_view: Collection[str] = ()
    """The ids of the tables' bodies that the page wants in full."""
    opened: Collection[str] = ()
    """Those that the address opens, as a page without scripts does."""

    @cached_property
    def profile(self) -> Profile:
        return engine.profile(self.edition, self.settings, self.unit, self.faction)

    @cached_property
    def tables(self) -> list[Table]:
        unit_type = self.edition.unit_types.get(self.unit.type)
        tables = unit_type.tables.values() if unit_type else ()
        return [t for t in tables if not all(option.row.automatic for option in t.options)]

    @cached_property
    def usage(self) -> dict[str, str]:
        """Word each table's use, for the limits that count within just one. A broken one wins."""
        usage: dict[str, str] = {}
        for use in sorted(self.quote.usage, key=lambda use: not use.met):
            rule = use.constraint
            table = self.edition.tables.get(use.constraint.place)
            if table and rule.count.of and rule.count.of.options <= table.keys:
                is_about_a_few = rule.origin is Origin.RULE and rule.count.of.options < table.keys
                if is_about_a_few and use.met and not use.used:
                    continue
                name = "" if rule.name == table.row.name else f"{rule.name}: "
                usage[table.key] = name + progress(use)
        return usage

    @cached_property
    def figures(self) -> Input | None:
        unit_type = self.edition.unit_types.get(self.unit.type)
        if unit_type is None or unit_type.row.max_figures == 1:
            return None
        return number_input(
            self.form, "figures", "Figures", unit_type.row.min_figures, unit_type.row.max_figures
        )

    @cached_property
    def _closed(self) -> frozenset[str]:
        return never_open(self.edition, self.unit, self.faction) - self.quote.held

    def parts(self, problems: Sequence[engine.Problem]) -> list[Fragment]:
        parts = []
        if self.quote.contents:
            contents = in_words(self.edition, self.quote.contents)
            if len(self.quote.contents) > 1:
                contents = f"{self.quote.models} models: {contents}"
            parts.append(Fragment("unit-contents", "unit_editor/contents.html", contents=contents))
        if self.figures:
            parts.append(field_row(self.figures))
        sent = 0
        fetched = 0
        for table in self.tables:
            weight = _weight(table)
            if len(table.options) < SEARCH_FROM and sent + weight <= SENT_AT_ONCE:
                sent += weight
                body: Fragment | Kept = self._body(table)
            else:
                fetched += weight
                body = self._body_on_demand(table, ahead=fetched <= FETCHED_AHEAD)
            parts.append(
                Fragment(
                    f"at-{table.key}",
                    "unit_editor/table.html",
                    [self._summary(table, problems), body],
                    key=table.key,
                    name=table.row.name,
                    is_open=body.id in self.opened or bool(self.form.refused),
                )
            )
        keys = frozenset(keys_of_unit(self.edition, self.quote))
        if keys:
            tables = drawn_datasheets(self.edition, keys, self.profile.changes)
            parts.append(Fragment("unit-datasheets", "unit_editor/datasheets.html", tables=tables))
        return parts

    def _summary(self, table: Table, problems: Sequence[engine.Problem]) -> Fragment:
        lines = [line for line in self.quote.lines if line.option in table.keys]
        picks = []
        for line in lines:
            option = self.edition.options[line.option]
            # Beside the table's name, "High" says as much as "High morale".
            picks.append(option.row.name if line.label == option.title else line.label)
        return Fragment(
            f"picks-{table.key}",
            "unit_editor/summary.html",
            name=table.row.name,
            picks=", ".join(without_repeats(picks)),
            cost=sum(line.points for line in lines),
            usage=self.usage.get(table.key, ""),
            has_error=any(p.is_error and p.place == table.key for p in problems),
        )

    def _body_on_demand(self, table: Table, *, ahead: bool) -> Fragment | Kept:
        body_id = body_id_of(table.key)
        if body_id in self.in_view:
            return self._body(table, on_demand=True)
        unloaded = "ahead" if ahead else "when opened"
        return Kept(body_id, partial(self._body, table, on_demand=True, unloaded=unloaded))

    def _body(self, table: Table, *, on_demand: bool = False, unloaded: str = "") -> Fragment:
        """Draw a table's options. An unloaded one has only those that are chosen."""
        held = self.quote.held
        offered = [
            option
            for option in table.options
            if option.key in held or not (option.row.automatic or option.key in self._closed)
        ]
        offers = engine.offers(self.edition, self.settings, self.unit, self.faction, tables=[table])
        shown = [option for option in offered if option.key in held] if unloaded else offered
        closed = [o for o in table.options if o.key in self._closed and not o.row.automatic]
        is_long = len(table.options) >= SEARCH_FROM
        return Fragment(
            body_id_of(table.key),
            "unit_editor/options.html",
            option_rows(table, shown, self.unit, held, offers, self.form),
            key=table.key,
            name=table.row.name,
            description=table.row.description,
            count=len(offered),
            is_long=is_long,
            as_buttons=table.single and not is_long,
            has_rule_text=any(option.row.description for option in offered),
            closed=() if unloaded else tuple((o.row.name, offers[o.key].objection) for o in closed),
            on_demand=on_demand,
            unloaded=unloaded,
        )


def field_row(field: Input) -> Fragment:
    return Fragment(f"unit-{field.name}", "unit_editor/field_row.html", input=field)


def body_id_of(table_key: str) -> str:
    return f"options-{table_key}"


@lru_cache(maxsize=1024)
def _weight(table: Table) -> int:
    def inputs(option: Option) -> int:
        return 1 if option.row.repeatable else 1 + option.counted + len(option.parameters)

    return sum(map(inputs, table.options))
