"""An entry's contents. A choice, such as any 4 of two tanks, is an option for each and a rule."""

import re

from rules.drafts.documents import Document
from rules.engine import NAME_LENGTH, Bound, Counted, Scope
from rules.imports.cells import amounts, name_lists, notation, phrases
from rules.imports.cells.amounts import ANY_NUMBER, WHOLE
from rules.imports.cells.columns import put
from rules.imports.faction_draft import FactionDraft

_CHOICE = re.compile(
    rf"(?i)(?:^|[,;\n] ?| and )(?:any )?({WHOLE}) (?:of|from)"
    r"(?: the following(?: \w+)?| these)?:? (.+)",
    re.DOTALL,
)
_EITHER = re.compile(rf"(?i)(?:({WHOLE}) )?([^,;]+ or [^,;]+)")


def write_contents(draft: FactionDraft, entry: Document) -> str:
    parts = [notation.write_contents(draft, entry.get("contains", []))]
    choice = _choice_of(draft, entry)
    if choice:
        table, rule = choice
        keys = [row["contains"][0]["key"] for row in table["options"] if not row.get("retired")]
        names = ", ".join(notation.datasheet_name(draft, key, "") for key in keys)
        parts.append(f"any {rule['amount']} of {names}")
    return ", ".join(filter(None, parts))


def read_contents(draft: FactionDraft, entry: Document, text: str) -> None:
    is_known = notation.models_in(draft)
    if phrases.is_sentence(text) and not is_known(text):
        raise ValueError(f"“{text[:60]}” is an upgrade. It goes under Options, or among options.")
    choice = _CHOICE.search(text)
    if choice is None and not is_known(text):
        choice = _EITHER.fullmatch(text)
    always_there = text[: choice.start()] if choice else text
    put(entry, "contains", notation.read_contents(draft, always_there))
    if choice is None:
        _drop_choice(draft, entry)
        return
    names = name_lists.read_alternatives(choice[2], is_known)
    if any(re.match(rf"(?i){WHOLE}[ ×x]", name) for name in names if not is_known(name)):
        raise ValueError(
            f"“{text[:60]}” can be read in several ways. Write what it always has, and then "
            "one choice: 1 Captain, any 2 of Bike, Trike. Make anything else an option."
        )
    _set_choice(draft, entry, amounts.whole(choice[1] or "1"), names)


def _choice_of(draft: FactionDraft, entry: Document) -> tuple[Document, Document] | None:
    """Find an entry's group and rule of contents, unless they are more than a cell can say."""
    within = [f"entry:{draft.key}.{entry['key']}"]
    for rule in draft.rows("counting_rules"):
        if rule.get("within") != within or rule.get("retired") or len(rule.get("of", ())) != 1:
            continue
        is_exact = rule.get("bound") == Bound.EXACTLY and rule.get("count") == Counted.PICKS
        table = draft.by_key("tables", rule["of"][0].removeprefix("table:"))
        if is_exact and table and table.get("for_one_entry") and draft.is_group(table):
            added = [row.get("contains", ()) for row in table.get("options", ())]
            is_plain = all(len(each) == 1 and each[0].get("count", 1) == 1 for each in added)
            return (table, rule) if added and is_plain and "amount" in rule else None
    return None


def _drop_choice(draft: FactionDraft, entry: Document) -> None:
    choice = _choice_of(draft, entry)
    if choice:
        table, rule = choice
        kept = [each for each in entry.get("options", ()) if [each["option"]] != rule["of"]]
        put(entry, "options", kept)
        draft.remove("tables", table)
        draft.remove("counting_rules", rule)


def _set_choice(draft: FactionDraft, entry: Document, count: int, names: list[str]) -> None:
    title = f"{entry['name'][: NAME_LENGTH - 6]} units"
    rules = draft.rows("counting_rules")
    table, rule = _choice_of(draft, entry) or (draft.group(title, for_one_entry=True), {})
    options = table.setdefault("options", [])
    chosen = []
    for sheet in (draft.datasheet(name, "") for name in names):
        contains = [{"key": sheet["key"]}]
        row = next((row for row in options if row.get("contains") == contains), None)
        row = row or draft.add("options", sheet["name"], table=table, price="0", contains=contains)
        row.setdefault("max_quantity", ANY_NUMBER)
        row.pop("retired", None)
        chosen.append(row["key"])
    for row in [row for row in options if row["key"] not in chosen]:
        draft.remove("options", row)
    reference = f"table:{table['key']}"
    if all(each["option"] != reference for each in entry.get("options", ())):
        entry["options"] = [{"option": reference}, *entry.get("options", ())]
    own = (row for row in rules if row["name"] == title and row.get("factions") == [draft.key])
    rule = rule or next(own, {}) or draft.add("counting_rules", title)
    rule.pop("retired", None)
    rule.update(
        count=Counted.PICKS.value,
        of=[reference],
        scope=Scope.UNIT.value,
        within=[f"entry:{draft.key}.{entry['key']}"],
        bound=Bound.EXACTLY.value,
        may_grow=True,  # for settle_choice, once the entry's options are known
        amount=str(count),
        factions=[draft.key],
    )
