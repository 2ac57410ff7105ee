"""Crazy Eights, as one seat sees it. The board is the same picture without a hand."""

from collections.abc import Collection, Sequence

from bot.art.felt import GAP, Felt
from bot.art.markers import empty_slot, named_suit, pointer
from bot.art.palette import NAVY, PAPER, SHADE, suit_ink
from bot.art.seats import DISC, SMALL_DISC, WIDTH, disc, felt_with_hand, small_disc
from bot.art.signs import PLATE_HEIGHT, plate
from bot.art.styles import HAND, MINI, TOP
from core.cards import Card, Suit

_MOST_EARLIER = 5
_WIDEST_PITCH = 124
_PILES_TOP = DISC + PLATE_HEIGHT + 20
_HEIGHT = _PILES_TOP + TOP.height
_DISCARD_LEFT = (WIDTH - TOP.width) // 2


def eights(
    discards: Sequence[tuple[int | None, Card]],
    counts: Sequence[int],
    stock: int,
    *,
    named: Suit | None = None,
    turn: int | None = None,
    reverse: bool = False,
    viewer: int | None = None,
    hand: Collection[Card] = (),
    playable: Collection[Card] | None = None,
    drawn: Collection[Card] = (),
    computers: Collection[int] = (),
    four_colour: bool = False,
) -> bytes:
    """`discards` are (seat, card) pairs with the top card last, of which six at most are shown.

    The card that was turned up to start has None for its seat. `counts` is each seat's hand size.
    """
    felt = felt_with_hand(_HEIGHT, hand, playable, four_colour, new=drawn)
    pitch = min(_WIDEST_PITCH, (WIDTH - DISC) // (len(counts) - 1))
    for seat, count in enumerate(counts):
        x = (WIDTH - pitch * (len(counts) - 1)) // 2 + seat * pitch
        felt.put_centred(disc(seat, seat in computers, seat == turn), x, DISC // 2)
        colours = (PAPER, SHADE) if seat == viewer else (SHADE, PAPER)
        felt.put_centred(plate(str(count), *colours), x, DISC + PLATE_HEIGHT // 2)
        if seat:
            felt.put_centred(pointer(180 if reverse else 0), x - pitch // 2, DISC // 2)
    _lay_discards(felt, discards)
    if named is not None:
        sign = named_suit(named, suit_ink(named, four_colour))
        felt.put(sign, _DISCARD_LEFT + TOP.width + 10, _PILES_TOP)
    _lay_stock(felt, stock)
    return felt.png()


def _lay_discards(felt: Felt, discards: Sequence[tuple[int | None, Card]]) -> None:
    *earlier, (player, top) = discards[-_MOST_EARLIER - 1 :]
    left = _DISCARD_LEFT - GAP - MINI.span(len(earlier))
    discs_top = _HEIGHT - SMALL_DISC - 4
    felt.fan([card for _, card in earlier], MINI, left, discs_top - MINI.height - 8)
    for number, (seat, _) in enumerate(earlier):
        if seat is not None:
            felt.put(small_disc(seat), left + number * MINI.step + 2, discs_top)
    felt.fan([top], TOP, _DISCARD_LEFT, _PILES_TOP)
    if player is not None:
        felt.put(small_disc(player), _DISCARD_LEFT + TOP.width + 8, discs_top)


def _lay_stock(felt: Felt, count: int) -> None:
    left, top = WIDTH - HAND.width - GAP, _PILES_TOP + (TOP.height - HAND.height) // 2
    if count:
        felt.fan([None], HAND, left, top)
    else:
        felt.put(empty_slot(HAND, False), left, top)
    sign = plate(str(count), NAVY, PAPER, ground=PAPER)
    felt.pin(sign, left + HAND.width // 2, top + HAND.height // 2)
