"""The cards counted in a list or a photo, and whether the member must confirm them."""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from core.cards import AnyCard
from core.files.values import Look


class Reason(Enum):
    """Why a piece of the list is in doubt."""

    UNUSED = auto()
    MISSPELT = auto()  # it was read as the nearest known word
    TWO_WAYS = auto()
    WRONG_COUNT = auto()  # a stated number of cards does not match the list
    FILE_NAME = auto()  # the file's name suggests that it lists the missing cards
    UNSEEN_LOOKS = auto()  # the workbook has conditional formatting, which cannot be read


class Piece(NamedTuple):
    """A quotation from the list, to show to the member."""

    line: int
    text: str | Look
    reason: Reason = Reason.UNUSED
    spelling: str = ""


class Unmentioned(Enum):
    """The name of a group of cards that the list does not mention."""

    SUITS = auto()
    CARDS = auto()


class Group(NamedTuple):
    """Cards that have the same remarks."""

    name: tuple[str | Look | Unmentioned, ...]  # those remarks
    placed: list[tuple[AnyCard, int]]  # each card with its line
    is_likely: bool  # whether the cards are probably in the deck

    @property
    def cards(self) -> list[AnyCard]:
        return [card for card, _ in self.placed]


@dataclass(frozen=True)
class Count:
    deck: Counter[AnyCard]
    groups: list[Group]
    doubts: list[Piece] = field(default_factory=list)
    passed_over: list[Piece] = field(default_factory=list)  # titles, and text repeated in each row
    # Cards that "all", a range or a quantity gives more often than the deck has them.
    overfull: set[AnyCard] = field(default_factory=set)
    # Cards not mentioned by a list that says which cards are absent.
    unaccounted: list[AnyCard] = field(default_factory=list)
    is_a_guess: bool = False  # whether its groups were chosen by likelihood

    @property
    def cards(self) -> list[AnyCard]:
        """The cards that are probably in the deck."""
        return [card for group in self.groups if group.is_likely for card in group.cards]

    @property
    def is_plain(self) -> bool:
        """Whether all of the text was used, and had one meaning. Any other count is a draft.

        A title is ignored only above half a deck or more. Above fewer cards, it may mean "missing".
        """
        if self.is_a_guess or self.doubts or self.overfull or self.unaccounted:
            return False
        return not self.passed_over or 2 * len(self.cards) >= self.deck.total()
