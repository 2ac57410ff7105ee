"""Cuts a line into tokens, and gives each a one-character kind.

The kinds of a line, joined, are its *shape*, which the grammar matches with regular expressions:

    C  a whole card          R  a rank in letters     N  a number that can be a rank
    S  a suit                M  ranks run together    n  any other number
    o  "of"                  &  "and"                 v  "void"
    i  a list number         L  a label ("Player")    T  a total ("cards")
    p  copies, as in 2x      q  copies, as in x2      !  a word like "missing"
    w  any other word        ?  a mark or a code that may be a damaged card
    ,  a separator           (  an opening bracket    :  a colon   -  a dash   ~  "..." or "all"

>>> Tokenizer(Budget()).tokens("player 1: 4 of spades, jh")[0]
'LN:NoS,C'
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from core.reading import vocabulary as words
from core.reading.budget import Budget

# A whole card's text is its rank's word, a space and its suit's word; or else "joker".
Tokens = tuple[str, list[str]]

_KINDS = {
    **dict.fromkeys(words.LABELS, "L"),
    **dict.fromkeys(words.TOTALS, "T"),
    **dict.fromkeys(words.ABSENT, "!"),
    **dict.fromkeys(words.ETCETERA, "~"),
    **dict.fromkeys(words.OF, "o"),
    **dict.fromkeys(words.AND, "&"),
    **dict.fromkeys(words.VOID, "v"),
    **dict.fromkeys(("", *words.FILLERS), ""),
    **{word: "N" if word.isdigit() else "R" for word in words.RANKS},
    **dict.fromkeys(words.FOREIGN_INITIALS | words.TWO_WAY_WORDS, "?"),
    **dict.fromkeys(words.SUITS, "S"),
    **dict.fromkeys(",;|/)]}>.", ","),
    **dict.fromkeys("([{<", "("),
    "0": "n",
    ":": ":",
    "=": ":",
    "-": "-",
    "..": "~",
    "~": "~",
    "?": "?",
    "§": "i",
}


def _any_of(options: Iterable[str]) -> str:
    return f"(?:{'|'.join(sorted(options, key=len, reverse=True))})"


_SIGN = "[♠♥♣♦]"
_SUIT = "[shcd♠♥♣♦]"
_RANK = "(?:1[0-4]|0?[1-9]|[0tjqkaвдкат])"
_RUN = "(?:10|[2-9tjqka])"
_LONG_SUIT = _any_of(word for word in words.SUITS if len(word) > 1)
_LONG_RANK = _any_of(word for word in words.RANKS if word.isalpha() and len(word) > 1)

_WORD = re.compile(r"(?:[^\W_]|[♠♥♣♦]){1,4096}|\.\.|[,;|/)\]}>.(\[{<:=~?&+§✗-]")
_RANK_FIRST = re.compile(f"({_RANK}|[bvdr](?={_SIGN}))({_SUIT})")
_SUIT_FIRST = re.compile(f"({_SUIT})({_RANK})")
_ALL_RANK_FIRST = re.compile(f"(?:{_RANK_FIRST.pattern})+")
_ALL_SUIT_FIRST = re.compile(f"(?:[shcd]{_RANK})+")
# AceOfSpades, Spade2
_SPELLED_OUT = re.compile(
    f"({_LONG_RANK}|{_RANK})(?:of|de)?({_LONG_SUIT})|({_LONG_SUIT})({_LONG_RANK}|{_RANK})"
)
_RANKS = re.compile(f"{_RUN}{{2,26}}")  # KT42
# SAQ3. The digit, J or Q keeps out words such as "hat".
_HOLDING = re.compile(f"([shcd])((?=.*[\\djq]){_RUN}{{2,13}})")
_COPIES = re.compile(r"(\d\d?)x(.{0,3})|(.{0,3})x(\d\d?)")  # 2xAS, ASx2
_PARTS = re.compile(f"{_SIGN}|[^♠♥♣♦]+")
_NUMBERED_WORD = re.compile(r"([^\W\d]{3,30})(\d+)")  # Player1
_ENGLISH_SUIT = re.compile(f"{_SIGN}|spade|heart|club|diamond")
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th)")
_DAMAGED_CODE = re.compile(r"(?=.*\d).{2,5}|.?[shcdtjqka].?|[shcd]{4}")
# "as" is the Ace of Spades until its neighbours say that it is a French Ace.
_PLAIN_WORDS = {
    word: (kind, [word] if kind else []) for word, kind in _KINDS.items() if word != "as"
}
_INITIAL_OR_ACE = frozenset(("a s", *words.FOREIGN_INITIALS))


class _Folding(dict[int, str]):
    """A table for `str.translate` that works out each character when it is first met."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget

    def __missing__(self, code: int) -> str:
        self._budget.spend(0.2)
        character = chr(code)
        if character in words.LOOKALIKES:
            folded = words.LOOKALIKES[character]
        elif 0x1F0A0 <= code <= 0x1F0DF:  # Playing cards, among them knights and a card's back.
            suit, rank = divmod(code - 0x1F0A0, 16)
            folded = f" {'?a23456789tj?qk?'[rank]}{'♠♥♦♣'[suit]} "
        elif unicodedata.category(character) in ("Mn", "Me", "Cf"):
            folded = ""
        else:
            # Three characters are enough for "…", and keep a ligature from swelling the text.
            plain = unicodedata.normalize("NFKD", character).casefold()
            folded = "".join(part for part in plain if not unicodedata.combining(part))[:3]
        self[code] = folded
        return folded


class Tokenizer:
    """Remembers the words of one list, since a list says the same few again and again."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._folding = _Folding(budget)
        self._known = dict(_PLAIN_WORDS)

    def fold(self, text: str) -> str:
        """Lower case, without accents, and with one character for all that look alike."""
        return text.lower() if text.isascii() else text.translate(self._folding)

    def tokens(self, folded: str) -> Tokens:
        shape, texts = _joined([self._known.get(c) or self._cut(c) for c in folded.split()])
        if "S" in shape and not _INITIAL_OR_ACE.isdisjoint(texts):
            shape = _settle_by_neighbours(shape, texts, self._budget)
        return shape, texts

    def _cut(self, chunk: str) -> Tokens:
        self._budget.spend(0.2)
        pieces = (match[0] for match in _WORD.finditer(chunk))
        self._known[chunk] = _joined(self._known.get(word) or self._learn(word) for word in pieces)
        return self._known[chunk]

    def _learn(self, word: str) -> Tokens:
        self._budget.spend(0.5 + len(word) / 10)
        self._known[word] = _word(word)
        return self._known[word]


def _joined(pieces: Iterable[Tokens]) -> Tokens:
    kinds: list[str] = []
    texts: list[str] = []
    for shape, parts in pieces:
        kinds.append(shape)
        texts += parts
    return "".join(kinds), texts


def _word(word: str) -> Tokens:
    if word in words.JOKERS:
        return "C", ["joker"]
    if word in _PLAIN_WORDS:
        return _PLAIN_WORDS[word]
    if word.isdigit():
        if len(word) == 2 and word[0] == "0" and word != "00":
            return _word(word[1])
        return "n", [word]
    if cards := list(_whole_cards(word)):
        return "C" * len(cards), cards
    if _RANKS.fullmatch(word):
        return "M", [word]
    if len(parts := _PARTS.findall(word)) > 1:
        return _joined(map(_word, parts))
    if match := _HOLDING.fullmatch(word) or _NUMBERED_WORD.fullmatch(word):
        return _joined(map(_word, match.groups()))
    if match := _COPIES.fullmatch(word):
        if match[1]:
            return _joined([("p", [match[1]]), _word(match[2])])
        return _joined([_word(match[3]), ("q", [match[4]])])
    if _ORDINAL.fullmatch(word):
        return "w", [word]
    return "?" if _DAMAGED_CODE.fullmatch(word) else "w", [word]


def _whole_cards(word: str) -> Iterator[str]:
    if _ALL_RANK_FIRST.fullmatch(word):
        pairs = _RANK_FIRST.findall(word)
    elif _ALL_SUIT_FIRST.fullmatch(word):
        pairs = [(rank, suit) for suit, rank in _SUIT_FIRST.findall(word)]
    elif match := _SPELLED_OUT.fullmatch(word):
        pairs = [(match[1] or match[4], match[2] or match[3])]
    else:
        pairs = []
    return (f"{rank.lstrip('0') or '0'} {suit}" for rank, suit in pairs)


def _settle_by_neighbours(shape: str, texts: list[str], budget: Budget) -> str:
    """Next to a suit that needs a rank, "as" is an Ace and "D" a Queen, as in French or German."""
    kinds = list(shape)

    def is_spelled_suit(at: int) -> bool:
        return 0 <= at < len(shape) and shape[at] == "S" and texts[at] not in "shcd"

    for at, text in enumerate(texts):
        if text not in _INITIAL_OR_ACE:
            continue
        budget.spend(0.2)
        is_last_pair = at + 3 == len(shape) and shape[at + 1] == ","
        after = at + (2 if is_last_pair or shape.startswith(("o", "-"), at + 1) else 1)
        before = at - 1
        while before > max(0, at - 30) and kinds[before] in "RN,-:":
            before -= 1
        follows_suit = is_spelled_suit(before) and not shape.endswith(("R", "N", "o"), 0, before)
        if follows_suit and text == "a s":
            follows_suit = not _ENGLISH_SUIT.match(texts[before])
        if follows_suit or is_spelled_suit(after):
            kinds[at], texts[at] = "R", text.replace(" ", "")
    return "".join(kinds)
