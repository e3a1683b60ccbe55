from django.db import models
from django.urls import reverse

from campaigns.models.campaigns import Campaign
from config.web.pictures import StoredPicture
from rules.engine import pack


class Map(StoredPicture):
    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")

    def get_absolute_url(self) -> str:
        return reverse("map-picture", args=[self.campaign_id], query={"id": self.pk})


class Pin(models.Model):
    """Where a territory lies on its campaign's map. It stays when the picture is replaced."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pins")
    territory = models.CharField(max_length=pack.KEY_LENGTH, help_text="A trait's key.")
    x = models.FloatField(help_text="From 0 at the picture's left edge to 1 at its right.")
    y = models.FloatField(help_text="From 0 at its top to 1 at its bottom.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "territory"], name="pinned_once")
        ]

    def __str__(self) -> str:
        return self.territory
