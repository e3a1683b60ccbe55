from typing import Self

from django.conf import settings
from django.db import models

from config.web.pictures import StoredPicture


class PictureQuerySet(models.QuerySet["Picture"]):
    def shown_by(self, army_id: object) -> Self:
        """Keep those of an army, and of the units that it fields."""
        of_a_unit = models.Q(units__army=army_id, units__removed_at=None)
        return self.filter(pk__in=self.filter(models.Q(armies=army_id) | of_a_unit).values("pk"))

    def unused(self) -> Self:
        return self.filter(armies=None, units=None)


class Picture(StoredPicture):
    """An army's or a unit's. A copy of the army shows the same one."""

    uploader = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="pictures")
    size = models.PositiveIntegerField(help_text="In bytes, which count toward a quota.")

    objects = PictureQuerySet.as_manager()
