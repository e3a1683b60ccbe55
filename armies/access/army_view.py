"""Load an army for someone. The helper that loads it also decides what they may see and do."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import Sum, TextField
from django.db.models.functions import Cast, Length
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.http import urlencode

from armies.access import secrecy
from armies.models import Army, Membership, Role, Unit
from config.accounts.models import User
from rules import engine
from rules.engine import Faction, pack
from rules.games import game_of
from rules.games.base import Game

LARGEST_LISTED = 50_000
"""Characters of stored picks: about 140 ordinary units."""
_SIZE_OF_A_UNIT = 200
"""Checking a unit costs about as much as so many characters of picks."""


class Verdict(NamedTuple):
    tone: str
    text: str


@dataclass
class ArmyView:
    """An army as one person may see it: a viewer's holds no trace of the missions."""

    army: Army
    role: Role
    rows: dict[str, Unit]
    """The fielded units' rows, by key."""
    design: engine.Army
    is_being_edited: bool = False
    """Then its quotes are worth remembering, as those of a long list of armies are not."""
    is_unread: bool = False
    """Whether it was too large for a list. It then has no units, and its report means nothing."""

    @classmethod
    def of(
        cls, army: Army, role: Role, units: Iterable[Unit], *, is_being_edited: bool = False
    ) -> "ArmyView":
        rows = {unit.key: unit for unit in units}
        design = army.design(rows.values())
        if role < Role.EDITOR:
            design = secrecy.public_design(design)
        return cls(army, role, rows, design, is_being_edited)

    @property
    def may_edit(self) -> bool:
        return self.role >= Role.EDITOR

    @property
    def rules(self) -> engine.Edition:
        return self.army.edition.rules

    @cached_property
    def game(self) -> Game:
        return game_of(self.rules)

    @property
    def format(self) -> pack.Format | None:
        return self.rules.formats.get(self.design.format)

    @property
    def faction(self) -> Faction | None:
        return self.rules.faction_in_force(self.design.format, self.design.faction)

    @property
    def needs_faction(self) -> bool:
        return bool(self.format and self.format.uses_factions and self.faction is None)

    @property
    def has_cap(self) -> bool:
        return self.game.has_cap and self.design.has_cap

    @cached_property
    def report(self) -> engine.Report:
        if self.may_edit:
            return self.game.check(self.design, remember=self.is_being_edited)
        # A viewer is told whether the army is ready, which takes its missions to know.
        whole = replace(self.design, missions=tuple(self.army.missions))
        report = self.game.check(whole, remember=self.is_being_edited)
        return replace(report, problems=secrecy.public_problems(report.problems))

    @property
    def verdict(self) -> Verdict:
        report = self.report
        if not report.legal:
            return Verdict("bad", "Not legal")
        if not report.ready:
            return Verdict("almost", "Legal, not ready")
        if not report.quotes:
            return Verdict("plain", "Empty")
        # Every format checks the cap and the units. Only one that asks more has a "ready".
        return Verdict("good", "Ready" if len(report.checklist) > 2 else "Legal")

    @cached_property
    def url(self) -> str:
        return self.army.get_absolute_url()

    @cached_property
    def pictures_url(self) -> str:
        return reverse("army-pictures", args=[self.army.pk])

    def unit_url(self, unit_pk: int) -> str:
        return reverse("unit", args=[self.army.pk, unit_pk])

    def pictures(self, link: str = "") -> dict[str, str]:
        """List the pictures' addresses by unit key. The army's own is under an empty one."""
        query = f"?{urlencode({'link': link})}" if link else ""
        holders: dict[str, Army | Unit] = {"": self.army, **self.rows}
        return {key: each.picture_url + query for key, each in holders.items() if each.picture_id}

    def row_with(self, unit_pk: int | None) -> Unit | None:
        return next((row for row in self.rows.values() if row.pk == unit_pk), None)

    def unit(self, key: str) -> engine.Unit:
        unit = self.design.unit(key)
        if unit:
            return unit
        raise Http404


def role_of(user: User, army: Army) -> Role | None:
    if army.owner_id == user.pk:
        return Role.OWNER
    role = Membership.objects.filter(army=army, user=user).values_list("role", flat=True).first()
    return Role(role) if role else None


def load_army(
    actor: User,
    army_id: UUID,
    needs: Role = Role.VIEWER,
    *,
    lock: bool = False,
    deleted_too: bool = False,
) -> ArmyView:
    armies = Army.objects.filter(pk=army_id).order_by()
    if lock:
        locked = armies.select_for_update(of=["self"])
        # PostgreSQL loses a joined row if its edition changed while we waited for the lock.
        found = list(locked.select_related("edition")) or list(locked)
    else:
        found = list(armies.select_related("edition__ruleset"))
    if not found:
        raise Http404
    army = found[0]
    role = role_of(actor, army)
    if role is None or (army.deleted_at and not (deleted_too and role is Role.OWNER)):
        raise Http404
    if role < needs:
        who = "owner" if needs is Role.OWNER else "editors"
        raise PermissionDenied(f"Only the army's {who} can do that.")
    return ArmyView.of(army, role, fielded_units(army), is_being_edited=role >= Role.EDITOR)


def fielded_units(army: Army) -> Iterable[Unit]:
    return Unit.objects.filter(army=army, removed_at=None)


def units_by_army(army_ids: Collection[UUID]) -> dict[UUID, list[Unit]]:
    units = defaultdict(list)
    for unit in Unit.objects.filter(army__in=army_ids, removed_at=None):
        units[unit.army_id].append(unit)
    return units


def army_views_of(
    user: User | None, armies: Sequence[Army], unread: Collection[UUID] = ()
) -> list[ArmyView]:
    """Load those of the armies that the user may see, in a fixed number of queries."""
    roles = {army.pk: int(Role.VIEWER) for army in armies if army.is_public}
    if user:
        roles.update(
            Membership.objects.filter(user=user, army__in=armies).values_list("army", "role")
        )
        roles |= {army.pk: Role.OWNER for army in armies if army.owner_id == user.pk}
    units = units_by_army([army.pk for army in armies if army.pk not in unread])
    views = [
        ArmyView.of(army, Role(roles[army.pk]), units[army.pk])
        for army in armies
        if army.pk in roles
    ]
    for view in views:
        view.is_unread = view.army.pk in unread
    return views


def listed_armies(user: User | None, armies: Sequence[Army]) -> list[ArmyView]:
    """Load a page of armies. A very large one is left unread, or it would slow every list."""
    units = Unit.objects.filter(army__in=armies, removed_at=None).order_by().values("army")
    sizes = units.annotate(size=Sum(Length(Cast("picks", TextField())) + _SIZE_OF_A_UNIT))
    large = set(sizes.filter(size__gt=LARGEST_LISTED).values_list("army", flat=True))
    return army_views_of(user, armies, unread=large)


def readable_army(user: User | None, army_id: UUID, link: str = "") -> tuple[Army, Role | None]:
    """Find an army for a member, for the holder of its link, or for anyone if it is public."""
    army = get_object_or_404(Army.objects.kept().select_related("edition", "owner"), pk=army_id)
    has_link = link and constant_time_compare(link, army.view_link or "")
    role = role_of(user, army) if user else None
    if not (army.is_public or has_link or role):
        raise Http404
    return army, role


def load_readable_army(
    user: User | None, army_id: UUID, link: str = "", *, in_own_role: bool = False
) -> ArmyView:
    """Load an army as a viewer sees it, unless asked otherwise."""
    army, role = readable_army(user, army_id, link)
    return ArmyView.of(army, role if role and in_own_role else Role.VIEWER, fielded_units(army))
