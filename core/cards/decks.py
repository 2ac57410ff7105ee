"""The decks that a list of cards can be checked against."""

from collections import Counter
from enum import StrEnum

from core.cards import JOKER, STANDARD_DECK, AnyCard, Rank
from core.messages import Message, say, say_as

MAX_PACKS = 8


class Deck(StrEnum):
    STANDARD = "standard"
    JOKERS = "jokers"
    PIQUET = "piquet"
    DURAK = "durak"
    EUCHRE = "euchre"
    PINOCHLE = "pinochle"

    @property
    def label(self) -> Message:
        return _CONTENTS[self][0]

    def cards(self, packs: int = 1) -> Counter[AnyCard]:
        """How many of each card there should be, in the order of a report.

        >>> Deck.PINOCHLE.cards().total(), Deck.JOKERS.cards(packs=2)[JOKER]
        (48, 4)
        """
        if not 1 <= packs <= MAX_PACKS:
            raise ValueError(f"packs must be from 1 to {MAX_PACKS}")
        return Counter({card: copies * packs for card, copies in _CONTENTS[self][1].items()})


def _from(lowest: Rank, copies: int = 1) -> dict[AnyCard, int]:
    return {card: copies for card in STANDARD_DECK if card.rank >= lowest}


_CONTENTS: dict[Deck, tuple[Message, dict[AnyCard, int]]] = {
    Deck.STANDARD: (say_as("deck", "Standard"), _from(Rank.TWO)),
    Deck.JOKERS: (say("Standard with jokers (54)"), {**_from(Rank.TWO), JOKER: 2}),
    Deck.PIQUET: (say("Piquet/Skat (32)"), _from(Rank.SEVEN)),
    Deck.DURAK: (say("Durak (36)"), _from(Rank.SIX)),
    Deck.EUCHRE: (say("Euchre (24)"), _from(Rank.NINE)),
    Deck.PINOCHLE: (say("Pinochle (48, doubled)"), _from(Rank.NINE, copies=2)),
}
