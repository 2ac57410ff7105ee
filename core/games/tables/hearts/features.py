"""What a seat knows, as the numbers that the network reads. Training and play both use this.

Every array has a row for each position in a batch. A card is its index in `DECK`, a set of cards is
four masks of 13 bits, one for each suit, and seats are counted from the mover's.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

Array = np.ndarray[Any, np.dtype[Any]]

SPADES, HEARTS = 2, 3
WHOLE_SUIT = (1 << 13) - 1
_QUEENS_RANK = 10
QUEEN = np.array([0, 0, 1 << _QUEENS_RANK, 0], np.uint16)
PICKS = 3  # Turns 0 to 2 each pick a card to pass, and turns 3 to 6 are the places in a trick.


class Knowledge(NamedTuple):
    hand: Array
    legal: Array
    trick: Array
    best: Array  # the card that is winning the trick
    passed: Array
    received: Array
    played: Array  # by each seat, the trick included
    voids: Array  # whether each seat has failed to follow each suit
    taken: Array  # each seat's points
    aims: Array  # what the mover gains when each rival takes a point, if taking one costs 1
    moment: Array  # the pass direction, the turn, the trick's number, and who is winning it


class Features(NamedTuple):
    suits: Any
    table: Any
    cards: Any  # a row for each legal card
    places: Any  # for each legal card: 4 * its position's row in the batch + its suit


# Lookup tables, most of them indexed by one suit's mask. Narrow types keep them small.
_MASKS = np.arange(WHOLE_SUIT + 1, dtype=np.uint16)
_BIT = (1 << np.arange(13)).astype(np.uint16)
BITS = _MASKS[:, None] & _BIT != 0
COUNT = BITS.sum(1)
_UNARY_COUNT = (COUNT[:, None] > np.arange(8)).astype(np.float32)
_LOWEST, _HIGHEST = BITS.argmax(1), 12 - BITS[:, ::-1].argmax(1)
_COUNT_AND_RANGE = np.stack([COUNT / 4, 1 - _LOWEST / 13, _HIGHEST / 13], 1, dtype=np.float32)
_COUNT_AND_RANGE[0] = 0
_PACK = np.full(4, WHOLE_SUIT, np.uint16)
_BELOW_AND_ABOVE = np.stack([_BIT - 1, WHOLE_SUIT ^ (2 * _BIT - 1)], 1)
_SUIT = np.eye(4, dtype=np.float32)
_IS_QUEEN, _IS_ABOVE_QUEEN = np.arange(52) == 36, np.isin(np.arange(52), (37, 38))
_CARD = np.stack([np.arange(52) % 13 / 12, _IS_QUEEN, _IS_ABOVE_QUEEN], 1).astype(np.float32)
_MOMENT_SIZES = np.array([4, PICKS + 4, 13, 4])
_MOMENT_VALUES = np.concatenate([np.arange(size) for size in _MOMENT_SIZES])
_SCALED_POINTS = np.arange(27, dtype=np.float32) / 13  # a seat's points, scaled to lie from 0 to 2
_HALF_COUNT = (COUNT / 2).astype(np.float32)


def _from_the_end(end: Array, count: int) -> Iterator[Array]:
    """Yield each mask's lowest or highest cards in turn. `end` is `_LOWEST` or `_HIGHEST`."""
    left = _MASKS
    for _ in range(count):
        yield (card := left & _BIT[end[left]])
        left = left ^ card


_ENDS = np.stack([*_from_the_end(_LOWEST, 8), *_from_the_end(_HIGHEST, 5)], 1)


def by_relative_rank(alive: Array, *sets: Array) -> Array:
    """Encode each set by rank among the cards still in play: the lowest one left counts as a 2."""
    masks = np.array([*sets, alive & QUEEN]).transpose(1, 2, 0)
    planes: Array = (masks[..., None] & _ENDS.take(alive, 0)[:, :, None]).astype(bool)
    return planes.reshape(len(alive), 4, -1)


def lengths(*sets: Array) -> Array:
    steps: Array = _UNARY_COUNT.take(np.array(sets).transpose(1, 2, 0), 0)
    return steps.reshape(len(steps), 4, -1)


def suit_marks(known: Knowledge) -> Array:
    marks = np.empty((len(known.best), 4, 5), np.float32)
    marks[..., :4], marks[..., 4] = _SUIT, known.best.astype(bool)
    return marks


def table_features(known: Knowledge) -> Array:
    taken, trick = known.taken, known.trick
    parts = [
        known.moment.repeat(_MOMENT_SIZES, 1) == _MOMENT_VALUES,
        _SCALED_POINTS.take(taken),
        taken.astype(bool),
        taken == np.add.reduce(taken, 1, keepdims=True),  # who can still shoot the moon
        _HALF_COUNT.take(trick[:, HEARTS, None]),
        BITS.take(trick[:, SPADES], 0)[:, _QUEENS_RANK, None],
        known.aims,
    ]
    return np.concatenate(parts, 1, dtype=np.float32)


def features(known: Knowledge) -> tuple[Features, Array]:
    """Return the network's input, and the card that each row of its `cards` stands for."""
    hand, size = known.hand, len(known.hand)
    left = _PACK ^ np.bitwise_or.reduce(known.played, 1)
    unseen = left ^ hand
    history = np.concatenate(
        [known.played[:, 1:], known.received[:, None], known.passed[:, None]], 1
    )
    suits = np.concatenate(
        [
            by_relative_rank(left | known.trick, hand, unseen, known.passed & unseen, known.best),
            lengths(hand, unseen),
            _COUNT_AND_RANGE.take(history.transpose(0, 2, 1), 0).reshape(size, 4, -1),
            known.voids[:, 1:].transpose(0, 2, 1),
            suit_marks(known),
        ],
        2,
        dtype=np.float32,
    )
    legal = BITS.take(known.legal, 0).ravel().nonzero()[0]
    places, rank = np.divmod(legal, 13)
    around = np.array([unseen, hand]).reshape(2, -1).T.take(places, 0)
    around = around[:, :, None] & _BELOW_AND_ABOVE.take(rank, 0)[:, None]
    best, legal = known.best.take(places), legal % 52
    cards = np.concatenate(
        [
            _UNARY_COUNT.take(around, 0)[..., :7].reshape(len(legal), 28),
            np.logical_and(best, _BIT.take(rank) > best)[:, None],
            _CARD.take(legal, 0),
        ],
        1,
        dtype=np.float32,
    )
    return Features(suits, table_features(known), cards, places), legal
