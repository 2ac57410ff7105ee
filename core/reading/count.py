"""What a list or a photo comes to, and whether it can be reported without being confirmed."""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from core.cards import AnyCard
from core.files.values import Look


class Reason(Enum):
    UNUSED = auto()
    MISSPELT = auto()  # and read as its likely spelling
    TWO_WAYS = auto()
    WRONG_COUNT = auto()  # a number of cards that the list does not bear out
    FILE_NAME = auto()  # which says that its few cards are the missing ones
    UNSEEN_LOOKS = auto()  # which a workbook's rules give its cells


class Piece(NamedTuple):
    """Some of the list's own text."""

    line: int
    text: str | Look
    reason: Reason = Reason.UNUSED
    spelling: str = ""


class Unmentioned(Enum):
    """Names a group of cards that the list is silent on."""

    SUITS = auto()
    CARDS = auto()


class Group(NamedTuple):
    """Cards that the list says the same about."""

    name: tuple[str | Look | Unmentioned, ...]  # what it says, if anything
    placed: list[tuple[AnyCard, int]]  # each card with its line
    is_likely: bool  # to be in the deck

    @property
    def cards(self) -> list[AnyCard]:
        return [card for card, _ in self.placed]


@dataclass(frozen=True)
class Count:
    deck: Counter[AnyCard]
    groups: list[Group]
    doubts: list[Piece] = field(default_factory=list)
    passed_over: list[Piece] = field(default_factory=list)  # titles, and what every row repeats
    overfull: set[AnyCard] = field(default_factory=set)  # by "all", a range or a number
    unaccounted: list[AnyCard] = field(default_factory=list)  # in a list that names absent cards
    is_a_guess: bool = False  # whether its groups were chosen by likelihood

    @property
    def cards(self) -> list[AnyCard]:
        """The best reading."""
        return [card for group in self.groups if group.is_likely for card in group.cards]

    @property
    def is_plain(self) -> bool:
        """Whether everything was used, in the only way that it can be. Any other count is a draft.

        Over a few cards, an unknown title may well say that they are the missing ones.
        """
        if self.is_a_guess or self.doubts or self.overfull or self.unaccounted:
            return False
        return not self.passed_over or 2 * len(self.cards) >= self.deck.total()
