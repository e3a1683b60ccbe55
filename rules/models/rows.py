"""What all rows of a draft have in common.

Each model mirrors its namesake in ``rules.engine.schema.pack``, field for field, and is
reached from its parent under the name that the pack gives the list.
"""

from collections.abc import Collection
from typing import Any, ClassVar

from django.core.exceptions import ValidationError
from django.db import models

from rules.engine import pack
from rules.models.fields import choices_of
from rules.models.keys import key_from, unused_key
from rules.models.rulesets import Ruleset, validate_key

LAST_POSITION = 2**31 - 1


class Part(models.Model):
    """Anything that belongs to a ruleset, directly or through its parents."""

    ruleset_path: ClassVar[str] = "ruleset"

    position = models.PositiveIntegerField(
        "order", blank=True, help_text="Lower numbers come first. Leave it empty to go last."
    )

    class Meta:
        abstract = True
        ordering = ["position", "id"]

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.position is None:
            last = self.siblings().aggregate(last=models.Max("position"))["last"]
            self.position = min((last or 0) + 10, LAST_POSITION)
        super().save(*args, **kwargs)

    def clean_fields(self, exclude: Collection[str] | None = None) -> None:
        super().clean_fields(exclude)
        # SQLite would take more, and its backup would then not restore to PostgreSQL.
        if "position" not in (exclude or ()) and (self.position or 0) > LAST_POSITION:
            raise ValidationError({"position": f"Enter a number up to {LAST_POSITION:,}."})

    @classmethod
    def parent_field(cls) -> str:
        return cls.ruleset_path.partition("__")[0]

    @property
    def parent(self) -> Any:
        return getattr(self, self.parent_field())

    def siblings(self) -> models.QuerySet[Any]:
        rows = type(self)._default_manager.filter(**{self.parent_field(): self.parent})
        return rows.exclude(pk=self.pk)

    def key_rivals(self) -> models.QuerySet[Any]:
        """Return the rows that must not have its key."""
        return self.siblings()


def ruleset_of(part: Part | Ruleset) -> Ruleset:
    return part if isinstance(part, Ruleset) else ruleset_of(part.parent)


def trail_to(part: Part | Ruleset) -> list[Any]:
    """List the ruleset, and each row from there down to this one."""
    return [part] if isinstance(part, Ruleset) else [*trail_to(part.parent), part]


class Row(Part):
    name = models.CharField(max_length=pack.NAME_LENGTH)
    key = models.CharField(
        max_length=pack.KEY_LENGTH,
        blank=True,
        validators=[validate_key],
        help_text="How armies and other rows refer to it. Made from the name if left empty; "
        "fixed once saved.",
    )
    description = models.TextField(max_length=pack.TEXT_LENGTH, blank=True)
    standing = models.CharField(
        max_length=12,
        choices=choices_of(pack.Provenance, "As written", "Ruling", "Example"),
        default=pack.Provenance.AS_WRITTEN.value,
        help_text="Whether it is in the game's own text, a reading of that text, or made up.",
    )
    note = models.TextField(
        max_length=pack.TEXT_LENGTH, blank=True, help_text="A ruling or remark for the rulebook."
    )
    retired = models.BooleanField(
        default=False,
        help_text="Leaves it out of new editions. An army that has it keeps it, flagged.",
    )
    published = models.BooleanField(default=False, editable=False)

    class Meta(Part.Meta):
        abstract = True

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self.key:
            taken = set(self.key_rivals().values_list("key", flat=True))
            self.key = unused_key(key_from(self.name) or "row", taken)
        super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        if self.published:
            raise ValidationError(f"An edition has used {self}: retire it instead.")
        return super().delete(*args, **kwargs)


def key_once(parent: str) -> list[models.BaseConstraint]:
    return [models.UniqueConstraint(fields=[parent, "key"], name="%(class)s_key_once")]


class RulesetRow(Row):
    class Meta(Row.Meta):
        abstract = True
        constraints = key_once("ruleset")
