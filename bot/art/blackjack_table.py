"""Blackjack: the dealer above, and the players' hands in as few rows as will hold them."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from PIL import Image

from bot.art.felt import GAP, Felt
from bot.art.markers import bow_tie, groove
from bot.art.palette import GOLD, GREEN, NAVY, PAPER, RED, SHADE, SILVER
from bot.art.seats import DISC, WIDTH, disc
from bot.art.signs import plate
from bot.art.styles import HAND, MINI, Finish, Style
from core.cards import Card

_BEST = 21
_BETWEEN = GAP
_NARROWEST = (WIDTH - 2 * _BETWEEN) // 3  # So that short hands line up in three columns.
_OVERHANG = 6  # A disc has room for its halo all round.
_HEADROOM = DISC + 4
_SIGN_GAP = 2
_DOUBLED_WIDTH = 56


class BlackjackHand(NamedTuple):
    seat: int
    cards: Sequence[Card]
    total: int
    soft: bool = False
    """Whether to show both of the totals that an Ace allows."""
    doubled: bool = False
    gain: int | None = None
    """The points won or lost, once the hand is settled."""


class _Spot(NamedTuple):
    """A hand's cards under its row of signs."""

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
    spots = [_spot(hand, n == active, hand.seat in computers) for n, hand in enumerate(hands)]
    style = HAND if len(_rows(spots, HAND)) == 1 else MINI
    rows = _rows(spots, style)
    width = max(WIDTH, style.span(len(dealer)) + 2 * _HEADROOM, *(_width(r, style) for r in rows))
    top, pitch = style.height + GAP + 6, _HEADROOM + style.height + 10
    felt = Felt(width, top + len(rows) * pitch - 10, four_colour)
    _lay_dealer(felt, dealer, dealer_total, style, width)
    for number, row in enumerate(rows):
        spare = (width - _width(row, style)) // (len(row) + 1)
        x = spare
        for spot in row:
            _lay_spot(felt, spot, style, x, top + number * pitch)
            x += spot.width(style) + _BETWEEN + spare
    return felt.png()


def _spot(hand: BlackjackHand, active: bool, computer: bool) -> _Spot:
    signs = [disc(hand.seat, computer, active), _total(hand.total, hand.soft, active)]
    if hand.gain == 0:
        signs.append(plate("=", SILVER, SHADE))
    elif hand.gain is not None:
        signs.append(plate(f"{hand.gain:+}", PAPER, GREEN if hand.gain > 0 else RED))
    finish = Finish.DIMMED if hand.total > _BEST else Finish.LIT if active else Finish.PLAIN
    return _Spot(signs, hand.cards, finish, hand.doubled)


def _total(total: int, soft: bool = False, active: bool = False) -> Image.Image:
    figures = f"{total - 10}/{total}" if soft else str(total)
    if total > _BEST:
        return plate(figures, RED, PAPER)
    return plate(figures, GOLD, SHADE) if active else plate(figures, SHADE, PAPER)


def _rows(spots: Sequence[_Spot], style: Style) -> list[list[_Spot]]:
    rows: list[list[_Spot]] = []
    for spot in spots:
        if rows and _width([*rows[-1], spot], style) <= WIDTH:
            rows[-1].append(spot)
        else:
            rows.append([spot])
    return rows


def _width(row: Sequence[_Spot], style: Style) -> int:
    return sum(spot.width(style) + _BETWEEN for spot in row) - _BETWEEN


def _lay_dealer(
    felt: Felt, cards: Sequence[Card | None], total: int | None, style: Style, width: int
) -> None:
    span = style.span(len(cards))
    left, middle = (width - span) // 2, style.height // 2
    felt.fan(cards, style, left, 0)
    felt.put_centred(bow_tie(), left - 42, middle)
    if total is not None:
        felt.put_centred(_total(total), left + span + 42, middle)
    felt.put(groove(width, 2), 0, style.height + GAP - 2)


def _lay_spot(felt: Felt, spot: _Spot, style: Style, x: int, y: int) -> None:
    felt.fan(spot.cards, style, x, y + _HEADROOM, [spot.finish] * len(spot.cards))
    if spot.doubled:
        beside = x + style.span(len(spot.cards)) + _DOUBLED_WIDTH // 2 + 2
        felt.put_centred(plate("×2", NAVY, PAPER), beside, y + _HEADROOM + style.height // 2)
    x -= _OVERHANG
    for sign in spot.signs:
        felt.put(sign, x, y + (DISC - sign.height) // 2)
        x += sign.width + _SIGN_GAP
