"""From a photo's bytes to an upright RGB picture of a workable size."""

import io
import warnings

import numpy as np
from PIL import ExifTags, Image

from bot.photos import MAX_MEGAPIXELS, check_size, photo_format
from core.errors import RuleError
from core.messages import say

# A picture is shrunk by a whole factor, as far as leaves its long side at least this.
_ENOUGH_PIXELS = 1900
# Shows through transparent parts. Neither white nor black, so that cards keep their edges.
_BACKDROP = (128, 128, 128)
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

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
    turn = _turn(image)
    image = _with_eight_bits(image)
    if (factor := _shrinking_factor(image)) > 1:
        image = image.reduce(factor)
    if image.mode == "RGBA":
        opaque = Image.new("RGB", image.size, _BACKDROP)
        opaque.paste(image, None, image)
        image = opaque
    elif image.mode != "RGB":
        image = image.convert("RGB")
    return image if turn is None else image.transpose(turn)


def _shrinking_factor(image: Image.Image) -> int:
    return max(1, max(image.size) // _ENOUGH_PIXELS)


def _turn(image: Image.Image) -> Image.Transpose | None:
    try:
        return _TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    except Exception:  # Cards are read any way round, so damaged metadata is no reason to refuse.
        return None


def _with_eight_bits(image: Image.Image) -> Image.Image:
    """As L, RGB or RGBA."""
    if image.mode.startswith("I"):  # Pillow's own conversion would clip these levels at 255.
        return Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    mode = "RGBA" if image.has_transparency_data else "L" if image.mode in ("1", "L") else "RGB"
    return image if image.mode == mode else image.convert(mode)
