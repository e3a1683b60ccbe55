"""A published game: its data files, their content, the house rules over them, and imports."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from rules.engine import pack
from rules.models.fields import PointsField, choices_of
from rules.models.rows import RulesetRow
from rules.models.rulesets import Ruleset


class DataContent(models.Model):
    """A file's parsed content, stored once under the hash of its bytes."""

    content_hash = models.CharField(max_length=64, primary_key=True)
    content = models.TextField(help_text="JSON, as rules.catalogues.elements reads it.")
    outline = models.JSONField(help_text="What an import needs to know of it.")
    entries = models.TextField(help_text="JSON: its entries' names, prices and limits.")

    def __str__(self) -> str:
        return self.content_hash


class DataFile(RulesetRow):
    ruleset = models.ForeignKey(Ruleset, models.CASCADE, related_name="data_files")
    role = models.CharField(
        max_length=12, choices=choices_of(pack.FileRole, "System", "Faction", "Library")
    )
    data_id = models.CharField(max_length=pack.SENTENCE_LENGTH)
    content_hash = models.CharField(max_length=pack.NAME_LENGTH)
    points = models.CharField(max_length=pack.SENTENCE_LENGTH, blank=True)


class HouseRule(RulesetRow):
    ruleset = models.ForeignKey(Ruleset, models.CASCADE, related_name="house_rules")
    file = models.CharField(max_length=pack.NAME_LENGTH)
    entry = models.CharField(max_length=pack.SENTENCE_LENGTH)
    change = models.CharField(
        "it gets",
        max_length=12,
        choices=choices_of(
            pack.HouseChange, "Another price", "A surcharge", "A ban", "Another value for a limit"
        ),
        help_text="A price replaces the written one, and the data can still change that by size. "
        "A surcharge comes on top of everything.",
    )
    amount = PointsField(
        "number",
        null=True,
        blank=True,
        help_text="A negative surcharge is a discount. A limit of -1 is none.",
    )
    limit = models.CharField(max_length=pack.SENTENCE_LENGTH, blank=True)


class GameImport(models.Model):
    """An import that runs in a child process. ``rules.datafiles.jobs`` writes these."""

    class Stage(models.TextChoices):
        WORKING = "working"
        ASKING = "asking"
        DONE = "done"
        FAILED = "failed"

    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    ruleset = models.ForeignKey(Ruleset, models.CASCADE, null=True, related_name="+")
    repository = models.CharField(max_length=150, blank=True)
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.WORKING)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0, help_text="Files. None while it downloads.")
    question = models.JSONField(default=dict)
    answers = models.JSONField(default=dict)
    news = models.JSONField(default=list)
    at = models.DateTimeField(default=timezone.now, help_text="When it last said anything.")

    def __str__(self) -> str:
        return f"Import {self.pk}"
