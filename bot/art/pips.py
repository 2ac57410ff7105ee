"""Pips, which are suit signs, and their places on a number card."""

from PIL import Image

from bot.art.cache import drawn_once
from bot.art.palette import Colour
from bot.art.pen import SOLID, Ink, Pen, new_pen, stamp, upside_down
from core.cards import Card, Rank, Suit

# Right halves, 100 units tall and centred on the origin.
_STEM = "M0 8 L3 8 C3 30 8 43 19 50 L0 50"
_OUTLINES = {
    Suit.SPADES: "M0 -50 C10 -30 44 -12 44 12 C44 26 34 33 24 33 C14 33 5 27 0 14 " + _STEM,
    Suit.HEARTS: "M0 -25 C3 -39 12 -47 24 -47 C37 -47 46 -37 46 -22 C46 2 14 24 0 49",
    Suit.CLUBS: "M0 -20 L9 -10 6 -4 14 0 0 14 " + _STEM,
    Suit.DIAMONDS: "M0 -50 Q17 -22 40 0 Q17 22 0 50",
}
_CLUB_LEAVES = ((0, -28), (-27, 11), (27, 11))

# For each rank, the heights (from -1, the top, to 1) of its pairs and of its middle pips.
_LAYOUTS: dict[Rank, tuple[tuple[float, ...], tuple[float, ...]]] = {
    Rank.TWO: ((), (-1, 1)),
    Rank.THREE: ((), (-1, 0, 1)),
    Rank.FOUR: ((-1, 1), ()),
    Rank.FIVE: ((-1, 1), (0,)),
    Rank.SIX: ((-1, 0, 1), ()),
    Rank.SEVEN: ((-1, 0, 1), (-1 / 2,)),
    Rank.EIGHT: ((-1, 0, 1), (-1 / 2, 1 / 2)),
    Rank.NINE: ((-1, -1 / 3, 1 / 3, 1), (0,)),
    Rank.TEN: ((-1, -1 / 3, 1 / 3, 1), (-2 / 3, 2 / 3)),
}


def draw_pip(pen: Pen, suit: Suit, ink: Ink) -> None:
    pen.symmetric(_OUTLINES[suit], ink)
    if suit is Suit.CLUBS:
        for x, y in _CLUB_LEAVES:
            pen.disc(x, y, 21.5, ink)


@drawn_once
def pip(suit: Suit, size: int) -> Image.Image:
    pen = new_pen(size, size)
    draw_pip(pen.at(size / 2, size / 2, size / 100), suit, SOLID)
    return pen.to_image()


def print_pips(
    face: Image.Image, card: Card, ink: Colour, size: int, reach: tuple[int, int]
) -> None:
    """Lay out a number card; the outermost pips are `reach` across and down from its centre."""
    upright = pip(card.suit, size)
    inverted = upside_down(upright)
    pairs, middles = _LAYOUTS[card.rank]
    for x, heights in ((-1, pairs), (0, middles), (1, pairs)):
        for y in heights:
            place = (face.width / 2 + x * reach[0], face.height / 2 + y * reach[1])
            stamp(face, inverted if y > 0 else upright, ink, *place)
