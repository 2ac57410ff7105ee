"""The deal: four cards leave the deck, four players get the rest, and a race names the four."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from core.cards import JOKER, STANDARD_DECK, AnyCard, Card
from core.draws import shuffled
from core.errors import RuleError
from core.members import Member
from core.wording import counted

PLAYERS = 4
REMOVED = 4
GUESSES = 3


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

    def count_right(self, guess: Sequence[AnyCard]) -> int:
        if JOKER in guess:
            fault = "This deck has no jokers."
        elif len(guess) != REMOVED:
            fault = f"That is {counted(len(guess), 'card')}."
        elif len(set(guess)) != REMOVED:
            fault = "That names the same card twice."
        else:
            return len(set(guess).intersection(self.missing))
        raise RuleError(f"{fault} Name four different cards, such as 4S JH 10C 3D.")


@dataclass(frozen=True)
class Deal:
    secret: str
    dealer: Member
    dealt_at: datetime
    is_sorted: bool = False
    guessers: tuple[Member, ...] = ()  # once for each wrong guess
    dealer_has_looked: bool = False
    is_over: bool = False
    winner: Member | None = None
    won_at: datetime | None = None

    @cached_property
    def cut(self) -> Cut:
        return Cut.of(self.secret)

    @property
    def counted_winner(self) -> Member | None:
        """A dealer's win at their own deal is not counted."""
        return None if self.winner == self.dealer else self.winner

    def guesses_left(self, member: Member) -> int:
        return GUESSES - self.guessers.count(member)

    def sort(self, by: Member) -> "Deal":
        self._require_dealer(by, "sort it")
        return replace(self, is_sorted=True)

    def show_missing(self, by: Member) -> "Deal":
        self._require_dealer(by, "show the missing cards")
        return replace(self, is_over=True)

    def let_dealer_look(self) -> "Deal":
        """The race goes on without the dealer."""
        return replace(self, dealer_has_looked=True)

    def require_guesser(self, member: Member) -> None:
        if self.is_over:
            raise RuleError("This race is over. Use /deal to start another.")
        if member == self.dealer and self.dealer_has_looked:
            raise RuleError("You saw the answer with /missing, so this race goes on without you.")
        if not self.guesses_left(member):
            raise RuleError("You have used your three guesses. Use /deal to start another race.")

    def guess(self, by: Member, cards: Sequence[AnyCard], now: datetime) -> "Deal":
        self.require_guesser(by)
        if self.cut.count_right(cards) == REMOVED:
            return replace(self, is_over=True, winner=by, won_at=now)
        return replace(self, guessers=(*self.guessers, by))

    def _require_dealer(self, member: Member, deed: str) -> None:
        if member != self.dealer:
            raise RuleError(
                f"This is {self.dealer.name}'s deal, and only the dealer can {deed}. "
                "Press Guess, or use /deal for your own."
            )
