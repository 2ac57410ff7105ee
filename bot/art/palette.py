"""The palette that all sprites and pictures share, so that pasting only copies bytes."""

from PIL import Image

from core.cards import Suit

Colour = tuple[int, int, int]

# Pillow matches colours to six bits a channel, so multiples of four come through exactly.
FELT = (24, 104, 72)
SHADE = (8, 52, 36)
PAPER = (252, 252, 244)
BLACK = (24, 24, 36)
RED = (204, 24, 40)
GREEN = (8, 128, 56)
BLUE = (24, 84, 196)
NAVY = (32, 56, 120)
GOLD = (244, 192, 64)
BRONZE = (172, 112, 32)
CREAM = (252, 240, 204)
SKIN = (252, 216, 180)
GREY = (160, 160, 160)
SILVER = (204, 212, 224)
PURPLE = (140, 72, 196)
ORANGE = (244, 128, 24)
BROWN = (124, 76, 48)

# Colours that meet at an edge, and how many blends anti-alias it. Fewer blends compress better.
_EDGES = (
    (FELT, SHADE, 7),
    (PAPER, BLACK, 9),
    *((PAPER, ink, 5) for ink in (RED, GREEN, BLUE, NAVY, FELT)),
    *((GOLD, ink, 4) for ink in (BLACK, RED, NAVY, FELT, SHADE)),
    *((BLACK, ink, 2) for ink in (RED, GREEN, BLUE, NAVY, BRONZE)),
    *((GOLD, ink, 2) for ink in (PAPER, GREEN, BLUE, BRONZE)),
    (SKIN, BLACK, 5),
    (SKIN, RED, 4),
    (PAPER, BRONZE, 3),
    (PAPER, SHADE, 3),
    (CREAM, SILVER, 0),
    *((PAPER, ink, 2) for ink in (PURPLE, BROWN)),
    *((ORANGE, ink, 2) for ink in (BLACK, PAPER)),
)

# The palette's upper half repeats the lower, dimmed: adding this to a pixel dims it.
_DIM_OFFSET = 128
_DIMMING = [index | _DIM_OFFSET for index in range(256)]


def suit_ink(suit: Suit, four_colour: bool) -> Colour:
    return ((BLACK, RED, GREEN, BLUE) if four_colour else (BLACK, RED, BLACK, RED))[suit]


def blend(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (
        round((a + (b - a) * share) / 4) * 4 for a, b in zip(start, end, strict=True)
    )
    return red, green, blue


def faded(colour: Colour) -> Colour:
    """Return the colour as it looks on a dimmed card."""
    return blend(colour, (16, 72, 52), 0.44)


def _all_colours() -> list[Colour]:
    blends = (
        blend(start, end, step / (count + 1))
        for start, end, count in _EDGES
        for step in range(count + 2)
    )
    bright = list(dict.fromkeys(blends))
    bright += [FELT] * (_DIM_OFFSET - len(bright))
    return [*bright, *map(faded, bright)]


COLOURS = _all_colours()
PALETTE_BYTES = bytes(channel for colour in COLOURS for channel in colour)
# Pillow caches its nearest-colour table on this image, so every conversion shares it.
_REFERENCE = Image.new("P", (1, 1))
_REFERENCE.putpalette(PALETTE_BYTES)


def to_sprite(drawing: Image.Image) -> Image.Image:
    """Convert RGB to a sprite: palette indices in mode L, which carries no palette of its own."""
    indexed = drawing.quantize(palette=_REFERENCE, dither=Image.Dither.NONE)
    return Image.frombytes("L", indexed.size, indexed.tobytes())


def dimmed(sprite: Image.Image) -> Image.Image:
    return sprite.point(_DIMMING)
