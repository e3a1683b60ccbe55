"""Matches. Write them only through ``armies.matches.moves``."""

from datetime import datetime

from django.conf import settings
from django.db import models
from django.urls import reverse

from armies.models.armies import Army, Change
from rules import engine
from rules.engine import pack
from rules.models import Edition


class Match(models.Model):
    class Stage(models.TextChoices):
        SEALING = "sealing"
        COLOR = "color"
        OBJECTIVE = "objective"
        SET = "set"
        WITHDRAWN = "withdrawn"

    id = models.UUIDField(primary_key=True, help_text="Unguessable: its link is the invitation.")
    edition = models.ForeignKey(Edition, models.PROTECT, related_name="+")
    format = models.CharField(max_length=pack.KEY_LENGTH)
    cap = models.PositiveIntegerField()
    one_device = models.BooleanField(default=False)
    is_arranged = models.BooleanField(
        default=False, help_text="A campaign fills its seats, sets its terms and calls it off."
    )
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.SEALING)
    objective = models.CharField(max_length=pack.KEY_LENGTH, blank=True)
    revision = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)
    revealed_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name_plural = "matches"
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return " against ".join(seat.name for seat in self.seats.all())

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.pk])

    def played_at(self) -> datetime:
        """Return the reveal's time. An older match has only the last change of a sealed list."""
        if self.revealed_at:
            return self.revealed_at
        sealed = Change.objects.filter(
            army__seats__match=self, army__seats__army_revision=models.F("revision")
        )
        return max([self.created_at, *sealed.values_list("at", flat=True)])

    def cap_of(self, seat: "Seat") -> int:
        return seat.cap or self.cap

    @property
    def revealed(self) -> bool:
        return self.stage not in (self.Stage.SEALING, self.Stage.WITHDRAWN)

    @property
    def colors_are_final(self) -> bool:
        return self.stage in (self.Stage.OBJECTIVE, self.Stage.SET)


class Seat(models.Model):
    class Color(models.TextChoices):
        RED = "red"
        BLUE = "blue"

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="seats")
    name = models.CharField(max_length=pack.NAME_LENGTH)
    army = models.ForeignKey(Army, models.PROTECT, null=True, related_name="seats")
    army_revision = models.PositiveIntegerField(null=True)
    snapshot = models.JSONField(null=True, help_text="The army as it was sealed. Secret.")
    won_bid = models.BooleanField(default=False)
    color = models.CharField(max_length=4, choices=Color, blank=True)
    withdrew = models.BooleanField(default=False)
    entered_army = models.ForeignKey(
        Army,
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="In an arranged match: the only army that can be sealed here.",
    )
    cap = models.PositiveIntegerField(null=True, help_text="Empty: the match's.")
    reads_both = models.BooleanField(
        default=False, help_text="In an arranged match: its player can see the other army too."
    )

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="seat_once"),
            models.CheckConstraint(condition=models.Q(number__in=[1, 2]), name="two_seats"),
            models.UniqueConstraint(
                fields=["match"], condition=models.Q(won_bid=True), name="one_bid_winner"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def sealed(self) -> bool:
        return self.snapshot is not None

    def unseal(self) -> None:
        self.army = self.army_revision = self.snapshot = None

    def design(self) -> engine.Army:
        return engine.Army.from_document(self.snapshot or {})
