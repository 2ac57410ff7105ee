"""A card as two ASCII letters, rank then suit: its form in a move, a custom id and a stored game.

>>> str(CARD["TH"]), CODE[CARD["QS"]], in_order(["QS", "9D", "2C"])
('10 of Hearts', 'QS', ('2C', '9D', 'QS'))
"""

from collections.abc import Iterable

from core.cards import Card, Rank, Suit

Code = str

_SUITS = {"C": Suit.CLUBS, "D": Suit.DIAMONDS, "S": Suit.SPADES, "H": Suit.HEARTS}
CARD = {
    rank_letter + suit_letter: Card(rank, suit)
    for suit_letter, suit in _SUITS.items()
    for rank_letter, rank in zip("23456789TJQKA", Rank, strict=True)
}
CODE = {card: code for code, card in CARD.items()}

# Every deal starts from this order, so it may never change.
DECK = tuple(CARD)

_PLACE = {code: place for place, code in enumerate(DECK)}


def cards(codes: Iterable[Code]) -> tuple[Card, ...]:
    return tuple(map(CARD.__getitem__, codes))


def in_order(codes: Iterable[Code]) -> tuple[Code, ...]:
    """As a hand is held: Clubs, Diamonds, Spades, Hearts, each from 2 up to Ace."""
    return tuple(sorted(codes, key=_PLACE.__getitem__))


def without(hand: tuple[Code, ...], card: Code) -> tuple[Code, ...]:
    place = hand.index(card)
    return hand[:place] + hand[place + 1 :]
