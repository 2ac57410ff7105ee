"""Counting the playing cards in a photo.

This module is cheap to import. `counter` does the work, and `worker` runs it in another process.
"""

from dataclasses import dataclass, field

from core.cards import Card
from core.errors import RuleError as RuleError
from core.errors import refusal
from core.messages import say as say

MAX_MIB = 25
MAX_MEGAPIXELS = 65

_HEIC_BRANDS = {b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx"}


@dataclass(frozen=True)
class Sighting:
    """The cards that were counted in one photo."""

    cards: frozenset[Card]  # the cards that were read with confidence
    # Best guesses at the corners that were too doubtful to count. None is in `cards`.
    unsure: tuple[Card, ...]
    # How many corners are marked as unsure. Some have no guess, or the same as another.
    unsure_spots: int
    # A JPEG without metadata: green rings on counted corners, orange diamonds on unsure ones.
    marked: bytes = field(repr=False)


def photo_format(data: bytes) -> str | None:
    """Return Pillow's name for the file's format, or None if it is no supported photo."""
    if data.startswith(b"\xff\xd8\xff"):
        return "JPEG"
    if data.startswith(b"\x89PNG\r\n\x1a\n"):
        return "PNG"
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        return "WEBP"
    # Videos and AVIF use the same container, and differ only in the brands that they list.
    if data[4:8] == b"ftyp" and _HEIC_BRANDS & {data[at : at + 4] for at in range(8, 32, 4)}:
        return "HEIF"
    return None


def is_photo(data: bytes) -> bool:
    """Whether a file is a JPEG, PNG, WebP or HEIC. Its first 32 bytes are enough."""
    return photo_format(data) is not None


def check_size(size: int) -> None:
    if size > MAX_MIB * 2**20:
        raise refusal("That photo is over {most} MiB. Send a smaller copy.", most=MAX_MIB)
