"""The bluff duel: the classic duel's two cards, and one round of betting on them."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from core.cards import Card, Rank
from core.errors import refusal
from core.games.duel import two_cards
from core.games.tables.codes import CARD, CODE, Code, cards
from core.games.tables.game import Level, Move, Rules, totals
from core.games.tables.table import Table

HANDS = 10
SEATS = 2
CHECK, BET, CALL, FOLD = "check", "bet", "call", "fold"


@dataclass(frozen=True)
class BluffView:
    seat: int | None
    number: int
    hand: tuple[Card, ...]
    legal: tuple[Move, ...]
    just_played: tuple[tuple[int, Move], ...]  # this hand's betting: each seat and its move
    stakes: tuple[int, ...]
    showdown: tuple[Card, ...]  # both seats' cards, once a hand has ended without a fold
    results: tuple[tuple[int, ...], ...]  # each finished hand's chips won


@dataclass(frozen=True)
class BluffPosition:
    number: int
    held: tuple[Code, ...]
    results: tuple[tuple[int, ...], ...] = ()
    betting: tuple[Move, ...] = ()
    first: int = 0  # the seat that opened the first hand

    @property
    def due(self) -> tuple[int, ...]:
        return () if len(self.results) == self.number else (self._mover(len(self.betting)),)

    @property
    def is_over(self) -> bool:
        return len(self.results) == HANDS

    @property
    def scores(self) -> tuple[int, ...]:
        return totals(self.results, SEATS)

    def play(self, seat: int, move: Move, secret: str) -> Self:
        if move not in self._legal():
            if BET in self.betting:
                raise refusal("Your opponent has bet. Press Call or Fold.")
            raise refusal("Nobody has bet yet. Press Check or Bet.")
        betting = (*self.betting, move)
        if move == FOLD:
            won = 1 if seat else -1
        elif move == CALL or betting == (CHECK, CHECK):
            first, second = (card.rank for card in cards(self.held))
            won = ((first > second) - (first < second)) * (2 if move == CALL else 1)
        else:
            return replace(self, betting=betting)
        return replace(self, betting=betting, results=(*self.results, (won, -won)))

    def seen_by(self, seat: int | None) -> BluffView:
        moves = tuple((self._mover(n), move) for n, move in enumerate(self.betting))
        raised = {mover for mover, move in moves if move in (BET, CALL)}
        return BluffView(
            seat=seat,
            number=self.number,
            hand=() if seat is None else (CARD[self.held[seat]],),
            legal=self._legal() if seat in self.due else (),
            just_played=moves,
            stakes=tuple(1 + (one in raised) for one in range(SEATS)),
            showdown=() if self.due or FOLD in self.betting else cards(self.held),
            results=self.results,
        )

    def _mover(self, moves_made: int) -> int:
        """The seats open the hands in turn."""
        return (self.first + self.number - 1 + moves_made) % SEATS

    def _legal(self) -> tuple[Move, ...]:
        return (CALL, FOLD) if BET in self.betting else (CHECK, BET)


class _Habits(NamedTuple):
    """How often a computer stakes its second chip with a Jack, Queen, King and Ace."""

    bets_first: tuple[float, ...]
    bets_after_check: tuple[float, ...]
    calls_opener: tuple[float, ...]
    calls_after_own_check: tuple[float, ...]


_HABITS = {
    Level.EASY: _Habits((0, 0, 0.5, 1), (0, 0, 0.5, 1), (0.3, 1, 1, 1), (0.3, 1, 1, 1)),
    Level.NORMAL: _Habits((0.2, 0, 0.5, 1), (0.2, 0, 0.5, 1), (0, 0.6, 1, 1), (0, 0.6, 1, 1)),
    # An equilibrium: no way of playing gains against it, even one that knows these numbers.
    Level.EXPERT: _Habits(
        bets_first=(2 / 11, 0, 0, 6 / 11),
        bets_after_check=(7 / 11, 0, 10 / 11, 1),
        calls_opener=(0, 6 / 11, 1, 1),
        calls_after_own_check=(0, 5 / 11, 1, 1),
    ),
}


def boldness(view: BluffView, level: Level) -> float:
    """The chance that a computer in this seat bets, or calls a bet."""
    habits, made = _HABITS[level], len(view.just_played)
    if CALL in view.legal:
        by_face = habits.calls_opener if made == 1 else habits.calls_after_own_check
    else:
        by_face = habits.bets_after_check if made else habits.bets_first
    return by_face[view.hand[0].rank - Rank.JACK]


@dataclass(frozen=True)
class Bluff(Rules):
    most_members = SEATS

    def deal(
        self, secret: str, seats: int, last: BluffPosition | None, first: int = 0
    ) -> BluffPosition:
        results = last.results if last else ()
        number = len(results) + 1
        held = tuple(CODE[card] for card in two_cards(secret, f"bluff/{number}"))
        return BluffPosition(number, held, results, first=last.first if last else first)

    def choose(self, view: BluffView, level: Level, luck: float) -> Move:
        bold, timid = (CALL, FOLD) if CALL in view.legal else (BET, CHECK)
        return bold if luck < boldness(view, level) else timid


BluffTable = Table[Bluff, BluffPosition]
