"""Cards that lie face down."""

from PIL import Image, ImageFilter

from bot.art.cache import drawn_once
from bot.art.palette import FELT, GOLD, GREY, NAVY, PAPER, RED, SHADE, to_sprite
from bot.art.pen import SOLID, Pen, new_pen, rounded_box
from bot.art.pips import draw_pip
from core.cards import Suit

PILE_WIDTH = 216
_PILE_HEIGHT = 280
_LEANS = (-7, 4, -2, 8, -5, 2, 6)  # In degrees: nobody deals a perfectly tidy pile.

# The design is drawn 116 units to each side of the centre.
_HALF_WIDTH = 116
_LATTICE = 29


@drawn_once
def back(width: int, height: int) -> Image.Image:
    """Draw the pattern inside a card's border."""
    pen = new_pen(width, height, RED).at(width / 2, height / 2, width / 2 / _HALF_WIDTH)
    for offset in range(-10, 11):
        for side in pen.both_sides():
            side.at(offset * _LATTICE, 0).line("M-200 -200 L200 200", 1.5, PAPER)
    for row in range(-6, 7):
        for column in range(-4, 4):
            star = pen.at((column + 0.5) * _LATTICE, row * _LATTICE)
            star.symmetric("M0 -7 Q1 -1 7 0 Q1 1 0 7", GOLD)
    half_height = _HALF_WIDTH * height / width
    for inset, radius, weight, ink in ((6, 8, 16, RED), (12, 8, 2.5, GOLD), (-5, 16, 10, PAPER)):
        x, y = _HALF_WIDTH - inset, half_height - inset
        pen.line(rounded_box(-x, -y, x, y, radius), weight, ink)
    _rosette(pen)
    return pen.to_sprite()


@drawn_once
def pile(count: int) -> Image.Image:
    """Draw a face-down pile of one or more cards, on felt."""
    width, height, border = 150, 210, 7
    card = rounded_box(-width / 2, -height / 2, width / 2, height / 2, 12)
    printed = rounded_box(-68, -98, 68, 98, 5)
    x, top = PILE_WIDTH // 2, (_PILE_HEIGHT - count) // 2
    heap, silhouette = new_pen(PILE_WIDTH, _PILE_HEIGHT, FELT), new_pen(PILE_WIDTH, _PILE_HEIGHT)
    for depth in reversed(range(count)):
        lean = _LEANS[depth % len(_LEANS)] if depth else 0
        pen = heap.at(x, top + depth, degrees=lean)
        pen.shape(card, PAPER, 1, GREY)
        pen.shape(printed, RED)
        silhouette.at(x, top + depth, degrees=lean).shape(card, SOLID)
    outline = silhouette.to_image()
    image = Image.new("RGB", outline.size, FELT)
    image.paste(SHADE, (0, 3), outline.filter(ImageFilter.GaussianBlur(3)))
    image.paste(heap.to_image(), None, outline)
    sprite = to_sprite(image)
    pattern = back(width - 2 * border, height - 2 * border)
    sprite.paste(pattern, (x - pattern.width // 2, top - pattern.height // 2))
    return sprite


def _rosette(pen: Pen) -> None:
    pen.disc(0, 0, 72, RED, 2, PAPER)
    for degrees in range(0, 360, 15):
        pen.at(0, 0, degrees=degrees).symmetric("M0 -67 Q9 -58 5 -48 L0 -48", GOLD, 1, RED)
    pen.disc(0, 0, 50, NAVY, 3, PAPER)
    for suit in Suit:
        quarter = pen.at(0, 0, degrees=90 * suit)
        draw_pip(quarter.at(0, -28, 0.28), suit, PAPER)
        quarter.at(0, 0, degrees=45).symmetric("M0 -20 L3 -6 0 0", GOLD)
