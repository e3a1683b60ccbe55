"""What people leave around an army: their presence, comments and names for its versions."""

from django.conf import settings
from django.db import models

from armies.models.armies import Army, Unit
from rules.engine import pack


class Presence(models.Model):
    """Where someone last was in an army, and when. It also dates their last visit."""

    army = models.ForeignKey(Army, models.CASCADE, related_name="presences")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    unit = models.ForeignKey(Unit, models.SET_NULL, null=True, related_name="+")
    seen_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["army", "user"], name="present_once")]

    def __str__(self) -> str:
        return f"{self.user} has {self.unit} open" if self.unit else f"{self.user} is here"


class Comment(models.Model):
    army = models.ForeignKey(Army, models.CASCADE, related_name="comments")
    unit = models.ForeignKey(Unit, models.CASCADE, null=True, related_name="comments")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False
    )
    write_id = models.CharField(max_length=100)
    text = models.TextField()
    at = models.DateTimeField(auto_now_add=True)
    resolved_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["author", "write_id"], name="comment_once")]

    def __str__(self) -> str:
        return self.text


class Version(models.Model):
    """One person's name for a revision."""

    army = models.ForeignKey(Army, models.CASCADE, related_name="versions")
    revision = models.PositiveIntegerField()
    name = models.CharField(max_length=pack.NAME_LENGTH)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )

    class Meta:
        ordering = ["-revision", "id"]
        constraints = [
            models.UniqueConstraint(fields=["army", "revision", "author"], name="one_name_by_each")
        ]

    def __str__(self) -> str:
        return self.name
