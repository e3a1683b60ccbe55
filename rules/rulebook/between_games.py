"""The rulebook's sections on counters, traits, steps and roll tables."""

from collections.abc import Iterator

from rules import engine
from rules.engine import OutcomeNames, counted, pack, show, show_share
from rules.rulebook.sections import Item, Section

_WHENS = {
    pack.When.ENLISTING: "On enlisting",
    pack.When.BATTLE: "After any battle",
    pack.When.WIN: "After a win",
    pack.When.LOSS: "After a loss",
    pack.When.AWARD: "On an award",
    pack.When.LEVEL: "On reaching a level",
    pack.When.ROUND: "Each round",
    pack.When.ON_DEMAND: "On demand",
}


def as_sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}." if text else ""


def sections(edition: engine.Edition) -> Iterator[Section]:
    rules = edition.campaign
    names = OutcomeNames.in_pack(edition.pack)
    counters = [Item(row, facts=list(_of_counter(row))) for row in rules.counters.values()]
    yield Section("counters", "Counters", counters)
    steps = [Item(row, facts=list(_of_step(edition, row, names))) for row in rules.steps.values()]
    yield Section("steps", "Steps between games, in their order", steps)
    for table in rules.tables.values():
        rows = [
            Item(
                pack.Row.model_construct(key="row", name=row.text),
                [engine.range_in_words(row)] if table.dice or table.by_counter else [],
                [as_sentence(engine.outcomes_in_words(row.outcomes, names))],
            )
            for row in table.rows
        ]
        heading = table.dice.upper() or names.by_kind["counter"].get(table.by_counter, "")
        title = table.name if heading else f"{table.name}: choose one"
        yield Section(f"roll-{table.key}", title, rows, [heading] if heading else [], Item(table))
    traits = [
        Item(row, facts=trait_facts(row), badges=[row.group] if row.group else [])
        for row in rules.traits.values()
    ]
    yield Section("traits", "Traits", traits)


def _of_counter(row: pack.Counter) -> Iterator[str]:
    yield f"Each {row.holder} has one."
    if row.formula:
        yield f"It is {row.formula}."
    elif row.is_purse:
        extra = f"{show(row.start)} and " if row.start else ""
        yield f"It is the purse, and starts with {extra}what the first roster leaves of the cap."
        yield "After the first battle it pays for every change, and nothing is refunded."
        yield "The cap still holds." if row.keeps_cap else "The cap then no longer holds."
        if row.stashes or row.stashes_all:
            rounding = "up" if row.sale_rounds_up else "down"
            yield f"Stashed gear sells for {show_share(row.sale_share)}, rounded {rounding}."
    else:
        yield f"It starts at {show(row.start)}."
    if row.least is not None:
        yield f"It is never below {show(row.least)}."
    if row.most is not None:
        yield f"It is never above {show(row.most)}."
    if row.limits_roster:
        yield "The whole roster may cost this much."
    if row.is_secret:
        yield "Rivals do not see it."


def trait_facts(row: pack.Trait) -> list[str]:
    facts = [as_sentence(engine.effects_in_words(row.effects))]
    if row.fighting is pack.Fighting.MISSES:
        facts.append(f"It misses {counted(row.battles_missed, 'battle')}.")
    elif row.fighting is pack.Fighting.OUT:
        facts.append("It cannot fight while it has this.")
    elif row.fighting is pack.Fighting.GONE:
        facts.append("It never fights or takes a step again.")
    if row.is_unique:
        facts.append("One force holds it at a time, and it can be at stake.")
    elif row.any_number or row.most_copies > 1:
        facts.append("Any number." if row.any_number else f"Up to {row.most_copies} copies.")
    if row.value:
        facts.append(f"Its value is {show(row.value)}.")
    return [fact for fact in facts if fact]


def _of_step(edition: engine.Edition, row: pack.Step, names: OutcomeNames) -> Iterator[str]:
    when = _WHENS[row.when]
    awards = {award.key: award.name for award in edition.pack.awards}
    if row.award:
        when = f"On {awards.get(row.award, row.award)}"
    if row.level:
        levels = (level for kind in edition.pack.formation_kinds for level in kind.levels)
        when = f"On reaching {next((n.name for n in levels if n.key == row.level), row.level)}"
    kinds = [kind.name for kind in edition.pack.formation_kinds if kind.key in row.kinds]
    whom = "each figure of a formation" if row.for_each_figure else f"a {row.holder}"
    of_kinds = f" ({engine.either(kinds)})" if kinds else ""
    outcomes = engine.outcomes_in_words(row.outcomes, names) or "as it says"
    yield f"{when}, for {whom}{of_kinds}: {outcomes}."
    if row.cost:
        yield f"It costs {cost_in_words(edition, row)}."
    if row.most_times:
        yield f"At most {counted(row.most_times, 'time')} in a campaign."


def cost_in_words(edition: engine.Edition, step: pack.Step) -> str:
    rules = edition.campaign
    counter = rules.counters.get(step.paid_in) if step.paid_in else rules.purse
    return f"{show(step.cost)} {counter.name if counter else 'XP'}"
