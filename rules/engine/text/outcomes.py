"""Outcomes, a roll table's rows and a trait's effects: as organizers type them, and read them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from rules.engine.schema import pack
from rules.engine.schema.dice import parse_amount
from rules.engine.schema.exact import MINUS_SIGNS, parse_number
from rules.engine.schema.formulas import FormulaError
from rules.engine.schema.pack import Does, EffectMode

_VERBS = {
    Does.LOSE_FIGURE: "lose a figure",
    Does.GAIN: "gain",
    Does.LOSE: "lose",
    Does.ROLL: "roll on",
    Does.CHOOSE: "choose from",
    Does.STASH: "stash",
}
_KINDS = {
    Does.CHANGE: "counter",
    Does.GAIN: "trait",
    Does.LOSE: "trait",
    Does.ROLL: "roll table",
    Does.CHOOSE: "group of traits",
    Does.STASH: "option",
}
_BETWEEN = re.compile(rf"[;\n]|(?:,| and) +(?=(?:{'|'.join(_VERBS.values())})\b)", re.IGNORECASE)
_NUMBER_FIRST = re.compile(r"([-+] ?[\dDd.]+) +(\D.*)")
_RANGE = re.compile(r"(-?\d{1,6})(?: ?(?:-|to) ?(-?\d{1,6})|( ?\+| or more)|( or less))?")
_EXAMPLES = "gain Dead; lose Limp; roll on Injuries; choose from Skills; Gold + 2D6 × 5"


def slug(text: str) -> str:
    """Make the key by which a group of traits is known."""
    return "-".join(re.findall(r"\w+", text.casefold()))


@dataclass(frozen=True)
class OutcomeNames:
    """The name of each row that an outcome can be about, by its kind and its key."""

    by_kind: Mapping[str, Mapping[str, str]]

    @classmethod
    def of(
        cls,
        counters: Mapping[str, str],
        traits: Mapping[str, str],
        tables: Mapping[str, str],
        groups: Iterable[str],
        options: Mapping[str, str],
    ) -> "OutcomeNames":
        return cls(
            {
                "counter": {"xp": "XP", **counters},
                "trait": traits,
                "roll table": tables,
                "group of traits": {slug(group): group for group in groups if group},
                "option": options,
            }
        )

    @classmethod
    def in_pack(cls, source: pack.Pack) -> "OutcomeNames":
        return cls.of(
            {row.key: row.name for row in source.counters},
            {row.key: row.name for row in source.traits},
            {row.key: row.name for row in source.roll_tables},
            [row.group for row in source.traits],
            {f"{t.key}.{row.key}": row.name for t in source.tables for row in t.options},
        )

    def name(self, outcome: pack.Outcome) -> str:
        """Name its target. One whose name is not its own alone goes by its key."""
        names = self.by_kind[_KINDS[outcome.does]]
        name = names.get(outcome.target, outcome.target)
        return name if len(self._keys(outcome.does, name)) == 1 else outcome.target

    def _keys(self, does: Does, text: str) -> list[str]:
        names = self.by_kind[_KINDS[does]]
        wanted = text.strip().casefold()
        by_name = [key for key, name in names.items() if name.casefold() == wanted]
        return by_name or [key for key in names if key == wanted]

    def key(self, does: Does, text: str) -> str:
        keys = self._keys(does, text)
        if len(keys) > 1:
            raise ValueError(f"Several rows are named “{text}”. Write one of {', '.join(keys)}.")
        if not keys:
            raise ValueError(f"There is no {_KINDS[does]} named “{text.strip()}”. Add it first.")
        return keys[0]

    def knows_counter(self, text: str) -> bool:
        return bool(self._keys(Does.CHANGE, text))


def outcomes_in_words(outcomes: Iterable[pack.Outcome], names: OutcomeNames) -> str:
    return "; ".join(_in_words(outcome, names) for outcome in outcomes)


def _in_words(outcome: pack.Outcome, names: OutcomeNames) -> str:
    if outcome.does is Does.LOSE_FIGURE:
        return _VERBS[outcome.does]
    if outcome.does is not Does.CHANGE:
        return f"{_VERBS[outcome.does]} {names.name(outcome)}"
    if outcome.amount.startswith("-"):
        return f"{names.name(outcome)} - {outcome.amount[1:].strip()}"
    return f"{names.name(outcome)} + {outcome.amount}"


def read_outcomes(text: str, names: OutcomeNames) -> list[pack.Outcome]:
    """Read outcomes, or raise ValueError with the phrase that is not understood."""
    phrases = (" ".join(phrase.split()).rstrip(".") for phrase in _BETWEEN.split(text))
    return [_read(each, names) for each in phrases if each.casefold() not in ("", "nothing", "-")]


def _read(phrase: str, names: OutcomeNames) -> pack.Outcome:
    if len(phrase) > pack.SENTENCE_LENGTH:
        raise ValueError(f"An outcome has at most {pack.SENTENCE_LENGTH} characters.")
    change = _read_change(phrase, names)
    if change:
        return change
    if phrase.casefold() == _VERBS[Does.LOSE_FIGURE]:
        return pack.Outcome(does=Does.LOSE_FIGURE)
    for does, verb in _VERBS.items():
        if does in _KINDS and phrase.casefold().startswith(f"{verb} "):
            return pack.Outcome(does=does, target=names.key(does, phrase[len(verb) :]))
    raise ValueError(
        f"“{phrase}” is not understood, or its counter does not exist. Write it like: {_EXAMPLES}."
    )


def _read_change(phrase: str, names: OutcomeNames) -> pack.Outcome | None:
    """Read "Gold + 5" or "+5 Gold". A counter's name can have a hyphen in it."""
    plain = phrase.translate(MINUS_SIGNS)
    readings = [
        (phrase[: sign.start()], plain[sign.start() :]) for sign in re.finditer("[-+]", plain)
    ]
    number_first = _NUMBER_FIRST.fullmatch(plain)
    if number_first:
        readings.append((number_first[2], number_first[1]))
    for name, signed in reversed(readings):
        if names.knows_counter(name):
            amount = signed[0].strip("+") + signed[1:].strip()
            try:
                parse_amount(amount)
            except FormulaError as error:
                raise ValueError(f"In “{phrase}”, the formula {error}.") from None
            target = names.key(Does.CHANGE, name)
            return pack.Outcome(does=Does.CHANGE, target=target, amount=amount)
    return None


def range_in_words(row: pack.TableRow) -> str:
    if row.low is None:
        return "" if row.high is None else f"{row.high} or less"
    if row.high is None:
        return f"{row.low}+"
    return str(row.low) if row.low == row.high else f"{row.low}–{row.high}"


def rows_in_words(rows: Iterable[pack.TableRow], names: OutcomeNames) -> str:
    lines = []
    for row in rows:
        cells = [range_in_words(row), row.text, outcomes_in_words(row.outcomes, names)]
        lines.append(" | ".join(filter(None, cells)))
    return "\n".join(lines)


def read_rows(text: str, names: OutcomeNames, *, has_ranges: bool) -> list[pack.TableRow]:
    """Read a row to a line, with bars or tabs between its cells. A choice has no ranges."""
    rows = []
    for number, line in enumerate(text.splitlines(), 1):
        cells = [cell.strip() for cell in re.split(r"[|\t]", line.strip(" |"))]
        if line.strip(" |\t-:"):
            try:
                rows.append(_read_row(cells, names, has_ranges=has_ranges))
            except ValueError as error:
                raise ValueError(f"Line {number}: {error}") from None
    return rows


def _read_row(cells: Sequence[str], names: OutcomeNames, *, has_ranges: bool) -> pack.TableRow:
    low, high = _read_range(cells[0]) if has_ranges else (None, None)
    text, *outcomes = (cells[1:] if has_ranges else cells) or [""]
    if not 0 < len(text) <= pack.SENTENCE_LENGTH:
        raise ValueError(f"Say what the row is, in up to {pack.SENTENCE_LENGTH} characters.")
    read = read_outcomes(";".join(outcomes), names)
    if len(read) > pack.MAX_OUTCOMES:
        raise ValueError(f"A row has at most {pack.MAX_OUTCOMES} outcomes.")
    return pack.TableRow(low=low, high=high, text=text, outcomes=tuple(read))


def _read_range(text: str) -> tuple[int | None, int | None]:
    found = _RANGE.fullmatch(text.translate(MINUS_SIGNS).replace("—", "-").casefold())
    if found is None:
        raise ValueError(f"“{text}” is not a range. Write it as 7, 2–3, 10+ or 4 or less.")
    first, last, or_more, or_less = found.groups()
    return None if or_less else int(first), None if or_more else int(last or first)


def effects_in_words(effects: Iterable[pack.TraitEffect]) -> str:
    signs = {EffectMode.TEXT: "= ", EffectMode.APPEND: "adds "}
    texts = []
    for effect in effects:
        sign = signs.get(effect.mode, "" if effect.value.startswith("-") else "+")
        texts.append(f"{effect.column} {sign}{effect.value}")
    return "; ".join(texts)


def read_effects(text: str) -> list[pack.TraitEffect]:
    phrases = [phrase.strip().rstrip(".") for phrase in re.split(r"[;\n]", text)]
    return [_read_effect(phrase) for phrase in phrases if phrase]


def _read_effect(phrase: str) -> pack.TraitEffect:
    for sign, mode in ((" adds ", EffectMode.APPEND), ("=", EffectMode.TEXT)):
        column, _, value = (part.strip() for part in phrase.partition(sign))
        if column and value and len(phrase) <= pack.NAME_LENGTH:
            return pack.TraitEffect(column=column, mode=mode, value=value)
    plain = phrase[: pack.NAME_LENGTH].translate(MINUS_SIGNS)
    found = re.fullmatch(r"(?P<column>\D+?) ?(?P<number>[-+] ?[\d.]+)", plain)
    found = found or re.fullmatch(r"(?P<number>[-+][\d.]+) (?P<column>\D+)", plain)
    if found is None:
        raise ValueError(
            f"“{phrase}” is not understood. Write it like: Move -1; Save = 3+; Rules adds Stubborn."
        )
    number = found["number"].replace(" ", "").removeprefix("+")
    parse_number(number)
    return pack.TraitEffect(column=found["column"], mode=EffectMode.ADD, value=number)
