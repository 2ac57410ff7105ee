"""Deciding which readings count. A false card hides a real gap, so a doubtful one is left out."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from bot.photos.corners import Corner
from bot.photos.namer import Reading
from bot.photos.outputs import NUMBERS, SYMBOLS, Visibility
from core.cards import Card, Rank

# An index counts if it reaches either pair of probabilities: (fully visible, read correctly).
_SURE = ((0.85, 0.93), (0.4, 0.98))
# A doubtful corner is marked if it is this likely to be an index, and to show an uncounted card.
_LIKELY_AN_INDEX = 0.9
_LIKELY_UNCOUNTED = 0.4
_MOST_SIZE_RATIO = 1.9

# Jack, Queen, King and Ace in English, German, French and Russian. Some Russian decks have an A.
_ALPHABETS = tuple(
    dict(zip((*NUMBERS, *letters), (*Rank, Rank.ACE), strict=False))
    for letters in ("JQKA", "BDKA", "VDR1A", "BДKТA")
)
_RANKS = {symbol: rank for alphabet in _ALPHABETS for symbol, rank in alphabet.items()}


class Verdict(NamedTuple):
    counted: list[tuple[Corner, Card]]
    # Each has its best guess, or None if there is none or that card was counted elsewhere.
    unsure: list[tuple[Corner, Card | None]]


def judge(readings: Sequence[Reading]) -> Verdict:
    sure = [each for each in readings if _is_sure(each) and each.symbol in _RANKS]
    usual_size = median(each.corner.size for each in sure) if sure else 0
    symbols = _symbols_of_the_deck(sure)
    counted, doubtful = [], []
    for reading in readings:
        size, card = reading.corner.size, _card(reading)
        fits = not sure or 1 / _MOST_SIZE_RATIO < size / usual_size < _MOST_SIZE_RATIO
        if card and fits and _is_sure(reading) and reading.symbol in symbols:
            counted.append((reading.corner, card))
        elif (fits and reading.index_chance > _LIKELY_AN_INDEX) or _is_sure(reading):
            doubtful.append(reading)
    cards = {card for _, card in counted}
    unsure = [
        (reading.corner, None if _card(reading) in cards else _card(reading))
        for reading in doubtful
        if 1 - _chance_of_being(reading, cards) > _LIKELY_UNCOUNTED
    ]
    return Verdict(counted, unsure)


def _is_sure(reading: Reading) -> bool:
    whole_chance = reading.visibility[Visibility.WHOLE]
    return any(whole_chance >= whole and reading.confidence >= right for whole, right in _SURE)


def _symbols_of_the_deck(sure: Sequence[Reading]) -> set[str]:
    """Return the symbols of the alphabet that fits best, or those shared by all that tie.

    A deck has one alphabet: a D among Jacks and Queens is a misread Q, or from another deck.
    """
    seen = {(each.symbol, each.suit) for each in sure}
    fits = [sum(symbol in alphabet for symbol, _ in seen) for alphabet in _ALPHABETS]
    best = [set(each) for each, fit in zip(_ALPHABETS, fits, strict=True) if fit == max(fits)]
    return set.intersection(*best)


def _card(reading: Reading) -> Card | None:
    return Card(_RANKS[reading.symbol], reading.suit) if reading.symbol in _RANKS else None


def _chance_of_being(reading: Reading, cards: set[Card]) -> float:
    return sum(
        float(reading.symbols[SYMBOLS.index(symbol)] * reading.suits[card.suit])
        for card in cards
        for symbol, rank in _RANKS.items()
        if rank is card.rank
    )
