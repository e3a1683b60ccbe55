"""Read XML or New Recruit's JSON into one compact tree.

An element is a dictionary. It holds texts, ``True`` for each flag that is set, and lists of
elements under plural names. A characteristic's text is its ``value``.
"""

import json
from collections.abc import Hashable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any, NoReturn
from xml.parsers import expat

from rules.engine import Exact, exact

Element = dict[str, Any]

MAX_DEPTH = 100
MAX_ELEMENTS = 400_000
LARGEST_NUMBER = 10**12

LISTS = frozenset(
    """
    catalogueLinks categories categoryEntries categoryLinks characteristics characteristicTypes
    conditionGroups conditions constraints costLimits costs costTypes entryLinks forceEntries
    forceEntryLinks forces infoGroups infoLinks localConditionGroups modifierGroups modifiers
    profiles profileTypes publications repeats rules selectionEntries selectionEntryGroups
    selections sharedForceEntries sharedInfoGroups sharedProfiles sharedRules
    sharedSelectionEntries sharedSelectionEntryGroups
    """.split()  # noqa: SIM905
)
_FLAGS = frozenset(
    """
    automatic collective hidden importRootEntries includeChildForces includeChildSelections
    library negative percentValue primary roundUp shared
    """.split()  # noqa: SIM905
)
_TEXTS = frozenset(
    """
    affects arg battleScribeVersion catalogueId catalogueName childId customName customNotes
    defaultAmount defaultCostLimit defaultSelectionEntryId description entryGroupId entryId field
    gameSystemId gameSystemName id join max message min name number page position publicationId
    revision scope sortIndex targetId times type typeId typeName value
    """.split()  # noqa: SIM905
)


class DataError(ValueError):
    """Says, in a reader's words, why a file cannot be used."""


@lru_cache(maxsize=4096)
def number(text: str) -> Exact | None:
    """Read a number exactly, to six places. Return None if the text is not one."""
    try:
        value = Decimal(text[:40])
        if abs(value) >= LARGEST_NUMBER:
            return None
        return exact.simplest(Fraction(round(value, 6)))
    except (ArithmeticError, ValueError):
        return None


def number_in(element: Element, name: str, default: Exact = 0) -> Exact:
    value = number(element.get(name, ""))
    return default if value is None else value


def _with_attribute(element: Element, name: str, text: str) -> None:
    if name in _TEXTS:
        element[name] = text
    elif name in _FLAGS and text.lower() == "true":
        element[name] = True
    elif name == "import" and text.lower() == "false":
        element["staysHome"] = True
    elif name == "repeats":  # also the name of a list
        element["times"] = text


def read(data: bytes) -> tuple[str, Element]:
    """Read a file, and return the name of its root with the root itself."""
    if data[:200].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{"):
        return _read_json(data)
    return _XmlReader().read(data)


def _read_json(data: bytes) -> tuple[str, Element]:
    if data.count(b"{") + data.count(b"[") > 2 * MAX_ELEMENTS:
        raise DataError(f"It has more than {MAX_ELEMENTS:,} elements.")
    try:
        document = json.loads(data, parse_float=str, parse_int=str, parse_constant=str)
    except RecursionError:
        raise DataError(f"It is nested more than {MAX_DEPTH} deep.") from None
    except ValueError as error:
        raise DataError(f"It is damaged or cut short: {error}.") from None
    for name in ("gameSystem", "catalogue", "roster"):
        if isinstance(document.get(name), dict):
            return name, from_json(document[name])
    return "", {}


def from_json(document: dict[str, Any], depth: int = 0) -> Element:
    if depth > MAX_DEPTH // 2:
        raise DataError(f"It is nested more than {MAX_DEPTH} deep.")
    element: Element = {}
    for name, value in document.items():
        if isinstance(value, list):
            if name in LISTS:
                rows = [row for row in value if isinstance(row, dict)]
                element[name] = [from_json(row, depth + 1) for row in rows]
        elif value is not None and not isinstance(value, dict):
            text = str(value).lower() if isinstance(value, bool) else str(value)
            text = text.replace("\0", "").encode(errors="replace").decode()
            _with_attribute(element, "value" if name == "$text" else name, text)
    return element


def from_stored(text: str) -> Element:
    """Load a tree that was stored as JSON. Equal parts are shared, to save memory."""
    known: dict[Hashable, Any] = {}

    def shared_value(value: Any) -> Any:
        if isinstance(value, list):  # whose elements are shared already
            return known.setdefault(("list", *map(id, value)), tuple(value))
        return known.setdefault(value, value)

    def shared_element(pairs: list[tuple[str, Any]]) -> Any:
        element = {name: shared_value(value) for name, value in pairs}
        if "id" in element:
            return element  # it is the only one of its kind
        return known.setdefault((*element, *map(id, element.values())), element)

    root: Element = json.loads(text, object_pairs_hook=shared_element)
    return root


class _XmlReader:
    """Builds from the parser's events, so that a limit stops it before the work is done."""

    def __init__(self) -> None:
        self.top: list[Element] = []
        self.open: list[tuple[str, Any]] = [("", self.top)]
        """Each open tag, with its element or list. One that is of no use has None."""
        self.text: list[str] = []
        self.root_name = ""
        self.count = 0

    def read(self, data: bytes) -> tuple[str, Element]:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self.text.append
        parser.StartDoctypeDeclHandler = self._refuse_doctype
        try:
            parser.Parse(data, True)
        except DataError:
            raise
        except (expat.ExpatError, LookupError, ValueError) as error:
            raise DataError(f"It is damaged or cut short: {error}.") from None
        return self.root_name, self.top[0]

    def _refuse_doctype(self, *declaration: object) -> NoReturn:
        raise DataError("It declares a document type or entities, which are not allowed.")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self.count += 1
        if self.count > MAX_ELEMENTS:
            raise DataError(f"It has more than {MAX_ELEMENTS:,} elements.")
        if len(self.open) > MAX_DEPTH:
            raise DataError(f"It is nested more than {MAX_DEPTH} deep.")
        self.root_name = self.root_name or tag
        self.text.clear()
        parent = self.open[-1][1]
        made: Any = None
        if isinstance(parent, list):
            made = {}
            for name, text in attributes.items():
                _with_attribute(made, name, text)
            parent.append(made)
        elif parent is not None and tag in LISTS:
            made = parent.setdefault(tag, [])
        self.open.append((tag, made))

    def _end(self, tag: str) -> None:
        _, made = self.open.pop()
        parent = self.open[-1][1]
        if tag == "characteristic" and isinstance(made, dict):
            made.setdefault("value", "".join(self.text))
        elif tag in ("description", "customNotes") and isinstance(parent, dict):
            parent[tag] = "".join(self.text)
        elif made == []:
            del parent[tag]
