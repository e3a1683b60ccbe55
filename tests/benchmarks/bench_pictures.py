"""The largest picture of each kind takes at most 3 s of CPU and 200 MB."""

import subprocess
import sys

import pytest
from PIL import Image

from tests.sites import ROOT

# In a process of its own, since tracemalloc does not see what Pillow allocates.
MEASURE = """
import re, sys, time
from pathlib import Path
from django.core.files.uploadedfile import SimpleUploadedFile
from config.lib.images import shrink

def peak():
    return int(re.search(r"VmHWM:\\s*(\\d+)", Path("/proc/self/status").read_text())[1]) / 1e3

before, start = peak(), time.process_time()
shrink(SimpleUploadedFile("photo", Path(sys.argv[1]).read_bytes()), 2000)
print(time.process_time() - start, peak() - before)
"""
LARGEST = {
    "JPEG": ("RGB", (9248, 6936), {"format": "JPEG", "quality": 70}),
    "progressive JPEG": (
        "RGB",
        (3999, 3999),
        {"format": "JPEG", "progressive": True, "subsampling": 0},
    ),
    "panorama": ("RGB", (16_200, 3999), {"format": "JPEG", "quality": 70}),
    "PNG": ("RGBA", (4120, 4120), {"format": "PNG", "compress_level": 1}),
    "WebP": ("RGBA", (4032, 3024), {"format": "WEBP", "method": 0}),
}


@pytest.mark.parametrize("name", LARGEST)
def test_the_largest_picture(name, tmp_path):
    mode, size, options = LARGEST[name]
    grain = Image.effect_noise((size[0] // 4, size[1] // 4), 40)
    file = tmp_path / "photo"
    grain.resize(size, Image.Resampling.NEAREST).convert(mode).save(file, **options)
    printed = subprocess.check_output([sys.executable, "-c", MEASURE, file], cwd=ROOT)
    seconds, megabytes = map(float, printed.split())
    title = f"A {name} of {size[0]} × {size[1]}"
    print(f"\n{title:<44}{seconds:4.2f} s (target 3), {megabytes:.0f} MB (target 200)", end=" ")
    assert seconds <= 3
    assert megabytes <= 200
