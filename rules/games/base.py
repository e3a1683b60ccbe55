"""What pages, writes, the API and campaigns ask of a game."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.core.exceptions import ValidationError
from django.http import Http404

from config.web.fragments import Fragment
from config.web.live_forms import LiveForm
from rules.advisor import Advice, Wishes
from rules.engine import Army, Edition, Exact, Faction, InputError, Lineup, Quote, Report, Unit
from rules.games.fields import ArmyFields, UnitFields
from rules.games.shown import AddList, EditorParts, Printout, UnitCard, UnitGroup
from rules.rulebook import Section


@dataclass(frozen=True)
class RosterImport:
    army: Army
    stated_total: Exact | None
    stated: Mapping[str, Exact]
    """Each unit's points, as the file has them."""
    notices: Sequence[str]


def by_formation(units: Iterable[Unit], posted: Mapping[str, int]) -> dict[int, tuple[Unit, ...]]:
    members: dict[int, list[Unit]] = {}
    for unit in units:
        if unit.id in posted:
            members.setdefault(posted[unit.id], []).append(unit)
    return {pk: tuple(found) for pk, found in members.items()}


class Game(ABC):
    """A method that takes a report wants this game's own report of that army."""

    has_rosters = False
    """Whether its armies come from and go to other programs, as roster files."""
    keys_ignore_case = True

    def __init__(self, rules: Edition) -> None:
        self.rules = rules

    @property
    def has_cap(self) -> bool:
        return True

    def faction_of(self, army: Army) -> Faction | None:
        return self.rules.faction_in_force(army.format, army.faction)

    # Prices and problems

    @abstractmethod
    def check(self, army: Army, *, remember: bool = False) -> Report: ...

    @abstractmethod
    def quote(self, army: Army, unit: Unit) -> Quote:
        """Price a unit that is not in the army, as if it were."""

    @abstractmethod
    def quote_alone(self, settings: Sequence[str], faction: Faction | None, unit: Unit) -> Quote:
        """Price a unit as the API was sent it, or refuse it."""

    @abstractmethod
    def advise(self, army: Army, wishes: Wishes, page: int) -> Advice: ...

    # Designs that come from outside

    @abstractmethod
    def completed(self, army: Army) -> Army:
        """Fill in what a new army may leave out."""

    @abstractmethod
    def completed_unit(self, army: Army, unit: Unit) -> Unit: ...

    def with_defaults(self, army: Army, unit: Unit) -> Unit:
        """Give a unit that names only its entry its starting design."""
        return self.completed_unit(army, unit)

    @abstractmethod
    def tidied_unit(self, army: Army, unit: Unit) -> Unit:
        """Make a unit fit to be stored in this army."""

    def tidied(self, army: Army) -> Army:
        return replace(army, units=tuple(self.tidied_unit(army, unit) for unit in army.units))

    @abstractmethod
    def army_errors(self, army: Army) -> Iterable[InputError]:
        """Find what no page would have sent."""

    @abstractmethod
    def unit_errors(self, army: Army, unit: Unit) -> Iterable[InputError]: ...

    @abstractmethod
    def mismatches(self, army: Army) -> list[str]:
        """Say what an imported army has that these rules do not."""

    @abstractmethod
    def clashes(self, army: Army) -> int:
        """Count the picks that cannot stand together, as a merge can leave them."""

    def read_roster(self, document: Mapping[str, Any]) -> RosterImport:
        raise ValidationError(f"{self.rules.pack.name} does not take rosters of other programs.")

    def write_roster(self, army: Army) -> bytes:
        raise Http404

    # Editing

    @abstractmethod
    def recruit(self, army: Army, key: str) -> Unit:
        """Make a unit that an ``Addable`` offers, in its starting design."""

    @abstractmethod
    def has_choices(self, army: Army, report: Report, unit: Unit) -> bool: ...

    @abstractmethod
    def army_fields(self, write_id: str = "") -> ArmyFields: ...

    @abstractmethod
    def unit_fields(self, key: str, write_id: str = "") -> UnitFields: ...

    @abstractmethod
    def pick_changes(self, old: Unit, new: Unit) -> Iterator[tuple[str, list[str], list[str]]]:
        """Yield each field whose picks differ, with words for those that went and came."""

    # The workspace

    @abstractmethod
    def groups(self, army: Army, report: Report) -> list[UnitGroup]: ...

    @abstractmethod
    def about(self, army: Army, report: Report, unit: Unit) -> str:
        """Sum a unit up in a line."""

    @abstractmethod
    def add_lists(self, army: Army, report: Report) -> list[AddList]: ...

    @abstractmethod
    def editor(
        self,
        army: Army,
        report: Report,
        unit: Unit,
        form: LiveForm,
        in_view: Collection[str],
        opened: Collection[str],
    ) -> EditorParts: ...

    def sections(self, army: Army, report: Report, form: LiveForm) -> list[Fragment]:
        """Draw any fields of the army that other games lack."""
        return []

    @abstractmethod
    def other_figures(self, army: Army, report: Report) -> str:
        """Word the army's numbers besides its points."""

    # Paper, and pages that only read

    @abstractmethod
    def cards(self, army: Army, report: Report) -> list[UnitCard]: ...

    @abstractmethod
    def printout(self, army: Army, report: Report) -> Printout: ...

    @abstractmethod
    def rulebook(self, faction: Faction | None, *, is_searched: bool) -> list[Section]: ...

    # Campaigns

    @abstractmethod
    def lineups(self, army: Army, posted: Mapping[str, int]) -> dict[int, Lineup]:
        """Group the units that make formations, by the formation that each is posted to."""

    @abstractmethod
    def formation_units(self, army: Army) -> list[Unit]:
        """List the units that make formations."""

    @abstractmethod
    def lineup_cards(self, lineup: Lineup) -> list[UnitCard]: ...
