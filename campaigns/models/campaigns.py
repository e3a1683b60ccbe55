import secrets
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple, Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from armies.models import Army
from config.accounts.models import User
from config.lib.emblems import color_of
from rules.engine import Exact, pack, parse_number, show
from rules.models import Edition
from rules.models.fields import PointsField


def new_secret() -> str:
    return secrets.token_urlsafe(24)


class Tiebreak(models.TextChoices):
    SCORE_DIFFERENCE = "score-difference", "score difference"
    SCORE_FOR = "score-for", "score for"
    OPPONENTS = "opponents", "opponents' league points"
    HEAD_TO_HEAD = "head-to-head", "head-to-head"


def usual_tiebreaks() -> list[str]:
    return [Tiebreak.SCORE_DIFFERENCE.value, Tiebreak.SCORE_FOR.value]


class Scoring(NamedTuple):
    """League points."""

    win: Exact
    draw: Exact
    loss: Exact


USUAL_SCORING = Scoring(win=3, draw=1, loss=0)


class Campaign(models.Model):
    id = models.UUIDField(primary_key=True)
    name = models.CharField(max_length=pack.NAME_LENGTH)
    edition = models.ForeignKey(Edition, models.PROTECT, related_name="+")
    first_edition = models.ForeignKey(Edition, models.PROTECT, related_name="+")
    format = models.CharField(max_length=pack.KEY_LENGTH)
    cap = models.PositiveIntegerField()
    invitation = models.CharField(max_length=40, unique=True, default=new_secret)
    revision = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)
    closed_at = models.DateTimeField(null=True)
    win_points = PointsField(null=True, help_text="Empty, as the next two, without scoring.")
    draw_points = PointsField(null=True)
    loss_points = PointsField(null=True)
    tiebreaks = models.JSONField(default=usual_tiebreaks)
    public_link = models.CharField(max_length=40, unique=True, null=True, blank=True)
    bye_score = PointsField(default=0)
    score_parts = models.JSONField(default=list, help_text="Their names.")
    rounds_planned = models.PositiveSmallIntegerField(null=True)
    players_confirm = models.BooleanField(
        default=False, help_text="A report that all its sides agree needs no host."
    )
    shows_live_scores = models.BooleanField(default=False)
    is_event = models.BooleanField(
        default=False, help_text="Its players come first, and hand in a list later if at all."
    )
    lists_due = models.DateTimeField(null=True)
    lists_published_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.pk])

    @property
    def scoring(self) -> Scoring | None:
        if self.win_points is None:
            return None
        return Scoring(*map(parse_number, (self.win_points, self.draw_points, self.loss_points)))

    @scoring.setter
    def scoring(self, scoring: Scoring | None) -> None:
        stored = [Decimal(show(points)) for points in scoring] if scoring else [None] * 3
        self.win_points, self.draw_points, self.loss_points = stored

    @property
    def tiebreak_names(self) -> list[str]:
        return [Tiebreak(key).label for key in self.tiebreaks]

    @property
    def noun(self) -> str:
        return "event" if self.is_event else "campaign"

    @property
    def has_game(self) -> bool:
        return not self.edition.is_no_game

    @property
    def has_cap(self) -> bool:
        return self.has_game or self.cap != pack.MAX_CAP

    @property
    def hides_lists(self) -> bool:
        """Tell whether rivals see no formation at all, even one that has fought."""
        return self.is_event and self.lists_published_at is None

    @property
    def lists_final_at(self) -> datetime | None:
        return min(filter(None, (self.lists_due, self.lists_published_at)), default=None)

    def list_frozen_at(self, force: "Force") -> datetime | None:
        return None if force.list_is_unlocked else self.lists_final_at

    def cap_of(self, force: "Force") -> int:
        return self.cap + force.cap_change

    def edition_of(self, force: "Force") -> Edition:
        """Return the campaign's edition, or for a force that has left, the one that it left."""
        if force.left_at is None or self.edition_id == self.first_edition_id:
            return self.edition
        moves = self.events.filter(type="edition", at__lte=force.left_at)
        last_move = moves.select_related("edition").last()
        return last_move.edition if last_move else self.first_edition


class MemberQuerySet(models.QuerySet["Member"]):
    def of(self, user: User) -> Self:
        """List a user's memberships: open campaigns first, and then the ones joined last."""
        is_closed = models.Q(campaign__closed_at__isnull=False)
        order = models.Case(models.When(is_closed, then=1), default=0)
        return self.filter(user=user).select_related("campaign__edition").order_by(order, "-id")


class Member(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="campaign_seats"
    )
    is_host = models.BooleanField(default=False)

    objects = MemberQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "user"], name="in_campaign_once")
        ]

    def __str__(self) -> str:
        return str(self.user)

    def yield_to(self, user: User) -> None:
        """Merge a guest's membership into their account's, which keeps the greater right."""
        if self.is_host:
            Member.objects.filter(campaign=self.campaign_id, user=user).update(is_host=True)


class ForceQuerySet(models.QuerySet["Force"]):
    def serving(self) -> Self:
        return self.filter(left_at=None, campaign__closed_at=None)


class Force(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="forces")
    name = models.CharField(max_length=pack.NAME_LENGTH)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        related_name="forces",
        help_text="Empty until claimed.",
    )
    claim = models.CharField(max_length=40, unique=True, default=new_secret)
    army = models.ForeignKey(Army, models.PROTECT, null=True, related_name="forces")
    first_revision = models.PositiveIntegerField(default=0, help_text="The army's, on enlisting.")
    commander = models.ForeignKey("Formation", models.SET_NULL, null=True, related_name="+")
    enlisted_at = models.DateTimeField(default=timezone.now)
    left_at = models.DateTimeField(null=True)
    cap_change = models.IntegerField(default=0, help_text="Added to the campaign's cap.")
    cap_reason = models.CharField(max_length=pack.SENTENCE_LENGTH, blank=True)
    revision = models.PositiveIntegerField(default=0, help_text="It rises when its past changes.")
    listed_at = models.DateTimeField(null=True, help_text="When it handed in a list.")
    list_is_unlocked = models.BooleanField(
        default=False, help_text="A host lets it change, though lists are final."
    )

    objects = ForceQuerySet.as_manager()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("force", args=[self.pk])

    @property
    def color(self) -> str:
        return self.army.shown_color if self.army else color_of(self.name)

    @property
    def has_list(self) -> bool:
        return self.army_id is not None or self.formations.exists()

    @property
    def byline(self) -> str:
        """Name its player, unless the force's own name does."""
        if self.player is None or self.name in (self.player.username, self.player.first_name):
            return ""
        return str(self.player)

    @property
    def army_names_commander(self) -> bool:
        """Tell whether its army names the Supreme Commander. Otherwise its player does."""
        return self.army_id is not None and self.campaign.edition.rules.names_commander


class Formation(models.Model):
    """A lasting identity for some of an army's units, or for a name and points from elsewhere."""

    force = models.ForeignKey(Force, models.CASCADE, related_name="formations")
    name = models.CharField(max_length=pack.NAME_LENGTH)
    is_named = models.BooleanField(
        default=True, help_text="If not, it follows its first unit's name."
    )
    first_edition = models.ForeignKey(Edition, models.PROTECT, related_name="+")
    first_kind = models.CharField(max_length=pack.KEY_LENGTH)
    first_entry = models.CharField(
        max_length=pack.DOTTED_KEY_LENGTH, blank=True, help_text="It can give starting values."
    )
    first_points = PointsField(null=True, help_text="Only for a formation without units.")
    starts_with_commander = models.BooleanField(default=False)
    honors = models.JSONField(default=list, help_text="Its player's names for them, in order.")
    disbanded_at = models.DateTimeField(null=True)
    sits_out = models.BooleanField(default=False, help_text="Its player leaves it out of battles.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("formation", args=[self.pk])


class Absence(models.Model):
    """A time in which a formation without units was not in its force, and so fought no battle."""

    formation = models.ForeignKey(Formation, models.CASCADE, related_name="absences")
    since = models.DateTimeField(null=True, help_text="Empty: it did not exist yet.")
    until = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.formation} absent until {self.until}"


class Assignment(models.Model):
    """A unit serves in a formation from one moment until its next assignment."""

    formation = models.ForeignKey(Formation, models.CASCADE, related_name="assignments")
    unit_key = models.CharField(max_length=64)
    since = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.unit_key} in {self.formation}"
