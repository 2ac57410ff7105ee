"""The felt that a picture is laid out on."""

import copy
import math
from collections.abc import Iterable, Sequence

from PIL import Image

from bot.art import png
from bot.art.backs import back
from bot.art.blanks import blank, offset
from bot.art.cache import drawn_once
from bot.art.faces import face
from bot.art.palette import FELT, RED, SHADE, Colour, dimmed, index_of, suit_ink
from bot.art.styles import Finish, Style
from core.cards import AnyCard, Card

GAP = 16  # Two shadows wide: any closer, and one card's tile would clip its neighbour's shadow.
_RAIL = 5
_MARGIN = 22
_NARROWEST = 360
# Discord shrinks a picture to fit a box, so anything wider or taller would be hard to read.
_WIDEST = 2
_TALLEST = 4 / 5


class Felt:
    """Felt around an area of the given size. Places are measured from that area's corner."""

    def __init__(self, width: int, height: int, four_colour: bool) -> None:
        self._four_colour = four_colour
        self._width = max(
            _NARROWEST, width + 2 * _MARGIN, math.ceil((height + 2 * _MARGIN) * _TALLEST)
        )
        self._height = max(height + 2 * _MARGIN, math.ceil(self._width / _WIDEST))
        self._left = 1 + (self._width - width) // 2
        self._top = (self._height - height) // 2

        # The image is a view of PNG scanlines, filter byte and all, so encoding copies nothing.
        rail, felt = bytes([index_of(SHADE)]), bytes([index_of(FELT)])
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

    def pin(self, sign: tuple[Image.Image, Image.Image], x: int, y: int) -> None:
        """Centre a sign, which comes with its mask, on top of a card."""
        sprite, mask = sign
        self.put(sprite, x - sprite.width // 2, y - sprite.height // 2, mask)

    def fan(
        self,
        cards: Sequence[AnyCard | None],
        style: Style,
        x: int,
        y: int,
        finishes: Sequence[Finish] | None = None,
    ) -> None:
        """Lay cards so that each overlaps the one before. None is a card face down."""
        self.lay(cards, style, x, y, finishes or [Finish.PLAIN] * len(cards), range(len(cards)))

    def lay(
        self,
        cards: Sequence[AnyCard | None],
        style: Style,
        x: int,
        y: int,
        finishes: Sequence[Finish],
        places: Iterable[int],
    ) -> None:
        """Lay some places of a fan. Each is one tile, which shows the edge of the card beneath."""
        across, down = (0, style.step) if style.downward else (style.step, 0)
        for place in places:
            card, finish = cards[place], finishes[place]
            beneath = finishes[place - 1] if place else None
            card_x, card_y = x + place * across, y + place * down
            left, above = offset(style, beneath)
            ink = suit_ink(card.suit, self._four_colour) if isinstance(card, Card) else RED
            if place < len(cards) - 1:
                self.put(_covered(card, ink, style, finish, beneath), card_x - left, card_y - above)
            else:
                # Whole cards are large, so they share their blanks.
                self.put(blank(style, finish, beneath, False), card_x - left, card_y - above)
                printed = _finished(_whole(card, ink, style, finish is Finish.MISSING), finish)
                self.put(printed, card_x + style.border, card_y + style.border)

    def png(self) -> bytes:
        return png.encode(self._scanlines, self._width, self._height)


@drawn_once
def _covered(
    card: AnyCard | None, ink: Colour, style: Style, finish: Finish, beneath: Finish | None
) -> Image.Image:
    """All that shows of a card under the next, so that most of a fan is one paste a card."""
    tile = blank(style, finish, beneath, True).copy()
    left, above = offset(style, beneath)
    printed = _finished(_print(card, ink, style, finish is Finish.MISSING, covered=True), finish)
    tile.paste(printed, (left + style.border, above + style.border))
    return tile


@drawn_once
def _whole(card: AnyCard | None, ink: Colour, style: Style, missing: bool) -> Image.Image:
    return _print(card, ink, style, missing, covered=False)


def _print(
    card: AnyCard | None, ink: Colour, style: Style, missing: bool, *, covered: bool
) -> Image.Image:
    return back(*style.printed) if card is None else face(card, ink, style, missing, covered)


def _finished(printed: Image.Image, finish: Finish) -> Image.Image:
    """Dimming is too quick to be worth keeping, and a lit card differs only in its edge."""
    return dimmed(printed) if finish is Finish.DIMMED else printed
