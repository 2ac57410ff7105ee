"""The position of a card's index in a photo, and the crops of it that the networks read.

An index is the rank and the suit sign in a card's corner. Points are complex numbers, x + yj with
y downwards, so that one multiplication both scales and turns them.
"""

import cmath
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Floats = NDArray[np.float32]

CROP_SIZE = (40, 48)
CROP_RANK_HEIGHT = 16
# Off centre, to leave room for a suit sign below the rank or to its right.
_RANK_IN_CROP = 16 + 13j


class Corner(NamedTuple):
    centre: complex  # the middle of the rank
    unit: complex  # points to the right as the rank is read, and is as long as the rank is tall

    @property
    def size(self) -> float:
        return abs(self.unit)

    def at(self, offset: complex) -> complex:
        """Return the point that lies `offset` from the centre, measured in rank heights."""
        return self.centre + self.unit * offset

    def scaled(self, factor: float) -> "Corner":
        return Corner(self.centre * factor, self.unit * factor)

    def moved(self, shift: complex, twist: complex = 0) -> "Corner":
        """Shift by rank heights, scale by e ** twist.real, and rotate by twist.imag radians."""
        return Corner(self.at(shift), self.unit * cmath.exp(twist))

    def move_to(self, other: "Corner") -> tuple[complex, complex]:
        """Return the shift and twist with which `moved` would give the other corner."""
        return (other.centre - self.centre) / self.unit, cmath.log(other.unit / self.unit)


def distinct(corners: Sequence[Corner], by_place_only: bool) -> list[int]:
    """Return the list positions of the corners that do not repeat an earlier one.

    A repeat is at the same place. Unless `by_place_only`, it also has the same size and direction.
    """
    centres, units = np.array(corners, complex).reshape(-1, 2).T
    repeats = np.zeros(len(corners), bool)
    kept = []
    for number, corner in enumerate(corners):
        if not repeats[number]:
            kept.append(number)
            reach = 0.45 * corner.size
            same_way = by_place_only or np.abs(units - corner.unit) < reach
            repeats |= (np.abs(centres - corner.centre) < reach) & same_way
    return kept


def crop(image: Image.Image, corner: Corner) -> Image.Image:
    """Cut out an index, upright and at the size that the namer reads."""
    step = corner.unit / CROP_RANK_HEIGHT
    origin = corner.centre - step * _RANK_IN_CROP
    matrix = (step.real, -step.imag, origin.real, step.imag, step.real, origin.imag)
    return image.transform(CROP_SIZE, Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR)


def stacked(images: Sequence[Image.Image]) -> Floats:
    """Stack RGB images of one size as a network's input, with levels from 0 to 255."""
    pixels = np.stack([np.asarray(image) for image in images])
    return pixels.transpose(0, 3, 1, 2).astype(np.float32)


def normalised(crops: Floats) -> Floats:
    """Give all crops the same brightness and contrast, and keep their colours."""
    centred = crops - crops.mean((1, 2, 3), keepdims=True)
    spread = np.sqrt(np.square(centred).mean((1, 2, 3), keepdims=True))
    return np.asarray(centred / (spread + 4), np.float32)
