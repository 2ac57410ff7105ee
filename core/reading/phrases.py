"""One line or cell, read: its cards with their tags, or why it cannot be read."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache
from pathlib import PureWindowsPath

from core.cards import Suit
from core.messages import Message
from core.reading import attaching, grammar, ranges
from core.reading.findings import Extent, Item, Meaning, Tag
from core.reading.spelling import Speller
from core.reading.tokens import RANKS, SUITS, Kind, LineError, Match, Token
from core.reading.vocabulary import Lexicon

PICTURE = re.compile(r"(?<![\w/:.\\-])([\w/:.\\-]{1,200})\.(?i:png|jpe?g|gif|svg|bmp|webp)\b")
_BULLET = re.compile(r"\s*([-*•>+])\s+(?=\S)")
_NUMBERING = re.compile(r"\s*(?:[\[(]?(\d{1,6})(?:[.\]] |\))|#(\d{1,6})\b[:.]?|[a-h][.)] )(?=.)")
_LATER_NUMBER = re.compile(r"(?<!\S)(\d{1,6})[.)](?= \S)")


class Shape(Enum):
    CARDS, SUIT, RANKS = auto(), auto(), auto()


@dataclass(slots=True)
class Phrase:
    tokens: list[Token]
    noted: Match
    items: list[Item] = field(default_factory=list)
    fault: Message | None = None
    label: Tag | None = None  # which may be meant for the next line too
    has_cards: bool = True  # beyond a suit's bare name
    says_nothing: bool = False  # "No jokers", "Hearts: none"

    @property
    def is_sound(self) -> bool:
        return self.has_cards and not (self.noted.strays or self.fault)


class Phrases:
    """Reads the lines of one list, and each different line once."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._speller = Speller(lexicon)
        self.read = cache(self._read)
        self.shape = cache(self._shape)

    def _shape(self, text: str) -> Shape | None:
        """What a cell holds."""
        if text.isdecimal():
            return Shape.RANKS if text in self.lexicon.words else None
        phrase = self.read(text)
        if phrase.has_cards:
            return Shape.CARDS
        kinds = {token.kind for token in phrase.tokens} - {Kind.COMMA, Kind.HYPHEN}
        if kinds and kinds <= {*SUITS}:
            return Shape.SUIT
        return Shape.RANKS if kinds and kinds <= {*RANKS, Kind.TO, Kind.ALL, Kind.HOLDING} else None

    def _read(self, text: str, suit: Suit | None = None) -> Phrase:
        """`suit` is that of a heading above the line."""
        if "." in text and PICTURE.search(text):
            # A picture's name says nothing beside a card, and is the card where it stands alone.
            beside = self._read(PICTURE.sub(" item ", text), suit)
            names = PICTURE.sub(lambda path: PureWindowsPath(path[1]).name.replace(".", " "), text)
            return beside if beside.has_cards else self._read(names, suit)
        bullet = _BULLET.match(text)
        tokens = self._speller.tokens(_unnumbered(text[bullet.end() :] if bullet else text))
        heading = [] if suit is None else [Token(Kind.SUIT, "", suit), Token(Kind.COLON)]
        try:
            phrase = _parse(heading + tokens)
        except LineError as error:
            return Phrase(tokens, Match(), fault=error.advice)
        for item in phrase.items:
            item.tags[:0] = [Tag(bullet[1], Meaning.UNKNOWN, is_loose=True)] if bullet else []
        return phrase


def _unnumbered(text: str) -> str:
    """
    >>> _unnumbered("1. Spade 2 2. Heart 3")
    'Spade 2 , Heart 3'
    """
    first = _NUMBERING.match(text)
    if not first:
        return re.sub(r"\bCard\d+:?(?= +\S)", ",", text).lstrip(", ") if "Card" in text else text
    number, parts, at = int(first[1] or first[2] or -9), list[str](), first.end()
    for later in _LATER_NUMBER.finditer(text, at + 1):
        if int(later[1]) == number + len(parts) + 1:
            parts.append(text[at : later.start()])
            at = later.end()
    return ",".join([*parts, text[at:]])


def _parse(tokens: list[Token]) -> Phrase:
    noted = Match()
    phrase = Phrase(grammar.numbers.apply(tokens, noted), noted)
    made = grammar.cards.apply(phrase.tokens, noted)
    if is_busy := [token.kind for token in made] != [Kind.ITEM]:
        for rules in (ranges.ranges, attaching.brackets, attaching.remarks):
            made = rules.apply(made, noted)
    phrase.items = [token.value for token in made if token.kind is Kind.ITEM]
    if is_busy and phrase.items:
        attaching.talk.apply(made, noted)
        phrase.label = attaching.attach_tags(made)
        ranges.refuse_doubtful_ranges(phrase.items)
    # Where all other cards have a suit each, two that share one are a slip, or a count.
    if noted.sizes[2:] and 0 not in noted.sizes and sorted(noted.sizes)[-2:] == [1, 2]:
        raise LineError(grammar.WHOSE_RANKS)
    phrase.has_cards = any(item.extent is not Extent.IMPLIED for item in phrase.items)
    phrase.says_nothing = all(token.kind is Kind.COMMA for token in made)
    return phrase
