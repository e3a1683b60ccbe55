"""An option's Changes cell: its effects on datasheets, such as "Hull +2; Save becomes 3+"."""

import re

from config.lib.tables.words import plain
from rules.drafts.documents import Document
from rules.engine import FOR_EACH, NAME_LENGTH, SENTENCE_LENGTH, EffectMode, parse_number, show
from rules.imports.cells import name_lists, notation, phrases
from rules.imports.cells.columns import checked_length, put
from rules.imports.faction_draft import FactionDraft

_NUMBER = r"\d+(?:\.\d+)?"
_TEXT = re.compile(r"(?i)(?P<target>.+?)(?: (?P<verb>becomes|gains) | ?= ?)(?P<text>.+)")
_AMOUNT = rf"(?P<sign>[-+−–]) ?(?:(?P<number>{_NUMBER})[\"″]?|\((?P<formula>.+)\))"
_STACKING = r"(?: (?P<stacking>once|at best))?"
_AFTER = re.compile(rf"(?i)(?P<target>.+?) {_AMOUNT}{_STACKING}")
_BEFORE = re.compile(rf"(?i){_AMOUNT} (?:to )?(?P<target>.+?){_STACKING}")
_BETWEEN_CHANGES = r"[;\n]|, (?=[^,;]*(?:[-+−–] ?\d| becomes | gains |=))"


def is_about_columns(text: str) -> bool:
    """Tell a change from what an option adds, which a book may put in the same column."""
    changes = name_lists.split(text[: phrases.LONGEST_PHRASE], _BETWEEN_CHANGES)
    if not changes or phrases.starts_as_a_phrase(text):
        return False
    return all(_TEXT.fullmatch(each) or _amount_in(each) for each in changes)


def _amount_in(text: str) -> re.Match[str] | None:
    return _BEFORE.fullmatch(text) or _AFTER.fullmatch(text)


def write_changes(draft: FactionDraft, option: Document) -> str:
    effects = (each for each in option.get("effects", ()) if each.get("column"))
    return "; ".join(_written(draft, option, effect) for effect in effects)


def _written(draft: FactionDraft, option: Document, effect: Document) -> str:
    target = effect["column"]
    value = effect["value"]
    if effect.get("datasheet"):
        target += f" of {notation.datasheet_name(draft, effect['datasheet'])}"
    mode = effect.get("mode", EffectMode.SET)
    if mode == EffectMode.APPEND:
        return f"{target} gains {value}"
    if mode in (EffectMode.SET, EffectMode.TEXT):
        return f"{target} becomes {value}"
    amount = value.removesuffix(FOR_EACH) if mode == EffectMode.ADD else value
    is_number = re.fullmatch(f"-?{_NUMBER}", amount)
    if not is_number:
        written = f"{target} +({value})"
    else:
        written = f"{target} {amount if amount.startswith('-') else '+' + amount}"
    if mode == EffectMode.BONUS:
        return f"{written} at best"
    counts_once = is_number and amount == value and option.get("max_quantity") != 1
    return f"{written} once" if counts_once else written


def read_changes(draft: FactionDraft, option: Document, text: str) -> None:
    """Set its effects on columns. Those on stats, and those that read as before, stay."""
    stored = option.get("effects", ())
    effects = [each for each in stored if not each.get("column")]
    before = {_written(draft, option, each): each for each in stored if each.get("column")}
    for change in name_lists.split(text, _BETWEEN_CHANGES):
        effect = before.get(change) or _effect(draft, checked_length(change, SENTENCE_LENGTH))
        effects.append(effect)
    put(option, "effects", effects)


def _effect(draft: FactionDraft, text: str) -> Document:
    found = _TEXT.fullmatch(text)
    if found:
        effect = {"value": found["text"]}
        if (found["verb"] or "").casefold() == "gains":
            effect["mode"] = EffectMode.APPEND.value
        elif not re.fullmatch(_NUMBER, found["text"]):
            effect["mode"] = EffectMode.TEXT.value
    elif found := _amount_in(text):
        effect = _added(found)
    else:
        raise ValueError(
            f"“{text[:60]}” is not understood. Write: Hull +2; Save becomes 3+; Rules gains Scout."
        )
    return _target(draft, found["target"]) | effect


def _added(found: re.Match[str]) -> Document:
    sign = "" if found["sign"] == "+" else "-"
    stacking = (found["stacking"] or "").casefold()
    if found["formula"]:
        value = f"-({found['formula']})" if sign else found["formula"]
    else:
        value = sign + show(parse_number(found["number"])) + ("" if stacking else FOR_EACH)
    mode = EffectMode.BONUS if stacking == "at best" else EffectMode.ADD
    return {"mode": mode.value, "value": value}


def _target(draft: FactionDraft, text: str) -> Document:
    """Read "Hull", or "Hull of Car". The column itself may be pasted later."""
    kinds = draft.rows("datasheet_kinds")
    columns = {plain(name): name for kind in kinds for name in kind.get("columns", ())}
    for cut in re.finditer(" of ", "" if plain(text) in columns else text):
        column = text[: cut.start()]
        datasheet = draft.find_datasheet(text[cut.end() :])
        if datasheet or plain(column) in columns:
            datasheet = datasheet or draft.datasheet(text[cut.end() :])
            return {"column": columns.get(plain(column), column), "datasheet": datasheet["key"]}
    return {"column": columns.get(plain(text)) or checked_length(text, NAME_LENGTH)}
