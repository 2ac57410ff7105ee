"""Where a card's index is, and the pictures that the networks see of it.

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
    centre: complex
    """The middle of the rank."""
    unit: complex
    """Points to the right as the rank is read, and is as long as the rank is tall."""

    @property
    def size(self) -> float:
        return abs(self.unit)

    def at(self, offset: complex) -> complex:
        """The point that lies this many rank heights right of the centre, and below it."""
        return self.centre + self.unit * offset

    def scaled(self, factor: float) -> "Corner":
        return Corner(self.centre * factor, self.unit * factor)

    def moved(self, shift: complex, twist: complex = 0) -> "Corner":
        """Shifted, grown by e to the twist's real part, and turned by its imaginary part."""
        return Corner(self.at(shift), self.unit * cmath.exp(twist))

    def move_to(self, other: "Corner") -> tuple[complex, complex]:
        """The shift and the twist that lead to another corner."""
        return (other.centre - self.centre) / self.unit, cmath.log(other.unit / self.unit)


def distinct(corners: Sequence[Corner], whichever_way: bool) -> list[int]:
    """The numbers of the corners that are not on top of an earlier one.

    Unless `whichever_way`, corners at one place are distinct if they differ in size or direction.
    """
    centres, units = np.array(corners, complex).reshape(-1, 2).T
    repeats = np.zeros(len(corners), bool)
    kept = []
    for number, corner in enumerate(corners):
        if not repeats[number]:
            kept.append(number)
            reach = 0.45 * corner.size
            same_way = whichever_way or np.abs(units - corner.unit) < reach
            repeats |= (np.abs(centres - corner.centre) < reach) & same_way
    return kept


def crop(image: Image.Image, corner: Corner) -> Image.Image:
    """The index, upright and at the size that the namer reads."""
    step = corner.unit / CROP_RANK_HEIGHT
    origin = corner.centre - step * _RANK_IN_CROP
    matrix = (step.real, -step.imag, origin.real, step.imag, step.real, origin.imag)
    return image.transform(CROP_SIZE, Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR)


def stacked(images: Sequence[Image.Image]) -> Floats:
    """RGB images of one size as a network's input, with levels from 0 to 255."""
    pixels = np.stack([np.asarray(image) for image in images])
    return pixels.transpose(0, 3, 1, 2).astype(np.float32)


def levelled(crops: Floats) -> Floats:
    """Crops brought to one brightness and contrast. Their colours stay."""
    centred = crops - crops.mean((1, 2, 3), keepdims=True)
    spread = np.sqrt(np.square(centred).mean((1, 2, 3), keepdims=True))
    return np.asarray(centred / (spread + 4), np.float32)
