"""What players choose: picks, units and armies. No price is ever kept here."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import lru_cache
from typing import Any, Self

from rules.engine.schema.exact import Exact, parse_number, show
from rules.engine.schema.pack import MAX_CAP

MAX_UNITS = 250
MAX_PICKS = 150
MAX_CARDS = 200
MAX_FORCES = 30
OPTION_LENGTH = 400
"""The longest key of a published game's entry, with the links that lead to it."""
NOTES_LENGTH = 2000


@dataclass(frozen=True, slots=True)
class Pick:
    option: str
    quantity: int = 1
    params: Mapping[str, Exact] = field(default_factory=dict)
    label: str = ""
    id: str = ""
    """Tells apart the picks of a repeatable option; others need none."""
    parent: str = ""
    """The id of the pick that holds it, in a published game."""

    @property
    def handle(self) -> str:
        return self.id or self.option

    def __hash__(self) -> int:
        """Include the parameters, or all the sizes of one option would collide in a set."""
        params = sum(map(float, self.params.values())) if self.params else 0
        return hash((self.option, self.quantity, params, self.label, self.id))

    @classmethod
    def from_document(cls, document: Mapping[str, Any]) -> "Pick":
        if len(document) == 1:
            return _plain_pick(document["option"])
        return cls(
            document["option"],
            document.get("quantity", 1),
            {name: parse_number(value) for name, value in document.get("params", {}).items()},
            document.get("label", ""),
            document.get("id", ""),
            document.get("parent", ""),
        )

    def document(self) -> dict[str, Any]:
        document: dict[str, Any] = {"option": self.option}
        if self.quantity != 1:
            document["quantity"] = self.quantity
        if self.params:
            document["params"] = {name: show(value) for name, value in self.params.items()}
        if self.label:
            document["label"] = self.label
        if self.id:
            document["id"] = self.id
        if self.parent:
            document["parent"] = self.parent
        return document


@lru_cache(maxsize=4096)
def _plain_pick(option: str) -> Pick:
    """Share one pick for each plain option, since making a frozen dataclass is slow."""
    return Pick(option)


@dataclass(frozen=True, slots=True)
class Unit:
    type: str
    figures: int = 1
    picks: tuple[Pick, ...] = ()
    id: str = ""
    name: str = ""
    notes: str = ""
    entry: str = ""
    attached_to: str = ""
    force: str = ""
    _hash: int = field(default=0, init=False, repr=False, compare=False)

    def __hash__(self) -> int:
        """Hash the picks only once: a search looks a unit up again and again."""
        if not self._hash:
            identity = (self.type, self.figures, self.picks, self.id, self.entry, self.attached_to)
            object.__setattr__(self, "_hash", hash(identity))
        return self._hash

    def pick(self, handle: str) -> Pick | None:
        return next((pick for pick in self.picks if pick.handle == handle), None)

    @classmethod
    def from_document(cls, document: Mapping[str, Any]) -> Self:
        """Read a unit. Without a type, ``completed`` takes that and the figures from its entry."""
        return cls(
            type=document.get("type") or "",
            figures=document.get("figures", 1 if document.get("type") else 0),
            picks=tuple(map(Pick.from_document, document.get("picks", ()))),
            id=document.get("id") or "",
            name=document.get("name", ""),
            notes=document.get("notes", ""),
            entry=document.get("entry") or "",
            attached_to=document.get("attached_to") or "",
            force=document.get("force") or "",
        )

    def document(self) -> dict[str, Any]:
        return {
            **({"force": self.force} if self.force else {}),
            "id": self.id,
            "name": self.name,
            "notes": self.notes,
            "entry": self.entry or None,
            "type": self.type,
            "figures": self.figures,
            "picks": [pick.document() for pick in self.picks],
            "attached_to": self.attached_to or None,
        }


@dataclass(frozen=True, slots=True)
class Force:
    """A part of an army in a published game, such as a detachment or a regiment."""

    id: str
    entry: str
    faction: str
    parent: str = ""
    name: str = ""
    """Its entry's name, which outlives the entry."""


@dataclass(frozen=True, slots=True)
class Army:
    format: str
    cap: int
    settings: tuple[str, ...] = ()
    units: tuple[Unit, ...] = ()
    faction: str = ""
    support: tuple[str, ...] = ()
    missions: tuple[str, ...] = ()
    name: str = ""
    notes: str = ""
    forces: tuple[Force, ...] = ()

    @property
    def has_cap(self) -> bool:
        """Tell whether a cap limits it. In some campaigns only a purse does."""
        return self.cap < MAX_CAP

    def unit(self, unit_id: str) -> Unit | None:
        return next((unit for unit in self.units if unit.id == unit_id), None)

    def without(self, unit_id: str) -> Self:
        """Remove a unit, and detach those that had joined it."""
        others = (unit for unit in self.units if unit.id != unit_id)
        units = (replace(u, attached_to="") if u.attached_to == unit_id else u for u in others)
        return replace(self, units=tuple(units))

    def with_unit(self, unit: Unit) -> Self:
        """Put the unit in place of the one with its id."""
        return replace(self, units=tuple(unit if u.id == unit.id else u for u in self.units))

    @classmethod
    def from_document(cls, document: Mapping[str, Any]) -> Self:
        return cls(
            format=document["format"],
            cap=document["cap"],
            settings=tuple(document.get("settings", ())),
            units=tuple(map(Unit.from_document, document.get("units", ()))),
            faction=document.get("faction") or "",
            support=tuple(document.get("support", ())),
            missions=tuple(document.get("missions", ())),
            name=document.get("name", ""),
            notes=document.get("notes", ""),
            forces=tuple(Force(**force) for force in document.get("forces", ())),
        )

    def document(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "notes": self.notes,
            "format": self.format,
            "cap": self.cap,
            "faction": self.faction or None,
            "settings": list(self.settings),
            "units": [unit.document() for unit in self.units],
            "support": list(self.support),
            "missions": list(self.missions),
            **({"forces": [asdict(force) for force in self.forces]} if self.forces else {}),
        }
