"""Who Expert meets in training. Playing only itself, it would never learn what people get wrong.

Each recipe returns a score for each of the 52 cards in each position. Its `quirks`, three numbers
from 0 to 1 that last for a hand, vary it so that no single habit can be learned by heart.
"""

from enum import IntEnum

import numpy as np

from core.games.tables.hearts.features import BITS, COUNT, HEARTS, PICKS, SPADES, Array, Knowledge

_RANK, _SUIT = np.arange(52) % 13, np.arange(52) // 13
_IS_HEART, _IS_SPADE = _SUIT == HEARTS, _SUIT == SPADES
_QUEEN = 36
_IS_QUEEN = np.arange(52) == _QUEEN
_DRAWS_THE_QUEEN = _IS_SPADE & (np.arange(52) >= _QUEEN)


class Rival(IntEnum):
    LEARNER = 0
    SLOPPY = 1  # the network, often taking a card that it likes less
    DUCKER = 2  # avoids tricks, and never thinks of the moon
    SHOOTER = 3  # tries for the moon with any hand


SHARES = (0.5, 0.12, 0.33, 0.05)


def flags(sets: Array) -> Array:
    by_suit: Array = BITS.take(sets, 0)
    return by_suit.reshape(len(sets), 52)


def _by_moment(
    known: Knowledge, passes: Array, leads: Array, follows: Array, drops: Array
) -> Array:
    turn = known.moment[:, 1:2]
    can_follow = (known.legal * (known.best > 0)).any(1, keepdims=True)
    return np.select([turn < PICKS, turn == PICKS, can_follow], [passes, leads, follows], drops)


def _trick(known: Knowledge) -> tuple[Array, Array, Array]:
    """Return which cards would win the trick, whether it holds points, and who plays last."""
    wins = flags(known.best).argmax(1)[:, None] < np.arange(52)
    has_points = (flags(known.trick) & (_IS_HEART | _IS_QUEEN)).any(1, keepdims=True)
    return wins, has_points, known.moment[:, 1:2] == PICKS + 3


def ducker(known: Knowledge, quirks: Array) -> Array:
    shortness, fear_of_hearts, nerve = quirks.T[:, :, None]
    wins, has_points, is_last = _trick(known)
    is_queen_out = ~flags(np.bitwise_or.reduce(known.played, 1))[:, _QUEEN, None]
    risky = _DRAWS_THE_QUEEN & is_queen_out
    long_suits = 2 * shortness * COUNT[known.hand].repeat(13, 1)
    burden = _RANK + 5 * fear_of_hearts * _IS_HEART - long_suits + 30 * risky + 30 * _IS_QUEEN
    is_free = ~has_points & (is_last | (known.moment[:, 2:3] < 1 + 3 * nerve) & ~_IS_SPADE)
    taking = np.where(is_free & ~_IS_HEART, 40 + _RANK, np.where(is_last, _RANK, -_RANK))
    return _by_moment(
        known,
        passes=burden - 10 * (_IS_SPADE & ~risky),
        leads=-_RANK - 30 * risky - long_suits,
        follows=np.where(wins, taking - 99 * _IS_QUEEN, 20 + _RANK + 99 * _IS_QUEEN),
        drops=burden,
    )


def shooter(known: Knowledge, quirks: Array) -> Array:
    sheds_hearts, saves_hearts, patience = quirks.T[:, :, None]
    wins, has_points, is_last = _trick(known)
    waits = ~has_points & (is_last | (known.moment[:, 2:3] == 0)) & (patience > 0.5)
    return _by_moment(
        known,
        passes=10 * sheds_hearts * _IS_HEART * (_RANK < 9) - _RANK,
        leads=_RANK - (20 * saves_hearts - 5) * _IS_HEART,
        follows=np.where(wins & ~waits, 20 + _RANK, -_RANK - 20 * _IS_QUEEN),
        drops=-_RANK - 20 * (_IS_HEART | _IS_QUEEN),
    )
