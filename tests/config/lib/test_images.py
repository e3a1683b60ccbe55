import io
import struct
import zlib

import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image, ImageCms

from config.lib.emblems import COLORS, emblem_of
from config.lib.images import shrink
from tests.photos import BLUE, RED, opened, photo, upload_of


def color_at(image, x, y):
    """Name the color at a place, which is given in quarters of the picture."""
    red, _, blue = image.convert("RGB").getpixel((image.width * x // 4, image.height * y // 4))
    return RED if red > blue else BLUE


@pytest.mark.parametrize(
    ("kind", "mode"),
    [("JPEG", "RGB"), ("JPEG", "CMYK"), ("PNG", "P"), ("PNG", "RGBA"), ("WEBP", "RGB")],
)
def test_a_picture_shrinks_and_keeps_its_shape_and_colors(kind, mode):
    small = shrink(photo(kind, (1200, 600), mode), 100)
    image = opened(small.content)
    assert (image.format, image.size, small.width, small.height) == ("WEBP", (100, 50), 100, 50)
    assert [color_at(image, 1, 2), color_at(image, 3, 2)] == [RED, BLUE]


def test_a_small_picture_is_not_enlarged():
    assert shrink(photo(size=(30, 20)), 100)[1:] == (30, 20)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize(
    ("orientation", "size", "top_left"),
    [
        (1, (120, 60), RED),
        (2, (120, 60), BLUE),
        (3, (120, 60), BLUE),
        (4, (120, 60), RED),
        (5, (60, 120), RED),
        (6, (60, 120), RED),
        (7, (60, 120), BLUE),
        (8, (60, 120), BLUE),
    ],
)
def test_a_photo_is_stood_upright(kind, orientation, size, top_left):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    image = opened(shrink(photo(kind, exif=exif), 1000).content)
    assert (image.size, color_at(image, 1, 1)) == (size, top_left)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_nothing_but_the_pixels_is_kept(kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Artist] = "Secret Name"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "Secret Place"
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    upload = photo(kind, exif=exif, icc_profile=profile, xmp=b"Secret", comment="Secret")
    assert b"Secret Place" in upload.file.getvalue()
    content = shrink(upload, 1000).content
    # A WebP that starts with this chunk has no other.
    assert content[12:16] == b"VP8 "
    assert b"Secret" not in content


def test_a_phones_photo_with_a_second_frame_is_read():
    upload = photo("MPO", save_all=True, append_images=[Image.new("RGB", (8, 8))])
    assert shrink(upload, 1000)[1:] == (120, 60)


def test_transparency_is_kept():
    upload = upload_of(Image.new("RGBA", (20, 20), (9, 9, 9, 0)), "PNG")
    assert opened(shrink(upload, 100).content).getpixel((5, 5))[3] == 0


def test_a_damaged_profile_is_no_reason_to_refuse():
    assert shrink(photo(icc_profile=b"nonsense"), 1000)[1:] == (120, 60)


def png_that_claims(width, height):
    data = bytearray(photo("PNG").read())
    data[16:24] = struct.pack(">II", width, height)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    return bytes(data)


def jpeg_that_claims(width, height):
    data = bytearray(photo(progressive=True, subsampling=0).read())
    at = data.index(b"\xff\xc2") + 5
    data[at : at + 4] = struct.pack(">HH", height, width)
    return bytes(data)


def jpeg_of_many_scans():
    data = photo(progressive=True).read()
    return data[:-2] + data[data.rindex(b"\xff\xda") : -2] * 500 + data[-2:]


def gif():
    file = io.BytesIO()
    Image.new("RGB", (4, 4)).save(file, "GIF")
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"<svg onload='alert(1)'/>", "not a JPEG, PNG or WebP"),
        (gif, "not a JPEG, PNG or WebP"),
        (lambda: photo(size=(900, 900)).read()[:2000], "damaged"),
        (lambda: photo("PNG", size=(900, 900)).read()[:200], "damaged"),
        (lambda: png_that_claims(50_000, 50_000), "50,000 × 50,000 pixels"),
        (lambda: jpeg_that_claims(9000, 9000), "can have 65 million"),
        (lambda: jpeg_that_claims(8000, 8000), "too large to be read"),
        (jpeg_of_many_scans, "too many passes"),
        (lambda: photo().read() + bytes(20 * 2**20), "larger than 20 MiB"),
    ],
)
def test_a_false_or_huge_picture_is_refused_with_the_cause(make, cause):
    with pytest.raises(ValidationError, match=cause):
        shrink(SimpleUploadedFile("photo.jpg", make()), 1000)


def test_emblems_follow_from_the_name_and_seldom_repeat():
    emblems = [emblem_of(f"Company {number}") for number in range(30)]
    assert emblems[0] == emblem_of("Company 0")
    assert len(set(emblems)) >= 28
    assert {emblem.color for emblem in emblems} <= COLORS.keys()
    assert emblem_of("Company 0", "#123456") == emblems[0]._replace(color="#123456")


def test_a_photo_with_a_mistyped_tag_is_stood_upright():
    tags = [
        struct.pack("<HHIHH", ExifTags.Base.Orientation, 3, 1, 6, 0),
        struct.pack("<HHI4s", ExifTags.Base.XResolution, 2, 3, b"72"),  # text, and not a fraction
    ]
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, len(tags)) + b"".join(tags) + bytes(4)
    assert shrink(photo(exif=exif), 1000)[1:] == (60, 120)


def test_a_scan_with_sixteen_bits_keeps_its_grays():
    scan = Image.new("I;16", (40, 40), 64 * 257)
    small = opened(shrink(upload_of(scan, "PNG"), 20).content)
    assert small.getpixel((10, 10)) == pytest.approx((64, 64, 64), abs=2)
