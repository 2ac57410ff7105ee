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
SCENES_A_DECK = 4
_CARDS_A_DECK = 11
# Cards are drawn a little larger than they are seen, so that turning them does not blur them.
OVERSIZE = 1.3
_RANK_HEIGHTS = ((SMALLEST_HEIGHT, LARGEST_HEIGHT), (4, SMALLEST_HEIGHT), (28, 80))
_KNOWN = (*NUMBERS, *"JQKA") * 3 + (*"QQBDVR1ДТ",) * 2
# Ranks of other countries and games, and letters that are no rank at all.
_FOREIGN = (*"CEFGHHLMNPUWXYЖФЯ", "11", "12", "13", "Kn")


class Scene(NamedTuple):
    jpeg: bytes
    labels: list[Label]

    def open(self) -> Image.Image:
        return Image.open(io.BytesIO(self.jpeg))


def scenes_of_one_deck(chance: Random, fonts: Fonts) -> Iterator[Scene]:
    # The finder sees every photo at several scales, so it also meets indices that are too small
    # for it, beside pips as tall as a rank, and indices that are far too large.
    low, high = chance.choices(_RANK_HEIGHTS, [85, 10, 5])[0]
    height = chance.uniform(low, high)
    design = any_design(chance, fonts, min(30, max(8, height * OVERSIZE)))
    cards = [_any_card(design, chance) for _ in range(3 if height > 30 else _CARDS_A_DECK)]
    for _ in range(SCENES_A_DECK):
        yield _scene(design, cards, height * chance.uniform(0.88, 1.12), chance)


def _any_card(design: Design, chance: Random) -> Face:
    lot = chance.random()
    if lot < 0.06:
        return faces.back(design, chance)
    if lot < 0.09:
        return faces.joker(design, chance)
    symbol = chance.choice(_FOREIGN if lot < 0.15 else _KNOWN)
    return faces.face(design, symbol, chance.choice(list(Suit)), chance)


def _scene(design: Design, cards: list[Face], height: float, chance: Random) -> Scene:
    tilt = cmath.rect(chance.random() ** 2 * 0.28, chance.uniform(0, math.tau))
    stage = Stage(table(chance, design.fonts, SIDE), design.rank_pixels, tilt)
    layouts = chance.choices([_fan, _heap, _grid], [9, 6, 5], k=chance.choice([1, 1, 2]))
    places = [place for layout in layouts for place in layout(design, height, stage, chance)]
    if chance.random() < 0.06:
        places = []
    order = chance.sample(cards, len(cards))
    for number, (origin, unit) in enumerate(places):
        stage.lay(order[number % len(order)], origin, unit / design.rank_pixels)
    if chance.random() < 0.08:
        skin = mixed((240, 200, 175), (95, 60, 40), chance.random())
        stage.lay_finger(_anywhere(chance), chance.uniform(0, math.tau), height * 1.1, skin)
    return Scene(photograph(stage.image, chance, height), stage.labels())


Places = Iterator[tuple[complex, complex]]
"""For each card, where its top left corner lies, and its rightward step of one rank's height."""


def _fan(design: Design, height: float, stage: Stage, chance: Random) -> Places:
    """Cards that overlap in a row, a column or an arc, some of them too closely."""
    unit, end = _any_direction(chance) * height, design.index_end
    bend = chance.choice([0, chance.uniform(0, 0.25)])
    spacing, untidiness = chance.triangular(0.8, 1.9, 1.05), chance.uniform(0.02, 0.22)
    step = complex(end.real, bend * chance.uniform(-2, 2)) * spacing
    if chance.random() < (0.7 if design.sign_beside else 0.2):
        step, bend = complex(chance.gauss(0, 0.2), end.imag * spacing), 0
    elif design.four_corners and chance.random() < 0.3:
        step, bend = -step, 0
    count = max(2, min(10, round(SIDE / abs(step) / height)))
    middle = complex(SIDE, SIDE) / 4 + _anywhere(chance) / 2
    origin = middle - stage.slanted(
        unit * (step * count / 2 + 1j + (step.real < -1) * design.width)
    )
    for _ in range(count):
        yield origin, unit
        wobble = complex(chance.gauss(0, untidiness), chance.gauss(0, untidiness))
        origin += stage.slanted(unit * (step + wobble))
        unit *= cmath.exp(1j * (bend + chance.gauss(0, untidiness / 4)))


def _heap(design: Design, height: float, stage: Stage, chance: Random) -> Places:
    for _ in range(chance.randint(2, 6)):
        unit = _any_direction(chance) * height
        yield _anywhere(chance) - stage.slanted(unit * design.index_end / 2), unit


def _grid(design: Design, height: float, stage: Stage, chance: Random) -> Places:
    unit, crossing, gap = _any_direction(chance) * height, _anywhere(chance), chance.uniform(0, 1.5)
    for column in (-1, 0, 1):
        for row in (-1, 0):
            step = complex(column * (design.width + gap), row * (design.height + gap))
            yield (
                crossing + stage.slanted(unit * step),
                unit * cmath.exp(chance.gauss(0, 0.04) * 1j),
            )


def _any_direction(chance: Random) -> complex:
    if chance.random() < 0.3:
        return cmath.exp(1j * (chance.randrange(4) * math.pi / 2 + chance.gauss(0, 0.06)))
    return cmath.exp(1j * chance.uniform(0, math.tau))


def _anywhere(chance: Random) -> complex:
    return complex(chance.uniform(0.08, 0.92), chance.uniform(0.08, 0.92)) * SIDE
