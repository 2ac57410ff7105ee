"""A list of cards checked against a deck."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from operator import sub
from pathlib import PurePath

from core.cards import EVERY_CARD, AnyCard, sorted_pack
from core.cards.classic import PACK_FILE
from core.cards.decks import MAX_PACKS, Deck

LONGEST_NAME = 64


def name_for(chosen: str, file_name: str, owner: str) -> str:
    """Choose a report's name: the one given, else the file's, else the member's.

    >>> name_for("", "20-Arid-7.txt", "Mary"), name_for("", "pack.txt", "Mary")
    ('20-Arid-7', 'Mary')
    """
    stem = PurePath(file_name).stem.strip()
    is_default = stem == PurePath(PACK_FILE).stem
    return (chosen or (owner if is_default else stem) or owner)[:LONGEST_NAME]


def copies_of(cards: Iterable[AnyCard]) -> tuple[int, ...]:
    """Count the copies of each of EVERY_CARD, so that any list is stored as 53 numbers."""
    counted = Counter(cards)
    return tuple([counted.get(card, 0) for card in EVERY_CARD])


@dataclass(frozen=True)
class Audit:
    name: str
    deck: Deck
    packs: int
    copies: tuple[int, ...]

    @classmethod
    def of(
        cls, cards: Iterable[AnyCard], name: str, deck: Deck = Deck.STANDARD, packs: int = 1
    ) -> "Audit":
        return cls(name, deck, packs, copies_of(cards))

    @cached_property
    def held(self) -> Counter[AnyCard]:
        return Counter({card: n for card, n in zip(EVERY_CARD, self.copies, strict=True) if n})

    @cached_property
    def expected(self) -> Counter[AnyCard]:
        return self.deck.cards(self.packs)

    @cached_property
    def gaps(self) -> Counter[AnyCard]:
        return self.expected - self.held

    @cached_property
    def surplus(self) -> Counter[AnyCard]:
        return self.held - self.expected

    @property
    def missing(self) -> list[AnyCard]:
        """Spades, Hearts, Clubs, Diamonds, each from 2 up to Ace, then jokers."""
        return list(self.gaps.elements())

    @property
    def pack(self) -> Counter[AnyCard]:
        return Counter({card: self.held[card] for card in sorted_pack(self.held)})

    def better_fit(self) -> tuple[Deck, int] | None:
        """Return another deck and number of packs, if the cards fit that much better."""
        deck, packs = min(map(self._with_packs, Deck), key=lambda fit: (self._errors(*fit), fit[1]))
        before, after = self.gaps.total() + self.surplus.total(), self._errors(deck, packs)
        is_much_better = after * 2 <= before and before - after >= 2
        is_close = after * 4 <= sum(_copies_in(deck, packs))
        return (deck, packs) if is_much_better and is_close else None

    def _with_packs(self, deck: Deck) -> tuple[Deck, int]:
        packs = round(sum(self.copies) / sum(_copies_in(deck, 1)))
        return deck, min(max(packs, 1), MAX_PACKS)

    def _errors(self, deck: Deck, packs: int) -> int:
        """Count the cards that would be missing or surplus."""
        return sum(map(abs, map(sub, self.copies, _copies_in(deck, packs))))


@cache
def _copies_in(deck: Deck, packs: int) -> tuple[int, ...]:
    return copies_of(deck.cards(packs).elements())
