"""Unprinted cards: the round corners, edges and shadows that a face is pasted onto.

What shows around a card's corners depends only on the finish of the card beneath. So each blank is
an opaque tile with the felt or that card already drawn in, and pasting it needs no mask.
"""

from PIL import Image, ImageFilter

from bot.art.cache import drawn_once
from bot.art.palette import BLACK, FELT, GOLD, GREY, PAPER, SHADE, faded, to_sprite
from bot.art.pen import SOLID, new_pen, rounded_box
from bot.art.styles import Finish, Style

FELT_SHADOW = 8  # Pixels left around a fan for its shadow on the felt.
CARD_SHADOW = 4  # Pixels left for a card's shadow on the card beneath.

# For each finish: the paper's colour, the edge's colour and the edge's width.
_LOOKS = {
    Finish.PLAIN: (PAPER, GREY, 1),
    Finish.LIT: (PAPER, GOLD, 4),
    Finish.DIMMED: (faded(PAPER), faded(GREY), 1),
    Finish.MISSING: (SHADE, SHADE, 1),
}
_DASH = 14


def offset(style: Style, beneath: Finish | None) -> tuple[int, int]:
    """Return how far a blank's tile extends to the left of its card, and above it."""
    shadow = CARD_SHADOW if beneath else FELT_SHADOW
    return (FELT_SHADOW, shadow) if style.downward else (shadow, FELT_SHADOW)


@drawn_once
def blank(style: Style, finish: Finish, beneath: Finish | None, covered: bool) -> Image.Image:
    """Draw a card's tile. If the next card covers it, draw only the strip that shows."""
    x, y = offset(style, beneath)
    across, down = (0, style.step) if style.downward else (style.step, 0)
    width = x + (across - CARD_SHADOW if covered and across else style.width + FELT_SHADOW)
    height = y + (down - CARD_SHADOW if covered and down else style.height + FELT_SHADOW)
    tile = Image.new("RGB", (width, height), FELT)
    if beneath:
        _cast_shadow(tile, style, [(x - across, y - down), (x, y)])
        _lay_card(tile, style, beneath, x - across, y - down)
        _shade_card_beneath(tile, style, x, y)
    else:
        _cast_shadow(tile, style, [(x, y)])
    _lay_card(tile, style, finish, x, y)
    return to_sprite(tile)


def _cast_shadow(tile: Image.Image, style: Style, corners: list[tuple[int, int]]) -> None:
    """Cast one shadow for all the cards: overlapping ones would show as bands along a fan."""
    stencil = Image.new("L", tile.size)
    for x, y in corners:
        stencil.paste(SOLID, (x, y + 2), _outline(style, 0))
    tile.paste(SHADE, None, stencil.filter(ImageFilter.GaussianBlur(2.6)))


def _shade_card_beneath(tile: Image.Image, style: Style, x: int, y: int) -> None:
    stencil = _outline(style, 0).point(lambda level: level / 10)
    for reach in (3, 1):
        tile.paste(BLACK, (x, y - reach) if style.downward else (x - reach, y), stencil)


def _lay_card(tile: Image.Image, style: Style, finish: Finish, x: int, y: int) -> None:
    paper, edge, edge_width = _LOOKS[finish]
    tile.paste(edge, (x, y), _outline(style, 0))
    if finish is Finish.MISSING:
        tile.paste(GOLD, (x, y), _dashes(style))
    else:
        tile.paste(paper, (x, y), _outline(style, edge_width))


@drawn_once
def _outline(style: Style, inset: int) -> Image.Image:
    pen = new_pen(style.width, style.height)
    right, bottom = style.width - inset - 0.25, style.height - inset - 0.25
    pen.shape(rounded_box(inset, inset, right, bottom, style.radius - inset), SOLID)
    return pen.to_image()


@drawn_once
def _dashes(style: Style) -> Image.Image:
    stencil = _outline(style, 1).copy()
    stencil.paste(0, None, _outline(style, 3))
    for along in range(_DASH, style.height - _DASH // 2, _DASH):
        stencil.paste(0, (0, along, style.width, along + _DASH // 3))
    for along in range(_DASH, style.width - _DASH // 2, _DASH):
        stencil.paste(0, (along, 0, along + _DASH // 3, style.height))
    return stencil
