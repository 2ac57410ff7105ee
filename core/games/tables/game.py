"""What a game supplies to a table. A game knows seats by number, from 0, and no members."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any, Protocol, Self, TypeVar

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

    @property
    def merits(self) -> tuple[int, ...]:
        """The scores, turned so that more is better."""

    @property
    def winners(self) -> tuple[int, ...]: ...

    def play(self, seat: int, move: Move, secret: str) -> Self:
        """The move of a seat that is due, or a `RuleError` that says why it is illegal."""

    def seen_by(self, seat: int | None) -> V_co: ...


class Rules(Protocol):
    """A game with its options."""

    @property
    def most_members(self) -> int: ...

    def seats_for(self, members: int, is_solo: bool) -> int:
        """How many play. Computers take the seats that members leave empty."""

    def deal(self, secret: str, seats: int, last: Any) -> Position[Any]:
        """The hand after the position `last`, or with None the first."""

    def choose(self, view: Any, level: Level, luck: float) -> Move:
        """A computer's move. `luck`, from 0 up to 1, is all the randomness that it gets."""


def best(merits: Sequence[int]) -> tuple[int, ...]:
    """The seats that share first place.

    >>> best([3, 7, 7])
    (1, 2)
    """
    return tuple(seat for seat, merit in enumerate(merits) if merit == max(merits))


def totals(results: Sequence[Sequence[int]], seats: int) -> tuple[int, ...]:
    """Each seat's sum over the finished hands."""
    return tuple(map(sum, zip(*results, strict=True))) or (0,) * seats


def with_item(items: tuple[T, ...], place: int, item: T) -> tuple[T, ...]:
    return (*items[:place], item, *items[place + 1 :])


def any_of(items: Sequence[T], luck: float) -> T:
    return items[int(luck * len(items))]
