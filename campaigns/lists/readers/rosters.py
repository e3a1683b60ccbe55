"""Rosters of BattleScribe and New Recruit, as XML or JSON. Many break the schema."""

import codecs
import itertools
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from decimal import Decimal, InvalidOperation
from typing import Any
from xml.etree.ElementTree import Element, ParseError, SubElement

from defusedxml import DefusedXmlException, ElementTree
from django.core.exceptions import ValidationError

from campaigns.lists.readers import limits
from campaigns.lists.readers.parsed import (
    COMMANDER,
    MAX_FORMATIONS,
    LineRole,
    ListLine,
    ListRow,
    ParsedList,
)
from config.lib.tables.words import POINTS
from rules.engine import Exact, parse_number, show

MAX_DEPTH = 100
TOO_DEEP = f"The roster nests over {MAX_DEPTH} deep."
_EAST_ASIAN = ("big5", "cp9", "euc", "gb", "iso2022", "johab", "shift_jis")
_DECLARED = re.compile(rb"""\s*<\?xml[^>]{0,99}encoding=["']([\w-]+)""")


def read_roster(text: str | bytes) -> ParsedList:
    """Read a roster's XML. Bytes are read in the encoding that they declare."""
    roster = _parse(text)
    if roster.tag != "roster":
        raise ValidationError(f"This is XML, but a “{roster.tag[:30]}” and not a roster.")
    return _parsed_list(roster)


def read_json(text: str) -> ParsedList:
    """Read New Recruit's roster, or our own army file."""
    limits.check_json(text)
    try:
        document = json.loads(text, parse_float=Decimal, parse_constant=str)
    except (ValueError, ArithmeticError) as error:
        raise ValidationError(f"The JSON is damaged or cut short: {str(error)[:80]}.") from None
    except RecursionError:
        raise ValidationError(TOO_DEEP) from None
    source = (
        _army_as_roster(document) if "ruleset" in document else document.get("roster", document)
    )
    if not isinstance(source, dict) or "forces" not in source:
        raise ValidationError("This is JSON, but neither a roster nor an army file.")
    roster = Element("roster")
    _fill(roster, source, itertools.count())
    parsed_list = _parsed_list(roster)
    if "ruleset" in document and (document.get("support") or document.get("settings")):
        _add_cards(parsed_list)
    return parsed_list


def _army_as_roster(army: dict[str, Any]) -> dict[str, Any]:
    def priced(row: dict[str, Any]) -> dict[str, Any]:
        key = str(row.get("entry") or row.get("type") or "").rpartition(".")[2]
        name = row.get("name") or key.replace("-", " ").capitalize()
        return {"name": name, "costs": [{"name": "pts", "value": row.get("total", 0)}]}

    return priced(army) | {"forces": [{"selections": list(map(priced, _rows(army, "units")))}]}


def _add_cards(parsed_list: ParsedList) -> None:
    """Add an army file's cards and settings, which are what its total has beyond its units."""
    points = (parsed_list.stated_total or 0) - parsed_list.total
    if points and parsed_list.total:
        name = "Army settings and cards"
        text = f"{name} [{show(points)}]"
        parsed_list.lines.append(
            ListLine(len(parsed_list.lines) + 1, text, name, points, LineRole.EXTRA)
        )


def _rows(source: dict[str, Any], name: str) -> list[dict[str, Any]]:
    rows = source.get(name)
    return [row for row in rows if isinstance(row, dict)] if isinstance(rows, list) else []


def _fill(element: Element, source: dict[str, Any], made: Iterator[int], depth: int = 0) -> None:
    """Build the tree that the same roster has as XML."""
    if depth > MAX_DEPTH:
        raise ValidationError(TOO_DEEP)
    limits.check(next(made), limits.MAX_TAGS // 2, "parts")
    for name in ("name", "customName", "value"):
        if isinstance(source.get(name), str | int | Decimal):
            text = str(source[name]).replace("\0", "")
            element.set(name, text.encode(errors="replace").decode())
    for tag in ("cost", "selection", "force"):
        rows = _rows(source, f"{tag}s")
        if rows:
            holder = SubElement(element, f"{tag}s")
            for row in rows:
                _fill(SubElement(holder, tag), row, made, depth + 2)


def _top_selections(element: Element) -> Iterator[Element]:
    """List the selections directly under each force. Forces can nest."""
    if element.tag == "force":
        yield from element.findall("selections/selection")
    for child in element:
        if child.tag != "selection":
            yield from _top_selections(child)


def _parsed_list(roster: Element) -> ParsedList:
    selections = list(_top_selections(roster))
    if len(selections) > MAX_FORMATIONS:
        raise ValidationError(limits.TOO_MANY)
    parsed_list = ParsedList(
        roster.get("name", ""), stated_total=_points(roster.findall("costs/cost"))
    )
    costs = _costs(selections, parsed_list)
    has_points = any(costs)
    for number, (selection, cost) in enumerate(zip(selections, costs, strict=True), 1):
        name = selection.get("customName") or selection.get("name") or "Unnamed"
        role = LineRole.EXTRA if cost < 0 or (has_points and not cost) else LineRole.FORMATION
        line = ListLine(number, f"{name} [{show(cost)}]" if has_points else name, name, cost, role)
        parsed_list.lines.append(line)
        names = (each.get("name", "") for each in selection.iter("selection"))
        parsed_list.rows.append(
            ListRow(
                name,
                cost if has_points else None,
                has_commander=any(map(COMMANDER.search, names)),
                included=role is LineRole.FORMATION,
                line=line,
            )
        )
    return parsed_list


def _costs(selections: list[Element], parsed_list: ParsedList) -> list[Exact]:
    """Price each selection. The stated total tells whether a cost includes its children's."""
    # Either way, a selection's costs already count its number.
    summed = [_points(each.iter("cost")) or 0 for each in selections]
    own = [_points(each.findall("costs/cost")) or 0 for each in selections]
    rolled_up = [cost or whole for cost, whole in zip(own, summed, strict=True)]
    if parsed_list.stated_total == sum(rolled_up):
        return rolled_up
    could_be = all(2 * cost >= whole for cost, whole in zip(rolled_up, summed, strict=True))
    if parsed_list.stated_total is None and rolled_up != summed and could_be:
        parsed_list.reading_notices.append(
            "The roster states no total, so each formation's options are added to its cost. "
            f"If its cost already includes them, the list comes to {show(sum(rolled_up))}."
        )
    return summed


def _parse(text: str | bytes) -> Element:
    limits.check_xml(text.encode() if isinstance(text, str) else text)
    try:
        root: Element = ElementTree.fromstring(text.lstrip(), forbid_dtd=True)
    except DefusedXmlException:
        raise ValidationError(
            "The file declares a document type or entities, which no roster does."
        ) from None
    except ParseError as error:
        raise ValidationError(
            f"The roster is damaged or cut short, or not in the encoding that it declares: {error}."
        ) from None
    except (ValueError, LookupError):
        with suppress(ValueError, LookupError):  # the parser reads no East Asian code page itself
            if isinstance(text, bytes) and (declared := _DECLARED.match(text)):
                encoding = codecs.lookup(declared[1].decode()).name
                if encoding.startswith(_EAST_ASIAN):
                    return _parse(text.decode(encoding))
        raise ValidationError(
            "The roster declares an encoding that cannot be read. Paste its text instead."
        ) from None
    level = [root]
    for _ in range(MAX_DEPTH):
        for element in level:
            element.tag = element.tag.rpartition("}")[2]
        level = [child for element in level for child in element]
    if level:
        raise ValidationError(TOO_DEEP)
    return root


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
