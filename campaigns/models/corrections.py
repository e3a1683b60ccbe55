"""What a write changed about the past, as a campaign's record stores it."""

from dataclasses import dataclass
from enum import StrEnum


@dataclass(frozen=True)
class Correction:
    class Kind(StrEnum):
        CHANGED = "changed"
        ADDED = "added"
        """A detail that had not been told."""
        INSERTED = "inserted"
        MOVED = "moved"
        VOIDED = "voided"
        TURNED_DOWN = "turned-down"

    kind: Kind
    label: str = ""
    was: str = ""
    becomes: str = ""

    def __str__(self) -> str:
        return _SENTENCES.get(self.kind) or f"{self.label}: {self.was} → {self.becomes}"

    @property
    def only_adds(self) -> bool:
        return self.kind in (self.Kind.ADDED, self.Kind.INSERTED)


_SENTENCES = {
    Correction.Kind.INSERTED: "Inserted before battles that were already logged.",
    Correction.Kind.MOVED: (
        "With its new date, it has the place in the order and the lists of that moment."
    ),
    Correction.Kind.VOIDED: "Voided.",
    Correction.Kind.TURNED_DOWN: "Report turned down.",
}
