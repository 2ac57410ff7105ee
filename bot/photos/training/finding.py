"""The finder's training: batches of whole scenes, the right output for each cell, and the loss."""

import math
from collections.abc import Iterator, Sequence
from random import Random

import numpy as np
import torch
from torch.nn import functional

from bot.photos.corners import Floats, stacked
from bot.photos.outputs import CELL, FINDER_OUTPUTS, LARGEST_HEIGHT, SMALLEST_HEIGHT, USUAL_HEIGHT
from bot.photos.training.networks import Network
from bot.photos.training.scenes import SIDE, Scene

_BATCH = 12
_CELLS = np.add.outer(np.arange(SIDE // CELL) * 1j, np.arange(SIDE // CELL))


def losses(scenes: Sequence[Scene], finder: Network, rng: Random) -> Iterator[torch.Tensor]:
    while True:
        batch = rng.choices(scenes, k=_BATCH)
        given = finder(torch.from_numpy(stacked([scene.open() for scene in batch])))
        wanted, weights, nearness = (
            torch.from_numpy(np.stack(each)) for each in zip(*map(_targets, batch), strict=True)
        )
        score_errors = functional.binary_cross_entropy_with_logits(
            given[:, 0], wanted[:, 0], reduction="none"
        )
        # Cells that are nearly right count for little, or the many empty ones would drown the rest.
        focus = (given[:, 0].sigmoid() - wanted[:, 0]).abs()
        place_errors = functional.smooth_l1_loss(
            given[:, 1:], wanted[:, 1:], reduction="none", beta=0.1
        )
        place_error = (place_errors.sum(1) * nearness).sum() * 0.4
        yield ((score_errors * focus * weights).sum() + place_error) / (_BATCH * 5)


def _targets(scene: Scene) -> tuple[Floats, Floats, Floats]:
    """Return each cell's right outputs, the weight of its score, and the weight of its position."""
    wanted = np.zeros((FINDER_OUTPUTS, *_CELLS.shape), np.float32)
    weights, nearness = np.ones_like(wanted[0]), np.zeros_like(wanted[0])
    for label in scene.labels:
        corner = label.corner
        offsets = corner.centre / CELL - _CELLS
        distances = np.abs(offsets)
        if corner.size > LARGEST_HEIGHT * 1.6:
            continue
        if not (label.is_findable and SMALLEST_HEIGHT * 0.9 < corner.size < LARGEST_HEIGHT * 1.15):
            weights[(distances < max(1.2, corner.size / CELL / 2)) & (wanted[0] == 0)] = 0
            continue
        # Only the nearest cell must score high, but its close neighbours learn the position too.
        closeness = (1.2 - distances).clip(0, 0.7) / 0.7
        near = closeness > nearness
        weights[(distances < 0.95) & (wanted[0] == 0)] = 0
        nearest = distances == distances.min()
        wanted[0, nearest], weights[nearest] = 1, 2
        direction = corner.unit / corner.size
        wanted[1:3, near] = offsets[near].real, offsets[near].imag
        wanted[3, near], wanted[4, near] = direction.real, direction.imag
        wanted[5, near] = math.log(corner.size / USUAL_HEIGHT)
        nearness[near] = closeness[near]
    return wanted, weights, nearness
