from django.conf import settings
from django.db import models

from rules.models.rulesets import Ruleset


class DraftChange(models.Model):
    """One save of a draft. ``rules.drafts.history`` records and undoes them."""

    ruleset = models.ForeignKey(Ruleset, models.CASCADE, related_name="draft_changes")
    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        related_name="+",
        help_text="Empty for a command.",
    )
    at = models.DateTimeField(auto_now_add=True)
    title = models.CharField(max_length=200)
    summary = models.JSONField(help_text="The first of its differences, in words.")
    size = models.PositiveIntegerField(help_text="How many differences there are in all.")
    steps = models.JSONField(help_text="For each row: its path, and what it was before and after.")
    is_undone = models.BooleanField(default=False)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.title


class Download(models.Model):
    """What a downloaded spreadsheet held. It is the base of that file's upload."""

    ruleset = models.ForeignKey(Ruleset, models.CASCADE, related_name="downloads")
    token = models.CharField(max_length=40, db_index=True, help_text="The file's Version.")
    scope = models.CharField(max_length=80, help_text="Which faction or table it is of.")
    held = models.JSONField()
    imported_by = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        related_name="+",
        help_text="If set, this is the file as that person imported it.",
    )
    change = models.ForeignKey(
        DraftChange, models.SET_NULL, null=True, related_name="downloads", help_text="That import."
    )

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.token
