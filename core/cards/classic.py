"""The text forms of the four console programs that Croupier's games come from."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from core.cards import AnyCard, Card

NONE_MISSING = "No cards are missing."
MISSING_FILE = "missingCards.txt"
PACK_FILE = "pack.txt"
HANDS_FILE = "hands.txt"
COLUMNS_FILE = "columns.txt"

_COLUMN_WIDTH = 20


def hands(dealt: Iterable[Iterable[Card]]) -> list[str]:
    return [
        f"Player{player}: {', '.join(card.classic for card in hand)}"
        for player, hand in enumerate(dealt, 1)
    ]


def pack(cards: Iterable[AnyCard]) -> Iterator[str]:
    yield "The Pack Cards are:"
    yield from _numbered(cards, ": ")


def pack_file(copies: Mapping[AnyCard, int]) -> bytes:
    return b"".join(text_file([card.classic]) * count for card, count in copies.items())


def report(name: str, missing: Sequence[AnyCard]) -> list[str]:
    if not missing:
        return [NONE_MISSING]
    return [f"The Missing Cards of {name}:", *_numbered(missing, ": ")]


def report_file(missing: Iterable[AnyCard]) -> bytes:
    return text_file(_numbered(missing, " "))


def label(number: int) -> str:
    return f"Card{number}"


def one_to_a_line(cards: Iterable[Card]) -> list[str]:
    return [f"{card.rank.word:>5} of {card.suit.plural}" for card in cards]


def columns(cards: Sequence[Card], count: int) -> list[str]:
    """Cards dealt row by row into `count` columns, each of which lines up on "of"."""
    heading = _row(f"      Column {column}" for column in range(count))
    rows = (one_to_a_line(cards[first : first + count]) for first in range(0, len(cards), count))
    return [heading, "=" * (len(heading) + 1), *map(_row, rows)]


def text_file(lines: Iterable[str]) -> bytes:
    """UTF-8, with LF after every line."""
    return "".join(f"{line}\n" for line in lines).encode()


def _row(cells: Iterable[str]) -> str:
    return "".join(cell.ljust(_COLUMN_WIDTH) for cell in cells).rstrip()


def _numbered(cards: Iterable[AnyCard], separator: str) -> Iterator[str]:
    return (f"{label(number)}{separator}{card.classic}" for number, card in enumerate(cards, 1))
