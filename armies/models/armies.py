"""Armies store choices and never a price. Write them only through ``armies.writes``."""

import uuid
from collections.abc import Iterable
from typing import Self

from django.conf import settings as site
from django.db import models
from django.urls import reverse

from armies.models.pictures import Picture
from config.accounts.models import User
from config.lib.emblems import color_of
from rules import engine
from rules.engine import pack
from rules.models import Edition


class Role(models.IntegerChoices):
    """Each may do all that those before it may."""

    VIEWER = 1
    EDITOR = 2
    OWNER = 3


def _picture_url(army_id: uuid.UUID, picture_id: uuid.UUID | None) -> str:
    return reverse("army-picture", args=[army_id, picture_id]) if picture_id else ""


class ArmyQuerySet(models.QuerySet["Army"]):
    def kept(self) -> Self:
        return self.filter(deleted_at=None)

    def public(self) -> Self:
        return self.kept().filter(is_public=True)

    def open_to(self, user: User, role: Role = Role.VIEWER) -> Self:
        shared = Membership.objects.filter(user=user, role__gte=role).values("army")
        return self.filter(models.Q(owner=user) | models.Q(pk__in=shared))


class Army(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(site.AUTH_USER_MODEL, models.PROTECT, related_name="armies")
    edition = models.ForeignKey(Edition, models.PROTECT, related_name="+")
    name = models.CharField(max_length=pack.NAME_LENGTH)
    notes = models.TextField(blank=True)
    format = models.CharField(max_length=pack.KEY_LENGTH)
    cap = models.PositiveIntegerField()
    faction = models.CharField(max_length=pack.KEY_LENGTH, blank=True)
    settings = models.JSONField(default=list)
    support = models.JSONField(default=list)
    missions = models.JSONField(default=list)
    force_list = models.JSONField(default=list, help_text="In a published game: its own forces.")
    color = models.CharField(
        max_length=7, blank=True, help_text="Left empty, it follows from the name."
    )
    picture = models.ForeignKey(Picture, models.SET_NULL, null=True, related_name="armies")
    revision = models.PositiveIntegerField(default=0)
    held_by = models.CharField(
        max_length=200,
        blank=True,
        help_text="Names what has fixed its edition, format and cap and blocks its deletion.",
    )
    frozen_at = models.DateTimeField(
        null=True, help_text="From then on, what holds it lets nobody change its design."
    )
    is_public = models.BooleanField(default=False, db_index=True)
    edit_link = models.CharField(max_length=40, null=True, unique=True)  # noqa: DJ001
    view_link = models.CharField(max_length=40, null=True, unique=True)  # noqa: DJ001
    credit = models.CharField(max_length=300, blank=True, help_text="What it was forked from.")
    activity = models.PositiveIntegerField(
        default=0, help_text="Counts changes of comments and of who is present."
    )
    comments_revision = models.PositiveIntegerField(default=0, db_default=0)
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)
    deleted_at = models.DateTimeField(null=True)

    objects = ArmyQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "armies"
        ordering = ["-updated_at"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(cap__range=(1, pack.MAX_CAP)), name="army_cap_in_range"
            ),
            models.CheckConstraint(
                condition=models.Q(held_by="") | models.Q(deleted_at=None), name="held_army_is_kept"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("army", args=[self.pk])

    @property
    def shown_color(self) -> str:
        return self.color or color_of(self.name)

    @property
    def picture_url(self) -> str:
        return _picture_url(self.pk, self.picture_id)

    def design(self, units: Iterable["Unit"]) -> engine.Army:
        return engine.Army(
            format=self.format,
            cap=self.cap,
            settings=tuple(self.settings),
            units=tuple(unit.design() for unit in units),
            faction=self.faction,
            support=tuple(self.support),
            missions=tuple(self.missions),
            name=self.name,
            notes=self.notes,
            forces=tuple(engine.Force(**force) for force in self.force_list),
        )


class Unit(models.Model):
    army = models.ForeignKey(Army, models.CASCADE, related_name="units")
    key = models.CharField(max_length=64, help_text="Its permanent id within the army.")
    position = models.PositiveIntegerField()
    name = models.CharField(max_length=pack.NAME_LENGTH, blank=True)
    notes = models.TextField(blank=True)
    type = models.CharField(max_length=pack.DOTTED_KEY_LENGTH)
    entry = models.CharField(max_length=engine.OPTION_LENGTH, blank=True)
    force = models.CharField(max_length=32, blank=True, help_text="The id of one of its army's.")
    figures = models.PositiveIntegerField()
    picks = models.JSONField(default=list)
    attached_to = models.CharField(max_length=64, blank=True, help_text="Another unit's key.")
    picture = models.ForeignKey(Picture, models.SET_NULL, null=True, related_name="units")
    removed_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["position", "id"]
        constraints = [models.UniqueConstraint(fields=["army", "key"], name="unit_key_once")]

    def __str__(self) -> str:
        return self.name or self.type

    def get_absolute_url(self) -> str:
        return reverse("unit", args=[self.army_id, self.pk])

    @property
    def picture_url(self) -> str:
        return _picture_url(self.army_id, self.picture_id)

    def design(self) -> engine.Unit:
        return engine.Unit(
            type=self.type,
            figures=self.figures,
            picks=tuple(map(engine.Pick.from_document, self.picks)),
            id=self.key,
            name=self.name,
            notes=self.notes,
            entry=self.entry,
            attached_to=self.attached_to,
            force=self.force,
        )


class Membership(models.Model):
    army = models.ForeignKey(Army, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(site.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.PositiveSmallIntegerField(choices=Role.choices[:2])
    by_link = models.BooleanField(default=False, help_text="It ends when the link is revoked.")
    was_viewer = models.BooleanField(default=False, help_text="Before the link, and so after it.")
    was_demoted = models.BooleanField(default=False, help_text="The link cannot undo that.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["army", "user"], name="member_once"),
            models.CheckConstraint(condition=models.Q(role__lt=Role.OWNER), name="one_owner"),
        ]

    def __str__(self) -> str:
        return f"{self.user} ({self.get_role_display()})"

    def yield_to(self, user: User) -> None:
        """Merge a guest's membership into their account's, which keeps the greater role."""
        own = Membership.objects.get(army=self.army_id, user=user)
        if own.role < self.role and not (own.was_demoted and self.by_link):
            own.role = self.role
            own.was_demoted = False
            own.was_viewer = self.by_link and not own.by_link
            own.by_link = self.by_link
            own.save()


class Change(models.Model):
    """One write. ``before`` and ``after`` hold what differed: see ``armies.history.snapshots``."""

    army = models.ForeignKey(Army, models.CASCADE, related_name="changes")
    revision = models.PositiveIntegerField(
        null=True, help_text="Empty if the write changed nothing; kept so that its retry is known."
    )
    actor = models.ForeignKey(
        site.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False
    )
    write_id = models.CharField(max_length=100)
    verb = models.CharField(max_length=30)
    unit_key = models.CharField(max_length=64, blank=True)
    edition = models.ForeignKey(
        Edition,
        models.PROTECT,
        related_name="+",
        db_index=False,
        help_text="Names the picks as they were.",
    )
    before = models.JSONField()
    after = models.JSONField()
    total = models.CharField(max_length=400, help_text="The army's points afterwards, as a record.")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["army", "revision"], name="revision_once"),
            models.UniqueConstraint(fields=["actor", "write_id"], name="write_once"),
        ]

    def __str__(self) -> str:
        return f"{self.verb} at revision {self.revision}"
