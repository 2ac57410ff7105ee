"""The deal: four cards leave the deck, four players get the rest, and a race names the four."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from core.cards import JOKER, STANDARD_DECK, AnyCard, Card
from core.cards.draws import shuffled
from core.errors import RuleError, refusal
from core.members import Member
from core.messages import Message, say, say_as, say_counted

PLAYERS = 4
REMOVED = 4
GUESSES = 3
EXAMPLE_GUESS = say_as("four cards, as a member would type them", "4S JH 10C 3D")

Guess = tuple[Card, ...]


@dataclass(frozen=True)
class Cut:
    """A shuffled deck, parted into the cards that are dealt and the four that are not."""

    dealt: tuple[Card, ...]
    missing: tuple[Card, ...]

    @classmethod
    def of(cls, secret: str) -> "Cut":
        deck = shuffled(STANDARD_DECK, secret, "deal")
        return cls(deck[REMOVED:], tuple(sorted(deck[:REMOVED], key=STANDARD_DECK.index)))

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        return tuple(self.dealt[player::PLAYERS] for player in range(PLAYERS))

    def count_right(self, guess: Guess) -> int:
        return len(set(guess).intersection(self.missing))

    def admit(self, cards: Sequence[AnyCard], earlier: Iterable[Guess]) -> Guess:
        """Refuse a guess unless it is four different cards that were not tried together."""
        guess = tuple(card for card in cards if isinstance(card, Card))
        if fault := _fault_in(cards):
            advice = say("Name four different cards, such as {example}.", example=EXAMPLE_GUESS)
            raise RuleError(fault, advice)
        if set(guess) in map(set, earlier):
            raise refusal(
                "You have tried those four already, with {right} of {total} right. "
                "That cost you no guess. Press Guess to name others.",
                right=self.count_right(guess),
                total=REMOVED,
            )
        return guess


def _fault_in(cards: Sequence[AnyCard]) -> Message | None:
    if JOKER in cards:
        return say("This deck has no jokers.")
    if len(cards) != REMOVED:
        return say_counted("That is {count} card.", "That is {count} cards.", len(cards))
    return say("That names the same card twice.") if len(set(cards)) != REMOVED else None


@dataclass(frozen=True)
class Deal:
    secret: str
    dealer: Member
    dealt_at: datetime
    is_sorted: bool = False
    dealer_has_looked: bool = False
    is_over: bool = False
    winner: Member | None = None
    won_at: datetime | None = None
    misses: tuple[tuple[Member, Guess], ...] = ()  # the wrong guesses, sorted by member

    @cached_property
    def cut(self) -> Cut:
        return Cut.of(self.secret)

    def misses_of(self, member: Member) -> list[Guess]:
        return [guess for by, guess in self.misses if by == member]

    def guesses_left(self, member: Member) -> int:
        return GUESSES - len(self.misses_of(member))

    def sort(self, by: Member) -> "Deal":
        self._require_dealer(by)
        return replace(self, is_sorted=True)

    def show_missing(self, by: Member) -> "Deal":
        self._require_dealer(by)
        return replace(self, is_over=True)

    def let_dealer_look(self) -> "Deal":
        """The race goes on without the dealer."""
        return replace(self, dealer_has_looked=True)

    def require_guesser(self, member: Member) -> None:
        self._require_a_dealer()
        if self.is_over:
            raise refusal("This race is over. Use /deal to start another.")
        if member == self.dealer and self.dealer_has_looked:
            raise refusal("You saw the answer with /missing, so this race goes on without you.")
        if not self.guesses_left(member):
            raise refusal("You have used your three guesses. Use /deal to start another race.")

    def guess(self, by: Member, cards: Sequence[AnyCard], now: datetime) -> "Deal":
        self.require_guesser(by)
        guess = self.cut.admit(cards, self.misses_of(by))
        if self.cut.count_right(guess) == REMOVED:
            return replace(self, is_over=True, winner=by, won_at=now)
        misses = sorted((*self.misses, (by, guess)), key=lambda miss: miss[0].id)
        return replace(self, misses=tuple(misses))

    def _require_a_dealer(self) -> None:
        """A dealer who has deleted their data may know the answer, and would pass for anyone."""
        if self.dealer.is_forgotten:
            raise refusal(
                "The dealer has deleted their data, so this race is off. Use /deal for another."
            )

    def _require_dealer(self, member: Member) -> None:
        self._require_a_dealer()
        if member != self.dealer:
            raise refusal(
                "This is {dealer}'s deal, and only the dealer can sort it or show what is missing. "
                "Press Guess, or use /deal for your own.",
                dealer=self.dealer,
            )
