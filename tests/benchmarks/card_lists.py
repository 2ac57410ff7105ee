"""Card lists to time: a deal in several forms, and the slowest lists within the limits."""

import json
from collections.abc import Callable
from functools import cache

from core.cards import STANDARD_DECK, Card, classic
from core.errors import RuleError
from core.files import MAX_BYTES
from core.reading.reader import MAX_LINES, MAX_WORDS
from tests.core.reading.hands import read_file

__all__ = ["CASES"]

_DEAL = [STANDARD_DECK[at * 7 % 52] for at in range(48)]


def _code(card: Card) -> str:
    return card.rank.symbol + card.suit.name[0]


def _ticked(card: Card) -> str:
    return f"{_code(card)} ✓"


def _small(text: str, encoding: str = "utf-8") -> Callable[[], object]:
    data = text.encode(encoding)
    return lambda: read_file(data)


def _large(
    piece: Callable[[int, Card], str], words: int, opening: str = "", closing: str = ""
) -> Callable[[], object]:
    """As many pieces of so many words and signs as the limits allow, padded with spaces to 1 MiB.

    The first call builds the file: do not time that one.
    """

    @cache
    def build() -> bytes:
        count = MAX_WORDS // words - 20
        if "\n" in piece(1, STANDARD_DECK[0]):
            count = min(count, MAX_LINES - 20)
        pieces = (piece(n + 1, STANDARD_DECK[n % 52]) for n in range(count))
        return f"{opening}{''.join(pieces)}{closing}".encode().ljust(MAX_BYTES)

    return lambda: read_file(build())


def _refused(piece: bytes) -> Callable[[], object]:
    def read() -> object:
        try:
            return read_file(piece * (MAX_BYTES // len(piece)))
        except RuleError as refusal:
            return refusal

    return read


def _varied(number: int, spell: Callable[[Card], str]) -> str:
    """Three cards, different ones for each number."""
    return " ".join(spell(STANDARD_DECK[number // 52**place % 52]) for place in range(3))


CASES: dict[str, Callable[[], object]] = {
    "48 cards, pack.txt": _small(classic.pack_file(dict.fromkeys(_DEAL, 1)).decode()),
    "48 cards, numbered": _small("\n".join(classic.pack(_DEAL))),
    "48 cards, in words": _small("\n".join(map(str, _DEAL))),
    "48 cards, suit signs": _small(" ".join(c.rank.symbol + "♠♥♣♦"[c.suit] for c in _DEAL)),
    "48 cards, CSV": _small(
        "id,suit,rank\n"
        + "".join(f"{n},{c.suit.plural},{c.rank.symbol}\n" for n, c in enumerate(_DEAL, 1))
    ),
    "48 cards, CSV without a header": _small(
        "".join(f"{n},{c.suit.plural},{c.rank.symbol}\n" for n, c in enumerate(_DEAL, 1))
    ),
    "48 cards, JSON": _small(
        json.dumps([{"rank": c.rank.symbol, "suit": c.suit.plural} for c in _DEAL], indent=2)
    ),
    "48 cards, UTF-16": _small("\r\n".join(map(str, _DEAL)), "utf-16"),
    "48 cards, Windows-1252": _small(
        "\n".join(f"{c.rank.word} de trèfle" for c in _DEAL), "cp1252"
    ),
    "1 MiB, short lines": _large(lambda _, card: f"{_code(card)}\n", 1),
    "1 MiB, numbered lines": _large(lambda n, card: f"{n} {card.classic}\n", 3),
    "1 MiB, varied lines": _large(lambda n, _: f"{_varied(n, _code)}\n", 3),
    "1 MiB, varied lines in words": _large(lambda n, _: f"{_varied(n, str)}\n", 9),
    "1 MiB, varied lines with remarks": _large(lambda n, _: f"{_varied(n, _ticked)}\n", 6),
    "1 MiB, ticked lines": _large(lambda n, card: f"{n}) {_code(card)} ✓\n", 4),
    "1 MiB, one line": _large(lambda _, card: f"S {card.rank.symbol}, ", 3),
    "1 MiB, one line of copies": _large(lambda _, card: f"2x {_code(card)}, ", 3),
    "1 MiB, one line of ticks": _large(lambda _, card: f"{_code(card)} ✓ ", 2),
    "1 MiB, lines of ranges": _large(lambda n, _: f"{n}) S 2-4\n", 6),
    "1 MiB, ranks under a suit": _large(lambda _, c: f"2 {c.rank.symbol}\n", 2, "Spades:\n"),
    "1 MiB, CSV": _large(
        lambda n, c: f"{n},{c.suit.name[0]},{c.rank.symbol}\n", 5, "id,suit,rank\n"
    ),
    "1 MiB, CSV without a header": _large(
        lambda n, c: f"{n},{c.suit.name[0]},{c.rank.symbol}\n", 5
    ),
    "1 MiB, JSON strings": _large(lambda _, card: f'"{_code(card)}",', 2, "[", '"AS"]'),
    "1 MiB, JSON objects": _large(lambda _, c: f'{{"card":"{_code(c)}"}},', 6, "[", '"AS"]'),
    "1 MiB, printed objects": _large(lambda _, c: f"(rank={c.rank.symbol},suit=S)\n", 9),
    "1 MiB, XML": _large(lambda _, card: f"<card>{_code(card)}</card>", 8, "<deck>", "</deck>"),
    "1 MiB, bridge hands": _large(lambda *_: "AK.Q.J.2\n", 7),
    "1 MiB, refused as past the limits": _refused(b"AS KH\n"),
}
