"""The namer's lessons: crops of true indices, and of whatever the finder takes for one."""

import math
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from PIL import Image
from torch.nn import functional

from bot.photos import outputs
from bot.photos.corners import Corner, crop, levelled, stacked
from bot.photos.outputs import SYMBOLS, UNKNOWN, View
from bot.photos.training.networks import Network
from bot.photos.training.scenes import SIDE, Scene
from bot.photos.training.stage import Label

_BATCH = 128
_BATCHES_A_SHUFFLE = 25
_NOT_ASKED = -100  # PyTorch's mark for a target that adds no loss.


class _Example(NamedTuple):
    crop: Image.Image
    answers: tuple[int, int, int]
    """The view, the symbol and the suit."""
    move: tuple[float, ...] = (0, 0, 0, 0)


def finds(scenes: Sequence[Scene], finder: Network) -> list[list[Corner]]:
    """What the finder marks in each scene, down to its faint suspicions."""
    found = []
    for start in range(0, len(scenes), 8):
        pixels = stacked([scene.open() for scene in scenes[start : start + 8]])
        with torch.no_grad():
            for cells in finder(torch.from_numpy(pixels)).numpy():
                marks = outputs.corners_in(cells, outputs.peaks(cells, 0.07))
                found.append([corner for _, corner in marks])
    return found


def losses(
    scenes: Sequence[Scene], found: Sequence[list[Corner]], namer: Network, chance: Random
) -> Iterator[torch.Tensor]:
    while True:
        examples: list[_Example] = []
        while len(examples) < _BATCH * _BATCHES_A_SHUFFLE:
            number = chance.randrange(len(scenes))
            examples += _examples(scenes[number], found[number], chance)
        chance.shuffle(examples)
        for start in range(0, _BATCH * _BATCHES_A_SHUFFLE, _BATCH):
            yield _loss(namer, examples[start : start + _BATCH])


def _loss(namer: Network, batch: list[_Example]) -> torch.Tensor:
    given = namer(torch.from_numpy(levelled(stacked([each.crop for each in batch]))))
    answers = torch.tensor([each.answers for each in batch])
    moves = torch.from_numpy(np.array([each.move for each in batch], np.float32))
    move_errors = functional.smooth_l1_loss(
        given[:, outputs.MOVE], moves / outputs.MOVE_UNIT, reduction="none", beta=0.3
    )
    loss = (move_errors.sum(1) * (answers[:, 1] != _NOT_ASKED)).sum() * 0.15
    for column, part in enumerate(
        (outputs.VIEW_SCORES, outputs.SYMBOL_SCORES, outputs.SUIT_SCORES)
    ):
        loss = loss + functional.cross_entropy(given[:, part], answers[:, column], reduction="sum")
    return loss / len(batch)


def _examples(scene: Scene, found: list[Corner], chance: Random) -> Iterator[_Example]:
    corners = [_jittered(corner, chance, 0.05) for corner in found if chance.random() < 0.5]
    for label in scene.labels:
        if chance.random() < 0.5:
            corners.append(_jittered(label.corner, chance, 0.08))
        # Upside down, a 6 over a pip is a 9. Cut at the wrong place, half a 10 is a 1.
        if chance.random() < (0.15 if label.symbol in ("6", "9") else 0.03):
            corners.append(_jittered(label.corner.moved(0, math.pi * 1j), chance, 0.1))
        if chance.random() < 0.04:
            corners.append(_jittered(label.corner, chance, 0.7))
    if chance.random() < 0.15:
        anywhere = Corner(complex(chance.random(), chance.random()) * SIDE, chance.uniform(7, 22))
        corners.append(anywhere.moved(0, chance.uniform(0, math.tau) * 1j))
    image = scene.open()
    if chance.random() < 0.08:  # So that a suit is also known by its shape alone.
        image = image.convert("L").convert("RGB")
    for corner in corners:
        # Real crops are cut from the full photo, so they are seldom as coarse as the smallest here.
        if corner.size < 10 and chance.random() < 0.5:
            continue
        nearest = min(scene.labels, key=lambda label: _misfit(corner, label), default=None)
        if nearest is None or _misfit(corner, nearest) > 1.6:
            yield _Example(crop(image, corner), (View.NO_INDEX, _NOT_ASKED, _NOT_ASKED))
        elif _misfit(corner, nearest) < 1:
            shift, twist = corner.move_to(nearest.corner)
            move = (shift.real, shift.imag, twist.real, twist.imag)
            yield _Example(crop(image, corner), _answers(nearest), move)


def _answers(label: Label) -> tuple[int, int, int]:
    view = View.WHOLE if label.is_whole else View.COVERED if label.is_covered else _NOT_ASKED
    symbol = SYMBOLS.index(label.symbol if label.symbol in SYMBOLS else UNKNOWN)
    return view, symbol, label.suit


def _misfit(corner: Corner, label: Label) -> float:
    """Below 1, a crop at this corner shows the label's index well enough to read it."""
    shift, twist = label.corner.move_to(corner)
    return max(abs(shift) / 0.45, abs(twist.real) / 0.4, abs(twist.imag) / 0.55)


def _jittered(corner: Corner, chance: Random, spread: float) -> Corner:
    x, y, growth, turn = (chance.gauss(0, spread) for _ in range(4))
    return corner.moved(complex(x, y), complex(growth, turn))
