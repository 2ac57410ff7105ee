"""From a photo's bytes to an upright RGB picture of a workable size."""

import io
import warnings
from contextlib import suppress

import numpy as np
from PIL import Image, ImageOps

from bot.photos import MAX_MEGAPIXELS, check_size, photo_format
from core.errors import RuleError
from core.messages import say

# A picture is shrunk by the largest whole factor that leaves its long side at least this long.
_ENOUGH_PIXELS = 1900
# Shows through transparent parts. Neither white nor black, so that cards keep their edges.
_BACKDROP = (128, 128, 128)

_DAMAGED = say("That picture is damaged or incomplete. Send it again, or take a new photo.")
_TOO_MANY_PIXELS = say(
    "That photo has over {most} megapixels. Send a smaller copy.", most=MAX_MEGAPIXELS
)
_NO_HEIC = say("I cannot read HEIC photos here, because pi-heif is not installed. Send a JPEG.")


def decode(data: bytes) -> Image.Image:
    check_size(len(data))
    kind = photo_format(data)
    if kind is None:
        raise RuleError(_DAMAGED)
    if kind == "HEIF":
        _register_heic()
    try:
        # Pillow's warnings would put details of the photo in a log.
        with warnings.catch_warnings(action="ignore"):
            return _upright_and_small(Image.open(io.BytesIO(data), formats=[kind]))
    except Image.DecompressionBombError:
        raise RuleError(_TOO_MANY_PIXELS) from None
    except (RuleError, MemoryError):
        raise
    except Exception:  # Each decoder has errors of its own.
        raise RuleError(_DAMAGED) from None


def _register_heic() -> None:
    try:
        import pi_heif
    except ImportError:
        raise RuleError(_NO_HEIC) from None
    pi_heif.register_heif_opener(thumbnails=False, depth_images=False, decode_threads=1)


def _upright_and_small(image: Image.Image) -> Image.Image:
    if image.width * image.height > MAX_MEGAPIXELS * 10**6:
        raise RuleError(_TOO_MANY_PIXELS)
    # A JPEG can be decoded straight to a half, a quarter or an eighth of its size.
    factor = _shrinking_factor(image)
    image.draft(None, (max(1, image.width // factor), max(1, image.height // factor)))
    image.load()
    metadata = image.info  # Some of the conversions below would lose it.
    image = _with_eight_bits(image)
    if (factor := _shrinking_factor(image)) > 1:
        image = image.reduce(factor)
    if image.mode == "RGBA":
        opaque = Image.new("RGB", image.size, _BACKDROP)
        opaque.paste(image, None, image)
        image = opaque
    elif image.mode != "RGB":
        image = image.convert("RGB")
    image.info = metadata
    # Cards are read any way round, so damaged metadata is no reason to refuse a photo.
    with suppress(Exception):
        ImageOps.exif_transpose(image, in_place=True)
    return image


def _shrinking_factor(image: Image.Image) -> int:
    return max(1, max(image.size) // _ENOUGH_PIXELS)


def _with_eight_bits(image: Image.Image) -> Image.Image:
    """Convert to mode L, RGB or RGBA."""
    if image.mode.startswith("I"):  # Pillow's own conversion would clip these levels at 255.
        return Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    mode = "RGBA" if image.has_transparency_data else "L" if image.mode in ("1", "L") else "RGB"
    return image if image.mode == mode else image.convert(mode)
