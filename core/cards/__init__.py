"""Playing cards, their names, and the orders in which they are listed."""

from collections.abc import Iterable
from enum import Enum, IntEnum
from functools import lru_cache
from typing import NamedTuple


class Suit(IntEnum):
    """The suits, in the order of a missing-cards report."""

    SPADES = 0
    HEARTS = 1
    CLUBS = 2
    DIAMONDS = 3

    @property
    def plural(self) -> str:
        return self.name.title()

    @property
    def sign(self) -> str:
        return "♠♥♣♦"[self]

    @property
    def singular(self) -> str:
        return self.plural.removesuffix("s")


class Rank(IntEnum):
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14

    @property
    def word(self) -> str:
        return str(self.value) if self <= Rank.TEN else self.name.title()

    @property
    def symbol(self) -> str:
        """What a card shows in its corner."""
        return self.word if self <= Rank.TEN else self.word[0]


class Card(NamedTuple):
    """One of the 52.

    >>> card = Card(Rank.JACK, Suit.HEARTS)
    >>> str(card), card.classic, card.short
    ('Jack of Hearts', 'Heart J', 'J♥')
    """

    rank: Rank
    suit: Suit

    def __str__(self) -> str:
        return _NAMES[self]

    @property
    def classic(self) -> str:
        return _CLASSIC_NAMES[self]

    @property
    def short(self) -> str:
        return self.rank.symbol + self.suit.sign


class Joker(Enum):
    """Jokers are all alike, and only a list of cards can hold one: no game deals them."""

    JOKER = "Joker"

    def __str__(self) -> str:
        return self.value

    @property
    def classic(self) -> str:
        return self.value

    short = classic


JOKER = Joker.JOKER
AnyCard = Card | Joker

STANDARD_DECK = tuple(Card(rank, suit) for suit in Suit for rank in Rank)
EVERY_CARD: tuple[AnyCard, ...] = (*STANDARD_DECK, JOKER)

PACK_SUITS = (Suit.SPADES, Suit.CLUBS, Suit.HEARTS, Suit.DIAMONDS)
PACK_ORDER: tuple[AnyCard, ...] = (
    *(Card(rank, suit) for suit in PACK_SUITS for rank in Rank),
    JOKER,
)

_NAMES = {card: f"{card.rank.word} of {card.suit.plural}" for card in STANDARD_DECK}
_CLASSIC_NAMES = {card: f"{card.suit.singular} {card.rank.symbol}" for card in STANDARD_DECK}
_PLACE_IN_PACK = {card: place for place, card in enumerate(PACK_ORDER)}


@lru_cache(typed=True)  # As integers, Suit.DIAMONDS and Rank.THREE are equal.
def cards_of(suit_or_rank: Suit | Rank) -> tuple[Card, ...]:
    return tuple(card for card in STANDARD_DECK if any(part is suit_or_rank for part in card))


def suit_of(card: AnyCard) -> Suit | None:
    return None if card is JOKER else card.suit


def sorted_pack(cards: Iterable[AnyCard]) -> tuple[AnyCard, ...]:
    """Spades, Clubs, Hearts, Diamonds, each from 2 up to Ace, then jokers."""
    return tuple(sorted(cards, key=_PLACE_IN_PACK.__getitem__))
