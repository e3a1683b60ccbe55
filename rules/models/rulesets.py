import secrets
import threading
from typing import Any, NoReturn, Self

from cachetools import LRUCache, cached
from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.core.validators import RegexValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone

from config.accounts.models import User
from rules import engine
from rules.engine import pack

validate_key = RegexValidator(
    pack.KEY_PATTERN.replace("$", r"\Z"), "Use small letters and digits, joined by single hyphens."
)


ROWS_KEPT = 80_000
"""A process keeps compiled editions of so many rows: 300 of the shipped games, and at least 32."""
HASH_IN_LINKS = 20

NO_GAME = pack.Pack(
    format_version=1,
    key="no-game",
    name="No game",
    unit_types=(pack.UnitType(key="unit", name="Unit"),),  # every game needs one
    formats=(pack.Format(key="open", name="Open", default_cap=pack.MAX_CAP),),
)
"""The rules of an event whose game is not on the site. Its ruleset alone has an empty key."""
_NO_GAME_HASH = NO_GAME.content_hash()


class Visibility(models.TextChoices):
    PRIVATE = "private", "Private: only its organizers"
    LINK = "link", "By link: whoever you send the link to"
    PUBLIC = "public", "Public: listed for everyone on this site"


def new_link() -> str:
    return secrets.token_urlsafe(16)


class RulesetQuerySet(models.QuerySet["Ruleset"]):
    def playable(self) -> Self:
        return self.filter(live__isnull=False).select_related("live__published_by")

    def organized_by(self, user: User | AnonymousUser) -> Self:
        if not isinstance(user, User) or not user.is_active:
            return self.none()
        return self.exclude(key="") if user.is_superuser else self.filter(organizers=user)

    def listed_for(self, user: User | AnonymousUser | None) -> Self:
        """Keep the games that someone is offered: the public ones, and their own."""
        wanted = models.Q(visibility=Visibility.PUBLIC)
        if isinstance(user, User):
            wanted |= models.Q(pk__in=user.organized_rulesets.values("pk"))
            wanted |= models.Q(visibility=Visibility.LINK, pk__in=user.joined_rulesets.values("pk"))
        return self.playable().filter(wanted)

    def open_to(self, user: User | AnonymousUser | None) -> Self:
        return self.playable() if user and user.is_superuser else self.listed_for(user)

    def related_to(self, ruleset: "Ruleset") -> Self:
        """Keep a game's original and the other copies of that, among which an army can move."""
        original = ruleset.original_id or ruleset.pk
        return self.filter(models.Q(pk=original) | models.Q(original=original))


class Ruleset(models.Model):
    """A game. Its rows are the organizers' draft; players only ever see its editions."""

    name = models.CharField(max_length=pack.NAME_LENGTH)
    key = models.CharField(
        max_length=pack.KEY_LENGTH,
        unique=True,
        validators=[validate_key],
        help_text="Its name in addresses and files. It cannot change once published.",
    )
    description = models.TextField(max_length=pack.TEXT_LENGTH, blank=True)
    credits = models.TextField(
        max_length=pack.TEXT_LENGTH,
        blank=True,
        help_text="Who wrote the rules. Shown in the rulebook.",
    )
    organizers = models.ManyToManyField(
        settings.AUTH_USER_MODEL, related_name="organized_rulesets", blank=True
    )
    visibility = models.CharField(
        "who can play it", max_length=12, choices=Visibility, default=Visibility.PRIVATE
    )
    link = models.CharField(max_length=40, default=new_link, editable=False)
    players = models.ManyToManyField(
        settings.AUTH_USER_MODEL,
        related_name="joined_rulesets",
        editable=False,
        help_text="Those who came by the link.",
    )
    original = models.ForeignKey(
        "self",
        models.PROTECT,
        null=True,
        editable=False,
        related_name="+",
        help_text="What it was copied from, directly or through other copies.",
    )
    live = models.OneToOneField(
        "Edition", models.PROTECT, null=True, editable=False, related_name="+"
    )
    shipped = models.ForeignKey(
        "Snapshot",
        models.PROTECT,
        null=True,
        editable=False,
        related_name="+",
        help_text="The shipped pack that this ruleset last caught up with.",
    )
    correction = models.ForeignKey(
        "Snapshot",
        models.PROTECT,
        null=True,
        editable=False,
        related_name="+",
        help_text="A newer shipped pack, held back because organizers have edited the ruleset.",
    )
    repository = models.CharField(
        max_length=150, blank=True, editable=False, help_text="Where on GitHub its data came from."
    )
    tracking = models.JSONField(
        null=True, editable=False, help_text="What rules.tracking reads. It is in no edition."
    )
    edited_at = models.DateTimeField(default=timezone.now, editable=False)

    objects = RulesetQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        verbose_name = "game"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("rulebook", args=[self.key])

    def invitation_url(self) -> str:
        return reverse("ruleset-invitation", args=[self.key, self.link])

    @property
    def byline(self) -> str:
        """Name its publisher, to tell it from another game of the same name."""
        if self.shipped_id or self.live is None:
            return ""
        return f"by {self.live.published_by}" if self.live.published_by else self.key

    @property
    def standing_of_new_rows(self) -> str:
        """Return a new row's provenance. One added to someone else's game is a ruling."""
        is_theirs = self.original_id or self.shipped_id
        return (pack.Provenance.RULING if is_theirs else pack.Provenance.AS_WRITTEN).value

    def keeps_updates_from(self, user_id: int) -> bool:
        """Tell whether this user's armies stay on their edition, with no newer one on offer."""
        is_private = self.visibility == Visibility.PRIVATE
        return is_private and not self.organizers.filter(pk=user_id).exists()

    def lock_draft(self) -> None:
        """Hold off other writers, and publishing, until the transaction ends."""
        Ruleset.objects.filter(pk=self.pk).update(edited_at=timezone.now())


class Snapshot(models.Model):
    """A whole ruleset as a versioned document, stored under the hash of its content."""

    content_hash = models.CharField(max_length=64, primary_key=True)
    document = models.JSONField()

    def __str__(self) -> str:
        return self.content_hash

    @classmethod
    def of(cls, source: engine.Pack) -> "Snapshot":
        return cls.objects.get_or_create(
            content_hash=source.content_hash(), defaults={"document": source.document()}
        )[0]

    def pack(self) -> engine.Pack:
        return engine.Pack.model_validate(self.document)


def _weight(rules: engine.Edition) -> int:
    """Estimate an edition's memory, in rows."""
    rows = len(rules.options) + len(rules.entries) + len(rules.datasheets)
    return min(50 + rows, ROWS_KEPT // 32)


# With a condition, threads that want the same snapshot wait for one of them to compile it.
@cached(LRUCache(ROWS_KEPT, getsizeof=_weight), condition=threading.Condition())
def _compiled(content_hash: str) -> engine.Edition:
    return engine.compile_pack(Snapshot.objects.get(pk=content_hash).pack())


class Edition(models.Model):
    ruleset = models.ForeignKey(Ruleset, models.PROTECT, related_name="editions")
    number = models.PositiveIntegerField()
    snapshot = models.ForeignKey(Snapshot, models.PROTECT, related_name="+")
    note = models.TextField(max_length=pack.TEXT_LENGTH, blank=True)
    published_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    published_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["ruleset_id", "-number"]
        constraints = [
            models.UniqueConstraint(fields=["ruleset", "number"], name="edition_number_once")
        ]

    def __str__(self) -> str:
        return f"{self.rules.pack.name}, edition {self.number}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise TypeError("An edition never changes. Publish another.")
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return self._with_hash("rulebook-edition", self.number)

    @classmethod
    def of_no_game(cls) -> "Edition":
        ruleset, _ = Ruleset.objects.get_or_create(key="", defaults={"name": NO_GAME.name})
        return ruleset.editions.get_or_create(number=1, snapshot=Snapshot.of(NO_GAME))[0]

    @property
    def is_no_game(self) -> bool:
        return self.snapshot_id == _NO_GAME_HASH

    def needs_faction(self) -> bool:
        """Tell whether its first format, in which a new army starts, needs a faction."""
        return next(iter(self.rules.formats.values())).uses_factions

    def new_army_url(self) -> str:
        return self._with_hash("army-new")

    def new_match_url(self) -> str:
        return self._with_hash("match-new", self.number)

    def _with_hash(self, route: str, *args: int) -> str:
        """Make an address with the hash, which opens this one edition even of a private game."""
        path = reverse(route, args=[self.rules.pack.key, *args])
        return f"{path}?hash={self.snapshot_id[:HASH_IN_LINKS]}"

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError("An edition is never deleted: armies and their history refer to it.")

    @property
    def rules(self) -> engine.Edition:
        return _compiled(self.snapshot_id)
