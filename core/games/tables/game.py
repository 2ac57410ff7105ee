"""What a game supplies to a table. A game knows seats by number, from 0, and no members."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import StrEnum
from typing import Any, ClassVar, Protocol, Self, TypeVar

from core.cards import Card

T = TypeVar("T")

Move = str  # ASCII with no space or colon, and at most 8 characters


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    EXPERT = "expert"


class View(Protocol):
    """What one seat may know, or with no seat, what anyone may."""

    @property
    def hand(self) -> tuple[Card, ...]: ...

    @property
    def legal(self) -> tuple[Move, ...]:
        """Empty unless this seat is due."""


V_co = TypeVar("V_co", bound=View, covariant=True)


class Position(Protocol[V_co]):
    """Where every card lies, hidden ones too. It never holds the secret."""

    @property
    def number(self) -> int:
        """Which hand this is, from 1."""

    @property
    def due(self) -> tuple[int, ...]:
        """The seats that may move. There are none once the hand is over."""

    @property
    def is_over(self) -> bool:
        """Whether the last hand has ended."""

    @property
    def scores(self) -> tuple[int, ...]: ...

    def play(self, seat: int, move: Move, secret: str) -> Self:
        """Make the move of a seat that is due, or raise a `RuleError` that says why not."""

    def seen_by(self, seat: int | None) -> V_co: ...


class Rules(ABC):
    """A game with its options. The class variables say how it is started and won."""

    draws_first: ClassVar[bool] = True  # False where the game's own rules say who starts
    fewest_wins: ClassVar[bool] = False
    score_to_beat: ClassVar[int | None] = None  # the house's, without which nobody wins

    @property
    @abstractmethod
    def most_members(self) -> int: ...

    def seats_for(self, members: int, is_solo: bool) -> int:
        """How many play. Computers take the seats that members leave empty."""
        return self.most_members

    @abstractmethod
    def deal(self, secret: str, seats: int, last: Any, first: int = 0) -> Position[Any]:
        """The hand after the position `last`. With None it is the first, which `first` starts."""

    @abstractmethod
    def choose(self, view: Any, level: Level, luck: float) -> Move:
        """A computer's move. `luck`, from 0 up to 1, is all the randomness that it gets."""

    def needs_no_tap(self, position: Any) -> Move | None:
        """The move to make for the member who is due, where asking them would be pointless."""
        return None


def totals(results: Sequence[Sequence[int]], seats: int) -> tuple[int, ...]:
    """Each seat's sum over the finished hands."""
    return tuple(map(sum, zip(*results, strict=True))) or (0,) * seats


def with_item(items: tuple[T, ...], place: int, item: T) -> tuple[T, ...]:
    return (*items[:place], item, *items[place + 1 :])


def any_of(items: Sequence[T], luck: float) -> T:
    return items[int(luck * len(items))]
