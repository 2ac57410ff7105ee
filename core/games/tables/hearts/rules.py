"""Hearts, by the default rules of OpenSpiel's `hearts`."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from core.cards.draws import shuffled
from core.errors import RuleError, refusal
from core.games.tables.codes import CARD, DECK, Code, cards, in_order, without
from core.games.tables.game import Level, Move, Rules, totals, with_item
from core.games.tables.hearts.view import (
    ALL_POINTS,
    CARDS_PASSED,
    SEATS,
    HeartsView,
    Passing,
    points,
    winning_place,
)
from core.games.tables.table import Table
from core.messages import Message, say

_PASSES = (Passing.LEFT, Passing.RIGHT, Passing.ACROSS, Passing.NONE)
_POINT_CARDS = frozenset(code for code, card in CARD.items() if points(card))
_FIRST_LEAD = "2C"
_TARGET = 100

_PASS_THREE = say("A pass is three different cards from your hand. Choose three.")
_LEAD_THE_TWO = say("The 2♣ leads the first trick. Play it.")
_NOT_BROKEN = say("No heart can be led until a heart or the Q♠ has been played. Lead another suit.")
_FOLLOW_SUIT = say("You must follow suit. Play a card of the suit that was led.")
_NO_POINTS_YET = say("No heart or Q♠ can be played on the first trick. Play another card.")


class Length(StrEnum):
    ONE_HAND = "one"
    FOUR_HANDS = "four"
    TO_100 = "100"


def pass_of(chosen: Iterable[Code]) -> Move:
    """The move that passes these cards.

    >>> pass_of(["2C", "QS", "AH"])
    '2C+QS+AH'
    """
    return "+".join(chosen)


@dataclass(frozen=True)
class HeartsPosition:
    length: Length
    number: int
    hands: tuple[tuple[Code, ...], ...]
    results: tuple[tuple[int, ...], ...] = ()
    passed: tuple[tuple[Code, ...], ...] = ((),) * SEATS
    played: tuple[Code, ...] = ()
    leaders: tuple[int, ...] = ()  # empty while cards are being passed
    taken: tuple[int, ...] = (0,) * SEATS

    @property
    def passing(self) -> Passing:
        return _PASSES[(self.number - 1) % len(_PASSES)]

    @property
    def due(self) -> tuple[int, ...]:
        if not self.leaders:
            return tuple(seat for seat in range(SEATS) if not self.passed[seat])
        if len(self.played) == len(DECK):
            return ()
        return ((self.leaders[-1] + len(self.played)) % SEATS,)

    @property
    def scores(self) -> tuple[int, ...]:
        return totals(self.results, SEATS)

    @property
    def is_over(self) -> bool:
        if len(self.results) < self.number:
            return False
        if self.length is Length.TO_100:
            return max(self.scores) >= _TARGET
        return self.length is Length.ONE_HAND or self.number == len(_PASSES)

    def play(self, seat: int, move: Move, secret: str) -> Self:
        if not self.leaders:
            return self._pass(seat, move.split("+"))
        if move not in self.hands[seat]:
            raise refusal("That card is not in your hand. Choose one of yours.")
        allowed, rule = self._allowed(seat)
        if move not in allowed:
            raise RuleError(rule)
        position = self._lay(seat, move)
        while len(DECK) - SEATS <= len(position.played) < len(DECK):  # the last trick plays itself
            (seat,) = position.due
            position = position._lay(seat, position.hands[seat][0])
        return position

    def seen_by(self, seat: int | None) -> HeartsView:
        is_seated = seat is not None
        own = seat or 0
        return HeartsView(
            seat=seat,
            number=self.number,
            passing=self.passing,
            is_passing=not self.leaders,
            hand=cards(self.hands[own]) if is_seated else (),
            legal=self._allowed(own)[0] if seat in self.due else (),
            passed=cards(self.passed[own]) if is_seated else (),
            received=cards(self._passed_to(own)) if is_seated and self.leaders else (),
            played=cards(self.played),
            leaders=self.leaders,
            taken=self.taken,
            results=self.results,
            target=_TARGET if self.length is Length.TO_100 else None,
        )

    def ready_to_lead(self) -> Self:
        """Everyone takes up what was passed to them, and the 2 of Clubs is to lead."""
        hands = tuple(in_order(hand + self._passed_to(n)) for n, hand in enumerate(self.hands))
        leader = next(seat for seat, hand in enumerate(hands) if _FIRST_LEAD in hand)
        return replace(self, hands=hands, leaders=(leader,))

    def _pass(self, seat: int, chosen: list[Code]) -> Self:
        kept = tuple(card for card in self.hands[seat] if card not in chosen)
        if not len(chosen) == len(self.hands[seat]) - len(kept) == CARDS_PASSED:
            raise RuleError(_PASS_THREE)
        hands = with_item(self.hands, seat, kept)
        position = replace(self, hands=hands, passed=with_item(self.passed, seat, in_order(chosen)))
        return position if position.due else position.ready_to_lead()

    def _passed_to(self, seat: int) -> tuple[Code, ...]:
        return self.passed[(seat - self.passing) % SEATS]

    def _allowed(self, seat: int) -> tuple[tuple[Code, ...], Message]:
        """The cards that a seat may play, and the rule that bars the others."""
        hand = self.hands[seat]
        if not self.leaders:
            return hand, _PASS_THREE
        if not self.played:
            return (_FIRST_LEAD,), _LEAD_THE_TWO
        on_table = len(self.played) % SEATS
        if not on_table:
            is_broken = not _POINT_CARDS.isdisjoint(self.played)
            others = () if is_broken else tuple(card for card in hand if card[1] != "H")
            return others or hand, _NOT_BROKEN
        led = self.played[-on_table][1]
        if following := tuple([card for card in hand if card[1] == led]):
            return following, _FOLLOW_SUIT
        is_first = len(self.played) < SEATS
        harmless = tuple(card for card in hand if card not in _POINT_CARDS) if is_first else ()
        return harmless or hand, _NO_POINTS_YET

    def _lay(self, seat: int, card: Code) -> Self:
        hands = with_item(self.hands, seat, without(self.hands[seat], card))
        played = (*self.played, card)
        if len(played) % SEATS:
            return replace(self, hands=hands, played=played)
        trick = cards(played[-SEATS:])
        winner = (self.leaders[-1] + winning_place(trick)) % SEATS
        taken = with_item(self.taken, winner, self.taken[winner] + sum(map(points, trick)))
        results = self.results if any(hands) else (*self.results, _scored(taken))
        leaders = (*self.leaders, winner)
        return replace(
            self, hands=hands, played=played, leaders=leaders, taken=taken, results=results
        )


def _scored(taken: tuple[int, ...]) -> tuple[int, ...]:
    """Whoever takes all 26 points gives 26 to each of the others."""
    return tuple(ALL_POINTS - own for own in taken) if ALL_POINTS in taken else taken


@dataclass(frozen=True)
class Hearts(Rules):
    draws_first = False
    fewest_wins = True
    most_members = SEATS

    length: Length = Length.FOUR_HANDS

    def deal(
        self, secret: str, seats: int, last: HeartsPosition | None, first: int = 0
    ) -> HeartsPosition:
        results = last.results if last else ()
        number = len(results) + 1
        deck = shuffled(DECK, secret, f"hearts/{number}")
        hands = tuple(in_order(deck[seat::SEATS]) for seat in range(SEATS))
        position = HeartsPosition(self.length, number, hands, results)
        return position if position.passing else position.ready_to_lead()

    def choose(self, view: HeartsView, level: Level, luck: float) -> Move:
        if len(view.legal) == 1:
            return view.legal[0]
        from core.games.tables.hearts import levels  # NumPy is slow to import.

        return pass_of(levels.choose(view, level, luck))


HeartsTable = Table[Hearts, HeartsPosition]
