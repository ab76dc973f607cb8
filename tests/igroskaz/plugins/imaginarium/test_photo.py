"""Photos as cameras, editors and print shops really save them."""

import struct
import subprocess
import sys
from io import BytesIO
from itertools import product
from random import Random

import pytest
from PIL import Image

from igroskaz.plugins.imaginarium import photo
from tests.igroskaz.plugins.imaginarium.test_own_pictures import BLUE, RED, near, prepared

MEASURE = """
import resource, sys
from pathlib import Path
from igroskaz.plugins.imaginarium import picture_folder
if cap := int(sys.argv[2]):
    used = int(Path("/proc/self/statm").read_text().split()[5]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_DATA, (used + cap * 2**20,) * 2)
read = picture_folder.read(Path(sys.argv[1]))
peak = Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]
print(int(peak) // 1024, len(read.deck.pictures), *(each.code for each in read.skipped))
"""
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="measures memory as Linux does")


def noisy_jpeg(**options):
    noise = Image.frombytes("RGB", (96, 64), Random(0).randbytes(96 * 64 * 3))
    noise.save(content := BytesIO(), "JPEG", **options)
    return content.getvalue()


def dull_ink_profile():
    """A CMYK profile in which cyan and yellow make a muted green, as real inks do."""
    ramp = bytes(range(256))
    lab = b"".join(
        bytes((140, 88, 153) if inks == (1, 0, 1, 0) else (255, 128, 128))
        for inks in product((0, 1), repeat=4)
    )
    identity = struct.pack(">9i", *(65536 * (n % 4 == 0) for n in range(9)))
    table = b"mft1\0\0\0\0\4\3\2\0" + identity + ramp * 4 + lab + ramp * 3
    header = struct.pack(">I4xI12s12x4s88x", 144 + len(table), 0x2100000, b"prtrCMYKLab ", b"acsp")
    return header + struct.pack(">I4sII", 1, b"A2B0", 144, len(table)) + table


@pytest.mark.parametrize(
    "odd_tag",
    [(0x011A, 2, 4, b"abc\0"), (0x010F, 11, 1, b"\0\0\x80\x3f"), (0x8769, 4, 1, b"\xff" * 4)],
    ids=["text for a number", "a number for text", "a pointer to nowhere"],
)
def test_an_odd_exif_tag_neither_loses_a_photo_nor_its_orientation(tmp_path, odd_tag):
    sideways = Image.new("RGB", (60, 40), BLUE)
    sideways.paste(RED, (0, 0, 30, 40))
    tags = b"".join(struct.pack("<HHI4s", *tag) for tag in [(0x0112, 3, 1, b"\6"), odd_tag])
    sideways.save(
        path := tmp_path / "odd.jpg", exif=b"Exif\0\0II*\0\x08\0\0\0\2\0" + tags + bytes(4)
    )
    card = prepared(path)
    assert card.size == (40, 60) and near(card.getpixel((20, 10)), RED)


@pytest.mark.parametrize("progressive", [False, True])
def test_a_jpeg_with_no_end_marker_is_kept_but_one_with_pixels_missing_is_not(
    tmp_path, progressive
):
    path, content = tmp_path / "panorama.jpg", noisy_jpeg(progressive=progressive)
    path.write_bytes(content)
    whole = photo.prepare(path)
    path.write_bytes(content[:-2])
    assert photo.prepare(path) == whole
    for kept in (len(content) - 40, len(content) // 2, 30):
        path.write_bytes(content[:kept])
        with pytest.raises(photo.Unusable, match="broken"):
            photo.prepare(path)


def test_a_cmyk_profile_keeps_green_from_turning_neon(tmp_path):
    green = Image.new("CMYK", (16, 16), (255, 0, 255, 0))
    green.save(path := tmp_path / "print.jpg", icc_profile=dull_ink_profile())
    assert near(prepared(path).getpixel((8, 8)), (62, 149, 87))
    green.save(path, icc_profile=b"not a profile")
    assert near(prepared(path).getpixel((8, 8)), (0, 255, 0))


def test_a_large_webp_keeps_its_transparency_and_orientation(tmp_path, monkeypatch):
    monkeypatch.setattr(photo, "LARGE_PIXELS", 100)
    sideways, exif = Image.new("RGBA", (60, 40)), Image.Exif()
    sideways.paste(RED, (0, 0, 30, 40))
    exif[0x0112] = 6
    sideways.save(path := tmp_path / "large.webp", exif=exif.tobytes(), lossless=True)
    card = prepared(path).resize((2, 4), Image.Resampling.NEAREST)
    assert near(card.getpixel((0, 0)), RED) and near(card.getpixel((0, 3)), photo.PAPER)


@pytest.fixture(scope="module")
def huge(tmp_path_factory):
    """Four pictures of 64 megapixels."""
    folder, image = tmp_path_factory.mktemp("huge"), Image.new("RGBA", (8000, 8000), (*RED, 200))
    image.save(folder / "0.png", compress_level=1)
    for n in (1, 2):
        (folder / f"{n}.png").write_bytes((folder / "0.png").read_bytes() + bytes(n))
    image.convert("RGB").save(folder / "3.jpg", progressive=True, subsampling=0)
    return folder


def read_apart(folder, spare_megabytes=0):
    command = [sys.executable, "-c", MEASURE, folder, str(spare_megabytes)]
    peak, count, *skipped = subprocess.check_output(command, text=True).split()
    return int(peak), int(count), skipped


@linux_only
def test_four_huge_pictures_take_less_than_a_gigabyte(huge):
    peak_megabytes, count, skipped = read_apart(huge)
    assert (count, skipped) == (4, []) and peak_megabytes < 1000


@linux_only
def test_a_picture_is_never_called_damaged_for_lack_of_memory(huge):
    assert read_apart(huge, spare_megabytes=200)[2] == ["picture_no_memory"] * 4
