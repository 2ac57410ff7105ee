"""The bluff duel: two cards with the pot between them."""

from collections.abc import Collection

from bot.art.felt import Felt
from bot.art.markers import chips
from bot.art.ornaments import winners_crown
from bot.art.palette import GOLD, PAPER, SHADE
from bot.art.seats import DISC, WIDTH, disc
from bot.art.signs import plate
from bot.art.styles import MEDIUM, Finish
from core.cards import Card

_CROWN = 38
_TOP = _CROWN + 8
_HEIGHT = _TOP + MEDIUM.height
_HALF_POT = 48
_TALLEST_STACK = 8


def bluff(
    cards: tuple[Card | None, Card | None],
    pot: int,
    stacks: tuple[int, int],
    *,
    turn: int | None = None,
    winner: int | None = None,
    folded: int | None = None,
    computers: Collection[int] = (),
    four_colour: bool = False,
) -> bytes:
    """Draw seat 0 on the left. None is a card face down, and `stacks` are the seats' chips."""
    felt = Felt(WIDTH, _HEIGHT, four_colour)
    for seat, side in enumerate((-1, 1)):
        centre = WIDTH // 2 + side * (_HALF_POT + MEDIUM.width // 2)
        finish = Finish.LIT if seat == winner else Finish.DIMMED if seat == folded else Finish.PLAIN
        felt.fan([cards[seat]], MEDIUM, centre - MEDIUM.width // 2, _TOP, [finish])
        if seat == winner:
            felt.put_centred(winners_crown(_CROWN), centre, _CROWN // 2)
        edge = WIDTH // 2 + side * (WIDTH - DISC) // 2
        felt.put_centred(disc(seat, seat in computers, seat == turn), edge, _TOP + DISC // 2)
        _lay_chips(felt, min(stacks[seat], 1), edge, _HEIGHT - 20)
        felt.put_centred(plate(str(stacks[seat]), SHADE, PAPER), edge, _HEIGHT - 20)
    if pot:
        y = _TOP + MEDIUM.height // 2 + 46
        _lay_chips(felt, min(pot, _TALLEST_STACK), WIDTH // 2, y)
        felt.put_centred(plate(str(pot), GOLD, SHADE), WIDTH // 2, y)
    return felt.png()


def _lay_chips(felt: Felt, count: int, x: int, plate_y: int) -> None:
    """Lay a stack of chips above the plate that gives their number."""
    if count > 0:
        stack = chips(count)
        felt.put(stack, x - stack.width // 2, plate_y - 26 - stack.height)
