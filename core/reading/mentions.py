"""The values that are collected while a list is read: cards, remarks on them, and unused text."""

from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import NamedTuple

from core.cards import AnyCard
from core.files.values import Look
from core.messages import say
from core.reading.count import Piece

MAX_COLUMNS = 120
TOO_WIDE = say("That list has over {most} columns. Send only the cards.", most=MAX_COLUMNS)


class Form(IntEnum):
    """How the list wrote some cards."""

    NAMED = auto()  # with rank and suit: QH, Heart Q
    LISTED = auto()  # among others of their suit or rank, or with a number: Hearts: 2 Q, 2x QH
    RANGE = auto()  # 2 to 9
    WHOLE = auto()  # all hearts, which is as many as the deck has
    EXCEPTED = auto()  # the 4 in "all hearts except 4"
    NONE = auto()  # no hearts
    BLANK = auto()  # with no tick, where others have one


class Place(IntEnum):
    """Where a remark stands, if it is not in a column with a name."""

    SHEET = auto()  # in the name of the sheet
    HEADING = auto()  # on a line above the cards
    LABEL = auto()  # before the cards
    MARK = auto()  # after the cards
    NEARBY = auto()  # between cards, so that it is unclear which it belongs to
    MISSPELT = auto()  # a misspelling in the card's own name
    BRACKET = auto()  # a bracket around the cards
    GRID = auto()  # in the card's cell of a grid


class Habit(IntEnum):
    """A notation that the list uses somewhere. See `habits`."""

    ACE_AS_1, OTHER_ACE = auto(), auto()
    COURT_AS_NUMBER, NAMED_COURT = auto(), auto()  # 12, King
    ENGLISH_COURT, FOREIGN_COURT = auto(), auto()  # Q, D
    SUIT_AS_LETTER, LOWERCASE_CODE, LIKE_A_PLURAL = auto(), auto(), auto()  # H, 2h, 2s
    ONE_BY_ONE, IN_RUNS = auto(), auto()  # Hearts 2, Hearts 2 3
    SUIT_IS_OK = auto()  # Spades ok
    COUNT, LONE_NUMBER = auto(), auto()  # Hearts (12), Hearts 12


class Column(NamedTuple):
    name: str = ""
    number: int = 0  # distinguishes unnamed columns
    is_look: bool = False  # set for a column of formatting, to keep it apart from that of the text


Key = Place | Column


class Remark(NamedTuple):
    key: Key
    text: str | Look

    @property
    def shown(self) -> str | Look:
        name = self.key.name if isinstance(self.key, Column) else ""
        return f"{name}: {self.text or '—'}" if name else self.text


class Mention(NamedTuple):
    cards: tuple[AnyCard, ...]
    form: Form = Form.NAMED
    remarks: tuple[Remark, ...] = ()
    copies: int = 1  # of each card; 0 if the list says that they are absent
    line: int = 0


class Clue(NamedTuple):
    """Text whose meaning depends on the rest of the list."""

    habit: Habit
    text: str
    cards: tuple[AnyCard, ...] = ()  # the cards that the number counts (empty for all) or may name
    number: int = 0


@dataclass
class Findings:
    mentions: list[Mention] = field(default_factory=list)
    doubts: list[Piece] = field(default_factory=list)
    passed_over: list[Piece] = field(default_factory=list)
    clues: list[tuple[Clue, int]] = field(default_factory=list)  # each with its line
    heading_lines: dict[str, int] = field(default_factory=dict)
