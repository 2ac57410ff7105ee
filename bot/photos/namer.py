"""Reading the rank and the suit at each place that the finder marked."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bot.photos import outputs
from bot.photos.corners import Corner, Floats, distinct, levelled, stacked
from bot.photos.networks import network
from bot.photos.outputs import SYMBOLS, View
from bot.photos.pyramid import Pyramid
from core.cards import Suit

_BATCH = 32
_CERTAIN = 0.99
_CLEARLY_WHOLE = 0.9
_LEAST_INDEX_CHANCE = 0.1
_WORTH_MORE_LOOKS = 0.5
# Shifts and twists for further looks at a doubtful index. A wrong reading seldom survives them all.
_OTHER_LOOKS = (
    (0.06 + 0.04j, 0.08 + 0.06j),
    (-0.06 - 0.04j, 0.08 - 0.06j),
    (0.04 - 0.06j, -0.08 - 0.06j),
    (-0.04 + 0.06j, -0.08 + 0.06j),
)


@dataclass(frozen=True)
class Reading:
    """The chance of each view, symbol and suit at a corner."""

    corner: Corner
    views: Floats
    symbols: Floats
    suits: Floats

    @property
    def symbol(self) -> str:
        return SYMBOLS[int(self.symbols.argmax())]

    @property
    def suit(self) -> Suit:
        return Suit(int(self.suits.argmax()))

    @property
    def index_chance(self) -> float:
        return 1 - float(self.views[View.NO_INDEX])

    @property
    def confidence(self) -> float:
        """The chance that this is an index, of just that symbol and suit."""
        return self.index_chance * float(self.symbols.max() * self.suits.max())


def read(pyramid: Pyramid, corners: Sequence[Corner]) -> list[Reading]:
    """One reading for each index, the most confident first."""
    first = _one_a_place(_look(pyramid, corners))
    certain = [each for each in first if _is_certain(each)]
    second = _look(pyramid, [each.corner for each in first if not _is_certain(each)])
    return _one_a_place(certain + [_settled(pyramid, each) for each in _one_a_place(second)])


def _is_certain(reading: Reading) -> bool:
    return reading.confidence > _CERTAIN and bool(reading.views[View.WHOLE] > _CLEARLY_WHOLE)


def _settled(pyramid: Pyramid, centred: Reading) -> Reading:
    if _is_certain(centred) or centred.index_chance < _WORTH_MORE_LOOKS:
        return centred
    looks = [centred, *_look(pyramid, [centred.corner.moved(*move) for move in _OTHER_LOOKS])]
    return Reading(
        centred.corner,
        views=np.mean([look.views for look in looks], 0),
        symbols=np.mean([look.symbols for look in looks], 0),
        suits=np.mean([look.suits for look in looks], 0),
    )


def _look(pyramid: Pyramid, corners: Sequence[Corner]) -> list[Reading]:
    """Each reading's corner is moved to where the namer would have had it."""
    readings = []
    for start in range(0, len(corners), _BATCH):
        batch = corners[start : start + _BATCH]
        scores = network("namer")(levelled(stacked([pyramid.crop(corner) for corner in batch])))
        parts = (outputs.VIEW_SCORES, outputs.SYMBOL_SCORES, outputs.SUIT_SCORES)
        views, symbols, suits = (_chances(scores[:, part]) for part in parts)
        moves = (scores[:, outputs.MOVE] * outputs.MOVE_UNIT).tolist()
        for number, (x, y, growth, turn) in enumerate(moves):
            centred = batch[number].moved(complex(x, y), complex(growth, turn))
            readings.append(Reading(centred, views[number], symbols[number], suits[number]))
    return readings


def _chances(scores: Floats) -> Floats:
    weights = np.exp(scores - scores.max(1, keepdims=True))
    return np.asarray(weights / weights.sum(1, keepdims=True))


def _one_a_place(readings: list[Reading]) -> list[Reading]:
    """Without those that are hardly an index, or lie under a more confident one."""
    likely = [each for each in readings if each.index_chance > _LEAST_INDEX_CHANCE]
    likely.sort(key=lambda each: -each.confidence)
    return [
        likely[number] for number in distinct([each.corner for each in likely], whichever_way=True)
    ]
