"""Numbers and signs: labels on the felt, and count badges on the cards."""

from PIL import Image

from bot.art.cache import drawn_once
from bot.art.lettering import text
from bot.art.palette import FELT, GOLD, NAVY, PAPER, SHADE, Colour, to_sprite
from bot.art.pen import SOLID, Pen, new_pen, rounded_box, stamp

PLATE_HEIGHT = 42
_BADGE_WIDTH = 40
_LARGEST_COUNT = 99_999


@drawn_once
def label(figures: str, size: int) -> Image.Image:
    stencil = text(figures, size)
    image = Image.new("RGB", stencil.size, FELT)
    image.paste(PAPER, None, stencil)
    return to_sprite(image)


@drawn_once
def player_label(number: int) -> Image.Image:
    """Draw a person icon and the player's number."""
    stencil = text(str(number), 23)
    pen = new_pen(30 + stencil.width, stencil.height, FELT)
    _person(pen.at(12, 0), PAPER)
    image = pen.to_image()
    image.paste(PAPER, (30, 0), stencil)
    return to_sprite(image)


@drawn_once
def result_marker(won: bool) -> Image.Image:
    """Draw the plate that points up at the viewer's card: a person icon, and a tick or a cross."""
    fill, ink = (GOLD, SHADE) if won else (SHADE, PAPER)
    pen = new_pen(96, 48, FELT)
    pen.shape(rounded_box(0, 10, 95.75, 47.75, 14), fill)
    pen.at(48, 0).symmetric("M0 0 L13 11 0 11", fill)
    _person(pen.at(30, 16, 1.15), ink)
    sign = "M-10 0 L-3 8 10 -8" if won else "M-8 -8 L8 8 M8 -8 L-8 8"
    pen.at(67, 29).line(sign, 5, ink)
    return pen.to_sprite()


def _person(pen: Pen, colour: Colour) -> None:
    pen.disc(0, 6, 6, colour)
    pen.symmetric("M0 13.5 Q11 13.5 11 22.5 L0 22.5", colour)


@drawn_once
def column_heading(column: int, width: int, chosen: bool) -> Image.Image:
    """Draw the plate above a column. The chosen one is gold, and points at its cards."""
    pen = new_pen(width, 46, FELT)
    pen.shape(rounded_box(0, 0, width - 0.25, 35.75, 14), GOLD if chosen else SHADE)
    if chosen:
        pen.at(width / 2, 35).symmetric("M0 0 L14 0 0 11", GOLD)
    image = pen.to_image()
    stamp(image, text(str(column), 27), SHADE if chosen else PAPER, width / 2, 18)
    return to_sprite(image)


@drawn_once
def plate(figures: str, fill: Colour, ink: Colour, ground: Colour = FELT) -> Image.Image:
    """Draw a large number on a rounded plate. `ground` is the colour behind its corners."""
    stencil = text(figures, 28)
    return _plated(stencil, (max(50, stencil.width + 15), PLATE_HEIGHT), fill, ink, ground)


@drawn_once
def badge(count: int, missing: bool) -> Image.Image:
    """Draw a "×n" that fits on the visible strip of a card."""
    figures = f"×{count}" if count <= _LARGEST_COUNT else f"×{_LARGEST_COUNT}+"
    stencil = text(figures, {2: 22, 3: 17, 4: 20, 5: 17}.get(len(figures), 13))
    if len(figures) > len("×99"):  # Too long to lie across the strip, so it runs up it.
        stencil = stencil.transpose(Image.Transpose.ROTATE_90)
    fill, ink = (GOLD, SHADE) if missing else (NAVY, PAPER)
    return _plated(stencil, (_BADGE_WIDTH, max(32, stencil.height + 10)), fill, ink, PAPER)


@drawn_once
def plus_badge(size: int) -> Image.Image:
    """Draw the plus that marks a card as new in a hand."""
    pen = new_pen(size, size).at(size / 2, size / 2, size / 32)
    pen.line("M-8 0 L8 0 M0 -8 L0 8", 4.5, SOLID)
    return _plated(pen.to_image(), (size, size), GOLD, SHADE, PAPER)


def _plated(
    stencil: Image.Image, size: tuple[int, int], fill: Colour, ink: Colour, ground: Colour
) -> Image.Image:
    image = Image.new("RGB", size, ground)
    image.paste(fill, None, _pill(*image.size, 1.5))
    stamp(image, stencil, ink, image.width / 2, image.height / 2)
    return to_sprite(image)


@drawn_once
def plate_mask(width: int, height: int) -> Image.Image:
    # No anti-aliasing: a blend of two palette indices would be some unrelated colour.
    return _pill(width, height, 0).convert("1", dither=Image.Dither.NONE)


@drawn_once
def _pill(width: int, height: int, inset: float) -> Image.Image:
    pen = new_pen(width, height)
    pen.shape(rounded_box(inset, inset, width - inset, height - inset, 12 - inset), SOLID)
    return pen.to_image()
