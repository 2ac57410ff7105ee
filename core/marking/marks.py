"""The marks that an output can get, and how several combine into one."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from core.cards import STANDARD_DECK, Card
from core.messages import Message, say

MAX_OUTPUTS = 300  # in one upload


class Program(StrEnum):
    DEAL = "deal"
    DUEL = "duel"
    TRICK = "trick"


class Result(StrEnum):
    """As results.csv spells them, the worst first."""

    WRONG = "Wrong"
    NOT_CHECKED = "Not checked"
    CORRECT = "Correct"


_WORST_FIRST = tuple(Result)


class Mark(NamedTuple):
    result: Result
    detail: Message | str | None = None
    line: int | None = None


class Row(NamedTuple):
    file: str
    program: Program | None
    mark: Mark
    quoted: str = ""  # the mark's line, as it stands in the file


CORRECT = Mark(Result.CORRECT)


def wrong(line: int | None, detail: Message) -> Mark:
    return Mark(Result.WRONG, detail, line)


def not_checked(reason: Message | str, line: int | None = None) -> Mark:
    return Mark(Result.NOT_CHECKED, reason, line)


NO_SUCH_CARD = say("There is no such card. The ranks are 2 to 10, Jack, Queen, King and Ace.")


def unreadable_card(line: int) -> Mark:
    reason = say("I cannot read a card here. The ranks are 2 to 10, Jack, Queen, King and Ace.")
    return not_checked(reason, line)


def with_duplicate(
    mark: Mark, cards: Iterable[Card], name: Callable[[Card], object] = lambda card: card
) -> Mark:
    """Add to a Wrong mark that a card is listed twice, since that is the likely cause."""
    repeated = [card for card, copies in Counter(cards).items() if copies > 1]
    if mark.result is not Result.WRONG or not repeated:
        return mark
    detail = say("{card} is listed twice. {fault}", card=name(repeated[0]), fault=mark.detail)
    return mark._replace(detail=detail)


def too_alike(cards: Sequence[Card], line: int) -> Mark | None:
    """Flag a trick's table or deck with several repeats. The exercise's own example has one."""
    copies, expected = Counter(cards), min(len(cards), len(STANDARD_DECK))
    if len(copies) >= expected - 1:
        return None
    detail = say(
        "Too many of these cards are repeats, such as {card}.", card=copies.most_common(1)[0][0]
    )
    return wrong(line, detail) if 2 * len(copies) <= expected else not_checked(detail, line)


def worst(marks: Iterable[Mark]) -> Mark:
    """Combine the marks of several games. Ties go to a mark with a detail, then to the earliest."""
    return min(
        marks, key=lambda mark: (_WORST_FIRST.index(mark.result), not mark.detail, mark.line or 0)
    )


def best(marks: Iterable[Mark]) -> Mark:
    """Choose among several interpretations of one game. Ties go to the one that gets furthest."""
    return max(marks, key=lambda mark: (_WORST_FIRST.index(mark.result), mark.line or 0))
