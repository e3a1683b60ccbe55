"""Pictures as people bring them."""

import io

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from armies import writes
from armies.models import Picture
from config.lib import images

RED = (200, 0, 0)
BLUE = (0, 0, 200)


def photo(kind="JPEG", size=(120, 60), mode="RGB", **options):
    """Red on its left half and blue on its right, as its pixels are stored."""
    image = Image.new("RGB", size, BLUE)
    image.paste(RED, (0, 0, size[0] // 2, size[1]))
    return upload_of(image.convert(mode), kind, **options)


def upload_of(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return SimpleUploadedFile(f"photo.{kind.lower()}", file.getvalue())


def opened(content):
    return Image.open(io.BytesIO(content))


def add_picture(user, army, unit_key=""):
    image = images.shrink(photo(), 1000)
    writes.set_picture(writes.WriteRequest(user, army.pk), image, unit_key)
    army.refresh_from_db()
    return Picture.objects.latest("created_at")
