"""Rosters of BattleScribe and New Recruit. Many break the schema, so little is assumed."""

import io
import re
from collections.abc import Iterable
from decimal import Decimal, InvalidOperation
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree
from django.core.exceptions import ValidationError

from campaigns.readers.listing import COMMANDER, POINTS, Listing, Row
from rules.engine.exact import Exact, parse_number

MAX_DEPTH = 100
MAX_ELEMENTS = 200_000


def read_roster(text: str) -> Listing:
    roster = _parse(text)
    if roster.tag != "roster":
        raise ValidationError(f"This is XML, but a “{roster.tag[:30]}” and not a roster.")
    selections = [
        s for force in roster.iter("force") for s in force.findall("selections/selection")
    ]
    # A selection's costs already count its number.
    costs = [_points(selection.iter("cost")) for selection in selections]
    has_points = any(costs)
    rows = [
        Row(
            selection.get("customName") or selection.get("name") or "Unnamed",
            (cost or 0) if has_points else None,
            has_commander=any(
                COMMANDER.search(s.get("name", "")) for s in selection.iter("selection")
            ),
            included=bool(cost) or not has_points,
        )
        for selection, cost in zip(selections, costs, strict=True)
    ]
    return Listing(roster.get("name", ""), rows, _points(roster.findall("costs/cost")))


def _parse(text: str) -> Element:
    depth, element = 0, Element("nothing")
    events = ElementTree.iterparse(io.StringIO(text.strip()), ("start", "end"), forbid_dtd=True)
    try:
        for count, (event, element) in enumerate(events):
            depth += 1 if event == "start" else -1
            element.tag = element.tag.rpartition("}")[2]
            if depth > MAX_DEPTH or count > 2 * MAX_ELEMENTS:
                raise ValidationError(
                    f"The roster nests over {MAX_DEPTH} deep, or has over {MAX_ELEMENTS:,} parts."
                )
    except DefusedXmlException:
        raise ValidationError(
            "The file declares a document type or entities, which no roster does."
        ) from None
    except ParseError as error:
        raise ValidationError(f"The roster is damaged or cut short: {error}.") from None
    return element


def _points(costs: Iterable[Element]) -> Exact | None:
    values = [
        cost.get("value", "0")
        for cost in costs
        if re.fullmatch(POINTS, cost.get("name", "").strip(), re.IGNORECASE)
    ]
    try:
        # They are written from floats, as in 12.600000000000001.
        return sum(parse_number(round(Decimal(value), 4)) for value in values) if values else None
    except (InvalidOperation, ValueError):
        raise ValidationError("The roster has a cost that is not a number.") from None
