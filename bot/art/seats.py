"""What every game at a table shows: a disc for each seat, and the viewer's own hand."""

import math
from collections.abc import Collection

from PIL import Image

from bot.art import palette
from bot.art.cache import drawn_once
from bot.art.felt import GAP, Felt
from bot.art.lettering import text
from bot.art.pen import Pen, new_pen, rounded_box, stamp
from bot.art.signs import plus_badge
from bot.art.styles import HAND, MINI, Finish
from core.cards import Card, Rank, Suit

# Each seat's emoji, the colour of its disc, and the ink of its number. Green would vanish on felt.
_SEATS = (
    ("🔵", palette.BLUE, palette.PAPER),
    ("🔴", palette.RED, palette.PAPER),
    ("🟡", palette.GOLD, palette.BLACK),
    ("🟣", palette.PURPLE, palette.PAPER),
    ("🟠", palette.ORANGE, palette.BLACK),
    ("⚪", palette.PAPER, palette.BLACK),
    ("🟤", palette.BROWN, palette.PAPER),
)
SEAT_EMOJI = tuple(emoji for emoji, _, _ in _SEATS)
"""What stands for each seat in a message's text. Seat 0 is the disc numbered 1."""

WIDTH = HAND.span(len(Rank))  # Every table is this wide, so Discord shows all at one scale.
DISC = 68
SMALL_DISC = 40
_SUITS = (Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES, Suit.HEARTS)  # Black and red alternate.
_LONG_ROW = 14
_ABOVE_HAND = 24


@drawn_once
def disc(seat: int, computer: bool, to_move: bool) -> Image.Image:
    """Draw a seat's disc, with a gold ring if it is that seat's turn."""
    pen = new_pen(DISC, DISC, palette.FELT).at(DISC / 2, DISC / 2)
    if to_move:
        pen.disc(0, 0, 30, palette.SHADE, 7, palette.GOLD)
    else:
        pen.disc(0, 1.5, 26, palette.SHADE)
    pen.disc(0, 0, 23, _SEATS[seat][1], 2.5, palette.PAPER)
    if computer:
        _robot(pen.at(20, 22))
    return _numbered(pen, seat, 29)


@drawn_once
def small_disc(seat: int) -> Image.Image:
    """Draw the disc that shows which seat played a card."""
    pen = new_pen(SMALL_DISC, SMALL_DISC, palette.FELT)
    pen.disc(SMALL_DISC / 2, SMALL_DISC / 2, 18, _SEATS[seat][1], 2, palette.PAPER)
    return _numbered(pen, seat, 23)


def _numbered(pen: Pen, seat: int, size: int) -> Image.Image:
    image = pen.to_image()
    stamp(image, text(str(seat + 1), size), _SEATS[seat][2], image.width / 2, image.height / 2)
    return palette.to_sprite(image)


def _robot(pen: Pen) -> None:
    pen.line("M0 -9 L0 -14", 2.5, palette.SHADE)
    pen.disc(0, -15, 3.2, palette.SILVER, 1.2, palette.SHADE)
    pen.shape(rounded_box(-12.5, -9.5, 12.5, 10.5, 6), palette.SILVER, 2, palette.SHADE)
    for side in pen.both_sides():
        side.disc(5.2, -1.5, 3, palette.BLACK)
    pen.line("M-4.5 5.5 L4.5 5.5", 1.8)


def felt_with_hand(
    table_height: int,
    hand: Collection[Card],
    bright: Collection[Card] | None,
    four_colour: bool,
    *,
    new: Collection[Card] = (),
    lit: Collection[Card] = (),
) -> Felt:
    """Make room for a table, and lay the sorted hand below it. Dim any cards not in `bright`."""
    if not hand:
        return Felt(WIDTH, table_height, four_colour)
    # A long hand is laid in rows of short cards, which keep their indices large.
    style, rows = (HAND, 1) if len(hand) <= len(Rank) else (MINI, math.ceil(len(hand) / _LONG_ROW))
    cards = sorted(hand, key=lambda card: (_SUITS.index(card.suit), card.rank))
    per_row = math.ceil(len(cards) / rows)
    x, y, pitch = (WIDTH - style.span(per_row)) // 2, table_height + _ABOVE_HAND, style.height + GAP
    felt = Felt(WIDTH, y + rows * pitch - GAP, four_colour)
    for number in range(rows):
        row = cards[number * per_row : (number + 1) * per_row]
        felt.fan(row, style, x, y + number * pitch, [_finish(card, bright, lit) for card in row])
    # A short card has no room under its index, so its plus hangs from its lower edge.
    size, down = (32, style.height - 22) if style is HAND else (24, style.height + 5)
    for place, card in enumerate(cards):
        if card in new:
            number, along = divmod(place, per_row)
            felt.pin(plus_badge(size), x + along * style.step + 21, y + number * pitch + down)
    return felt


def _finish(card: Card, bright: Collection[Card] | None, lit: Collection[Card]) -> Finish:
    if card in lit:
        return Finish.LIT
    return Finish.PLAIN if bright is None or card in bright else Finish.DIMMED
