"""The trick: think of a card, name its column a few times, and the bot finds it."""

from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property

from core.cards import STANDARD_DECK, Card
from core.cards.draws import shuffled
from core.errors import refusal
from core.games.grid import Grid
from core.members import Member


class Kind(IntEnum):
    """Each value is the trick's number of cards."""

    CLASSIC = 21
    POSITION = 27
    SQUARE = 49
    WHOLE_DECK = 52

    @property
    def grid(self) -> Grid:
        return _GRIDS[self]


_GRIDS = {
    Kind.CLASSIC: Grid(rows=7, columns=3),
    Kind.POSITION: Grid(rows=9, columns=3),
    Kind.SQUARE: Grid(rows=7, columns=7),
    Kind.WHOLE_DECK: Grid(rows=13, columns=4),
}


@dataclass(frozen=True)
class Setup:
    """What the member asked for."""

    name: str
    kind: Kind = Kind.CLASSIC
    position: int | None = None
    is_private: bool = False

    def __post_init__(self) -> None:
        if self.position is None:
            return
        if self.kind is not Kind.POSITION:
            raise refusal("Only the 27 cards trick takes a position. Choose that kind, or omit it.")
        if not 1 <= self.position <= self.kind.grid.size:
            raise refusal("The position must be a whole number from 1 to 27.")

    @property
    def needs_position(self) -> bool:
        return self.kind is Kind.POSITION and self.position is None

    @property
    def spot(self) -> int:
        """How many cards will lie before the secret one."""
        return self.position - 1 if self.position else self.kind.grid.method.spot

    @property
    def places(self) -> tuple[int, ...]:
        """For each round, how many columns are picked up before the named one."""
        grid = self.kind.grid
        if self.position:
            return grid.places_to_reach(self.spot, grid.method.rounds)
        return (grid.method.place,) * grid.method.rounds


@dataclass(frozen=True)
class Layout:
    """The cards on the table, and those of them that fit every answer so far."""

    cards: tuple[Card, ...]
    possible: frozenset[Card]


def lay_out(deck: tuple[Card, ...], setup: Setup, answers: tuple[int, ...]) -> list[Layout]:
    """The first deal, and the pile as it is picked up after each answer."""
    grid = setup.kind.grid
    layouts = [Layout(deck[: grid.size], frozenset(deck[: grid.size]))]
    for column, place in zip(answers, setup.places, strict=False):
        last = layouts[-1]
        possible = last.possible.intersection(last.cards[column :: grid.columns])
        layouts.append(Layout(grid.gather(last.cards, column, place), possible))
    return layouts


@dataclass(frozen=True)
class Trick:
    secret: str
    player: Member
    setup: Setup
    has_started: bool = False
    answers: tuple[int, ...] = ()
    next_name: str = ""  # the name to use if the member presses Start over
    resumed_from: int | None = None  # the id of the public game that was moved to this private one

    @cached_property
    def deck(self) -> tuple[Card, ...]:
        return shuffled(STANDARD_DECK, self.secret, "trick")

    @cached_property
    def layouts(self) -> list[Layout]:
        return lay_out(self.deck, self.setup, self.answers)

    @property
    def grid(self) -> Grid:
        return self.setup.kind.grid

    @property
    def rounds(self) -> int:
        return self.grid.method.rounds

    @property
    def is_answered(self) -> bool:
        return len(self.answers) == self.rounds

    @property
    def is_contradicted(self) -> bool:
        return not self.layouts[-1].possible

    @property
    def is_over(self) -> bool:
        return self.is_answered and not self.is_contradicted

    @property
    def is_under_way(self) -> bool:
        return self.has_started and not self.is_over

    def reveal(self) -> tuple[tuple[Card, ...], Card]:
        """The cards that are dealt out first, and the secret one that follows them."""
        if not self.is_over:
            raise refusal("The card is not found yet. Finish the trick first.")
        pile = self.layouts[-1].cards
        return pile[: self.setup.spot], pile[self.setup.spot]

    def aim_at(self, position: int) -> "Trick":
        if self.has_started:
            raise refusal("The position is fixed once the trick starts. Use /trick for another.")
        return replace(self, setup=replace(self.setup, position=position))

    def start(self) -> "Trick":
        if self.setup.needs_position:
            raise refusal("Choose a position from 1 to 27 first.")
        return replace(self, has_started=True)

    def answer(self, column: int) -> "Trick":
        if not self.has_started or self.is_answered:
            raise refusal("No question is waiting here. Use /trick to go on.")
        if not 0 <= column < self.grid.columns:
            last = self.grid.columns - 1
            raise refusal("The columns run from 0 to {last}. Choose one.", last=last)
        return replace(self, answers=(*self.answers, column))

    def undo(self) -> "Trick":
        if not self.answers:
            raise refusal("There is no answer to take back. Use /trick to go on.")
        return replace(self, answers=self.answers[:-1])

    def start_over(self, secret: str, setup: Setup) -> "Trick":
        if self.is_over:
            raise refusal("This trick is over. Press Play again for another.")
        return Trick(secret, self.player, setup)
