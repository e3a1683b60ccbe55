"""Resolve the keys by which rows refer to each other, collecting what is wrong."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from rules.engine.schema import pack
from rules.engine.schema.exact import Exact
from rules.engine.schema.formulas import variable
from rules.engine.text.sentences import names_in
from rules.engine.text.wording import either
from rules.engine.types.constraints import Selection
from rules.engine.types.edition import Option, OptionSet, Requirement, Table

R = TypeVar("R", bound=pack.Row)

MAX_LINKS = 100_000
_NOT_OPTIONS = {
    "entry": "entries",
    "category": "categories",
    "datasheet": "datasheets",
    "number": "numbers",
}


@dataclass(frozen=True, slots=True)
class DraftError:
    """Why a ruleset cannot be published, and at which row."""

    message: str
    section: str = ""
    keys: tuple[str, ...] = ()
    """The row's key, after its parent's if it has one."""
    row: str = ""

    @classmethod
    def at(cls, section: str, rows: Sequence[pack.Row], message: str) -> "DraftError":
        names = " › ".join(row.name for row in rows)
        return cls(message, section, tuple(row.key for row in rows), names)

    def __str__(self) -> str:
        return f"{self.row}: {self.message}" if self.row else self.message


class CompileError(Exception):
    def __init__(self, draft_errors: Iterable[DraftError]) -> None:
        self.draft_errors = tuple(dict.fromkeys(draft_errors))
        super().__init__(" ".join(map(str, self.draft_errors)))


def live(rows: Iterable[R]) -> list[R]:
    return [row for row in rows if not row.retired]


class Resolver:
    """A reference to a retired row is no error: it just matches nothing."""

    def __init__(self, source: pack.Pack) -> None:
        self.pack = source
        self.draft_errors = list(repeated_keys(source))
        self.tables: Mapping[str, Table] = {}
        self.options: dict[str, Option] = {}
        self.switches = {variable(s.key): int(s.on and not s.retired) for s in source.switches}
        self._place: tuple[str, Sequence[pack.Row]] = ("", ())
        self._keys = {
            section: {row.key for row in rows}
            for section, rows in source
            if isinstance(rows, tuple)
        }
        self._selections: dict[str, tuple[str, list[Option]]] = {}
        self.names = names_in(source)
        self._links = 0

    @contextmanager
    def at(self, section: str, *rows: pack.Row) -> Iterator[None]:
        outer = self._place
        self._place = (section, rows)
        yield
        self._place = outer

    def report(self, message: str) -> None:
        self.draft_errors.append(DraftError.at(*self._place, message))

    def count_links(self, links: int) -> None:
        """Count links against a limit, since a few rows can link every option to every other."""
        self._links += links
        if self._links > MAX_LINKS:
            self.report(f"The rules make more than {MAX_LINKS:,} links between options.")
            raise CompileError(self.draft_errors)

    def known(self, section: str, *keys: str) -> frozenset[str]:
        for key in keys:
            if key and key not in self._keys[section]:
                self.report(f"“{key}” is not among the {section.replace('_', ' ')}.")
        return frozenset(keys)

    def known_purchase(self, row: pack.Purchase) -> None:
        self.known("categories", *row.categories)
        self.known("datasheets", *row.datasheets, *(each.key for each in row.contains))
        self.known("numbers", *(each.key for each in (*row.gives, *row.takes)))

    def ordered(self, what: str, low: Exact | None, high: Exact | None) -> None:
        if low is not None and high is not None and low > high:
            self.report(f"The minimum for {what} is above the maximum.")

    def in_force(self, rule: pack.Rule) -> bool:
        self.known("switches", rule.switch)
        return not rule.switch or bool(self.switches.get(variable(rule.switch)))

    def learn(self, tables: Mapping[str, Table]) -> None:
        """Make the compiled tables' options available to selectors."""
        self.tables = tables
        self.options = {o.key: o for table in tables.values() for o in table.options}
        for tag in self.pack.tags:
            self._selections[f"tag:{tag.key}"] = (tag.name, [])
        for table in self.pack.tables:
            self._selections[f"table:{table.key}"] = (f"a pick from {table.name}", [])
            for row in table.options:
                self._selections[f"{table.key}.{row.key}"] = (row.name, [])
        live_tags = {tag.key for tag in live(self.pack.tags)}
        for option in self.options.values():
            self._selections[option.key] = (option.title, [option])
            self._selections[f"table:{option.table}"][1].append(option)
            for tag_key in live_tags.intersection(option.row.tags):
                self._selections[f"tag:{tag_key}"][1].append(option)

    def option_set(self, selector: Sequence[str]) -> OptionSet | None:
        if not selector:
            return None
        found = []
        for reference in selector:
            if reference in self._selections:
                found.append(self._selections[reference])
            else:
                self.report(f"It refers to “{reference}”, which does not exist.")
        self.count_links(sum(len(members) for _, members in found))
        found.sort(key=lambda selection: selection[1][0].rank if selection[1] else 0)
        options = sorted({o for _, members in found for o in members}, key=lambda o: o.rank)
        return OptionSet(
            frozenset(option.key for option in options),
            tuple(options),
            either([name for name, _ in found]),
        )

    def selection(self, references: Sequence[str]) -> Selection | None:
        """Resolve references as ``option_set`` does, for a rule that can name more than options."""
        if not references:
            return None
        keys: dict[str, set[str]] = defaultdict(set)
        of_options = []
        for reference in references:
            prefix, _, key = reference.partition(":")
            if prefix not in _NOT_OPTIONS:
                of_options.append(reference)
            elif reference in self.names:
                keys[_NOT_OPTIONS[prefix]].add(key)
            else:
                self.report(f"It refers to “{reference}”, which does not exist.")
        option_set = self.option_set(of_options)
        if option_set:
            keys["options"] = set(option_set.keys)
        return Selection(**{name: frozenset(found) for name, found in keys.items()})

    def is_retired(self, option_key: str) -> bool:
        return option_key in self._selections and option_key not in self.options

    def concerns_only_settings(self, requirement: Requirement) -> bool:
        keys = {requirement.subject}
        for option_set in (requirement.needs, requirement.excludes):
            keys.update(option_set.keys if option_set else ())
        return not requirement.unit_filter.unit_types and all(
            key in self.options and self.tables[self.options[key].table].for_army for key in keys
        )


def repeated_keys(source: pack.Pack) -> Iterator[DraftError]:
    options = (option for table in source.tables for option in table.options)
    groups: list[Sequence[pack.Row | pack.Parameter]] = [
        *(rows for _, rows in source if isinstance(rows, tuple)),
        *(table.options for table in source.tables),
        *(option.parameters for option in options if option.parameters),
        *(kind.levels for kind in source.formation_kinds),
        *(faction.entries for faction in source.factions),
        [mission for group in source.mission_categories for mission in group.missions],
    ]
    for rows in groups:
        counts = Counter(row.key for row in rows)
        for row in rows:
            if counts[row.key] > 1:
                yield DraftError(f"Its key “{row.key}” is used twice.", row=row.name)
