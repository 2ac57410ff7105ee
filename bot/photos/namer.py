"""Reading the rank and the suit at each place that the finder marked."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bot.photos import outputs
from bot.photos.corners import Corner, Floats, distinct, normalised, stacked
from bot.photos.networks import network
from bot.photos.outputs import SYMBOLS, Visibility
from bot.photos.pyramid import Pyramid
from core.cards import Suit

_BATCH = 32
_CERTAIN = 0.99
_CLEARLY_WHOLE = 0.9
_LEAST_INDEX_CHANCE = 0.1
_WORTH_MORE_LOOKS = 0.5
# Shifts and twists for four more crops of a doubtful index. A wrong reading seldom holds in all.
_OTHER_LOOKS = (
    (0.06 + 0.04j, 0.08 + 0.06j),
    (-0.06 - 0.04j, 0.08 - 0.06j),
    (0.04 - 0.06j, -0.08 - 0.06j),
    (-0.04 + 0.06j, -0.08 + 0.06j),
)


@dataclass(frozen=True)
class Reading:
    """The namer's probabilities for a corner: of each `Visibility`, symbol and suit."""

    corner: Corner
    visibility: Floats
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
        return 1 - float(self.visibility[Visibility.NO_INDEX])

    @property
    def confidence(self) -> float:
        """The probability that this is an index, and that its symbol and suit are right."""
        return self.index_chance * float(self.symbols.max() * self.suits.max())


def read(pyramid: Pyramid, corners: Sequence[Corner]) -> list[Reading]:
    """Return one reading for each index, the most confident first."""
    first = _best_at_each_place(_look(pyramid, corners))
    certain = [each for each in first if _is_certain(each)]
    second = _look(pyramid, [each.corner for each in first if not _is_certain(each)])
    settled = [_averaged_if_doubtful(pyramid, each) for each in _best_at_each_place(second)]
    return _best_at_each_place(certain + settled)


def _is_certain(reading: Reading) -> bool:
    is_whole = bool(reading.visibility[Visibility.WHOLE] > _CLEARLY_WHOLE)
    return is_whole and reading.confidence > _CERTAIN


def _averaged_if_doubtful(pyramid: Pyramid, centred: Reading) -> Reading:
    if _is_certain(centred) or centred.index_chance < _WORTH_MORE_LOOKS:
        return centred
    looks = [centred, *_look(pyramid, [centred.corner.moved(*move) for move in _OTHER_LOOKS])]
    return Reading(
        centred.corner,
        visibility=np.mean([look.visibility for look in looks], 0),
        symbols=np.mean([look.symbols for look in looks], 0),
        suits=np.mean([look.suits for look in looks], 0),
    )


def _look(pyramid: Pyramid, corners: Sequence[Corner]) -> list[Reading]:
    """Run the namer on each corner, and re-centre the corner as the namer suggests."""
    readings = []
    for start in range(0, len(corners), _BATCH):
        batch = corners[start : start + _BATCH]
        scores = network("namer")(normalised(stacked([pyramid.crop(corner) for corner in batch])))
        visibility, symbols, suits = (_softmax(scores[:, part]) for part in outputs.SCORES)
        moves = (scores[:, outputs.MOVE] * outputs.MOVE_UNIT).tolist()
        for number, (x, y, growth, turn) in enumerate(moves):
            centred = batch[number].moved(complex(x, y), complex(growth, turn))
            readings.append(Reading(centred, visibility[number], symbols[number], suits[number]))
    return readings


def _softmax(scores: Floats) -> Floats:
    weights = np.exp(scores - scores.max(1, keepdims=True))
    return np.asarray(weights / weights.sum(1, keepdims=True))


def _best_at_each_place(readings: list[Reading]) -> list[Reading]:
    """Drop the readings that are unlikely to be an index, or overlap a more confident one."""
    likely = [each for each in readings if each.index_chance > _LEAST_INDEX_CHANCE]
    likely.sort(key=lambda each: -each.confidence)
    kept = distinct([each.corner for each in likely], by_place_only=True)
    return [likely[number] for number in kept]
