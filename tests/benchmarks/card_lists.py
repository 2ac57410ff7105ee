"""Card lists to time: a deal's 48 cards in several forms, and the slowest megabytes known."""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from itertools import count, cycle

from core.cards import STANDARD_DECK, Card, classic
from core.errors import RuleError
from core.files import MAX_BYTES
from tests.core.reading.hands import read_file

__all__ = ["CASES"]

_DEAL = [STANDARD_DECK[at * 7 % 52] for at in range(48)]


def _code(card: Card) -> str:
    return card.rank.symbol + card.suit.name[0]


def _small(text: str, encoding: str = "utf-8") -> Callable[[], object]:
    data = text.encode(encoding)
    return lambda: read_file(data)


def _large(
    piece: Callable[[int, Card], str], opening: str = "", closing: str = ""
) -> Callable[[], object]:
    """As many pieces as fit in the limit. The first call builds the file: do not time that one."""

    @cache
    def build() -> bytes:
        data = bytearray(opening.encode())
        for number, card in zip(count(1), cycle(STANDARD_DECK)):
            more = piece(number, card).encode()
            if len(data) + len(more) + len(closing) > MAX_BYTES:
                break
            data += more
        return bytes(data) + closing.encode()

    def read() -> object:
        with suppress(RuleError):
            return read_file(build())
        return None

    return read


def _word(number: int) -> str:
    return f"{number:06}".translate(str.maketrans("0123456789", "bfgimnpuvz"))


def _two_cards(number: int) -> str:
    return _code(STANDARD_DECK[number // 52 % 52]) + _code(STANDARD_DECK[number // 2704 % 52])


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
    "1 MiB, short lines": _large(lambda _, card: f"{_code(card)}\n"),
    "1 MiB, numbered lines": _large(lambda n, card: f"{n}. {_code(card)}\n"),
    "1 MiB, no two lines alike": _large(lambda n, card: f"{_code(card)}{_two_cards(n)}\n"),
    "1 MiB, no two titles alike": _large(lambda n, _: f"{_word(n)}\n", "AS\n"),
    "1 MiB, rules": _large(lambda *_: "-\n", "AS\n"),
    "1 MiB, one line": _large(lambda _, card: f"S {card.rank.symbol},"),
    "1 MiB, one line of copies": _large(lambda _, card: f"9x{_code(card)},"),
    "1 MiB, one line of ranges": _large(lambda *_: "S 2-A,"),
    "1 MiB, one line of dashes": _large(lambda *_: "S2-", "1. joker, "),
    "1 MiB, one word": _large(lambda _, card: _code(card)),
    "1 MiB, ranks under a suit": _large(lambda *_: "2\n", "Spades:\n"),
    "1 MiB, CSV": _large(lambda _, c: f"{c.suit.name[0]},{c.rank.symbol}\n", "suit,rank\n"),
    "1 MiB, ignored columns": _large(
        lambda _, c: f"{_code(c)}{f',{c.suit.name[0]}' * 39}\n", f"card{',note' * 39}\n"
    ),
    "1 MiB, JSON strings": _large(lambda _, card: f'"{_code(card)}",', "[", '"AS"]'),
    "1 MiB, JSON objects": _large(lambda _, c: f'{{"card":"{_code(c)}"}},', "[", '"AS"]'),
    "1 MiB, JSON with no two keys alike": _large(
        lambda n, card: f'{{"card":"{_code(card)}","{n}":1}},', "[", '"AS"]'
    ),
    "1 MiB, empty JSON lists": _large(lambda *_: "[],", '["AS",', "[]]"),
    "1 MiB, nested JSON": _large(lambda *_: "["),
    "1 MiB, bridge hands": _large(lambda *_: "AK.Q.J.2\n"),
}
