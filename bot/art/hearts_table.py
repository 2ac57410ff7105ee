"""Hearts, as one seat sees it. The board is the same picture without a hand."""

from collections.abc import Collection, Sequence

from bot.art.felt import GAP, Felt
from bot.art.markers import divider, empty_slot, passing_arrow, small_crown
from bot.art.seats import DISC, SMALL_DISC, WIDTH, disc, felt_with_hand, small_disc
from bot.art.styles import HAND, PACKET, TAG, Finish
from core.cards import Card

_SEATS = 4
_HEIGHT = 2 * HAND.height + GAP
_ACROSS = HAND.width + GAP
_DOWN = (HAND.height + GAP) // 2
_BESIDE = (HAND.width + DISC) // 2 + 6
_STAGGER = 20  # Shifts the side cards up and down, away from their neighbours' discs.
_LAST_TRICK = SMALL_DISC + 10 + TAG.width

# Clockwise from the viewer: the centres of each card and of its disc, from the middle of the trick.
_TRICK = (
    ((0, _DOWN), (-_BESIDE, _DOWN + 34)),
    ((-_ACROSS, -_STAGGER), (-_ACROSS - _BESIDE, -_STAGGER)),
    ((0, -_DOWN), (_BESIDE, -_DOWN - 34)),
    ((_ACROSS, _STAGGER), (_ACROSS + _BESIDE, _STAGGER)),
)
# The same for the three cards that each seat passes.
_PASSING = (
    ((76, 94), (0, 94)),
    ((-236, 0), (-160, 0)),
    ((76, -94), (0, -94)),
    ((236, 0), (160, 0)),
)


def hearts(
    trick: Sequence[tuple[int, Card]],
    *,
    viewer: int = 0,
    turn: int | None = None,
    last_trick: Sequence[tuple[int, Card]] = (),
    taker: int | None = None,
    hand: Collection[Card] = (),
    playable: Collection[Card] | None = None,
    received: Collection[Card] = (),
    computers: Collection[int] = (),
    four_colour: bool = False,
) -> bytes:
    """Draw a trick, given as (seat, card) pairs in the order played. `taker` won `last_trick`."""
    felt = felt_with_hand(_HEIGHT, hand, playable, four_colour, new=received)
    room = WIDTH - _LAST_TRICK - 2 * GAP if last_trick else WIDTH
    x, y = room // 2, _HEIGHT // 2
    played = dict(trick)
    for place, ((card_x, card_y), (disc_x, disc_y)) in enumerate(_TRICK):
        seat = (viewer + place) % _SEATS
        left, top = x + card_x - HAND.width // 2, y + card_y - HAND.height // 2
        if seat in played:
            felt.fan([played[seat]], HAND, left, top)
        else:
            felt.put(empty_slot(HAND, seat == turn), left, top)
        felt.put_centred(disc(seat, seat in computers, seat == turn), x + disc_x, y + disc_y)
    if last_trick:
        _lay_last_trick(felt, last_trick, taker)
    return felt.png()


def hearts_passing(
    seats_on: int,
    *,
    viewer: int = 0,
    passed: Collection[int] = (),
    hand: Collection[Card] = (),
    chosen: Collection[Card] = (),
    computers: Collection[int] = (),
    four_colour: bool = False,
) -> bytes:
    """Draw a pass of 1 seat (left), 2 (across) or 3 (right). Seats in `passed` have chosen."""
    felt = felt_with_hand(_HEIGHT, hand, chosen or None, four_colour, lit=chosen)
    x, y = WIDTH // 2, _HEIGHT // 2
    felt.put_centred(passing_arrow(seats_on), x, y)
    for place, ((cards_x, cards_y), (disc_x, disc_y)) in enumerate(_PASSING):
        seat = (viewer + place) % _SEATS
        waiting = seat not in passed
        felt.put_centred(disc(seat, seat in computers, waiting), x + disc_x, y + disc_y)
        if not waiting:
            left, top = x + cards_x - PACKET.span(3) // 2, y + cards_y - PACKET.height // 2
            felt.fan([None] * 3, PACKET, left, top)
    return felt.png()


def _lay_last_trick(felt: Felt, trick: Sequence[tuple[int, Card]], taker: int | None) -> None:
    left, pitch = WIDTH - _LAST_TRICK, 66
    felt.put(divider(2, _HEIGHT), left - 14, 0)
    for row, (seat, card) in enumerate(trick):
        y = 14 + row * pitch
        felt.fan([card], TAG, WIDTH - TAG.width, y, [Finish.LIT if seat == taker else Finish.PLAIN])
        felt.put(small_disc(seat), left, y + 2)
        if seat == taker:
            felt.put(small_crown(), left + 2, y - 21)
