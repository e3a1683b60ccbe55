"""One game as it is played. Only ``campaigns.tracker`` changes these."""

import uuid

from django.conf import settings
from django.db import models
from django.urls import reverse

from armies.models import Army, Match
from campaigns.models.campaigns import Force
from campaigns.models.rounds import Pairing
from rules.engine import pack
from rules.models import Edition


class Tracker(models.Model):
    """It belongs to a pairing, a match, or one person's army."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    pairing = models.OneToOneField(Pairing, models.CASCADE, null=True, related_name="tracker")
    match = models.OneToOneField(Match, models.CASCADE, null=True, related_name="tracker")
    army = models.ForeignKey(Army, models.CASCADE, null=True, related_name="+")
    parts = models.JSONField(default=list, help_text="The names of the parts of a score.")
    counters = models.JSONField(default=list, help_text="Each a name, and what it starts at.")
    values = models.JSONField(default=dict, help_text="What the taps have made of each field.")
    revision = models.PositiveIntegerField(default=0)
    told = models.CharField(
        max_length=16, blank=True, help_text="The digest of the report that it last made."
    )
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return " against ".join(side.name for side in self.sides.all())

    def get_absolute_url(self) -> str:
        return reverse("tracker", args=[self.pk])


class TrackerSide(models.Model):
    """Everyone at a tracker sees both sides, so a list is here only once it is no secret."""

    tracker = models.ForeignKey(Tracker, models.CASCADE, related_name="sides")
    number = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=pack.NAME_LENGTH)
    force = models.ForeignKey(Force, models.SET_NULL, null=True, related_name="+")
    sheet = models.JSONField(null=True, help_text="What campaigns.tracker.sheets makes of a list.")
    design = models.JSONField(null=True, help_text="Its army, for the stats and rules.")
    edition = models.ForeignKey(Edition, models.PROTECT, null=True, related_name="+")
    is_sealed = models.BooleanField(default=False, help_text="Its list is that of a match.")
    revision = models.PositiveIntegerField(default=0, help_text="It rises with each new list.")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["tracker", "number"], name="tracker_side_once")
        ]

    def __str__(self) -> str:
        return self.name


class TrackerSeat(models.Model):
    """Lets someone use a tracker."""

    tracker = models.ForeignKey(Tracker, models.CASCADE, related_name="seats")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="tracker_seats")
    side = models.PositiveSmallIntegerField(null=True, help_text="Empty for a host who looks on.")
    taken_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tracker", "user"], name="at_tracker_once")]

    def __str__(self) -> str:
        return str(self.user)


class Tap(models.Model):
    """One edit, as its author meant it."""

    tracker = models.ForeignKey(Tracker, models.CASCADE, related_name="taps", db_index=False)
    number = models.PositiveIntegerField(help_text="The revision that it gave its tracker.")
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    write_id = models.CharField(max_length=100)
    field = models.CharField(max_length=200)
    before = models.IntegerField()
    after = models.IntegerField()
    counts = models.BooleanField(default=True, help_text="If not, it changed nothing.")
    repeats = models.PositiveIntegerField(
        null=True, help_text="The number of the tap that had recorded the same already."
    )
    undoes = models.PositiveIntegerField(null=True, help_text="An earlier tap's number.")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["tracker", "number"], name="tap_number_once"),
            models.UniqueConstraint(fields=["tracker", "write_id"], name="tap_once"),
        ]

    def __str__(self) -> str:
        return f"{self.field}: {self.before} → {self.after}"
