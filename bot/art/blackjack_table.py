"""Blackjack: the dealer above, and the players' hands in as few rows as will hold them."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from PIL import Image

from bot.art.felt import GAP, Felt
from bot.art.markers import bow_tie, divider
from bot.art.palette import GOLD, GREEN, NAVY, PAPER, RED, SHADE, SILVER
from bot.art.seats import DISC, WIDTH, disc
from bot.art.signs import plate
from bot.art.styles import HAND, MINI, Finish, Style
from core.cards import Card

_BLACKJACK = 21
_NARROWEST = (WIDTH - 2 * GAP) // 3  # So that short hands line up in three columns.
_OVERHANG = 6  # The empty margin of a disc's sprite, which is there for its gold ring.
_HEADROOM = DISC + 4
_SIGN_GAP = 2
_DOUBLED_WIDTH = 56


class BlackjackHand(NamedTuple):
    seat: int
    cards: Sequence[Card]
    total: int
    soft: bool = False  # whether to show both of the totals that an Ace allows
    doubled: bool = False
    gain: int | None = None  # the points won or lost, once the hand is settled


class _Layout(NamedTuple):
    """One hand as it is laid out: its cards, below its seat's disc, its total and its gain."""

    signs: list[Image.Image]
    cards: Sequence[Card]
    finish: Finish
    doubled: bool

    def width(self, style: Style) -> int:
        signs = sum(sign.width + _SIGN_GAP for sign in self.signs) - _OVERHANG
        cards = style.span(len(self.cards)) + (_DOUBLED_WIDTH if self.doubled else 0)
        return max(signs, cards, _NARROWEST if style is MINI else 0)


def blackjack(
    dealer: Sequence[Card | None],
    hands: Sequence[BlackjackHand],
    *,
    dealer_total: int | None = None,
    active: int | None = None,
    computers: Collection[int] = (),
    four_colour: bool = False,
) -> bytes:
    """None is the dealer's hole card, and `active` is the index of the hand to be played."""
    layouts = [_layout(hand, n == active, hand.seat in computers) for n, hand in enumerate(hands)]
    style = HAND if len(_rows(layouts, HAND)) == 1 else MINI
    rows = _rows(layouts, style)
    width = max(WIDTH, style.span(len(dealer)) + 2 * _HEADROOM, *(_width(r, style) for r in rows))
    top, pitch = style.height + GAP + 6, _HEADROOM + style.height + 10
    felt = Felt(width, top + len(rows) * pitch - 10, four_colour)
    _lay_dealer(felt, dealer, dealer_total, style, width)
    for number, row in enumerate(rows):
        spare = (width - _width(row, style)) // (len(row) + 1)
        x = spare
        for layout in row:
            _lay_hand(felt, layout, style, x, top + number * pitch)
            x += layout.width(style) + GAP + spare
    return felt.png()


def _layout(hand: BlackjackHand, active: bool, computer: bool) -> _Layout:
    signs = [disc(hand.seat, computer, active), _total(hand.total, hand.soft, active)]
    if hand.gain == 0:
        signs.append(plate("=", SILVER, SHADE))
    elif hand.gain is not None:
        signs.append(plate(f"{hand.gain:+}", PAPER, GREEN if hand.gain > 0 else RED))
    finish = Finish.DIMMED if hand.total > _BLACKJACK else Finish.LIT if active else Finish.PLAIN
    return _Layout(signs, hand.cards, finish, hand.doubled)


def _total(total: int, soft: bool = False, active: bool = False) -> Image.Image:
    figures = f"{total - 10}/{total}" if soft else str(total)
    if total > _BLACKJACK:
        return plate(figures, RED, PAPER)
    return plate(figures, GOLD, SHADE) if active else plate(figures, SHADE, PAPER)


def _rows(layouts: Sequence[_Layout], style: Style) -> list[list[_Layout]]:
    rows: list[list[_Layout]] = []
    for layout in layouts:
        if rows and _width([*rows[-1], layout], style) <= WIDTH:
            rows[-1].append(layout)
        else:
            rows.append([layout])
    return rows


def _width(row: Sequence[_Layout], style: Style) -> int:
    return sum(layout.width(style) + GAP for layout in row) - GAP


def _lay_dealer(
    felt: Felt, cards: Sequence[Card | None], total: int | None, style: Style, width: int
) -> None:
    span = style.span(len(cards))
    left, middle = (width - span) // 2, style.height // 2
    felt.fan(cards, style, left, 0)
    felt.put_centred(bow_tie(), left - 42, middle)
    if total is not None:
        felt.put_centred(_total(total), left + span + 42, middle)
    felt.put(divider(width, 2), 0, style.height + GAP - 2)


def _lay_hand(felt: Felt, layout: _Layout, style: Style, x: int, y: int) -> None:
    felt.fan(layout.cards, style, x, y + _HEADROOM, [layout.finish] * len(layout.cards))
    if layout.doubled:
        beside = x + style.span(len(layout.cards)) + _DOUBLED_WIDTH // 2 + 2
        felt.put_centred(plate("×2", NAVY, PAPER), beside, y + _HEADROOM + style.height // 2)
    x -= _OVERHANG
    for sign in layout.signs:
        felt.put(sign, x, y + (DISC - sign.height) // 2)
        x += sign.width + _SIGN_GAP
