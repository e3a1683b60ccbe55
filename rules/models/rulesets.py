from functools import lru_cache
from typing import Any, NoReturn, Self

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


class RulesetQuerySet(models.QuerySet["Ruleset"]):
    def playable(self) -> Self:
        return self.filter(live__isnull=False).select_related("live")

    def organized_by(self, user: User | AnonymousUser) -> Self:
        if not isinstance(user, User) or not user.is_active:
            return self.none()
        return self.all() if user.is_superuser else self.filter(organizers=user)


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
    edited_at = models.DateTimeField(default=timezone.now, editable=False)

    objects = RulesetQuerySet.as_manager()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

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


@lru_cache(maxsize=32)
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
        return reverse("rulebook-edition", args=[self.rules.pack.key, self.number])

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError("An edition is never deleted: armies and their history refer to it.")

    @property
    def rules(self) -> engine.Edition:
        return _compiled(self.snapshot_id)
