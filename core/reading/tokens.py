"""Splits a line into tokens. Only spaces and quotation marks are dropped."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from core.cards import JOKER, Card, Rank, Suit
from core.reading.vocabulary import LETTER, UNSPACED_WORD, Kind, Lexicon, fold

T = TypeVar("T")

_SUIT_SIGNS = "♠♥♣♦"
_PUNCTUATION = {
    **dict.fromkeys(",;.|/\\&+", Kind.COMMA),
    **dict.fromkeys(":=", Kind.COLON),
    **dict.fromkeys(["-", "--"], Kind.DASH),
    **dict.fromkeys("([{<", Kind.OPEN),
    **dict.fromkeys(")]}>", Kind.CLOSE),
}
# These signs join their neighbours in "2-9" or "A/K", but may be marks in "-4" or "4S +".
_JOINING_SIGN = re.compile(r"-+|[~|/\\&+]|\.\.+")
_DATE_OR_TIME = r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?(?::\d\d)+(?!\w)"
_PIECE = re.compile(
    rf"{_DATE_OR_TIME}|\w{{1,30}}'(?:[stdm]|ve|ai|au?|à)\b|[Ll]'(?=\w)"
    rf"|(?:{LETTER}|[\d{_SUIT_SIGNS}])+|{UNSPACED_WORD}"
    r"|\.\.+|--?>|--|=>|//|~~|(?<![^\W_])_+|_+(?![^\W_])|[^'\"_`\s]"
)
_RANK, _ANY_RANK = "10|[2-9tjqka]", "1[0-4]|[0-9tjqka]"
_CODE = re.compile(f"({_ANY_RANK})[shcd{_SUIT_SIGNS}]|[shcd]({_ANY_RANK})")
# Codes that are run together, such as ASKH or SAHK.
_RUNS = re.compile(f"(?:{_RANK})[shcd{_SUIT_SIGNS}]"), re.compile(f"[shcd](?:{_RANK})")
_HOLDING = re.compile(f"(?:{_RANK}){{2,13}}")
# Where to split ♠AK, Ax2, AceOfClubs or Spade4.
_JOINTS = re.compile(r"([♠♥♣♦]|(?<=.)x\d\d?$|(?<=\w[a-z])(?=[A-Z][a-z])|(?<=[a-z]{4})\d\d?$)")
_UNICODE_CARDS = dict.fromkeys("🃏🂿🃟", JOKER) | {
    chr(row + column): Card(rank, suit)
    for row, suit in zip((0x1F0A0, 0x1F0B0, 0x1F0D0, 0x1F0C0), Suit, strict=True)
    for column, rank in zip((*range(2, 12), 13, 14, 1), Rank, strict=True)
}
_SHORT = 64  # characters, so that the caches stay small whatever is sent


class Token(NamedTuple):
    kind: Kind
    value: Any
    word: str  # as it was written, in lower case and without accents
    spelling: str  # the known word that it was taken for, if it is misspelt
    start: int
    end: int

    @property
    def number(self) -> int | None:
        """The number that the token may stand for, as 12 and "two" do."""
        if self.word.isdecimal() and self.kind is not Kind.PLURAL:
            return int(self.word[:9])
        is_small_rank = self.kind is Kind.RANK and self.value <= Rank.TEN and self.word != "t"
        if is_small_rank or self.kind is Kind.BOTH:
            return int(self.value)
        return 1 if self.word == "one" else None

    @property
    def rank_as_written(self) -> str:
        code = _CODE.fullmatch(self.word)
        return (code[1] or code[2]) if code else self.word


_Word = tuple[Kind, Any, str, str]  # a token without its position


def cached_if_short(read: Callable[..., T]) -> Callable[..., T]:
    """Cache a function of short texts, since lists repeat the same few words and lines."""
    cached = lru_cache(maxsize=2048)(read)
    return lambda text, *more: (cached if len(text) <= _SHORT else read)(text, *more)


@cached_if_short
def tokens_of(line: str, lexicon: Lexicon, has_heading: bool = False) -> list[Token]:
    """Drop filler words such as "the". `has_heading` says that a suit's name stands above."""
    pieces = _pieces(line, lexicon)
    tokens = [Token(*one, *span) for text, span in pieces for one in _words(text, lexicon)]
    has_signs = not line.isascii() and any(sign in line for sign in _SUIT_SIGNS)
    has_suit = has_heading or any(token.kind is Kind.SUIT for token in tokens)
    for at, token in enumerate(tokens):
        # D is a Queen beside ♥ or Herz, and Diamonds elsewhere.
        if (lexicon.is_foreign or has_signs) and token.word in lexicon.initials:
            tokens[at] = token._replace(kind=Kind.RANK, value=lexicon.initials[token.word])
        # "As" is the French or German Ace beside a suit, and otherwise the Ace of Spades.
        elif token.word == "as" and not has_suit:
            tokens[at] = token._replace(kind=Kind.CARD, value=Card(Rank.ACE, Suit.SPADES))
        elif line[token.start : token.end] == "a" and at:  # It may be the Spanish "to".
            beside = [one.kind for one in tokens[at - 1 : at + 2 : 2]]
            if beside == [Kind.CARD] * 2 or (beside == [Kind.RANK] * 2 and lexicon.is_foreign):
                tokens[at] = token._replace(kind=Kind.TO, spelling="to")
        elif token.word.isalpha() and token.kind in (Kind.FILLER, Kind.COMMA):
            if line[token.end : token.end + 1] in ",;":  # No word follows "the" or "and".
                tokens[at] = token._replace(kind=Kind.WORD)
        elif _JOINING_SIGN.fullmatch(token.word) and not _joins(line, token):
            tokens[at] = token._replace(kind=Kind.SIGN)
    return [token for token in tokens if token.kind is not Kind.FILLER]


def _joins(line: str, sign: Token) -> bool:
    before, after = line[max(sign.start - 3, 0) : sign.start], line[sign.end : sign.end + 3]
    is_between = bool(before.strip() and after.strip()) and after.strip()[0] not in ",;"
    return is_between and before[-1].isspace() == after[0].isspace()


def _pieces(line: str, lexicon: Lexicon) -> list[tuple[str, tuple[int, int]]]:
    """Split the line into words and signs, keeping phrases such as "up to" together."""
    pieces = [(piece[0], piece.span()) for piece in _PIECE.finditer(line)]
    starts = [at for at, (text, _) in enumerate(pieces) if fold(text) in lexicon.phrase_starts]
    for at in reversed(starts):
        for run in (pieces[at : at + size] for size in (4, 3, 2)):
            if fold(phrase := " ".join([text for text, _ in run])) in lexicon.words:
                pieces[at : at + len(run)] = [(phrase, (run[0][1][0], run[-1][1][1]))]
                break
    return pieces


@cached_if_short
def _words(text: str, lexicon: Lexicon) -> list[_Word]:
    word, known = fold(text), lexicon.words
    if word in known:
        return [(*known[word], word, "to" if word in lexicon.borrowed else "")]
    if text in _UNICODE_CARDS:
        return [(Kind.CARD, _UNICODE_CARDS[text], word, "")]
    if word.endswith("'s") and re.fullmatch(_RANK, word[:-2]):
        return [(Kind.PLURAL, known[word[:-2]][1], word, "")]
    if codes := _codes(text, word):
        return [(Kind.CARD, _card(code, lexicon), code, "") for code in codes]
    if times := re.fullmatch(r"x(\d\d?)|(\d\d?)x", word):
        return [(Kind.TIMES, int(times[1] or times[2]), word, "")]
    # "At" and "tak" are words, and AT and jqk are ranks.
    if _HOLDING.fullmatch(word) and not (word.isalpha() and "a" in word and text[1:].islower()):
        return [(Kind.HOLDING, [known[rank][1] for rank in re.findall(_RANK, word)], word, "")]
    if len(parts := _JOINTS.split(text)) > 1:
        return [one for part in parts if part for one in _words(part, lexicon)]
    if word.isalpha() and (spelling := lexicon.likely_spelling(word)):
        return [(*known[fold(spelling)], word, spelling)]
    other = Kind.NUMBER if word.isdecimal() else Kind.WORD if text[0].isalnum() else Kind.SIGN
    return [(_PUNCTUATION.get(word, other), None, word, "")]


def _codes(text: str, word: str) -> list[str]:
    if _CODE.fullmatch(word):
        return [word]
    if len(word) == 4 and word.isalpha() and text[1:].islower():  # Asad and sack are words.
        return []
    runs = (pattern.findall(word) for pattern in _RUNS)
    return next((run for run in runs if "".join(run) == word), [])


def _card(code: str, lexicon: Lexicon) -> Card:
    rank, suit = (code[1:], code[0]) if code[0] in "shcd" else (code[:-1], code[-1])
    return Card(Rank.TEN if rank == "0" else lexicon.words[rank][1], lexicon.words[suit][1])
