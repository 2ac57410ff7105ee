"""Photos as phones and chat apps make them, and files that must be refused."""

import struct
import subprocess
import sys
import zlib
from pathlib import Path
from random import Random

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageOps

from bot.photos import MAX_MIB, check_size, is_photo, networks
from bot.photos.counter import count
from bot.photos.decoding import decode
from bot.photos.sample import sample_photo
from core.errors import RuleError
from tests.photos.pictures import SAMPLE_CARDS, opened, sample_image, saved

# The sample, stored on its side with the note to turn it, as phones do.
HEIC = Path(__file__).with_name("turned_sample.heic").read_bytes()


def transparent(image):
    cut_out = Image.new("RGBA", (image.width + 80, image.height + 80))
    cut_out.paste(image, (40, 40))
    return cut_out


def screenshot(image):
    screen = Image.new("RGB", (1080, 2400), "black")
    screen.paste(ImageOps.contain(image, screen.size), (0, 700))
    return screen


COPIES = {
    "PNG": lambda image: saved(image, "PNG"),
    "WebP": lambda image: saved(image, "WEBP"),
    "HEIC": lambda _: HEIC,
    "progressive": lambda image: saved(image, progressive=True),
    "with a second picture": lambda image: saved(
        image, "MPO", save_all=True, append_images=[image]
    ),
    "CMYK": lambda image: saved(image.convert("CMYK")),
    "grey": lambda image: saved(image.convert("L")),
    "16 bits": lambda image: saved(
        Image.fromarray(np.asarray(image.convert("L"), "u2") * 257), "PNG"
    ),
    "palette": lambda image: saved(image.quantize(64), "PNG"),
    "transparent": lambda image: saved(transparent(image), "PNG"),
    "screenshot": lambda image: saved(screenshot(image), "PNG"),
    "shrunk by a chat": lambda image: saved(ImageOps.contain(image, (640, 640)), quality=60),
    "50 megapixels": lambda image: saved(image.resize((8160, 6144), Image.Resampling.NEAREST)),
    "damaged metadata": lambda image: saved(image, exif=b"Exif\0\0MM\0*\xff\xff\xff\xff"),
}


def png_header(width, height):
    """A PNG that claims a size, and has hardly any pixels."""
    chunks = (b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0), b"IDAT\0")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks
    )


@pytest.mark.parametrize("kind", COPIES)
def test_every_kind_of_copy_is_read(kind):
    data = COPIES[kind](sample_image())
    assert is_photo(data[:32])
    assert count(data).cards == SAMPLE_CARDS


@pytest.mark.parametrize(
    "start",
    [b"", b"Spade 4", b"GIF89a", b"RIFF\0\0\0\0WAVEfmt ", b"\0\0\0\x18ftypmp42\0\0\0\0isom", b"PK"],
)
def test_other_files_are_no_photos(start):
    assert not is_photo(start)
    with pytest.raises(RuleError):
        count(start)


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photo_is_turned_as_its_metadata_says(orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    data = saved(sample_image().reduce(8), exif=exif)
    assert decode(data).tobytes() == ImageOps.exif_transpose(opened(data)).tobytes()


def test_a_heic_photo_is_turned_once():
    upright = np.asarray(sample_image(), int)
    assert np.abs(np.asarray(decode(HEIC)) - upright).mean() < 8


def test_the_marked_photo_has_no_metadata():
    exif = Image.Exif()
    exif[ExifTags.Base.Make] = "Secret phone"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "Secret place"
    data = saved(sample_image(), exif=exif, comment="Secret", xmp=b"Secret", icc_profile=b"Secret")
    assert data.count(b"Secret") == 5
    for photo in (data, HEIC):
        marked = count(photo).marked
        assert b"Secret" not in marked
        assert [segment for segment, _ in opened(marked).applist] == ["APP0"]


@pytest.mark.parametrize("kind", ["progressive", "CMYK", "PNG", "WebP", "HEIC"])
def test_a_cut_off_photo_is_refused(kind):
    data = COPIES[kind](sample_image())
    for length in (32, 200, len(data) // 2):
        with pytest.raises(RuleError, match="damaged or incomplete"):
            count(data[:length])


@pytest.mark.parametrize("kind", ["progressive", "PNG", "WebP"])
def test_a_scrambled_photo_is_decoded_or_refused(kind):
    chance, outcomes = Random(kind), set()
    for _ in range(60):
        data = bytearray(COPIES[kind](sample_image().reduce(16)))
        data[chance.randrange(12, 200)] = chance.randrange(256)
        try:
            outcomes.add(decode(bytes(data)).mode)
        except RuleError:
            outcomes.add("refused")
    assert {"refused"} <= outcomes <= {"refused", "RGB"}


def test_a_file_past_the_size_limit_is_refused():
    check_size(MAX_MIB * 2**20)
    with pytest.raises(RuleError, match=f"over {MAX_MIB} MiB"):
        count(sample_photo().ljust(MAX_MIB * 2**20 + 1))


_UNDER_A_CAP = """
import resource, sys, psutil
from bot.photos.counter import count
from core.errors import RuleError
cap = psutil.Process().memory_info().vms + 40 * 2**20
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
try:
    count(sys.stdin.buffer.read())
except RuleError as refusal:
    print(refusal)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the memory cap.")
@pytest.mark.parametrize(
    ("side", "refusal"),
    [
        (8000, "not enough memory"),
        (9000, "megapixels"),
        (12_000, "megapixels"),
        (99_999, "megapixels"),
    ],
)
def test_huge_pictures_are_refused_under_a_memory_cap(side, refusal):
    command = [sys.executable, "-c", _UNDER_A_CAP]
    done = subprocess.run(command, input=png_header(side, side), capture_output=True)
    assert refusal in done.stdout.decode()
    assert not done.stderr


def test_a_missing_library_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "pi_heif", None)
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    networks.network.cache_clear()
    with pytest.raises(RuleError, match="pi-heif is not installed"):
        count(HEIC)
    with pytest.raises(RuleError, match="onnxruntime is not installed"):
        count(sample_photo())
