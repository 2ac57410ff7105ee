"""The computer players of Crazy Eights.

Easy plays any card that fits. Normal saves its eights and stays in its longest suit. Expert also
counts the cards, remembers who drew on which suit, and aims its 2s, Queens and Aces at whoever
is nearly out. The numbers in its scoring were tuned in games against Normal.
"""

from collections.abc import Callable, Sequence
from functools import partial

from core.cards import Card, Rank, Suit
from core.games.tables.codes import CARD, CODE
from core.games.tables.eights.view import DRAW, SUIT_MOVES, Deed, EightsView, skippers
from core.games.tables.game import Level, Move, any_of


def choose(view: EightsView, level: Level, luck: float) -> Move:
    if len(view.legal) == 1:
        return view.legal[0]
    ordinary = [card for card in view.hand if card.rank is not Rank.EIGHT]
    if view.suit is None:
        worth = _scorer(view, ordinary, level)
        return max(view.legal, key=lambda move: worth(view.top, SUIT_MOVES[move]))
    playable = [CARD[move] for move in view.legal if move in CARD]
    # With almost nothing left to draw, fixed rules could loop for ever, so play at random.
    if level is Level.EASY or view.stock + len(view.pile) <= 2:
        return CODE[any_of(playable, luck)]
    if fitting := [card for card in playable if card in ordinary]:
        if len(fitting) == 1:
            return CODE[fitting[0]]
        worth = _scorer(view, ordinary, level)
        return CODE[max(fitting, key=lambda card: worth(card, card.suit))]
    # An eight is worth most near the end, so while that is far off Expert would rather draw.
    is_early = len(ordinary) >= 4 and min(view.hand_sizes) >= 3
    if level is Level.EXPERT and is_early and DRAW in view.legal:
        return DRAW
    return CODE[playable[0]]


def _scorer(
    view: EightsView, ordinary: Sequence[Card], level: Level
) -> Callable[[Card, Suit], float]:
    """Return this level's function for scoring a card and the suit that it leaves to match."""
    if level is not Level.EXPERT:
        return lambda _, suit: sum(one.suit is suit for one in ordinary)
    seen = {*view.hand, *view.pile}
    return partial(_worth, view, ordinary, [one for one in CODE if one not in seen])


def _worth(
    view: EightsView, ordinary: Sequence[Card], unseen: Sequence[Card], card: Card, suit: Suit
) -> float:
    """Score leaving `card` on the pile, with `suit` to match."""
    kept = [one for one in ordinary if one != card]
    in_suit = sum(one.suit is suit for one in kept)
    # Prefer a suit of which cards are left in hand, and a card that few unseen cards match.
    own = 40 * bool(in_suit) + in_suit
    theirs = sum(91 * (one.suit is suit) + 57 * (one.rank is card.rank) for one in unseen)
    return own - theirs / len(unseen) + _worth_of_the_turn(view, kept, unseen, card, suit)


def _worth_of_the_turn(
    view: EightsView, kept: Sequence[Card], unseen: Sequence[Card], card: Card, suit: Suit
) -> float:
    """Score a card by who moves after it, and by how likely that seat is to be stuck."""
    power, sizes = None if view.is_plain else card.rank, view.hand_sizes

    def seat_on(steps: int) -> int:
        return ((view.seat or 0) + steps * view.direction) % len(sizes)

    skips = power in skippers(len(sizes))
    mover = seat_on(2 if skips else -1 if power is Rank.ACE else 1)
    worth = 12.0 if power is Rank.TWO and sizes[seat_on(1)] == 1 else 0.0
    if mover == view.seat:
        return worth + (15 * _run(kept, card) or -8)
    if skips:
        worth += 57 / sizes[seat_on(1)] if power is Rank.TWO else 14
    size, may_follow = sizes[mover], _could_hold(view, mover, suit)
    ranks = (Rank.EIGHT, card.rank)
    off_rank = [one.suit for one in unseen if one.rank not in ranks]
    by_rank, by_suit = len(unseen) - len(off_rank), off_rank.count(suit)
    stuck = (1 - by_suit / len(unseen)) ** may_follow * (1 - by_rank / len(unseen)) ** size
    if size == 1:
        worth += -23 if may_follow else 2
    return worth + (53 * stuck - 48) / size


def _run(hand: Sequence[Card], top: Card) -> int:
    """Count the most cards that can be played in a row, where a skip keeps the turn (two seats)."""
    runs = (
        1 + (_run([one for one in hand if one != card], card) if card.rank in skippers(2) else 0)
        for card in hand
        if card.suit is top.suit or card.rank is top.rank
    )
    return max(runs, default=0)


def _could_hold(view: EightsView, seat: int, suit: Suit) -> int:
    """Count the cards of a seat that may be of a suit, assuming it draws only when it has none."""
    most, to_match = view.hand_sizes[seat], None
    for event in view.events:
        if event.deed in (Deed.PLAYED, Deed.NAMED):
            to_match = event.card.suit if event.card else event.suit
        elif event.seat == seat and event.deed is Deed.DREW:
            most = 0 if to_match is suit else most + 1
        elif event.seat == seat and event.deed is Deed.DREW_TWO:
            most += 2
    return min(most, view.hand_sizes[seat])
