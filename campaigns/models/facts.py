import hashlib
import json
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from armies.models import Match
from campaigns.models.campaigns import Campaign, Force, Formation
from campaigns.models.corrections import Correction
from campaigns.models.rounds import Pairing, Round
from rules import engine
from rules.engine import Purpose, formations, pack
from rules.models import Edition
from rules.models.fields import PointsField, choices_of


class Lineup(models.Model):
    """A formation's units at one moment, stored once however often it fights unchanged."""

    content_hash = models.CharField(max_length=64, primary_key=True)
    document = models.JSONField()

    def __str__(self) -> str:
        return self.content_hash

    @classmethod
    def of(cls, version: formations.Lineup) -> "Lineup":
        """Make a version's row, not yet saved."""
        units = [replace(unit, notes="").document() for unit in version.units]
        document: dict[str, Any] = {"units": units, "settings": sorted(version.settings)}
        if version.bills:
            document["bills"] = [
                [[line.label, str(line.points), line.option, line.quantity] for line in bill]
                for bill in version.bills
            ]
            document["models"] = version.models
            document["headings"] = list(version.headings)
        return cls(
            hashlib.sha256(json.dumps(document, sort_keys=True).encode()).hexdigest(), document
        )

    @staticmethod
    def store(lineups: Iterable["Lineup"]) -> None:
        """Save those that are not stored yet."""
        Lineup.objects.bulk_create(set(lineups), ignore_conflicts=True)

    def version(self) -> formations.Lineup:
        units = map(engine.Unit.from_document, self.document["units"])
        bills = tuple(
            tuple(
                engine.Line(label, engine.exact.simplest(Fraction(points)), *rest)
                for label, points, *rest in bill
            )
            for bill in self.document.get("bills", ())
        )
        return formations.Lineup(
            tuple(units),
            tuple(self.document["settings"]),
            bills,
            self.document.get("models", 0),
            tuple(self.document.get("headings", ())),
        )


class Event(models.Model):
    """One fact of a campaign, in its place in the order. It is voided, never deleted."""

    class Type(models.TextChoices):
        BATTLE = "battle"
        REORGANIZATION = "reorganization"
        ADJUSTMENT = "adjustment"
        KIND = "kind"
        COMMANDER = "commander"
        EDITION = "edition"
        DISBANDING = "disbanding"
        CAP = "cap"
        BY_HAND = "entry"
        STEP = "step"
        PURCHASE = "purchase"
        SALE = "sale"
        GIFT = "gift"

    class Status(models.TextChoices):
        REPORTED = "reported"
        DECLINED = "declined"
        LOGGED = "logged"
        VOID = "void"

    COUNTING = (Status.REPORTED, Status.LOGGED)
    UNCONFIRMED = (Status.REPORTED, Status.DECLINED)
    BETWEEN_GAMES = (Type.BY_HAND, Type.STEP, Type.PURCHASE, Type.SALE, Type.GIFT)

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="events")
    token = models.CharField(max_length=20, help_text="Names it from its preview on, as dice need.")
    type = models.CharField(max_length=15, choices=Type)
    status = models.CharField(max_length=10, choices=Status, default=Status.LOGGED)
    position = models.PositiveIntegerField()
    at = models.DateTimeField(default=timezone.now, help_text="When it happened at the table.")
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    edition = models.ForeignKey(
        Edition, models.PROTECT, related_name="+", help_text="It is judged under this."
    )
    force = models.ForeignKey(Force, models.CASCADE, null=True, related_name="+")
    formation = models.ForeignKey(Formation, models.CASCADE, null=True, related_name="events")
    notes = models.TextField(blank=True, help_text="A battle's notes, or an adjustment's reason.")

    scenario = models.CharField(max_length=pack.NAME_LENGTH, blank=True)
    match = models.ForeignKey(Match, models.PROTECT, null=True, related_name="+")
    pairing = models.ForeignKey(Pairing, models.SET_NULL, null=True, related_name="battles")
    stake = models.CharField(max_length=pack.KEY_LENGTH, blank=True, help_text="A trait's key.")
    details = models.JSONField(
        default=dict, help_text="What campaigns.experience.happenings reads of its type."
    )

    lineup = models.ForeignKey(Lineup, models.PROTECT, null=True, related_name="+")
    added = PointsField(
        default=0, help_text="Without units: since the version before. Below 0, it takes back."
    )
    removed = PointsField(default=0)
    is_net = models.BooleanField(
        default=False, help_text="Only the difference is known. Such changes add up."
    )
    after_report = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="The report that a change was measured from. Its cost waits while that does.",
    )
    assessment = models.JSONField(null=True, help_text="Added, removed and fielded, as confirmed.")

    xp = models.IntegerField(default=0)
    cap_change = models.IntegerField(default=0)
    kind = models.CharField(max_length=pack.KEY_LENGTH, blank=True, help_text="Empty: as proposed.")

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "token"], name="event_token_once")
        ]

    def __str__(self) -> str:
        return self.scenario or self.get_type_display()

    def get_absolute_url(self) -> str:
        return reverse("battle", args=[self.campaign_id, self.pk])

    @property
    def stake_name(self) -> str:
        trait = self.edition.rules.campaign.traits.get(self.stake) if self.stake else None
        return trait.name if trait else ""


class Side(models.Model):
    class Outcome(models.TextChoices):
        WON = "won"
        DREW = "drew"
        LOST = "lost"

    battle = models.ForeignKey(Event, models.CASCADE, related_name="sides")
    force = models.ForeignKey(Force, models.CASCADE, related_name="sides")
    army_revision = models.PositiveIntegerField(null=True)
    faction = models.CharField(max_length=pack.KEY_LENGTH, blank=True, help_text="As it fought.")
    outcome = models.CharField(max_length=4, choices=Outcome, blank=True)
    score = PointsField(null=True)
    parts = models.JSONField(default=list, help_text="Each a name and a decimal. They sum to that.")
    agreed_by = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        related_name="+",
        help_text="Who has agreed to the report for this side, as it now reads.",
    )
    roster = models.JSONField(
        default=dict, help_text="The hash of each formation's units, whether it fought or not."
    )
    cap = models.PositiveIntegerField(
        default=0, help_text="The force's, from which a purse starts."
    )

    class Meta:
        ordering = ["force_id"]
        constraints = [models.UniqueConstraint(fields=["battle", "force"], name="side_once")]

    def __str__(self) -> str:
        return str(self.force)

    @property
    def exact_score(self) -> engine.Exact | None:
        return None if self.score is None else engine.parse_number(self.score)

    @property
    def score_by_part(self) -> dict[str, engine.Exact]:
        return {name: engine.parse_number(points) for name, points in self.parts}


class Result(models.Model):
    """What one formation was in a battle, and what it did."""

    battle = models.ForeignKey(Event, models.CASCADE, related_name="results")
    formation = models.ForeignKey(Formation, models.CASCADE, related_name="results")
    name = models.CharField(max_length=pack.NAME_LENGTH)
    kind = models.CharField(max_length=pack.KEY_LENGTH)
    lineup = models.ForeignKey(Lineup, models.PROTECT, null=True, related_name="+")
    awards = models.JSONField(default=list)
    wiped_out = models.BooleanField(default=False)

    class Meta:
        ordering = ["formation_id"]
        constraints = [models.UniqueConstraint(fields=["battle", "formation"], name="fights_once")]

    def __str__(self) -> str:
        return self.name


class CarriedLineup(models.Model):
    """A formation's units at the moment when its campaign moved to another edition."""

    move = models.ForeignKey(Event, models.CASCADE, related_name="+")
    formation = models.ForeignKey(Formation, models.CASCADE, related_name="+")
    lineup = models.ForeignKey(Lineup, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return str(self.formation)


class Die(models.Model):
    """Only ever added. If a host corrects one, the later row counts and the earlier stays."""

    formation = models.ForeignKey(Formation, models.CASCADE, related_name="dice")
    purpose = models.CharField(
        max_length=15, choices=choices_of(Purpose, "Start", "Wipe-out", "Reorganization")
    )
    event_token = models.CharField(max_length=20, blank=True)
    value = models.PositiveSmallIntegerField()
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    at_the_table = models.BooleanField(help_text="Otherwise the server rolled it.")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name_plural = "dice"
        ordering = ["id"]

    def __str__(self) -> str:
        how = "Thrown at the table, entered by" if self.at_the_table else "Rolled by the server for"
        return f"{how} {self.by}"


class Answer(models.Model):
    """A throw or a choice for a step. If a host corrects one, the later row counts."""

    force = models.ForeignKey(Force, models.CASCADE, related_name="answers")
    question = models.CharField(max_length=16)
    faces = models.JSONField(default=list)
    choice = models.CharField(max_length=pack.SENTENCE_LENGTH, blank=True)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    at_the_table = models.BooleanField(help_text="Otherwise the server rolled it.")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        if self.choice:
            return f"Chosen by {self.by}"
        how = "thrown at the table, entered by" if self.at_the_table else "rolled by the server for"
        return f"{', '.join(map(str, self.faces))}: {how} {self.by}"


class Record(models.Model):
    """One write to a campaign. A correction also keeps what it changed, and to what effect."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="records")
    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False
    )
    write_id = models.CharField(max_length=100)
    verb = models.CharField(max_length=30)
    event = models.ForeignKey(Event, models.CASCADE, null=True, related_name="records")
    force = models.ForeignKey(Force, models.CASCADE, null=True, related_name="+")
    round = models.ForeignKey(Round, models.SET_NULL, null=True, related_name="+")
    corrections = models.JSONField(default=list)
    consequences = models.JSONField(default=list)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["actor", "write_id"], name="record_once")]

    def __str__(self) -> str:
        return self.verb

    @property
    def changes(self) -> list[Correction]:
        return [Correction(**each) for each in self.corrections]

    @property
    def corrects(self) -> bool:
        """Say whether it changed anything that had been told, and did not only add to it."""
        return not all(change.only_adds for change in self.changes)
