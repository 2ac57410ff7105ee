"""Blackjack: six decks, the dealer stands on every 17, double after a split, one split."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import islice
from typing import NamedTuple, Self

from core.cards import Card, Rank
from core.cards.draws import below, stream
from core.errors import RuleError
from core.games.tables.codes import CARD, CODE, DECK, Code, cards
from core.games.tables.game import Level, Move, Rules, totals
from core.games.tables.table import Table
from core.messages import Message, say

HANDS = 10
STAKE = 10
DECKS = 6
MOST_SEATS = 5
HIT, STAND, DOUBLE, SPLIT = "hit", "stand", "double", "split"

_VALUE = {code: 1 if card.rank is Rank.ACE else min(card.rank, 10) for code, card in CARD.items()}


class Total(NamedTuple):
    points: int
    is_soft: bool  # an Ace is counting as 11


def total(held: Iterable[Code]) -> Total:
    """What cards count.

    >>> total(["AS", "6H"]), total(["AS", "6H", "KD"]).is_soft
    (Total(points=17, is_soft=True), False)
    """
    values = [_VALUE[card] for card in held]
    hard = sum(values)
    return Total(hard + 10, True) if hard <= 11 and 1 in values else Total(hard, False)


def shoe(secret: str, number: int) -> Iterator[Code]:
    """A hand's cards in order, each as likely as any other that is left in the six decks."""
    source = stream(secret, f"blackjack/{number}")
    gone: set[tuple[Code, int]] = set()
    while len(gone) < DECKS * len(DECK):
        card, deck = DECK[below(len(DECK), source)], below(DECKS, source)
        if (card, deck) not in gone:
            gone.add((card, deck))
            yield card


class Outcome(StrEnum):
    BLACKJACK = "blackjack"
    WIN = "win"
    PUSH = "push"
    LOSS = "loss"
    BUST = "bust"


_HALF_STAKES_WON = {
    Outcome.BLACKJACK: 3,
    Outcome.WIN: 2,
    Outcome.PUSH: 0,
    Outcome.LOSS: -2,
    Outcome.BUST: -2,
}


@dataclass(frozen=True)
class Box:
    """The cards on one stake. A seat has one box, or two after a split."""

    seat: int
    held: tuple[Code, ...]
    stake: int = STAKE
    is_split: bool = False
    stands: bool = False

    @property
    def cards(self) -> tuple[Card, ...]:
        return cards(self.held)

    @property
    def total(self) -> Total:
        return total(self.held)

    @property
    def is_blackjack(self) -> bool:
        return not self.is_split and _is_natural(self.held)

    @property
    def is_open(self) -> bool:
        return not self.stands and self.total.points < 21

    @property
    def legal(self) -> tuple[Move, ...]:
        if len(self.held) > 2:
            return HIT, STAND
        if self.is_split or _VALUE[self.held[0]] != _VALUE[self.held[1]]:
            return HIT, STAND, DOUBLE
        return HIT, STAND, DOUBLE, SPLIT

    def after(self, move: Move, source: Iterator[Code]) -> tuple["Box", ...]:
        if move == STAND:
            return (replace(self, stands=True),)
        if move == SPLIT:
            are_aces = _VALUE[self.held[0]] == 1  # split Aces get one card each
            pairs = ((card, next(source)) for card in self.held)
            return tuple(Box(self.seat, pair, is_split=True, stands=are_aces) for pair in pairs)
        held = (*self.held, next(source))
        if move == DOUBLE:
            return (replace(self, held=held, stake=2 * self.stake, stands=True),)
        return (replace(self, held=held),)

    def gain(self, outcome: Outcome) -> int:
        return self.stake * _HALF_STAKES_WON[outcome] // 2

    def outcome(self, dealer: tuple[Code, ...]) -> Outcome:
        if _is_natural(dealer):
            return Outcome.PUSH if self.is_blackjack else Outcome.LOSS
        if self.is_blackjack:
            return Outcome.BLACKJACK
        own, theirs = self.total.points, total(dealer).points
        if own > 21:
            return Outcome.BUST
        if own == theirs:
            return Outcome.PUSH
        return Outcome.WIN if own > theirs or theirs > 21 else Outcome.LOSS


def _is_natural(held: tuple[Code, ...]) -> bool:
    return len(held) == 2 and total(held).points == 21


@dataclass(frozen=True)
class BlackjackView:
    seat: int | None
    number: int
    boxes: tuple[Box, ...]
    turn: int | None  # the box in play, or None when the hand is over
    offered: tuple[Move, ...]  # that box's moves, for the buttons of the board
    dealer: tuple[Card, ...]  # only the face-up card until the hand is over
    outcomes: tuple[Outcome, ...]  # of each box, when the hand is over
    results: tuple[tuple[int, ...], ...]  # each finished hand's points won

    @property
    def hand(self) -> tuple[Card, ...]:
        return tuple(card for box in self.boxes if box.seat == self.seat for card in box.cards)

    @property
    def legal(self) -> tuple[Move, ...]:
        is_due = self.turn is not None and self.boxes[self.turn].seat == self.seat
        return self.offered if is_due else ()

    @property
    def dealer_total(self) -> Total:
        return total(CODE[card] for card in self.dealer)


@dataclass(frozen=True)
class BlackjackPosition:
    number: int
    boxes: tuple[Box, ...]
    dealer: tuple[Code, ...]  # the second card lies face down
    results: tuple[tuple[int, ...], ...] = ()
    turn: int | None = None

    @property
    def due(self) -> tuple[int, ...]:
        return () if self.turn is None else (self.boxes[self.turn].seat,)

    @property
    def is_over(self) -> bool:
        return len(self.results) == HANDS

    @property
    def scores(self) -> tuple[int, ...]:
        return totals(self.results, self.boxes[-1].seat + 1)

    @property
    def cards_dealt(self) -> int:
        return len(self.dealer) + sum(len(box.held) for box in self.boxes)

    def play(self, seat: int, move: Move, secret: str) -> Self:
        turn = self.turn or 0
        box = self.boxes[turn]
        if move not in box.legal:
            raise RuleError(_why_not(move, box))
        source = islice(shoe(secret, self.number), self.cards_dealt, None)
        boxes = self.boxes[:turn] + box.after(move, source) + self.boxes[turn + 1 :]
        return self.going_on(boxes, source)

    def going_on(self, boxes: tuple[Box, ...], source: Iterator[Code]) -> Self:
        """The first open box is in play. With none, or with a blackjack, the dealer settles."""
        dealer = self.dealer
        turn = next((place for place, box in enumerate(boxes) if box.is_open), None)
        if turn is not None and not _is_natural(dealer):
            return replace(self, boxes=boxes, turn=turn)
        if any(box.total.points <= 21 and not box.is_blackjack for box in boxes):
            while total(dealer).points < 17:
                dealer += (next(source),)
        won = [0] * (boxes[-1].seat + 1)
        for box in boxes:
            won[box.seat] += box.gain(box.outcome(dealer))
        results = (*self.results, tuple(won))
        return replace(self, boxes=boxes, dealer=dealer, results=results, turn=None)

    def seen_by(self, seat: int | None) -> BlackjackView:
        is_settled = self.turn is None
        return BlackjackView(
            seat=seat,
            number=self.number,
            boxes=self.boxes,
            turn=self.turn,
            offered=() if self.turn is None else self.boxes[self.turn].legal,
            dealer=cards(self.dealer if is_settled else self.dealer[:1]),
            outcomes=tuple(box.outcome(self.dealer) for box in self.boxes) if is_settled else (),
            results=self.results,
        )


def _why_not(move: Move, box: Box) -> Message:
    if move == DOUBLE:
        return say("You can double only on two cards. Press Hit or Stand.")
    if move == SPLIT and box.is_split:
        return say("You can split only once in a hand. Press Hit or Stand.")
    if move == SPLIT:
        return say("You can split only two cards of the same value. Press Hit or Stand.")
    return say("That is not a move in blackjack. Press Hit or Stand.")


# Against which face-up cards to split a pair, or double a total. The dealer's Ace is 11.
_SPLITS = {
    1: range(2, 12),
    2: range(2, 8),
    3: range(2, 8),
    4: (5, 6),
    6: range(2, 7),
    7: range(2, 8),
    8: range(2, 12),
    9: (2, 3, 4, 5, 6, 8, 9),
}
_HARD_DOUBLES = {9: range(3, 7), 10: range(2, 10), 11: range(2, 11)}
_SOFT_DOUBLES = {13: (5, 6), 14: (5, 6), 15: (4, 5, 6), 16: (4, 5, 6)} | dict.fromkeys(
    (17, 18), (3, 4, 5, 6)
)


def basic_strategy(view: BlackjackView) -> Move:
    """The best move by the total and the dealer's card, for the box in play."""
    box, up = view.boxes[view.turn or 0], view.dealer_total.points
    points, is_soft = box.total
    if SPLIT in view.offered and up in _SPLITS.get(_VALUE[box.held[0]], ()):
        return SPLIT
    doubles = _SOFT_DOUBLES.get(points, ()) if is_soft else _HARD_DOUBLES.get(points, ())
    if DOUBLE in view.offered and up in doubles:
        return DOUBLE
    if is_soft:
        return STAND if points >= (18 if up <= 8 else 19) else HIT
    return STAND if points >= (17 if up >= 7 else 12 if up >= 4 else 13) else HIT


@dataclass(frozen=True)
class Blackjack(Rules):
    draws_first = False
    score_to_beat = 0
    most_members = MOST_SEATS

    def seats_for(self, members: int, is_solo: bool) -> int:
        return members

    def deal(
        self, secret: str, seats: int, last: BlackjackPosition | None, first: int = 0
    ) -> BlackjackPosition:
        """One card to each seat and to the dealer, and then a second."""
        results = last.results if last else ()
        number = len(results) + 1
        source = shoe(secret, number)
        rounds = [tuple(islice(source, seats + 1)) for _ in range(2)]
        *pairs, dealer = zip(*rounds, strict=True)
        boxes = tuple(Box(seat, pair) for seat, pair in enumerate(pairs))
        return BlackjackPosition(number, boxes, dealer, results).going_on(boxes, source)

    def choose(self, view: BlackjackView, level: Level, luck: float) -> Move:
        """The computer plays basic strategy at every level."""
        return basic_strategy(view)


BlackjackTable = Table[Blackjack, BlackjackPosition]
