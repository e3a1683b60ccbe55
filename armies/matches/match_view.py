"""A match as one person may see it. Templates get a sealed list only through here."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from uuid import UUID

from django.core.paginator import Page, Paginator
from django.db.models import Case, When
from django.urls import reverse

from armies.access.army_view import ArmyView, listed_armies, role_of
from armies.access.secrecy import public_design
from armies.matches.moves import battle_list, exposure, other_terms
from armies.models import Army, Match, Picture, Role, Seat
from config.accounts.models import User
from rules.engine import Exact, Line, pack
from rules.games import game_of
from rules.games.shown import UnitCard

ARMIES_OFFERED = 30


@dataclass(frozen=True, slots=True)
class Looks:
    color: str
    picture: str
    unit_pictures: Mapping[str, str]


@dataclass(frozen=True, slots=True)
class OpenList:
    name: str
    total: Exact
    bid: Exact
    faction: pack.Faction | None
    cards: Sequence[UnitCard]
    lines: Sequence[Line]
    missions: Sequence[pack.Mission]
    looks: Callable[[], Looks]
    """Asked only by the page that shows them, since a list of matches does not."""


@dataclass(frozen=True, slots=True)
class SeatView:
    number: int
    name: str
    is_mine: bool
    sealed: bool
    won_bid: bool
    color: str
    withdrew: bool
    list: OpenList | None
    cap: int


@dataclass(frozen=True, slots=True)
class OfferedArmy:
    army: Army
    total: Exact | None
    other_terms: str
    ready: bool
    warning: str


@dataclass
class MatchView:
    match: Match
    user: User | None
    words: Sequence[str] = ()
    """These two choose among the armies that might be sealed."""
    page_number: str | None = None

    @cached_property
    def _seats(self) -> list[Seat]:
        return list(self.match.seats.all())

    @cached_property
    def _mine(self) -> list[Seat]:
        return [seat for seat in self._seats if self.user and seat.player_id == self.user.pk]

    @property
    def is_player(self) -> bool:
        return bool(self._mine)

    @property
    def has_room(self) -> bool:
        return len(self._seats) < 2 and self.match.stage == Match.Stage.SEALING

    @property
    def shared_screen(self) -> bool:
        return len(self._mine) == 2

    @property
    def format(self) -> pack.Format:
        return self.match.edition.rules.formats[self.match.format]

    @property
    def objective(self) -> pack.Mission | None:
        return self.match.edition.rules.missions.get(self.match.objective)

    @cached_property
    def _due(self) -> Seat | None:
        """Find the seat of this person's that the match is waiting for."""
        for seat in self._mine:
            due = {
                Match.Stage.SEALING.value: not seat.sealed,
                Match.Stage.COLOR.value: seat.won_bid,
                Match.Stage.OBJECTIVE.value: seat.color == Seat.Color.RED,
            }
            if due.get(self.match.stage):
                return seat
        return None

    @property
    def is_my_turn(self) -> bool:
        return self._due is not None

    @property
    def my_turn(self) -> SeatView | None:
        return self.sides[self._due.number - 1] if self._due else None

    @property
    def me(self) -> SeatView | None:
        return self.my_turn or next((side for side in self.sides if side.is_mine), None)

    @property
    def bid_winner(self) -> SeatView | None:
        return next((side for side in self.sides if side.won_bid), None)

    @property
    def tied(self) -> bool:
        return self.match.revealed and len({side.list.bid for side in self.sides if side.list}) == 1

    @property
    def has_two_caps(self) -> bool:
        return len({side.cap for side in self.sides}) > 1

    @property
    def by_color(self) -> dict[str, SeatView]:
        return {side.color: side for side in self.sides}

    @cached_property
    def sides(self) -> list[SeatView]:
        return [
            SeatView(
                number=seat.number,
                name=seat.name,
                is_mine=seat in self._mine,
                sealed=seat.sealed,
                won_bid=seat.won_bid,
                color=seat.color,
                withdrew=seat.withdrew,
                list=self._list(seat),
                cap=self.match.cap_of(seat),
            )
            for seat in self._seats
        ]

    def _is_private_view(self, seat: Seat) -> bool:
        return seat in self._mine and not self.shared_screen

    def _is_open(self, seat: Seat) -> bool:
        if not (seat.sealed and self.is_player):
            return False
        return self.match.revealed or self._is_private_view(seat)

    def _picture_ids(self, seat: Seat) -> dict[str, UUID]:
        """Find a revealed list's pictures. Later ones are only for those who see its army."""
        army = seat.army
        if not (army and self.match.revealed_at and self._is_open(seat)):
            return {}
        sealed = [unit["id"] for unit in (seat.snapshot or {}).get("units", ())]
        units = army.units.filter(key__in=sealed).exclude(picture=None)
        ids = dict(units.values_list("key", "picture"))
        if army.picture_id:
            ids[""] = army.picture_id
        if army.is_public or (self.user and role_of(self.user, army)):
            return ids
        shown = Picture.objects.filter(pk__in=ids.values(), created_at__lte=self.match.revealed_at)
        shown_ids = set(shown.values_list("pk", flat=True))
        return {key: pk for key, pk in ids.items() if pk in shown_ids}

    def _looks(self, seat: Seat) -> Looks:
        addresses = {
            key: reverse("match-picture", args=[self.match.pk, picture_id])
            for key, picture_id in self._picture_ids(seat).items()
        }
        return Looks(seat.army.color if seat.army else "", addresses.pop("", ""), addresses)

    def shows_picture(self, picture_id: UUID) -> bool:
        return any(picture_id in self._picture_ids(seat).values() for seat in self._seats)

    def _list(self, seat: Seat) -> OpenList | None:
        if not self._is_open(seat):
            return None
        is_private_view = self._is_private_view(seat)
        rules = self.match.edition.rules
        design = seat.design()
        # Notes are their writer's own, and may well speak of the missions.
        design = replace(design, units=tuple(replace(unit, notes="") for unit in design.units))
        report = replace(game_of(rules).check(design), problems=())
        faction = rules.faction_in_force(design.format, design.faction)
        if not (self.match.colors_are_final or is_private_view):
            design = public_design(design)
        missions = design.missions if self.format.missions_per_category else ()
        return OpenList(
            design.name,
            report.total,
            report.bid,
            faction.row if faction else None,
            game_of(rules).cards(design, report),
            report.lines,
            [mission for mission in rules.missions.values() if mission.key in missions],
            partial(self._looks, seat),
        )

    @cached_property
    def _other(self) -> Seat | None:
        return next((seat for seat in self._seats if seat != self._due), None)

    @cached_property
    def page(self) -> Page[Army]:
        """Page through the armies that the player at turn might seal, the fitting ones first."""
        match = self.match
        armies = Army.objects.none()
        if self._due and self.user:
            armies = Army.objects.kept().open_to(self.user, Role.EDITOR)
        armies = armies.filter(edition__ruleset=match.edition.ruleset_id)
        if self._due and match.is_arranged:
            armies = armies.filter(pk__in=[self._due.entered_army_id])
        if self.shared_screen and self._other and self._other.army_id:
            armies = armies.exclude(pk=self._other.army_id)
        for word in self.words:
            armies = armies.filter(name__icontains=word)
        fits = When(edition=match.edition_id, format=match.format, cap=match.cap, then=0)
        armies = armies.order_by(Case(fits, default=1), "-updated_at")
        armies = armies.select_related("edition").prefetch_related("memberships")
        return Paginator(armies, ARMIES_OFFERED).get_page(self.page_number)

    def candidates(self) -> list[OfferedArmy]:
        seat = self._due
        if seat is None:
            return []
        views = listed_armies(self.user, list(self.page))
        found = [self._candidate(view, seat) for view in views]
        return sorted(found, key=lambda each: (bool(each.other_terms), not each.ready))

    def _candidate(self, view: ArmyView, seat: Seat) -> OfferedArmy:
        fighting = battle_list(self.match, view, seat)
        report = None
        if not view.is_unread:
            report = view.game.check(fighting.design) if fighting.is_part else view.report
        return OfferedArmy(
            view.army,
            report.total if report and not self.shared_screen else None,
            other_terms(self.match, view, seat, fighting),
            # Sealing checks it in any case.
            report is None or (report.ready and bool(fighting.design.units)),
            exposure(view, seat, self._other),
        )
