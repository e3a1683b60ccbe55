"""Total an army and list all that is wrong with it."""

from collections import Counter
from collections.abc import Mapping

from rules.engine.armies.formats import FormatCheck
from rules.engine.legality import limits, requirements
from rules.engine.legality.army_rules import army_rule_problems
from rules.engine.legality.counting import ArmyFacts, army_usage
from rules.engine.legality.rosters import completed_army
from rules.engine.legality.shape import list_errors
from rules.engine.schema.exact import simplest
from rules.engine.text.wording import with_count
from rules.engine.types.constraints import Origin
from rules.engine.types.designs import Army
from rules.engine.types.edition import Edition
from rules.engine.types.results import ChecklistItem, Line, Problem, Quote, Report, is_legal
from rules.engine.units.pricing import ActiveOptions, settings_in_force
from rules.engine.units.quoting import quote_under, remembered_quote


def check(edition: Edition, army: Army, *, remember: bool = False) -> Report:
    """Total an army and list its problems. Its units must have distinct ids.

    ``remember`` keeps the units' quotes, for an army that will be checked again after an edit.
    """
    army = completed_army(edition, army)
    faction = edition.faction_in_force(army.format, army.faction)
    settings = settings_in_force(edition, army.settings)
    quote = remembered_quote if remember else quote_under
    quotes = {unit.id: quote(edition, settings, unit, faction) for unit in army.units}
    if len(quotes) != len(army.units):
        raise ValueError("Each unit of an army needs an id of its own.")
    return check_quoted(edition, army, quotes)


def check_quoted(edition: Edition, army: Army, quotes: Mapping[str, Quote]) -> Report:
    """Check an army whose units are already quoted under its settings."""
    faction = edition.faction_in_force(army.format, army.faction)
    settings = settings_in_force(edition, army.settings)
    active_options = ActiveOptions.of_army(edition, settings)
    problems = [error.problem() for error in list_errors(edition, army)]
    problems += requirements.setting_problems(edition, active_options.keys)
    paid_once = [held for held in settings if not edition.tables[held[0].table].row.unit_types]
    setting_lines = [active_options.line(option, pick, problems) for option, pick in paid_once]
    lines = [line for line in setting_lines if line.points]
    lines += _card_lines(edition, army)
    total = simplest(sum(q.total for q in quotes.values()) + sum(line.points for line in lines))

    cards = [edition.support_cards[key] for key in army.support if key in edition.support_cards]
    known = [(unit, quotes[unit.id]) for unit in army.units if unit.type in edition.unit_types]
    facts = ArmyFacts(army.format, army.cap, total, cards, active_options.keys, known)
    usage = list(army_usage(edition.constraints[faction.key if faction else ""].in_armies, facts))

    def broken(origin: Origin) -> list[Problem]:
        return [limits.problem(u) for u in usage if u.constraint.origin is origin and not u.met]

    problems += broken(Origin.CAP)
    unit_problems = [problem for quote in quotes.values() for problem in quote.problems]
    unit_problems += army_rule_problems(edition, army, quotes)
    unit_problems += broken(Origin.LIMIT)
    rule_problems = broken(Origin.RULE)
    unit_problems += [problem for problem in rule_problems if problem.unit]
    checklist = [
        ChecklistItem("Within the cap", total <= army.cap, "cap"),
        ChecklistItem("Every unit legal", is_legal(unit_problems), "units"),
    ]
    if any(use.constraint.origin is Origin.RULE and not use.unit for use in usage):
        of_army = [problem for problem in rule_problems if not problem.unit]
        problems += of_army
        checklist.append(ChecklistItem("Within the list's limits", is_legal(of_army), "units"))
    army_format = edition.formats.get(army.format)
    if army_format:
        format_check = FormatCheck(edition, army, army_format, quotes, usage)
        format_check.run(active_options.keys)
        problems += format_check.problems
        checklist += format_check.checklist
    problems += unit_problems

    legal = is_legal(problems)
    return Report(
        total=total,
        bid=army.cap - total,
        quotes=quotes,
        lines=tuple(lines),
        problems=tuple(sorted(problems, key=lambda problem: not problem.is_error)),
        checklist=tuple(checklist),
        legal=legal,
        ready=legal and all(step.done for step in checklist),
        limits=(*usage, *(use for quote in quotes.values() for use in quote.usage)),
    )


def _card_lines(edition: Edition, army: Army) -> list[Line]:
    copies = Counter(army.support)
    return [
        Line(with_count(copies[key], card.name), card.price * copies[key], quantity=copies[key])
        for key, card in edition.support_cards.items()
        if key in copies
    ]
