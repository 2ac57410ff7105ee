"""The reader's words, from a file for each language in `words/`, and its signs."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from difflib import get_close_matches
from enum import StrEnum, auto
from functools import lru_cache
from importlib.resources import files
from itertools import chain
from typing import Any

from core.cards import JOKER, Rank, Suit


class Kind(StrEnum):
    """What a word or sign is. Each kind is one character, so that a line's kinds are a string."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[str]) -> str:
        return chr(0x100 + count)

    CARD, RANK, SUIT = auto(), auto(), auto()  # QH, queen, hearts
    JOKER, JOKERS, PLURAL = auto(), auto(), auto()  # joker, jokers, queens
    HOLDING = auto()  # AKQ2
    NUMBER, BOTH, TIMES = auto(), auto(), auto()  # 17, both, x2
    ALL, NONE, OF, TO, FIELD, FILLER = auto(), auto(), auto(), auto(), auto(), auto()
    YES, NO, HELD, ABSENT = auto(), auto(), auto(), auto()  # ✓, ✗, have, missing
    NOUN, RED, BLACK, ORDINAL = auto(), auto(), auto(), auto()  # cards, red, black, first
    COMMA, COLON, DASH, OPEN, CLOSE = auto(), auto(), auto(), auto(), auto()
    WORD, SIGN = auto(), auto()  # any other


Meaning = tuple[Kind, Any]  # a kind, and its card, rank, suit or number

_HERE = files("core.reading")
_SIGNS = tomllib.loads(_HERE.joinpath("signs.toml").read_text("utf-8"))
_LOOKALIKES = {ord(one): sign for sign, others in _SIGNS["lookalikes"].items() for one in others}
_ACCENTS = re.compile("[\u0300-\u036f]")
_LANGUAGES = {
    file.name.removesuffix(".toml"): tomllib.loads(file.read_text("utf-8"))
    for file in sorted(_HERE.joinpath("words").iterdir(), key=str)
}
_REWRITES = [
    (cue, re.compile(pattern, re.MULTILINE), plain)
    for file in (_SIGNS, *_LANGUAGES.values())
    for cue, pattern, plain in file.get("rewrites", {}).values()
]


def clean(text: str) -> str:
    """Normalise line ends, emoji and look-alike characters.

    >>> clean("Ａ❤️ [x]\\r\\n:spades: 🔟")
    'A♥ ✓\\n♠ 10'
    """
    if not text.isascii() or "\x1a" in text:
        text = unicodedata.normalize("NFKC", text.translate(_LOOKALIKES))
    text = "\n".join(text.splitlines())
    for cue, pattern, plain in _REWRITES:
        if cue in text if cue else not text.isascii():
            text = pattern.sub(plain, text)
    return text


def fold(text: str) -> str:
    """Convert to lower case, and remove accents."""
    if text.isascii():
        return text.lower()
    if text in ("à", "À"):  # The French for "to" must not become an Ace.
        return "à"
    parted = unicodedata.normalize("NFD", text.casefold().replace("œ", "oe"))
    return unicodedata.normalize("NFC", _ACCENTS.sub("", parted))


def _entries(table: str, *languages: str) -> Iterator[tuple[str, str]]:
    """Yield (word, key) from one table of the word files, for these languages or else for all."""
    for language in languages or _LANGUAGES:
        for key, words in _LANGUAGES[language].get(table, {}).items():
            yield from ((" ".join(word.split()), key) for word in words.split(","))


def _meanings(*languages: str) -> Iterator[tuple[str, Meaning]]:
    for word, key in (*_entries("remarks", *languages), *_entries("grammar", *languages)):
        yield word, (Kind[key.upper()], {"joker": JOKER, "both": 2}.get(key))
    for table, kind in (("plurals", Kind.PLURAL), ("ranks", Kind.RANK)):
        yield from ((word, (kind, Rank[key.upper()])) for word, key in _entries(table, *languages))
    for word, key in _entries("suits", *languages):
        yield word, (Kind.SUIT, Suit[key.upper()])


COLUMN_ROLES = {fold(word): role for word, role in _entries("columns")}
_IN_ANY_LIST = {fold(word): (Kind[key.upper()], None) for word, key in _entries("remarks")}
_FOR_TO = {fold(word): (Kind.TO, None) for word, key in _entries("grammar") if key == "to"}

# Scripts without spaces (kana, Chinese characters, Hangul) are cut at the words that are known.
_FIRST_UNSPACED = "\u3040"
_UNSPACED = f"{_FIRST_UNSPACED}-\u30ff\u3400-\u9fff\uac00-\ud7af"
_UNSPACED_WORDS = {word for word in (*dict(_meanings()), *COLUMN_ROLES) if word > _FIRST_UNSPACED}
_LONGEST_FIRST = "|".join(sorted(_UNSPACED_WORDS, key=len, reverse=True))
UNSPACED_WORD = f"(?=[{_UNSPACED}])(?:{_LONGEST_FIRST}|.)"
LETTER = rf"[^\W\d_{_UNSPACED}]"

_CARD_KINDS = {Kind.SUIT, Kind.RANK, Kind.PLURAL, Kind.JOKER, Kind.JOKERS, Kind.ALL, Kind.NONE}
_GUESSED_KINDS = {*_CARD_KINDS, Kind.TO, Kind.ABSENT}


class Lexicon:
    """The words of English and of some other languages."""

    def __init__(self, *foreign: str) -> None:
        spelled = dict(_meanings("en", *foreign))
        self.is_foreign = bool(foreign)
        own = _IN_ANY_LIST | {fold(one): spelled[one] for one in spelled}
        self.words: dict[str, Meaning] = {**_FOR_TO, **own}
        # Words for "to" in other languages are read as guesses: "ate" may be "até" or a dictated 8.
        self.borrowed = _FOR_TO.keys() - own
        self.initials = {w: Rank[key.upper()] for w, key in _entries("initials", "en", *foreign)}
        self.phrase_starts = {word.split()[0] for word in self.words if " " in word}
        self._guessable = [word for word, (kind, _) in spelled.items() if kind in _GUESSED_KINDS]
        self._suits = [one for one in self.words if self.words[one][0] is Kind.SUIT and one[2:]]

    def likely_spelling(self, word: str) -> str:
        """Return the known word that this one probably misspells or abbreviates, or "".

        >>> [Lexicon().likely_spelling(word) for word in ("spdes", "too", "kind", "bicycle")]
        ['spades', 'to', 'king', '']
        """
        alike = {fold(one): one for one in self._guessable if one[0] == word[0] and " " not in one}
        close = [alike[one] for one in get_close_matches(word[:20], alike, 1, 0.75) if word[2:]]
        begun = (one for one in self._suits if one.startswith(word))
        partly = (one for one in self._suits if one in word or (word[2:] and word in one))
        return next(chain(close, begun, partly), "") if word[1:] else ""


def _distinctive_words(language: str) -> set[str]:
    """Words that identify a language. Short words, and numbers such as "due", do not."""
    words = {word for word, (kind, _) in _meanings(language) if kind in _CARD_KINDS}
    numbers = {word for word, key in _entries("ranks", language) if Rank[key.upper()] <= Rank.TEN}
    return {fold(word) for word in words if word > "\u0400" or (word[2:] and word not in numbers)}


_ENGLISH_WORDS = {word for word, _ in _meanings("en")}
_DISTINCTIVE_WORDS = {
    language: _distinctive_words(language) - _ENGLISH_WORDS for language in _LANGUAGES
}
_WORDS = re.compile(rf"{LETTER}+|{UNSPACED_WORD}")
_lexicon = lru_cache(maxsize=32)(Lexicon)


def lexicon_for(text: str) -> Lexicon:
    """Use each language whose words appear, unless another explains those words and more."""
    words = set(_WORDS.findall(fold(" ".join(set(text.split())))))
    shown = {
        language: found for language, own in _DISTINCTIVE_WORDS.items() if (found := words & own)
    }
    foreign = [one for one in shown if not any(shown[one] < more for more in shown.values())]
    return _lexicon(*foreign)
