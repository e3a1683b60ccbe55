"""Compile counters, traits, roll tables and steps."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from rules.engine.compiler.references import Resolver, live
from rules.engine.schema import pack
from rules.engine.schema.dice import ROLL, parse_amount, parse_dice
from rules.engine.schema.exact import parse_number
from rules.engine.schema.formulas import Formula, FormulaError, parse_formula, variable
from rules.engine.schema.pack import Does, Holder, When
from rules.engine.text.outcomes import range_in_words, slug
from rules.engine.types.campaigns import (
    BATTLES,
    OF_A_BATTLE,
    OF_A_FORMATION,
    OPPONENT,
    XP,
    CampaignRules,
)

MOST_TABLES_DEEP = 10
MOST_OUTCOMES_IN_ALL = 200
"""What one step can lead to, through all its tables."""
_BUILT_IN = {*OF_A_FORMATION, *OF_A_BATTLE, BATTLES, ROLL}


def compile_campaign(resolver: Resolver) -> CampaignRules:
    return _Compiler(resolver).compile()


class _Compiler:
    def __init__(self, resolver: Resolver) -> None:
        source = resolver.pack
        self.resolver = resolver
        self.counters = {row.key: row for row in live(source.counters)}
        self.traits = {row.key: row for row in live(source.traits)}
        self.tables = {row.key: row for row in live(source.roll_tables)}
        self.steps = {row.key: row for row in live(source.steps)}
        self.awards = [award for award in live(source.awards) if award.outcomes]
        self.groups: dict[str, tuple[pack.Trait, ...]] = {}
        for trait in self.traits.values():
            if trait.group:
                self.groups[slug(trait.group)] = (*self.groups.get(slug(trait.group), ()), trait)
        self.named: dict[str, pack.Counter | tuple[pack.Trait, ...]] = {}
        self.named |= {variable(key): members for key, members in self.groups.items()}
        self.named |= {variable(key): (trait,) for key, trait in self.traits.items()}
        self.formulas: dict[str, Formula] = {}
        self.links_forces = False
        self.sizes: dict[str, int] = {}
        self.of_formations: set[str] = set()
        """The tables that change something which only a formation has."""

    def compile(self) -> CampaignRules:
        at = self.resolver.at
        for counter in self.counters.values():
            with at("counters", counter):
                self._counter(counter)
        for trait in self.traits.values():
            with at("traits", trait):
                self._trait(trait)
        for table in self.tables.values():
            self._table(table, [])
        for step in self.steps.values():
            with at("steps", step):
                self._step(step)
        for award in self.awards:
            with at("awards", award):
                self._outcomes(award.outcomes, [])
        for faction in self.resolver.pack.factions:
            for entry in (each for each in faction.entries if each.starts):
                with at("factions", faction, entry):
                    self.resolver.known("counters", *(each.key for each in entry.starts))
        return CampaignRules(
            counters=self.counters,
            traits=self.traits,
            tables=self.tables,
            steps=self.steps,
            groups=self.groups,
            formulas=self.formulas,
            named=self.named,
            purse=next((row for row in self.counters.values() if row.is_purse), None),
            roster_limit=next((row for row in self.counters.values() if row.limits_roster), None),
            links_forces=self.links_forces,
            is_used=bool(self.counters or self.traits or self.steps or self.awards),
        )

    def _counter(self, row: pack.Counter) -> None:
        report = self.resolver.report
        self.resolver.ordered("it", row.least, row.most)
        self.resolver.known("tables", *row.stashes)
        if variable(row.key) in {*_BUILT_IN, *self.named}:
            report(f"Formulas already know a “{variable(row.key)}”. Give it another key.")
        if row.formula:
            try:
                # It may read only the counters above it, so that none can read itself.
                names = {*OF_A_FORMATION, BATTLES, *self.named}
                self.formulas[row.key] = parse_formula(row.formula, names)
            except FormulaError as error:
                report(f"Its formula {error}.")
        self.named[variable(row.key)] = row
        if row.is_purse and (row.formula or row.least is not None or row.most is not None):
            report("A purse has no formula, least or most.")
        if row.holder is Holder.FORMATION and (
            row.is_purse or row.limits_roster or row.in_standings
        ):
            report(
                "Only a force's counter can be the purse, limit a roster or be in the standings."
            )
        if row.is_secret and row.in_standings:
            report("A counter in the standings cannot be kept from rivals.")
        others = [other for other in self.counters.values() if other is not row]
        if row.is_purse and any(other.is_purse for other in others):
            report("Another counter is the purse already.")
        if row.limits_roster and any(other.limits_roster for other in others):
            report("Another counter limits the roster already.")

    def _trait(self, row: pack.Trait) -> None:
        report = self.resolver.report
        if row.holder is Holder.FORCE and (row.effects or row.fighting is not pack.Fighting.FIGHTS):
            report("Only a formation's trait can change stats, or keep it from fighting.")
        if row.is_unique and row.holder is not Holder.FORCE:
            report("Only a force's trait can be the one of its kind.")
        source = self.resolver.pack
        columns = {column.casefold() for kind in source.datasheet_kinds for column in kind.columns}
        columns |= {stat.name.casefold() for stat in source.stats}
        for effect in row.effects:
            # A published game's columns are in its data, and differ from faction to faction.
            if effect.column.casefold() not in columns and not source.data_files:
                report(f"No stat or column of datasheets is named “{effect.column}”.")
            if effect.mode is pack.EffectMode.ADD and not _is_number(effect.value):
                report(f"“{effect.value}” is not a number to add.")

    def _table(self, table: pack.RollTable, above: list[str]) -> None:
        """Check a table once, after those that it rolls on."""
        if table.key in self.sizes:
            return
        with self.resolver.at("roll_tables", table):
            for message in _range_errors(table):
                self.resolver.report(message)
            self.resolver.known("counters", *{table.by_counter} - {XP})
            sizes = [self._outcomes(row.outcomes, [*above, table.key]) for row in table.rows]
            self.sizes[table.key] = max(sizes, default=0)
            if _can_never_end(table, self.tables):
                self.resolver.report("Every row rolls on it again, so it would never end.")
            outcomes = (outcome for row in table.rows for outcome in row.outcomes)
            if any(map(self._needs_formation, outcomes)):
                self.of_formations.add(table.key)

    def _step(self, row: pack.Step) -> None:
        resolver = self.resolver
        resolver.known("awards", row.award)
        resolver.known("formation_kinds", *row.kinds)
        resolver.known("counters", *{row.paid_in} - {XP})
        self._outcomes(row.outcomes, [])
        if bool(row.award) != (row.when is When.AWARD):
            resolver.report("Choose an award if, and only if, it is taken on an award.")
        if row.cost and row.when is not When.ON_DEMAND:
            resolver.report("Only a step on demand has a cost. Use an outcome that takes it away.")
        if row.cost and not (row.paid_in or any(c.is_purse for c in self.counters.values())):
            resolver.report("Say which counter pays for it.")
        payer = pack.Outcome(does=Does.CHANGE, target=row.paid_in)
        if row.paid_in in self.formulas:
            resolver.report("A counter that is a formula cannot pay.")
        is_about_one = row.when in (When.AWARD, When.LEVEL) or row.kinds or row.for_each_figure
        if row.holder is Holder.FORCE and (
            is_about_one or any(map(self._needs_formation, [payer, *row.outcomes]))
        ):
            resolver.report("It is about a formation, so make it a step for a formation.")

    def _needs_formation(self, outcome: pack.Outcome) -> bool:
        match outcome.does:
            case Does.LOSE_FIGURE:
                return True
            case Does.ROLL:
                return outcome.target in self.of_formations
            case Does.CHANGE if outcome.target == XP:
                return True
        return any(row.holder is Holder.FORMATION for row in self._targets(outcome))

    def _targets(self, outcome: pack.Outcome) -> Sequence[pack.Counter | pack.Trait]:
        target = outcome.target
        if outcome.does is Does.CHOOSE:
            return self.groups.get(target, ())
        if outcome.does is Does.CHANGE and target in self.counters:
            return [self.counters[target]]
        if outcome.does in (Does.GAIN, Does.LOSE) and target in self.traits:
            return [self.traits[target]]
        return []

    def _outcomes(self, outcomes: Iterable[pack.Outcome], above: list[str]) -> int:
        """Check outcomes, and count all that they can lead to."""
        size = 0
        for outcome in outcomes:
            self._outcome(outcome)
            table = self.tables.get(outcome.target) if outcome.does is Does.ROLL else None
            if table and table.key not in above:
                if len(above) >= MOST_TABLES_DEEP:
                    self.resolver.report(
                        f"Tables lead to tables more than {MOST_TABLES_DEEP} deep."
                    )
                    break
                self._table(table, above)
            size += 1 + (self.sizes.get(table.key, 0) if table else 0)
        if size > MOST_OUTCOMES_IN_ALL:
            self.resolver.report(f"It can lead to more than {MOST_OUTCOMES_IN_ALL} outcomes.")
        return size

    def _outcome(self, outcome: pack.Outcome) -> None:
        resolver = self.resolver
        target = outcome.target
        if not target and outcome.does is not Does.LOSE_FIGURE:
            resolver.report("An outcome does not say what it is about.")
        match outcome.does:
            case Does.CHANGE:
                resolver.known("counters", *{target} - {XP})
                self._amount(outcome.amount)
                if target in self.formulas:
                    resolver.report(
                        f"{self.counters[target].name} is a formula, and has no balance."
                    )
            case Does.GAIN | Does.LOSE:
                resolver.known("traits", target)
            case Does.ROLL:
                resolver.known("roll_tables", target)
            case Does.CHOOSE if target not in self.groups:
                resolver.report(f"No trait is in the group “{target}”.")
            case Does.STASH if target not in resolver.options and not resolver.is_retired(target):
                resolver.report(f"It refers to “{target}”, which does not exist.")
        if any(isinstance(row, pack.Trait) and row.is_unique for row in self._targets(outcome)):
            self.links_forces = True

    def _amount(self, text: str) -> None:
        try:
            amount = parse_amount(text)
        except FormulaError as error:
            self.resolver.report(f"The formula “{text}” {error}.")
            return
        of_forces = (row for row in self.counters.values() if row.holder is Holder.FORCE)
        of_opponent = {OPPONENT + variable(row.key) for row in of_forces}
        known = {*_BUILT_IN, *self.named, *of_opponent} - (set() if amount.dice else {ROLL})
        for name in sorted(amount.formula.names - known):
            listed = ", ".join(sorted(known - {ROLL})[:40])
            self.resolver.report(f"“{text}” uses the unknown name “{name}”. It may use {listed}.")
        self.links_forces |= not of_opponent.isdisjoint(amount.formula.names)


def _is_number(text: str) -> bool:
    try:
        parse_number(text)
    except ValueError:
        return False
    return True


def _can_never_end(table: pack.RollTable, tables: dict[str, pack.RollTable]) -> bool:
    """Tell whether no result gets out. A row that says "roll again" beside others is fine."""
    reached = [table.key]
    for key in reached:  # which grows as it is read
        reached += {each for row in tables[key].rows for each in _rolls(row, tables)} - {*reached}
    ending: set[str] = set()
    while True:
        rows = ((key, row) for key in reached if key not in ending for row in tables[key].rows)
        found = {key for key, row in rows if _rolls(row, tables) <= ending}
        if not found:
            return bool(table.rows) and table.key not in ending
        ending |= found


def _rolls(row: pack.TableRow, tables: dict[str, pack.RollTable]) -> set[str]:
    return {each.target for each in row.outcomes if each.does is Does.ROLL} & tables.keys()


def _range_errors(table: pack.RollTable) -> Iterator[str]:
    if not table.rows:
        yield "It has no rows."
    elif table.dice and table.by_counter:
        yield "It has both dice and a counter to look up. Keep one."
    elif table.dice:
        yield from _errors_of_dice(table)
    elif table.by_counter:
        yield from _errors_of_lookup(table)
    elif len({slug(row.text) for row in table.rows}) < len(table.rows):
        yield "Two of its choices read alike."


def _errors_of_dice(table: pack.RollTable) -> Iterator[str]:
    try:
        results = parse_dice(table.dice).results
    except ValueError as error:
        yield str(error)
        return
    for row in table.rows:
        if not any(map(row.covers, results)):
            yield f"{_named(row)} cannot be thrown on {table.dice}."
    for result in results:
        rows = [row for row in table.rows if row.covers(result)]
        if len(rows) != 1:
            both = " and ".join(map(_named, rows))
            yield f"{both} overlap at {result}." if rows else f"No row covers a roll of {result}."
            return


def _errors_of_lookup(table: pack.RollTable) -> Iterator[str]:
    rows = sorted(table.rows, key=lambda row: (row.low is not None, row.low))
    for row, following in pairwise(rows):
        if row.high is None or following.low is None or following.low <= row.high:
            yield f"{_named(row)} and {_named(following)} overlap."
        elif following.low > row.high + 1:
            yield f"No row covers {row.high + 1}, after {_named(row)}."


def _named(row: pack.TableRow) -> str:
    return f"“{range_in_words(row)} {row.text[:30]}”"
