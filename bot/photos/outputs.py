"""The meaning of the two networks' outputs, for both training and counting."""

import cmath
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from bot.photos.corners import Corner, Floats

Mask = NDArray[np.bool_]

# The finder gives six numbers for each cell of a picture: whether a rank is centred nearby, how
# far right and down it is in cells, its direction as a vector, and the logarithm of its height.
CELL = 8
FINDER_OUTPUTS = 6
USUAL_HEIGHT = 12
SMALLEST_HEIGHT, LARGEST_HEIGHT = 6.5, 22

# Cyrillic В and К look like B and K, and mean the same.
NUMBERS = ("2", "3", "4", "5", "6", "7", "8", "9", "10")
UNKNOWN = "?"
SYMBOLS = (*NUMBERS, "J", "Q", "K", "A", "B", "D", "V", "R", "1", "Д", "Т", UNKNOWN)


class Visibility(IntEnum):
    NO_INDEX = 0
    WHOLE = 1
    COVERED = 2


# The namer gives a score for each visibility, symbol and suit, and then a move to centre its crop.
_VISIBILITY = slice(0, len(Visibility))
_SYMBOL = slice(_VISIBILITY.stop, _VISIBILITY.stop + len(SYMBOLS))
_SUIT = slice(_SYMBOL.stop, _SYMBOL.stop + 4)
SCORES = (_VISIBILITY, _SYMBOL, _SUIT)
MOVE = slice(_SUIT.stop, _SUIT.stop + 4)
MOVE_UNIT = 0.2


def peaks(cells: Floats, least_chance: float) -> Mask:
    """Select the finder's cells that pass `least_chance` and that no neighbour outscores."""
    scores = cells[0]
    padded = np.pad(scores, 1, constant_values=-np.inf)
    rows, columns = scores.shape
    is_peak = likelier_than(cells, least_chance)
    for down in range(3):
        for across in range(3):
            is_peak &= scores >= padded[down : down + rows, across : across + columns]
    return is_peak


def likelier_than(cells: Floats, chance: float) -> Mask:
    return np.asarray(cells[0] > np.log(chance / (1 - chance)))


def corners_in(cells: Floats, chosen: Mask) -> list[tuple[float, Corner]]:
    """Return each chosen cell's probability of being an index, and the corner that it gives."""
    found = []
    for row, column in np.argwhere(chosen).tolist():
        score, x, y, right, down, growth = cells[:, row, column].tolist()
        centre = complex(column + x, row + y) * CELL
        unit = USUAL_HEIGHT * cmath.exp(complex(growth, cmath.phase(complex(right, down))))
        found.append((float(1 / (1 + np.exp(-score))), Corner(centre, unit)))
    return found
