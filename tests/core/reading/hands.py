"""Short ways for the reader's tests to say which cards they expect."""

import pytest

from core.cards import JOKER, AnyCard, Card
from core.errors import RuleError
from core.reading import Reading, read_text


def code(card: AnyCard) -> str:
    return "Joker" if card is JOKER else _code(card)


def _code(card: Card) -> str:
    return card.rank.symbol + card.suit.name[0]


def codes(reading: Reading) -> str:
    """The cards read, as in "AS 10H Joker"."""
    return " ".join(map(code, reading.cards))


def refusal(text: str) -> str:
    with pytest.raises(RuleError) as refused:
        read_text(text)
    return str(refused.value)
