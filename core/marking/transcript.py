"""A program's output, as a terminal showed it, and the cards in it."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from core.cards import Card, Rank, Suit
from core.marking.marks import NO_SUCH_CARD, Mark, unreadable_card, wrong

_SUITS = {
    word.lower(): suit
    for suit in Suit
    for word in (suit.plural, suit.singular, suit.name[0], suit.sign)
} | {"clover": Suit.CLUBS, "clovers": Suit.CLUBS}
_RANKS = {word.lower(): rank for rank in Rank for word in (rank.name, rank.word, rank.symbol)} | {
    "t": Rank.TEN, "deuce": Rank.TWO, "trey": Rank.THREE, "knave": Rank.JACK
}  # fmt: skip
_COLOUR_CODE = re.compile(r"\x1b(?:\[[\d;?]{0,40}[A-Za-z]|\(B)")
_INVISIBLE = "\ufe0e\ufe0f\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad"
_LOOKALIKES = str.maketrans("♤♡❤♧♢◆’‘–—−─━\ufffd", "♠♥♥♣♦♦''-----?", _INVISIBLE)


def _any_of(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(sorted(words, key=len, reverse=True))})"


def pattern(source: str) -> re.Pattern[str]:
    """Compile a pattern for a `Transcript`, whose runs of spaces are already collapsed."""
    return re.compile(source, re.IGNORECASE | re.ASCII | re.MULTILINE)


_RANK = rf"\d\d?|{_any_of(word for word in _RANKS if word.isalpha())}"
_GARBAGE = r"(?:\d{3,10}|null|undefined)(?= of )"  # what an uninitialised rank prints as
_SUIT = _any_of(word for word in _SUITS if not (len(word) == 1 and word.isascii()))
_SIGN = _any_of(word for word in _SUITS if not word.isascii())
_CODE = _any_of(word.upper() for word in _SUITS if len(word) == 1 and word.isascii())
_INITIALS = "".join({word[0] for word in (*_RANKS, *_SUITS, "0", "null", "undefined")})
# Output that ends without a line break runs into the terminal's next words.
_END = r"(?!\d)(?:(?<=\d)|(?![a-z])|(?=press|process|ps ))"
CARD = (
    rf"(?=[{_INITIALS}])(?:(?<!\d)(?P<rank>{_RANK}|{_GARBAGE})"
    rf"(?: ?of ?| ?(?={_SIGN}))(?P<suit>{_SUIT})"
    rf"|(?P<first_suit>{_SUIT})[ :-]{{0,3}}(?P<last_rank>{_RANK}){_END}(?! ?of)"
    rf"|(?-i:\b(?P<short_rank>10|[2-9TJQKA])(?P<short_suit>{_CODE})\b))"
)
ANY_CARD = pattern(CARD)
# What a program prints for a card with no rank, as in "Card7: Spade".
NO_CARD = pattern(rf"(?:{_SUIT})?[^\w.]*(?:\d{{3,}}|null|none|undefined)?")


def card_of(found: re.Match[str]) -> Card | None:
    """Convert a match of `CARD`. Return None for an impossible card, such as "0 of Clubs"."""
    return _card(
        found["rank"] or found["last_rank"] or found["short_rank"],
        found["suit"] or found["first_suit"] or found["short_suit"],
    )


@lru_cache(maxsize=512)
def _card(rank_word: str, suit_word: str) -> Card | None:
    rank = _RANKS.get(rank_word.lower())
    return Card(rank, _SUITS[suit_word.lower()]) if rank else None


class Shown(NamedTuple):
    line: int
    card: Card | None


def cards_in(text: str, first_line: int) -> Iterator[Shown]:
    line, end = first_line, 0
    for found in ANY_CARD.finditer(text):
        line, end = line + text.count("\n", end, found.start()), found.start()
        yield Shown(line, card_of(found))


def _clean(line: str) -> str:
    return unicodedata.normalize("NFKC", _COLOUR_CODE.sub("", line).translate(_LOOKALIKES))


class Transcript:
    r"""An output's lines without colour codes or extra spaces, numbered from 1.

    >>> output = Transcript("$ ./duel\r\n\r\n  Mary  drew \x1b[31mK♡\x1b[0m")
    >>> found = ANY_CARD.search(output.text)
    >>> output.lines[2], output.line_at(found.start()), str(card_of(found))
    ('Mary drew K♥', 3, 'King of Hearts')
    """

    def __init__(self, text: str) -> None:
        # Not splitlines(): an editor starts no line at a form feed.
        lines = re.sub(r"\r\r\n|\r\n?", "\n", text).split("\n")
        self.lines = [
            " ".join((line if line.isascii() and "\x1b" not in line else _clean(line)).split())
            for line in lines
        ]
        self.text = "\n".join(self.lines)
        self._lowered = self.text.lower()
        self._ends = list(accumulate(len(line) + 1 for line in self.lines))
        self.accounted_for: set[int] = set()  # the lines that belong to a marked game
        # The first lines of packs and of trick tables. A deck may be shown before either.
        self.pack_starts: set[int] = set()
        self.table_starts: set[int] = set()

    def line_at(self, offset: int) -> int:
        return bisect_right(self._ends, offset) + 1

    def impossible_card(self, line: int) -> Mark:
        """Mark "Spade 11" and the like as Wrong, unless a 10 may have wrapped onto two lines."""
        before, text, after = ["", *self.lines, ""][line - 1 : line + 2]
        is_last = not any(self.lines[line:])
        starts_a_ten = re.search(r"\b1$", text) and (is_last or after.startswith("0"))
        ends_a_ten = before.endswith("1") and text.startswith("0")
        return unreadable_card(line) if starts_a_ten or ends_a_ten else wrong(line, NO_SUCH_CARD)

    def lines_with(self, *words: str) -> Iterator[int]:
        """Yield the numbers of the lines with these words, once for each word that they have."""
        found = [word for word in words if word in self._lowered]
        lines = enumerate(self._lowered.split("\n") if found else (), 1)
        return (line for line, text in lines for word in found if word in text)

    def mentions(self, *words: str) -> bool:
        return any(word in self._lowered for word in words)
