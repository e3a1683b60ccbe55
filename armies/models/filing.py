"""How one person sorts the armies that are open to them. Nobody else sees it."""

from django.conf import settings
from django.db import models

from armies.models.armies import Army

TAG_LENGTH = 30


class Tag(models.Model):
    army = models.ForeignKey(Army, models.CASCADE, related_name="tags")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tags")
    name = models.CharField(max_length=TAG_LENGTH)

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["user", "army", "name"], name="tag_once")]

    def __str__(self) -> str:
        return self.name


class Archived(models.Model):
    army = models.ForeignKey(Army, models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="archived")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "army"], name="archived_once")]

    def __str__(self) -> str:
        return f"{self.army}, archived by {self.user}"
