"""The namer's training: crops of true indices and of the finder's mistakes, and the loss."""

import math
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from PIL import Image
from torch.nn import functional

from bot.photos import outputs
from bot.photos.corners import Corner, crop, normalised, stacked
from bot.photos.outputs import SYMBOLS, UNKNOWN, Visibility
from bot.photos.training.networks import Network
from bot.photos.training.scenes import SIDE, Scene
from bot.photos.training.stage import Label

_BATCH = 128
_BATCHES_PER_SHUFFLE = 25
_IGNORED = -100  # PyTorch's mark for a target that adds no loss.


class _Example(NamedTuple):
    crop: Image.Image
    answers: tuple[int, int, int]  # the visibility, the symbol and the suit
    move: tuple[float, ...] = (0, 0, 0, 0)


def finder_marks(scenes: Sequence[Scene], finder: Network) -> list[list[Corner]]:
    """Return the corners that the finder marks in each scene, even with low confidence."""
    found = []
    for start in range(0, len(scenes), 8):
        pixels = stacked([scene.open() for scene in scenes[start : start + 8]])
        with torch.no_grad():
            for cells in finder(torch.from_numpy(pixels)).numpy():
                marks = outputs.corners_in(cells, outputs.peaks(cells, 0.07))
                found.append([corner for _, corner in marks])
    return found


def losses(
    scenes: Sequence[Scene], found: Sequence[list[Corner]], namer: Network, rng: Random
) -> Iterator[torch.Tensor]:
    while True:
        examples: list[_Example] = []
        while len(examples) < _BATCH * _BATCHES_PER_SHUFFLE:
            number = rng.randrange(len(scenes))
            examples += _examples(scenes[number], found[number], rng)
        rng.shuffle(examples)
        for start in range(0, _BATCH * _BATCHES_PER_SHUFFLE, _BATCH):
            yield _loss(namer, examples[start : start + _BATCH])


def _loss(namer: Network, batch: list[_Example]) -> torch.Tensor:
    given = namer(torch.from_numpy(normalised(stacked([each.crop for each in batch]))))
    answers = torch.tensor([each.answers for each in batch])
    moves = torch.from_numpy(np.array([each.move for each in batch], np.float32))
    move_errors = functional.smooth_l1_loss(
        given[:, outputs.MOVE], moves / outputs.MOVE_UNIT, reduction="none", beta=0.3
    )
    loss = (move_errors.sum(1) * (answers[:, 1] != _IGNORED)).sum() * 0.15
    for column, part in enumerate(outputs.SCORES):
        loss = loss + functional.cross_entropy(given[:, part], answers[:, column], reduction="sum")
    return loss / len(batch)


def _examples(scene: Scene, found: list[Corner], rng: Random) -> Iterator[_Example]:
    corners = [_jittered(corner, rng, 0.05) for corner in found if rng.random() < 0.5]
    for label in scene.labels:
        if rng.random() < 0.5:
            corners.append(_jittered(label.corner, rng, 0.08))
        # Upside down, a 6 over a pip is a 9. Cut at the wrong place, half a 10 is a 1.
        if rng.random() < (0.15 if label.symbol in ("6", "9") else 0.03):
            corners.append(_jittered(label.corner.moved(0, math.pi * 1j), rng, 0.1))
        if rng.random() < 0.04:
            corners.append(_jittered(label.corner, rng, 0.7))
    if rng.random() < 0.15:
        anywhere = Corner(complex(rng.random(), rng.random()) * SIDE, rng.uniform(7, 22))
        corners.append(anywhere.moved(0, rng.uniform(0, math.tau) * 1j))
    image = scene.open()
    if rng.random() < 0.08:  # So that suits are also learned by shape, without colour.
        image = image.convert("L").convert("RGB")
    for corner in corners:
        # Real crops are cut from the full photo, so they are seldom as coarse as the smallest here.
        if corner.size < 10 and rng.random() < 0.5:
            continue
        nearest = min(scene.labels, key=lambda label: _misfit(corner, label), default=None)
        if nearest is None or _misfit(corner, nearest) > 1.6:
            yield _Example(crop(image, corner), (Visibility.NO_INDEX, _IGNORED, _IGNORED))
        elif _misfit(corner, nearest) < 1:
            shift, twist = corner.move_to(nearest.corner)
            move = (shift.real, shift.imag, twist.real, twist.imag)
            yield _Example(crop(image, corner), _answers(nearest), move)


def _answers(label: Label) -> tuple[int, int, int]:
    visibility = Visibility.COVERED if label.is_covered else _IGNORED
    if label.is_whole:
        visibility = Visibility.WHOLE
    symbol = SYMBOLS.index(label.symbol if label.symbol in SYMBOLS else UNKNOWN)
    return visibility, symbol, label.suit


def _misfit(corner: Corner, label: Label) -> float:
    """Measure how far a corner is from a label's. Below 1, its crop shows the index readably."""
    shift, twist = label.corner.move_to(corner)
    return max(abs(shift) / 0.45, abs(twist.real) / 0.4, abs(twist.imag) / 0.55)


def _jittered(corner: Corner, rng: Random, spread: float) -> Corner:
    x, y, growth, turn = (rng.gauss(0, spread) for _ in range(4))
    return corner.moved(complex(x, y), complex(growth, turn))
