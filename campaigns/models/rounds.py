from collections.abc import Collection
from datetime import datetime, time, timedelta
from hashlib import sha256
from typing import NamedTuple, Self
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.urls import reverse

from armies.models import Match
from campaigns.models.campaigns import Campaign, Force
from rules.engine import pack


class Clock(NamedTuple):
    """What static/clock.js needs."""

    seconds_left: int
    """When it last stood still."""
    ends_at: int | None
    """While it runs: in milliseconds since 1970, by the server's time."""
    has_begun: bool


class Round(models.Model):
    class Method(models.TextChoices):
        SWISS = "swiss", "Swiss"
        ROUND_ROBIN = "round-robin", "Round robin"
        BY_HAND = "by-hand", "By hand"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rounds")
    number = models.PositiveIntegerField()
    method = models.CharField(max_length=15, choices=Method)
    date = models.DateField(null=True)
    time_zone = models.CharField(
        max_length=64, blank=True, help_text="That of whoever set the date. Empty: the site's."
    )
    cap = models.PositiveIntegerField(null=True, help_text="The campaign's, once it is published.")
    published_at = models.DateTimeField(null=True, help_text="Until then only hosts see it.")
    mission = models.CharField(max_length=pack.NAME_LENGTH, blank=True)
    minutes = models.PositiveSmallIntegerField(null=True, help_text="Empty: it has no clock.")
    clock_started_at = models.DateTimeField(null=True, help_text="Empty while it stands still.")
    clock_used = models.DurationField(default=timedelta, help_text="Before that start.")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="round_once")]

    def __str__(self) -> str:
        return f"Round {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("round", args=[self.campaign_id, self.number])

    @property
    def end_of_day(self) -> datetime | None:
        if self.date is None:
            return None
        return datetime.combine(self.date, time.max, ZoneInfo(self.time_zone or settings.TIME_ZONE))

    @property
    def clock(self) -> "Clock | None":
        if self.minutes is None:
            return None
        left = timedelta(minutes=self.minutes) - self.clock_used
        ends_at = self.clock_started_at and self.clock_started_at + left
        return Clock(
            seconds_left=round(left.total_seconds()),
            ends_at=round(ends_at.timestamp() * 1000) if ends_at else None,
            has_begun=bool(self.clock_started_at or self.clock_used),
        )

    def digest(self) -> str:
        """Hash what a host is shown before she publishes or discards it."""
        tables = list(self.pairings.values_list("table", "first", "second"))
        return sha256(repr((self.date, self.cap, self.mission, tables)).encode()).hexdigest()[:16]


class PairingQuerySet(models.QuerySet["Pairing"]):
    def published(self, campaign: Campaign) -> Self:
        return self.filter(round__campaign=campaign, round__published_at__isnull=False)

    def to_be_played(self) -> Self:
        """Keep the games that lack a result which counts. One is off if a force left before it."""
        both_serve = models.Q(first__left_at=None, second__left_at=None)
        games = self.filter(both_serve | models.Q(match__revealed_at__isnull=False))
        return games.exclude(second=None).without_result()

    def without_result(self) -> Self:
        return self.exclude(battles__status="logged")

    def between(self, forces: Collection[int]) -> Self:
        return self.filter(first__in=forces, second__in=forces) if len(forces) == 2 else self.none()


class Pairing(models.Model):
    """Two forces at a table, or one force's bye."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="pairings")
    table = models.PositiveIntegerField(null=True)
    first = models.ForeignKey(Force, models.CASCADE, related_name="+")
    second = models.ForeignKey(Force, models.CASCADE, null=True, related_name="+")
    match = models.OneToOneField(Match, models.SET_NULL, null=True, related_name="pairing")

    objects = PairingQuerySet.as_manager()

    class Meta:
        ordering = [models.F("table").asc(nulls_last=True), "id"]

    def __str__(self) -> str:
        return f"{self.first} against {self.second}" if self.second else f"{self.first}'s bye"

    @property
    def forces(self) -> list[Force]:
        return [self.first, self.second] if self.second else [self.first]
