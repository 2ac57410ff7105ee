"""Classifies cells, remarks and headers: as part of a card, as a yes or a no, or as neither."""

import re
from collections import Counter
from enum import IntEnum, auto
from itertools import dropwhile
from typing import NamedTuple

from core.cards import AnyCard, Card, Rank, Suit
from core.files.values import Look
from core.reading.grammar import phrase_of
from core.reading.mentions import Column, Form, Key, Place
from core.reading.phrase import Phrase
from core.reading.strays import BULLETS
from core.reading.tokens import Token, cached_if_short, tokens_of
from core.reading.vocabulary import COLUMN_ROLES, Kind, Lexicon, fold, lexicon_for

_Copies = dict[str | Look, int]

_HALF_A_DECK = 26
_MEANINGLESS = {Kind.COLON, Kind.DASH, Kind.OPEN, Kind.CLOSE, Kind.NOUN}
_STATES = (Kind.ABSENT, Kind.NO, Kind.HELD, Kind.YES)
_PLAIN_WORDS = {Kind.WORD, Kind.OF, Kind.RED, Kind.BLACK, Kind.ORDINAL}
_IN_A_TITLE = {*_PLAIN_WORDS, *_MEANINGLESS, Kind.COMMA, Kind.SIGN, Kind.NUMBER}
_LIKE_A_CODE = re.compile(r"\d[^\W\d]|[^\W\d]\d|^[a-z]$|^[jqk][a-z]$|^[a-z][hcd]$")
_OFFERED_ANSWERS = re.compile(r"\(?\b(\w{1,5}) ?/ ?(\w{1,5})\)?$")
PICTURE = re.compile(r"(?i)(?:\S*/)?([^\s/]+)\.(?:png|jpe?g|gif|svg|webp|bmp)")


class Answer(NamedTuple):
    kind: Kind  # YES, NO, HELD or ABSENT
    is_certain: bool  # whether the text says that and nothing else


@cached_if_short
def answer_in(text: str, lexicon: Lexicon) -> Answer | None:
    tokens = words_in(text, lexicon)
    kinds = {Kind.NO if one.kind is Kind.NONE and one.word != "0" else one.kind for one in tokens}
    states = [state for state in _STATES if state in kinds]
    is_certain = len(kinds) == len(states) and not any(token.spelling for token in tokens)
    if states == [Kind.NO, Kind.HELD]:  # don't have
        return Answer(Kind.ABSENT, is_certain)
    return Answer(states[0], is_certain) if len(states) == 1 else None


@cached_if_short
def answer_in_header(name: str, lexicon: Lexicon) -> Answer | None:
    """Whether a header asks if cards are held or absent. "Have? (yes/no)" and "✓" mean "Have"."""
    if offered := _OFFERED_ANSWERS.search(name):
        kinds = {word.kind for one in offered.groups() for word in words_in(one, lexicon)}
        name = name.removesuffix(offered[0]) if kinds == {Kind.YES, Kind.NO} else name
    answer = answer_in("have" if name == "✓" else _spaced(name.strip("¿? ")), lexicon)
    return answer if answer and answer.kind in (Kind.HELD, Kind.ABSENT) else None


@cached_if_short
def role_of(name: str) -> str | None:
    """What a column of this name holds: card, suit, rank, value, copies or status."""
    return COLUMN_ROLES.get(fold(_spaced(name).strip(" .:#")))


def ticks_in(key: Key, values: list[str | Look], lexicon: Lexicon) -> tuple[_Copies, bool]:
    """Map a column's ticks, answers or quantities to copies, and say whether that is certain."""
    name = key.name if isinstance(key, Column) else ""
    header, role = answer_in_header(name, lexicon), role_of(name)
    is_inverted = bool(header and header.kind is Kind.ABSENT)
    # In a checklist only, a number is a quantity, an x is a tick and a blank is a no.
    is_a_checklist = bool(header) or key is Place.GRID or role == "copies"
    # Under "Bent?", a yes says nothing about being in the deck.
    is_about_presence = is_a_checklist or not name or role == "status"
    is_certain = is_about_presence and (not header or header.is_certain)
    marks, copies = Counter(filter(None, values)), _Copies()
    for mark, times in marks.items():
        answer = answer_in(mark, lexicon) if isinstance(mark, str) else None
        is_certain &= isinstance(mark, str) and (not answer or answer.is_certain)
        if isinstance(mark, Look):
            copies |= {mark: 0} if mark.struck or mark.hidden else {}
        elif answer and answer.kind in (Kind.HELD, Kind.ABSENT):
            # "What is missing?" above most of a deck is a title, and not an answer.
            if answer.is_certain or times < _HALF_A_DECK:
                copies[mark] = int(answer.kind is Kind.HELD)
        elif answer and answer.is_certain and is_about_presence:
            copies[mark] = int((answer.kind is Kind.YES) != is_inverted)
        elif is_a_checklist and mark.isdecimal() and len(mark) < 3:
            copies[mark] = int(not int(mark)) if is_inverted else int(mark)
            is_certain &= not is_inverted or int(mark) < 2
        elif is_a_checklist and mark in "xX":  # Among other marks, a few x's mean "no".
            copies[mark] = int(not is_inverted and 2 * times >= marks.total())
            is_certain &= set(marks) <= set("xX")
    # A blank is the opposite of the marks. But beside a tick, it may be a card not yet checked.
    meanings = set(map(bool, copies.values()))
    if "" in values and (meanings == {False} or (meanings == {True} and is_a_checklist)):
        copies[""] = int(not meanings.pop())
        is_certain &= role != "copies"
    # After "Missing: 4S", unlabelled lines may list more missing cards.
    if key in (Place.HEADING, Place.LABEL):
        is_certain &= "" not in dropwhile(lambda value: not value, values)
    # A deck that has lost half its cards is more likely a list read the wrong way round.
    if 2 * sum(bool(copies.get(value)) for value in values) <= len(values):
        return {} if key is Place.GRID and len(marks) == 1 else copies, False
    return copies, is_certain and copies.keys() >= set(values)


def words_in(text: str, lexicon: Lexicon) -> list[Token]:
    """Return the tokens, without bullets, punctuation and empty words such as "cards"."""
    tokens = tokens_of(text.rstrip(".,"), lexicon)
    return [
        token for token in tokens if token.kind not in _MEANINGLESS and token.word not in BULLETS
    ]


def may_be_a_title(text: str, lexicon: Lexicon) -> bool:
    """Whether the text has words, and none is or resembles a word of the card grammar."""
    tokens = tokens_of(text, lexicon) if len(text) > 4 else []
    return any(token.word[3:].isalpha() or token.word > "\u3000" for token in tokens) and all(
        map(_fits_a_title, tokens)
    )


def _fits_a_title(token: Token) -> bool:
    if token.kind is Kind.HOLDING:
        # A number such as 48 may be in a title.
        return len(token.word) == 2 and token.word.isdecimal()
    return token.kind in _IN_A_TITLE and not (token.spelling or _LIKE_A_CODE.search(token.word))


def _spaced(name: str) -> str:
    """Split inDeck, card_name or кол-во into words."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=\w)[_-](?=\w)", " ", name)


class Shape(IntEnum):
    """What a cell holds: whole cards, only a suit, or only ranks."""

    CARDS = auto()
    SUIT = auto()
    RANKS = auto()


class Context:
    """The vocabulary and the deck with which one list is read."""

    def __init__(self, text: str, deck: Counter[AnyCard]) -> None:
        self.deck, self.lexicon = deck, lexicon_for(text)
        self._lowest = min(card.rank for card in deck if isinstance(card, Card))

    def phrase(self, text: str, heading: Suit | None = None) -> Phrase:
        return phrase_of(text, self.lexicon, self._lowest, heading)

    def shape(self, text: str) -> Shape | None:
        return _shape(text, self.lexicon) if text else None


@cached_if_short
def _shape(text: str, lexicon: Lexicon) -> Shape | None:
    tokens = [] if PICTURE.fullmatch(text) else tokens_of(text, lexicon, True)
    kinds = {token.kind for token in tokens}
    if kinds == {Kind.SUIT} and len({token.value for token in tokens}) == 1:
        return Shape.SUIT
    if kinds.isdisjoint((Kind.CARD, Kind.SUIT, Kind.JOKER, Kind.JOKERS, Kind.PLURAL)):
        is_ranks = tokens and tokens[0].kind in (Kind.RANK, Kind.HOLDING, Kind.ALL, Kind.NONE)
        # "Full deck" and "Kind of card" are headers, and not ranks.
        is_a_name = tokens[1:] and (tokens[-1].kind is Kind.NOUN or tokens[0].spelling)
        phrase = phrase_of(text, lexicon, Rank.TWO, Suit.SPADES)
        return Shape.RANKS if is_ranks and phrase.mentions and not is_a_name else None
    mentions = phrase_of(text, lexicon, Rank.TWO).mentions
    return Shape.CARDS if any(one.form is not Form.NONE for one in mentions) else None
