"""Turn a phrase into rows that say the same: options, and for a choice a group and a rule."""

from collections.abc import Sequence

from django.core.exceptions import ValidationError

from rules.drafts.documents import Document
from rules.engine import NAME_LENGTH, Basis, Counted, Picking, Scope, show
from rules.imports.cells import notation
from rules.imports.cells.amounts import ANY_NUMBER, Price
from rules.imports.cells.columns import put
from rules.imports.cells.name_lists import Named
from rules.imports.cells.phrases import Upgrade, Way
from rules.imports.faction_draft import FactionDraft

MOST_WAYS = 5000
NO_CAPACITY = "Say how many models each one carries, as in “… to carry the unit, carrying 2 each”."


def is_priced(option: Document) -> bool:
    return bool({"price", "prices", "formula"} & option.keys())


def put_price(option: Document, price: Price | None) -> None:
    bundle = price.bundle if price else None
    put(option, "price", show(price.points) if price else None)
    put(option, "per_model", bool(price and price.is_per_model))
    put(option, "free_quantity", price.free if price and price.free else None)
    put(option, "bundle_size", bundle[0] if bundle else None)
    put(option, "bundle_price", show(bundle[1]) if bundle else None)


def option_fields(draft: FactionDraft, upgrade: Upgrade, way: Way) -> Document:
    """List the fields of an option that a phrase speaks of, for one of its ways."""
    draft.ways_read += 1
    if draft.ways_read > MOST_WAYS:
        raise ValidationError(
            f"The phrases of one import can offer at most {MOST_WAYS:,} things. Paste it in parts."
        )
    fields: Document = {}
    put_price(fields, way.price)
    put(fields, "contains", [] if upgrade.is_kit else notation.as_contents(draft, way.things))
    put(fields, "replaces", notation.as_contents(draft, upgrade.replaces))
    put(fields, "min_quantity", upgrade.least if upgrade.least > 1 else None)
    put(fields, "max_quantity", upgrade.most)
    if upgrade.transport:
        put(fields, "capacity", upgrade.transport.capacity)
        put(fields, "just_enough", upgrade.transport.just_enough)
    return fields


def name_of(things: Sequence[Named], is_kit: bool = False) -> str:
    """Name an option after what it brings. Kit has no contents to show a count in."""
    names = [f"{name} ×{count}" if is_kit and count > 1 else name for count, name in things]
    text = " & ".join(names)[:NAME_LENGTH]
    return text[:1].upper() + text[1:]


def limited_group(draft: FactionDraft, name: str, most: int, *, grows: bool = False) -> Document:
    """Find or add the group for a choice, of which a unit may take so many in all."""
    table = draft.group(name)
    is_single = most == 1 and not grows
    table["picking"] = Picking.AT_MOST_ONE.value if is_single else Picking.QUANTITIES.value
    rule = _rule_about(draft, f"table:{table['key']}", name)
    if is_single or most == ANY_NUMBER:
        draft.remove("counting_rules", rule)
    else:
        rule["amount"] = str(most)
        put(rule, "basis", Basis.TIMES_SIZE.value if grows else None)
    return table


def limit_to_hosts(draft: FactionDraft, option: Document, hosts: Sequence[str]) -> None:
    """Allow a unit one of the option for each of those models."""
    rule = _rule_about(draft, draft.key_of("options", option), option["name"])
    rule["amount"] = "1"
    rule["basis"] = Basis.PER_COUNT.value
    rule["per_count"] = Counted.CONTENTS.value
    rule["per_of"] = host_references(draft, hosts)


def host_references(draft: FactionDraft, hosts: Sequence[str]) -> list[str]:
    return sorted({f"datasheet:{draft.datasheet(name, '')['key']}" for name in hosts})


def _rule_about(draft: FactionDraft, reference: str, name: str) -> Document:
    """Find the rule that an earlier paste made to count these picks in each unit, or add it."""
    fields: Document = {
        "count": Counted.PICKS.value,
        "of": [reference],
        "scope": Scope.UNIT.value,
        "factions": [draft.key],
    }
    for rule in draft.named("counting_rules", name):
        is_plain = not {"bound", "within"} & rule.keys()
        if is_plain and all(rule.get(field) == value for field, value in fields.items()):
            return rule
    return draft.add("counting_rules", name, **fields)
