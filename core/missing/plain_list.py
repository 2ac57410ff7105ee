"""Writes counted cards as a plain list, for the member to edit and send back."""

from core.cards import JOKER, Card, Suit, cards_of
from core.language import Language
from core.messages import say, say_as
from core.missing.audit import Audit

LONGEST_LIST = 4000  # characters, which is what a form holds

_NONE = say_as("no cards of a suit, as a member would type it", "none")


def plain_list(audit: Audit, language: Language) -> str:
    """A line for each suit. Duplicates and cards of other decks follow, as many as fit.

    >>> from core.language import ENGLISH
    >>> hearts = cards_of(Suit.HEARTS)
    >>> print(plain_list(Audit.of([*hearts[:3], hearts[0], JOKER], "Box"), ENGLISH))
    Spades: none
    Hearts: 2 3 4
    Clubs: none
    Diamonds: none
    2♥ Joker
    """
    counted = audit.held & audit.expected
    lines = []
    for suit in Suit:
        cards = [card for card in cards_of(suit) if card in counted]
        ranks = " ".join(_written(card, counted[card], is_alone=not cards[1:]) for card in cards)
        lines.append(f"{language.text(suit)}: {ranks or language.text(_NONE)}")
    if JOKER in audit.expected:
        lines.append(f"{language.text(say('Jokers'))}: {counted[JOKER]}")
    joker = language.text(JOKER)
    others = (card.short if card is not JOKER else joker for card in audit.surplus.elements())
    text = "\n".join([*lines, " ".join(others)]).rstrip()
    return text if len(text) <= LONGEST_LIST else text[:LONGEST_LIST].rpartition(" ")[0]


def _written(card: Card, copies: int, *, is_alone: bool) -> str:
    """ "Hearts: 12" could be a count, so a suit's only card is written with its sign."""
    if is_alone:
        return card.short if copies == 1 else f"{card.short} ×{copies}"
    return card.rank.symbol if copies == 1 else f"{card.rank.symbol}×{copies}"
