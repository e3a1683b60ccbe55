"""Take a picture from a form, keep it in the database, and send it."""

import uuid
from typing import Any

from django import forms
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response

from config.accounts import rate_limits
from config.lib import images


class StoredPicture(models.Model):
    """A picture never changes. Another one gets another id, and so another address."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    content = models.BinaryField()
    width = models.PositiveSmallIntegerField()
    height = models.PositiveSmallIntegerField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.pk}.webp"

    def response(self, request: HttpRequest) -> HttpResponse:
        """Send it. A browser keeps its copy, but asks each time whether it may still show it."""
        headers = {"ETag": f'"{self.pk}"', "Cache-Control": "private, no-cache"}
        whole = HttpResponse(bytes(self.content), images.CONTENT_TYPE, headers=headers)
        return get_conditional_response(request, headers["ETag"], response=whole) or whole


class PictureField(forms.FileField):
    """Gives a ``SmallImage``. With static/shrink-picture.js, the browser shrinks it first."""

    def __init__(self, request: HttpRequest, longest_side: int, **kwargs: Any) -> None:
        attrs = {"accept": "image/jpeg,image/png,image/webp", "data-shrink-to": longest_side}
        super().__init__(widget=forms.FileInput(attrs), **kwargs)
        self.request = request
        self.longest_side = longest_side

    def clean(self, data: Any, initial: Any = None) -> images.SmallImage | None:
        upload = super().clean(data, initial)
        if not upload:
            return None
        rate_limits.spend(self.request, "uploads")
        return images.shrink(upload, self.longest_side)
