"""Small drawn photos of cards in fans, rows, grids and heaps, with their labels."""

import cmath
import io
import math
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from PIL import Image

from bot.photos.outputs import LARGEST_HEIGHT, NUMBERS, SMALLEST_HEIGHT
from bot.photos.training import faces
from bot.photos.training.camera import photograph
from bot.photos.training.designs import Design, any_design, mixed
from bot.photos.training.faces import Face
from bot.photos.training.fonts import Fonts
from bot.photos.training.stage import Label, Stage
from bot.photos.training.surroundings import table
from core.cards import Suit

SIDE = 160
_SCENES_PER_DECK = 4
_CARDS_PER_DECK = 11
# Cards are drawn a little larger than they are seen, so that turning them does not blur them.
_OVERSIZE = 1.3
_RANK_HEIGHTS = ((SMALLEST_HEIGHT, LARGEST_HEIGHT), (4, SMALLEST_HEIGHT), (28, 80))
_KNOWN = (*NUMBERS, *"JQKA") * 3 + (*"QQBDVR1ДТ",) * 2
# Ranks of other countries and games, and letters that are no rank at all.
_FOREIGN = (*"CEFGHHLMNPUWXYЖФЯ", "11", "12", "13", "Kn")


class Scene(NamedTuple):
    jpeg: bytes
    labels: list[Label]

    def open(self) -> Image.Image:
        return Image.open(io.BytesIO(self.jpeg))


def scenes_of_one_deck(rng: Random, fonts: Fonts) -> Iterator[Scene]:
    # The finder sees every photo at several scales, so it also meets indices that are too small
    # for it, beside pips as tall as a rank, and indices that are far too large.
    low, high = rng.choices(_RANK_HEIGHTS, [85, 10, 5])[0]
    height = rng.uniform(low, high)
    design = any_design(rng, fonts, min(30, max(8, height * _OVERSIZE)))
    cards = [_any_card(design, rng) for _ in range(3 if height > 30 else _CARDS_PER_DECK)]
    for _ in range(_SCENES_PER_DECK):
        yield _scene(design, cards, height * rng.uniform(0.88, 1.12), rng)


def _any_card(design: Design, rng: Random) -> Face:
    roll = rng.random()
    if roll < 0.06:
        return faces.back(design, rng)
    if roll < 0.09:
        return faces.joker(design, rng)
    symbol = rng.choice(_FOREIGN if roll < 0.15 else _KNOWN)
    return faces.face(design, symbol, rng.choice(list(Suit)), rng)


def _scene(design: Design, cards: list[Face], height: float, rng: Random) -> Scene:
    tilt = cmath.rect(rng.random() ** 2 * 0.28, rng.uniform(0, math.tau))
    stage = Stage(table(rng, design.fonts, SIDE), design.rank_pixels, tilt)
    layouts = rng.choices([_fan, _heap, _grid], [9, 6, 5], k=rng.choice([1, 1, 2]))
    places = [place for layout in layouts for place in layout(design, height, stage, rng)]
    if rng.random() < 0.06:
        places = []
    order = rng.sample(cards, len(cards))
    for number, (origin, unit) in enumerate(places):
        stage.lay(order[number % len(order)], origin, unit / design.rank_pixels)
    if rng.random() < 0.08:
        skin = mixed((240, 200, 175), (95, 60, 40), rng.random())
        stage.lay_finger(_anywhere(rng), rng.uniform(0, math.tau), height * 1.1, skin)
    return Scene(photograph(stage.image, rng, height), stage.labels())


Places = Iterator[tuple[complex, complex]]
"""For each card: its top left corner, and a vector along its top edge, one rank height long."""


def _fan(design: Design, height: float, stage: Stage, rng: Random) -> Places:
    """Overlap cards in a row, a column or an arc, sometimes so closely that indices are hidden."""
    unit, end = _any_direction(rng) * height, design.index_end
    bend = rng.choice([0, rng.uniform(0, 0.25)])
    spacing, untidiness = rng.triangular(0.8, 1.9, 1.05), rng.uniform(0.02, 0.22)
    step = complex(end.real, bend * rng.uniform(-2, 2)) * spacing
    if rng.random() < (0.7 if design.sign_beside else 0.2):
        step, bend = complex(rng.gauss(0, 0.2), end.imag * spacing), 0
    elif design.four_corners and rng.random() < 0.3:
        step, bend = -step, 0
    count = max(2, min(10, round(SIDE / abs(step) / height)))
    middle = complex(SIDE, SIDE) / 4 + _anywhere(rng) / 2
    origin = middle - stage.slanted(
        unit * (step * count / 2 + 1j + (step.real < -1) * design.width)
    )
    for _ in range(count):
        yield origin, unit
        wobble = complex(rng.gauss(0, untidiness), rng.gauss(0, untidiness))
        origin += stage.slanted(unit * (step + wobble))
        unit *= cmath.exp(1j * (bend + rng.gauss(0, untidiness / 4)))


def _heap(design: Design, height: float, stage: Stage, rng: Random) -> Places:
    for _ in range(rng.randint(2, 6)):
        unit = _any_direction(rng) * height
        yield _anywhere(rng) - stage.slanted(unit * design.index_end / 2), unit


def _grid(design: Design, height: float, stage: Stage, rng: Random) -> Places:
    unit, crossing, gap = _any_direction(rng) * height, _anywhere(rng), rng.uniform(0, 1.5)
    for column in (-1, 0, 1):
        for row in (-1, 0):
            step = complex(column * (design.width + gap), row * (design.height + gap))
            yield (
                crossing + stage.slanted(unit * step),
                unit * cmath.exp(rng.gauss(0, 0.04) * 1j),
            )


def _any_direction(rng: Random) -> complex:
    if rng.random() < 0.3:
        return cmath.exp(1j * (rng.randrange(4) * math.pi / 2 + rng.gauss(0, 0.06)))
    return cmath.exp(1j * rng.uniform(0, math.tau))


def _anywhere(rng: Random) -> complex:
    return complex(rng.uniform(0.08, 0.92), rng.uniform(0.08, 0.92)) * SIDE
