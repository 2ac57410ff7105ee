"""The aces and the winner's crown."""

from PIL import Image

from bot.art.cache import drawn_once
from bot.art.palette import BRONZE, FELT, GOLD, PAPER, RED, SHADE, Colour
from bot.art.pen import Pen, new_pen
from bot.art.pips import draw_pip
from core.cards import Suit

_LEAF = "M0 0 Q6 -7 0 -17"
_SMALLEST_WREATH = 62


def ace(suit: Suit, ink: Colour, size: int) -> Image.Image:
    """Draw a large pip in a wreath, on a square of paper. By tradition the Spade is ornate."""
    pen = new_pen(size, size, PAPER).at(size / 2, size / 2, size / 200)
    if size < _SMALLEST_WREATH:
        _ace_pip(pen.at(0, 0, 1.7), suit, ink)
        return pen.to_image()
    for side in pen.both_sides():
        for degrees in range(172, 50, -11):
            sprig = side.at(0, 0, degrees=degrees).at(0, -86, degrees=-90)
            sprig.line("M0 2 L0.8 -14", 1.2, BRONZE)
            for lean in (-34, 30):
                sprig.at(0, 0, degrees=lean).symmetric(_LEAF, GOLD, 0.9, BRONZE)
    pen.disc(0, 86, 4.5, ink)
    if suit is Suit.SPADES:
        _ace_pip(pen.at(0, -14, 1.6), suit, ink)
    else:
        _ace_pip(pen.at(0, 2, 1.16), suit, ink)
        crown(pen.at(0, -66, 0.56), BRONZE)
    return pen.to_image()


def _ace_pip(pen: Pen, suit: Suit, ink: Colour) -> None:
    draw_pip(pen, suit, ink)
    if suit is not Suit.SPADES:
        return
    for side in pen.both_sides():
        side.line("M0 -41 C12 -24 39.5 -9 39.5 12 C39.5 32 10 35 3 10", 1, PAPER)
        side.line("M0 10 C6 -8 32 -6 32 12 C32 25 15 25 15 14 C15 7 25 7 24 14", 1.6, GOLD)
        side.disc(23, 14, 2, GOLD)
        side.line("M0 2 C4 -6 16 -8 14 -15 C12 -19 7 -16 9 -13", 1.3, GOLD)
        side.line("M0 28 Q2 41 8 46.5 L0 46.5", 0.9, GOLD)
    pen.symmetric("M0 -31 C7 -21 4 -14 0 -5", GOLD)
    pen.disc(0, 7, 4, RED, 1.4, GOLD)


def crown(pen: Pen, edge_ink: Colour) -> None:
    """Draw a crown 80 units wide and 54 tall, with its base at the origin."""
    pen.symmetric(
        "M0 -46 Q5 -24 12 -24 L19 -39 Q22 -21 27 -22 L36 -33 28 -8 0 -8", GOLD, 2, edge_ink
    )
    pen.symmetric("M0 -10 L29 -10 28 -1 0 -1", GOLD, 2, edge_ink)
    for side in pen.both_sides():
        for x, y in ((0, -47), (19, -40), (36, -34)):
            side.disc(x, y, 4.2, GOLD, 1.6, edge_ink)
    pen.symmetric("M0 -28 L4.5 -21 0 -14", RED)


@drawn_once
def winners_crown(height: int) -> Image.Image:
    """Draw a crown between two sprigs of laurel, on felt."""
    pen = new_pen(height * 4, height, FELT).at(height * 2, height - 1, height / 54)
    for side in pen.both_sides():
        for x, y, degrees in ((82, -20, 52), (69, -13, 64), (55, -9, 76), (40, -8, 88)):
            for lean in (-30, 24):
                side.at(x, y, 1.1, degrees + lean).symmetric(_LEAF, GOLD)
    crown(pen, SHADE)
    return pen.to_sprite()
