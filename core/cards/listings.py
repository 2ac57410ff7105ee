"""Lists of cards for a screen: in the classic programs' format in English, else translated."""

from collections.abc import Iterable, Iterator, Sequence

from core.cards import AnyCard, Card, classic
from core.messages import Message, classic_line, listed, say


def name(card: AnyCard) -> Message:
    """The card's classic name in English, such as "Spade 2"."""
    return classic_line(card.classic, card)


def one_to_a_line(cards: Sequence[Card]) -> Iterator[Message]:
    return map(classic_line, classic.one_to_a_line(cards), cards)


def counted_out(cards: Sequence[Card]) -> Iterator[Message]:
    lines = (f"{number:>2}. {line}" for number, line in enumerate(classic.one_to_a_line(cards), 1))
    return map(classic_line, lines, _numbered(cards))


def two_to_a_line(cards: Sequence[Card]) -> Iterator[Message]:
    for left, right in zip(cards[::2], cards[1::2], strict=True):
        yield classic_line(f"{left.classic + ',':<12}{right.classic}", listed([left, right]))


def pack(cards: Sequence[AnyCard]) -> Iterator[Message]:
    return map(
        classic_line, classic.pack(cards), [say("The cards of the pack:"), *_numbered(cards)]
    )


def report(whose: str, missing: Sequence[AnyCard]) -> Iterator[Message]:
    """`missing` must not be empty."""
    heading = say("Missing cards ({name}):", name=whose)
    return map(classic_line, classic.report(whose, missing), [heading, *_numbered(missing)])


def _numbered(cards: Iterable[AnyCard]) -> Iterator[Message]:
    for number, card in enumerate(cards, 1):
        yield say("{number}. {card}", number=number, card=card)
