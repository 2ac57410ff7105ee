"""The things on a table that are not cards: empty places, arrows, chips and the dealer's sign."""

from PIL import Image

from bot.art.cache import drawn_once
from bot.art.ornaments import crown
from bot.art.palette import BLACK, FELT, GOLD, NAVY, PAPER, RED, SHADE, Colour, blend, to_sprite
from bot.art.pen import Pen, new_pen, rounded_box
from bot.art.pips import draw_pip
from bot.art.styles import Style
from core.cards import Suit

_CHIP = 56
_HOLLOW = blend(FELT, SHADE, 2 / 8)
_LINE = blend(FELT, SHADE, 4 / 8)
_PALE = blend(PAPER, FELT, 2 / 6)

# The arrow for a pass of 1, 2 or 3 seats: its shaft, and its head's position and rotation.
_PASSES = {
    1: ("M-14 46 C-14 14 -36 0 -80 0", (-80, 0, -90)),
    2: ("M0 46 L0 -22", (0, -22, 0)),
    3: ("M14 46 C14 14 36 0 80 0", (80, 0, 90)),
}


@drawn_once
def empty_slot(style: Style, awaited: bool) -> Image.Image:
    """Draw the outline of a card's place, in gold if the table is waiting for that card."""
    pen = new_pen(style.width, style.height, FELT)
    box = rounded_box(2, 2, style.width - 2, style.height - 2, style.radius)
    pen.shape(box, _HOLLOW, *((3, GOLD) if awaited else (2, _LINE)))
    return pen.to_sprite()


@drawn_once
def divider(width: int, height: int) -> Image.Image:
    return to_sprite(Image.new("RGB", (width, height), _LINE))


@drawn_once
def pointer(degrees: int) -> Image.Image:
    """Draw a small arrowhead. At 0 degrees it points right."""
    pen = new_pen(16, 26, FELT).at(8, 13, degrees=degrees)
    pen.line("M-4 -9 L4 0 -4 9", 4.5, _PALE)
    return pen.to_sprite()


@drawn_once
def passing_arrow(seats_on: int) -> Image.Image:
    shaft, (x, y, degrees) = _PASSES[seats_on]
    pen = new_pen(236, 116, FELT).at(118, 58)
    pen.line(shaft, 15, GOLD)
    pen.at(x, y, degrees=degrees).symmetric("M0 -32 L24 2 0 2", GOLD, 3, GOLD)
    return pen.to_sprite()


@drawn_once
def small_crown() -> Image.Image:
    pen = new_pen(36, 23, FELT)
    crown(pen.at(18, 23, 0.42), SHADE)
    return pen.to_sprite()


@drawn_once
def named_suit(suit: Suit, ink: Colour) -> Image.Image:
    pen = new_pen(84, 84, FELT).at(42, 42)
    pen.disc(0, 0, 38, PAPER, 6, GOLD)
    draw_pip(pen.at(0, 0, 0.5), suit, ink)
    return pen.to_sprite()


@drawn_once
def bow_tie() -> Image.Image:
    """Draw the disc that stands for the dealer."""
    pen = new_pen(56, 56, FELT).at(28, 28)
    pen.disc(0, 0, 26, BLACK, 2.5, GOLD)
    for side in pen.both_sides():
        side.shape("M2 -2 L17 -11 Q21 0 17 11 L2 2", PAPER)
    pen.shape(rounded_box(-4.5, -5.5, 4.5, 5.5, 3), PAPER, 1.5)
    return pen.to_sprite()


@drawn_once
def chips(count: int) -> Image.Image:
    """Draw a stack of one or more chips, seen from the side."""
    rise = 13
    pen = new_pen(_CHIP + 4, 38 + rise * count, FELT)
    for level in range(count):
        colour = NAVY if level % 2 else RED
        _chip(pen.at(_CHIP / 2 + 2, 19 + rise * (count - 1 - level)), colour)
    return pen.to_sprite()


def _chip(pen: Pen, colour: Colour) -> None:
    face = "M0 -16 C15 -16 28 -9 28 0 C28 9 15 16 0 16"
    pen.symmetric("M0 0 L28 0 28 12 C28 21 15 28 0 28", colour, 1.5, SHADE)
    for side in pen.both_sides():
        side.shape("M0 16 L5 16 5 27 0 27 M17 13 L23 9 23 20 17 24", PAPER)
    pen.symmetric(face, colour, 1.5, PAPER)
    pen.at(0, 0, 0.6).symmetric(face, colour, 3.5, GOLD)
