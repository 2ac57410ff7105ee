"""What a seat knows in Hearts."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from core.cards import Card, Rank, Suit
from core.games.tables.game import Move

SEATS = 4
TRICKS = 13
CARDS_PASSED = 3
ALL_POINTS = 26
QUEEN_OF_SPADES = Card(Rank.QUEEN, Suit.SPADES)


class Passing(IntEnum):
    """How many seats further on the passed cards go."""

    NONE = 0
    LEFT = 1
    ACROSS = 2
    RIGHT = 3


class Play(NamedTuple):
    seat: int
    card: Card


class Trick(NamedTuple):
    plays: tuple[Play, ...]
    winner: int
    points: int


def points(card: Card) -> int:
    return 13 if card == QUEEN_OF_SPADES else int(card.suit is Suit.HEARTS)


def beats(card: Card, top: Card) -> bool:
    return card.suit is top.suit and card > top


def winning_place(trick: Sequence[Card]) -> int:
    """Which of the cards laid so far would take the trick."""
    best = 0
    for place in range(1, len(trick)):
        if beats(trick[place], trick[best]):
            best = place
    return best


@dataclass(frozen=True)
class HeartsView:
    seat: int | None
    number: int
    passing: Passing
    is_passing: bool
    hand: tuple[Card, ...]
    legal: tuple[Move, ...]  # while passing, the cards of which `pass_of` takes three
    passed: tuple[Card, ...]
    received: tuple[Card, ...]  # empty until everyone has passed
    played: tuple[Card, ...]  # in this hand, in order
    leaders: tuple[int, ...]  # of each trick, and last the winner of the newest finished one
    taken: tuple[int, ...]  # points in this hand so far
    results: tuple[tuple[int, ...], ...]  # each finished hand's points
    target: int | None  # the score that ends the game, if a score does

    @property
    def trick(self) -> tuple[Play, ...]:
        return self._plays(len(self.played) // SEATS)

    @property
    def on_table(self) -> tuple[Card, ...]:
        """The cards of `trick`."""
        return self.played[len(self.played) // SEATS * SEATS :]

    @property
    def winning(self) -> Play | None:
        """The play that would take the trick as it stands."""
        if not (laid := self.on_table):
            return None
        place = winning_place(laid)
        return Play((self.leaders[-1] + place) % SEATS, laid[place])

    @property
    def at_stake(self) -> int:
        return sum(map(points, self.on_table))

    @property
    def last_trick(self) -> Trick | None:
        finished = len(self.played) // SEATS
        return self.finished_trick(finished) if finished else None

    def finished_trick(self, number: int) -> Trick:
        """`number` counts from 1."""
        plays = self._plays(number - 1)
        return Trick(plays, self.leaders[number], sum(points(play.card) for play in plays))

    @property
    def moon_shooter(self) -> int | None:
        return self.taken.index(ALL_POINTS) if ALL_POINTS in self.taken else None

    def _plays(self, trick: int) -> tuple[Play, ...]:
        cards = self.played[trick * SEATS : (trick + 1) * SEATS]
        return tuple(Play((self.leaders[trick] + n) % SEATS, card) for n, card in enumerate(cards))
