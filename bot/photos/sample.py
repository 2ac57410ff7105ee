"""A drawn photo of a deck with three cards gone, for trying the counter without a camera.

`python -m bot.photos.training.spreads` draws it again.
"""

from pathlib import Path

from core.cards import Card, Rank, Suit

FILE = Path(__file__).with_name("sample.jpg")
GONE = (Card(Rank.FOUR, Suit.SPADES), Card(Rank.QUEEN, Suit.HEARTS), Card(Rank.NINE, Suit.CLUBS))


def sample_photo() -> bytes:
    return FILE.read_bytes()
