"""The felt that a picture is laid out on."""

import copy
import math
from collections.abc import Collection, Sequence

from PIL import Image

from bot.art import png
from bot.art.backs import back
from bot.art.blanks import blank, offset
from bot.art.cache import drawn_once
from bot.art.faces import face
from bot.art.palette import COLOURS, FELT, RED, SHADE, Colour, dimmed, suit_ink
from bot.art.signs import plate_mask
from bot.art.styles import Finish, Style
from core.cards import AnyCard, Card

GAP = 16  # Two shadows wide: any closer, and one card's tile would clip its neighbour's shadow.
_RAIL = 5  # The width of the dark border.
_MARGIN = 22
_NARROWEST = 360
# Limits of width / height. Discord shrinks a picture to fit a box, so others are hard to read.
_WIDEST = 2
_TALLEST = 4 / 5


class Felt:
    """A picture: an area of the given size, with felt around it. (0, 0) is that area's top left."""

    def __init__(self, width: int, height: int, four_colour: bool) -> None:
        self._four_colour = four_colour
        least_width, least_height = width + 2 * _MARGIN, height + 2 * _MARGIN
        self._width = max(_NARROWEST, least_width, math.ceil(least_height * _TALLEST))
        self._height = max(least_height, math.ceil(self._width / _WIDEST))
        self._left = 1 + (self._width - width) // 2  # Each scanline starts with a filter byte.
        self._top = (self._height - height) // 2

        # The image is a view of the PNG's scanlines, so encoding copies nothing.
        rail, felt = bytes([COLOURS.index(SHADE)]), bytes([COLOURS.index(FELT)])
        edge = b"\0" + rail * self._width
        middle = b"\0" + rail * _RAIL + felt * (self._width - 2 * _RAIL) + rail * _RAIL
        self._scanlines = bytearray(middle) * self._height
        self._scanlines[: len(edge) * _RAIL] = self._scanlines[-len(edge) * _RAIL :] = edge * _RAIL
        self._image = self._view()

    def _view(self) -> Image.Image:
        image = Image.frombuffer("L", (self._width + 1, self._height), self._scanlines)
        image.readonly = 0  # Or Pillow would paste into a copy.
        return image

    def copy(self) -> "Felt":
        felt = copy.copy(self)
        felt._scanlines = self._scanlines.copy()
        felt._image = felt._view()
        return felt

    def put(self, sprite: Image.Image, x: int, y: int, mask: Image.Image | None = None) -> None:
        x += self._left
        y += self._top
        width, height = sprite.size
        self._image.paste(sprite, (x, y, x + width, y + height), mask)

    def put_centred(self, sprite: Image.Image, x: int, y: int) -> None:
        self.put(sprite, x - sprite.width // 2, y - sprite.height // 2)

    def pin(self, plate: Image.Image, x: int, y: int) -> None:
        """Centre a plate or badge on a card, which still shows around its rounded corners."""
        self.put(plate, x - plate.width // 2, y - plate.height // 2, plate_mask(*plate.size))

    def fan(
        self,
        cards: Sequence[AnyCard | None],
        style: Style,
        x: int,
        y: int,
        finishes: Sequence[Finish] | None = None,
        only: Collection[int] | None = None,
    ) -> None:
        """Lay cards so that each overlaps the one before. None is a card face down.

        With `only`, redraw just those places of a fan that is already there.
        """
        finishes = finishes or [Finish.PLAIN] * len(cards)
        across, down = (0, style.step) if style.downward else (style.step, 0)
        for place in range(len(cards)) if only is None else only:
            card, finish = cards[place], finishes[place]
            beneath = finishes[place - 1] if place else None
            card_x, card_y = x + place * across, y + place * down
            left, above = offset(style, beneath)
            ink = suit_ink(card.suit, self._four_colour) if isinstance(card, Card) else RED
            if place < len(cards) - 1:
                self.put(_covered(card, ink, style, finish, beneath), card_x - left, card_y - above)
            else:
                # A whole card's tile is large, so its blank and its face are cached separately.
                self.put(blank(style, finish, beneath, False), card_x - left, card_y - above)
                printed = _whole_face(card, ink, style, finish is Finish.MISSING)
                printed = dimmed(printed) if finish is Finish.DIMMED else printed
                self.put(printed, card_x + style.border, card_y + style.border)

    def png(self) -> bytes:
        return png.encode(self._scanlines, self._width, self._height)


@drawn_once
def _covered(
    card: AnyCard | None, ink: Colour, style: Style, finish: Finish, beneath: Finish | None
) -> Image.Image:
    """Draw the strip of a card that shows under the next, with its edge, as one tile to paste."""
    tile = blank(style, finish, beneath, True).copy()
    left, above = offset(style, beneath)
    missing = finish is Finish.MISSING
    printed = face(card, ink, style, missing, covered=True) if card else back(*style.printed)
    printed = dimmed(printed) if finish is Finish.DIMMED else printed
    tile.paste(printed, (left + style.border, above + style.border))
    return tile


@drawn_once
def _whole_face(card: AnyCard | None, ink: Colour, style: Style, missing: bool) -> Image.Image:
    return face(card, ink, style, missing, covered=False) if card else back(*style.printed)
