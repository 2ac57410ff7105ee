"""Deciding which readings count. A false card hides a real gap, so a doubtful one is left out."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from bot.photos.corners import Corner
from bot.photos.namer import Reading
from bot.photos.outputs import NUMBERS, SYMBOLS, View
from core.cards import Card, Rank

_SURE = 0.9
# A corner that is left out gets no mark if it is this likely to be no index, or a counted card.
_HARMLESS = 0.6
_MOST_SIZE_RATIO = 1.9

# Jack, Queen, King and Ace in English, German, French and Russian. Some Russian decks have an A.
_ALPHABETS = tuple(
    dict(zip((*NUMBERS, *letters), (*Rank, Rank.ACE), strict=False))
    for letters in ("JQKA", "BDKA", "VDR1A", "BДKТA")
)
_RANKS = {symbol: rank for alphabet in _ALPHABETS for symbol, rank in alphabet.items()}


class Verdict(NamedTuple):
    counted: list[tuple[Corner, Card]]
    unsure: list[tuple[Corner, Card | None]]
    """With the best guess, if there is one that was not counted elsewhere."""


def judge(readings: Sequence[Reading]) -> Verdict:
    sure = [each for each in readings if each.confidence >= _SURE and each.symbol in _RANKS]
    usual_size = median(each.corner.size for each in sure) if sure else 0
    symbols = _symbols_of_the_deck(sure)
    counted, doubtful = [], []
    for reading in readings:
        size, card = reading.corner.size, _card(reading)
        fits = not sure or 1 / _MOST_SIZE_RATIO < size / usual_size < _MOST_SIZE_RATIO
        if card and fits and reading.confidence >= _SURE and reading.symbol in symbols:
            counted.append((reading.corner, card))
        elif fits or reading.confidence >= _SURE:
            doubtful.append(reading)
    cards = {card for _, card in counted}
    unsure = [
        (reading.corner, None if _card(reading) in cards else _card(reading))
        for reading in doubtful
        if _chance_of_no_loss(reading, cards) < _HARMLESS
    ]
    return Verdict(counted, unsure)


def _symbols_of_the_deck(sure: Sequence[Reading]) -> set[str]:
    """A deck has one alphabet: a D among Jacks and Queens is a misread Q, or no card of theirs.

    Where several alphabets fit equally well, only what they share is trusted.
    """
    seen = {(each.symbol, each.suit) for each in sure}
    fits = [sum(symbol in alphabet for symbol, _ in seen) for alphabet in _ALPHABETS]
    best = [set(each) for each, fit in zip(_ALPHABETS, fits, strict=True) if fit == max(fits)]
    return set.intersection(*best)


def _card(reading: Reading) -> Card | None:
    return Card(_RANKS[reading.symbol], reading.suit) if reading.symbol in _RANKS else None


def _chance_of_no_loss(reading: Reading, counted: set[Card]) -> float:
    """The chance that a corner is no index, or belongs to a card that was counted anyway."""
    counted_anyway = sum(
        reading.symbols[SYMBOLS.index(symbol)] * reading.suits[card.suit]
        for card in counted
        for symbol, rank in _RANKS.items()
        if rank is card.rank
    )
    no_index = reading.views[View.NO_INDEX]
    return float(no_index + (1 - no_index) * counted_anyway)
