"""What every line and cell of one list is read against: its languages and its deck."""

import re
from collections import Counter
from enum import Enum, auto

from core.cards import AnyCard, Card, Rank, Suit
from core.reading.grammar import phrase_of
from core.reading.mentions import Form
from core.reading.phrase import Phrase
from core.reading.tokens import kept_if_short, tokens_of
from core.reading.vocabulary import Kind, Lexicon, lexicon_for

PICTURE = re.compile(r"(?i)\S+\.(?:png|jpe?g|gif|svg|webp|bmp)")


class Shape(Enum):
    """What a cell holds, if it is any part of a card."""

    CARDS = auto()
    SUIT = auto()
    RANKS = auto()


class Setting:
    def __init__(self, text: str, deck: Counter[AnyCard]) -> None:
        self.deck, self.lexicon = deck, lexicon_for(text)
        self._lowest = min(card.rank for card in deck if isinstance(card, Card))

    def phrase(self, text: str, heading: Suit | None = None) -> Phrase:
        return phrase_of(text, self.lexicon, self._lowest, heading)

    def shape(self, text: str) -> Shape | None:
        return _shape(text, self.lexicon) if text else None


@kept_if_short
def _shape(text: str, lexicon: Lexicon) -> Shape | None:
    tokens = [] if PICTURE.fullmatch(text) else tokens_of(text, lexicon, True)
    kinds = {token.kind for token in tokens}
    if kinds == {Kind.SUIT} and len({token.value for token in tokens}) == 1:
        return Shape.SUIT
    if kinds.isdisjoint((Kind.CARD, Kind.SUIT, Kind.JOKER, Kind.JOKERS, Kind.PLURAL)):
        is_ranks = tokens and tokens[0].kind in (Kind.RANK, Kind.HOLDING, Kind.ALL, Kind.NONE)
        # "Full deck" is a name, and so is "Kind of card".
        is_a_name = tokens[1:] and (tokens[-1].kind is Kind.NOUN or tokens[0].spelling)
        phrase = phrase_of(text, lexicon, Rank.TWO, Suit.SPADES)
        return Shape.RANKS if is_ranks and phrase.mentions and not is_a_name else None
    mentions = phrase_of(text, lexicon, Rank.TWO).mentions
    return Shape.CARDS if any(one.form is not Form.NONE for one in mentions) else None
