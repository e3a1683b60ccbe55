"""Turn a photo into a small copy that holds its pixels, and nothing about who took it or where."""

import io
import math
import os
import re
from contextlib import suppress
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from PIL import ExifTags, Image, ImageCms, UnidentifiedImageError

CONTENT_TYPE = "image/webp"
MAX_BYTES = 20 * 2**20
MAX_MEGAPIXELS = {"JPEG": 65, "PNG": 17, "WEBP": 12.2}
"""What can be read in 200 MB. Only a JPEG can be shrunk while it is read."""
MAX_SCANS = 30
"""A JPEG is read once for each of its scans. A progressive one has about ten."""
QUALITY = 80

_SCAN = re.compile(rb"\xff\xda\x00[\x08\x0a\x0c\x0e]")
_SRGB = ImageCms.createProfile("sRGB")
# By EXIF orientation. Pillow's own helper also rewrites the EXIF, and fails on an odd tag.
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

# A progressive JPEG is held whole, however small the copy. This is libjpeg's only limit on that.
os.environ.setdefault("JPEGMEM", "110M")
Image.MAX_IMAGE_PIXELS = None  # ours are lower, and name the cause


class SmallImage(NamedTuple):
    content: bytes
    width: int
    height: int


def shrink(upload: "UploadedFile[bytes]", longest_side: int) -> SmallImage:
    if (upload.size or 0) > MAX_BYTES:
        raise ValidationError(f"The picture is larger than {MAX_BYTES // 2**20} MiB.")
    data = upload.read()
    try:
        with Image.open(io.BytesIO(data), formats=list(MAX_MEGAPIXELS)) as photo:
            _check_cost(photo, data)
            small = _upright_copy(photo, longest_side)
    except UnidentifiedImageError:
        raise ValidationError("That file is not a JPEG, PNG or WebP picture.") from None
    except (OSError, SyntaxError, ValueError, EOFError):
        raise ValidationError(
            "The picture is damaged, or too large to be read. Save a smaller copy."
        ) from None
    stored = io.BytesIO()
    small.save(stored, "WEBP", quality=QUALITY)
    return SmallImage(stored.getvalue(), *small.size)


def _check_cost(photo: Image.Image, data: bytes) -> None:
    # A phone's JPEG with a depth map in it is called MPO.
    kind = photo.format if photo.format in MAX_MEGAPIXELS else "JPEG"
    most = MAX_MEGAPIXELS[kind]
    if photo.width * photo.height > most * 1e6:
        raise ValidationError(
            f"The picture is {photo.width:,} × {photo.height:,} pixels, "
            f"and a {kind} file can have {most} million. Save a smaller copy."
        )
    if kind == "JPEG" and len(_SCAN.findall(data)) > MAX_SCANS:
        raise ValidationError("The picture is saved in too many passes. Save it again as a JPEG.")


def _upright_copy(photo: Image.Image, longest_side: int) -> Image.Image:
    scale = min(1, longest_side / max(photo.size))
    photo.draft(None, (math.ceil(photo.width * scale), math.ceil(photo.height * scale)))
    mode = "RGBA" if photo.has_transparency_data else "RGB"
    if photo.mode in ("1", "P"):  # these would shrink without smoothing
        photo = photo.convert(mode)
    if photo.mode == "I;16":  # a scanner's grays, which would be cut off at white
        photo = photo.point(lambda gray: gray / 257).convert("L")
    photo.thumbnail((longest_side, longest_side), Image.Resampling.LANCZOS)
    small = photo.convert(mode)
    orientation = photo.getexif().get(ExifTags.Base.Orientation)
    if orientation in _TURNS:
        small = small.transpose(_TURNS[orientation])
    # Phones shoot in a wider range of colors, which would look dull once its profile is gone.
    profile = photo.info.get("icc_profile")
    if profile:
        with suppress(ImageCms.PyCMSError):
            ImageCms.profileToProfile(small, io.BytesIO(profile), _SRGB, inPlace=True)
    small.info.clear()
    return small
