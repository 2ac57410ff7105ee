"""What the two networks' numbers mean. Training and counting both go by this."""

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


class View(IntEnum):
    NO_INDEX = 0
    WHOLE = 1
    COVERED = 2


# The namer gives a score for each view, symbol and suit, and a move that would centre its crop.
VIEW_SCORES = slice(0, len(View))
SYMBOL_SCORES = slice(VIEW_SCORES.stop, VIEW_SCORES.stop + len(SYMBOLS))
SUIT_SCORES = slice(SYMBOL_SCORES.stop, SYMBOL_SCORES.stop + 4)
MOVE = slice(SUIT_SCORES.stop, SUIT_SCORES.stop + 4)
MOVE_UNIT = 0.2


def peaks(cells: Floats, least_chance: float) -> Mask:
    """The cells of the finder's output that score at least as high as their neighbours."""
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
    """The corner that each chosen cell points to, with its chance of being an index."""
    found = []
    for row, column in np.argwhere(chosen).tolist():
        score, x, y, right, down, growth = cells[:, row, column].tolist()
        centre = complex(column + x, row + y) * CELL
        unit = USUAL_HEIGHT * cmath.exp(complex(growth, cmath.phase(complex(right, down))))
        found.append((float(1 / (1 + np.exp(-score))), Corner(centre, unit)))
    return found
