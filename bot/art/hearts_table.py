"""Hearts, as one seat sees it. The board is the same picture without a hand."""

from collections.abc import Collection, Sequence

from bot.art.felt import GAP, Felt
from bot.art.markers import groove, passing_arrow, place, small_crown
from bot.art.seats import DISC, SMALL_DISC, WIDTH, disc, hand_height, lay_hand, small_disc
from bot.art.styles import HAND, PACKET, TAG, Finish
from core.cards import Card

_SEATS = 4
_HEIGHT = 2 * HAND.height + GAP
_ACROSS = HAND.width + GAP
_DOWN = (HAND.height + GAP) // 2
_BESIDE = (HAND.width + DISC) // 2 + 6
_TWIST = 20  # Keeps the side cards away from the discs that are not theirs.
_LAST_TRICK = SMALL_DISC + 10 + TAG.width

# Clockwise from the viewer: the centres of each card and of its disc, from the middle of the trick.
_TRICK = (
    ((0, _DOWN), (-_BESIDE, _DOWN + 34)),
    ((-_ACROSS, -_TWIST), (-_ACROSS - _BESIDE, -_TWIST)),
    ((0, -_DOWN), (_BESIDE, -_DOWN - 34)),
    ((_ACROSS, _TWIST), (_ACROSS + _BESIDE, _TWIST)),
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
    """A trick is its (seat, card) pairs in the order played. `taker` took the last one."""
    felt = Felt(WIDTH, _HEIGHT + hand_height(hand), four_colour)
    room = WIDTH - _LAST_TRICK - 2 * GAP if last_trick else WIDTH
    x, y = room // 2, _HEIGHT // 2
    played = dict(trick)
    for seat, (card_at, disc_at) in zip(_clockwise(viewer), _TRICK, strict=True):
        left, top = x + card_at[0] - HAND.width // 2, y + card_at[1] - HAND.height // 2
        if seat in played:
            felt.fan([played[seat]], HAND, left, top)
        else:
            felt.put(place(HAND, seat == turn), left, top)
        felt.put_centred(
            disc(seat, seat in computers, seat == turn), x + disc_at[0], y + disc_at[1]
        )
    if last_trick:
        _lay_last_trick(felt, last_trick, taker)
    lay_hand(felt, _HEIGHT, hand, playable, new=received)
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
    """Cards go 1 seat on (left), 2 (across) or 3 (right). `passed` are the seats that are done."""
    felt = Felt(WIDTH, _HEIGHT + hand_height(hand), four_colour)
    x, y = WIDTH // 2, _HEIGHT // 2
    felt.put_centred(passing_arrow(seats_on), x, y)
    for seat, (cards_at, disc_at) in zip(_clockwise(viewer), _PASSING, strict=True):
        waiting = seat not in passed
        felt.put_centred(disc(seat, seat in computers, waiting), x + disc_at[0], y + disc_at[1])
        if not waiting:
            left, top = x + cards_at[0] - PACKET.span(3) // 2, y + cards_at[1] - PACKET.height // 2
            felt.fan([None] * 3, PACKET, left, top)
    lay_hand(felt, _HEIGHT, hand, chosen or None, lit=chosen)
    return felt.png()


def _clockwise(viewer: int) -> list[int]:
    return [(viewer + step) % _SEATS for step in range(_SEATS)]


def _lay_last_trick(felt: Felt, trick: Sequence[tuple[int, Card]], taker: int | None) -> None:
    left, pitch = WIDTH - _LAST_TRICK, 66
    felt.put(groove(2, _HEIGHT), left - 14, 0)
    for row, (seat, card) in enumerate(trick):
        y = 14 + row * pitch
        felt.fan([card], TAG, WIDTH - TAG.width, y, [Finish.LIT if seat == taker else Finish.PLAIN])
        felt.put(small_disc(seat), left, y + 2)
        if seat == taker:
            felt.put(small_crown(), left + 2, y - 21)
