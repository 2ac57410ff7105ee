"""Counting the cards in a photo, in this process."""

from bot.photos import Sighting
from bot.photos.decoding import decode
from bot.photos.finder import find
from bot.photos.marking import marked
from bot.photos.namer import read
from bot.photos.pyramid import Pyramid
from bot.photos.verdict import judge
from core.errors import refusal


def count(data: bytes) -> Sighting:
    """Count a photo's cards, of which there may be none. Raise `RuleError` if it is unreadable."""
    try:
        pyramid = Pyramid(decode(data))
        verdict = judge(read(pyramid, find(pyramid)))
    except MemoryError:
        raise refusal(
            "There is not enough memory here to read that photo. Send a smaller copy."
        ) from None
    return Sighting(
        cards=frozenset(card for _, card in verdict.counted),
        unsure=tuple(dict.fromkeys(card for _, card in verdict.unsure if card)),
        unsure_spots=len(verdict.unsure),
        marked=marked(pyramid.overview, verdict),
    )
