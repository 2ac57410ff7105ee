"""Whole decks spread in rows, for the tests and the demo's sample. No network learns from them."""

import cmath
from collections.abc import Sequence
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from bot.art import faces as own
from bot.art.palette import FELT, PAPER, suit_ink
from bot.art.styles import LARGE
from bot.photos import sample
from bot.photos.training.faces import RIM, Face, in_colour
from bot.photos.training.stage import Stage
from core.cards import STANDARD_DECK, Card

_CARDS_PER_ROW = 13


def spread(faces: Sequence[Face], rank_pixels: float, step: float, rng: Random) -> Stage:
    """Lay slightly curved rows on felt, with each card `step` pixels right of the one before."""
    width, height = faces[0].image.size
    rows = [faces[start : start + _CARDS_PER_ROW] for start in range(0, len(faces), _CARDS_PER_ROW)]
    size = (round(step * _CARDS_PER_ROW + width * 2), round(height * (len(rows) * 1.12 + 0.4)))
    stage = Stage(Image.new("RGB", size, FELT), rank_pixels)
    for number, row in enumerate(rows):
        origin = complex(width * rng.uniform(0.35, 0.65), height * (0.3 + number * 1.12))
        for place, face in enumerate(row):
            turn = cmath.exp(1j * ((place - 6) * 0.014 + rng.gauss(0, 0.008)))
            stage.lay(face, origin + rng.gauss(0, rank_pixels / 14) * 1j, turn)
            origin += step * turn
    return stage


def draw_sample() -> Image.Image:
    rng = Random("sample")
    cards = [card for card in STANDARD_DECK if card not in sample.GONE]
    rng.shuffle(cards)
    image = spread([_own_face(card) for card in cards], LARGE.rank_size, 104, rng).image
    lamplight = Image.radial_gradient("L").point(lambda level: 255 - level // 4)
    image = ImageChops.multiply(image, lamplight.resize(image.size).convert("RGB"))
    image = image.filter(ImageFilter.GaussianBlur(0.6))
    image.thumbnail((1280, 1280))
    return image


def _own_face(card: Card) -> Face:
    image = Image.new("RGBA", (LARGE.width + 2 * RIM, LARGE.height + 2 * RIM))
    box = (1, 1, image.width - 2, image.height - 2)
    ImageDraw.Draw(image).rounded_rectangle(box, LARGE.radius, PAPER, (0, 0, 0, 90), 2)
    ink = suit_ink(card.suit, four_colour=False)
    printed = in_colour(own.face(card, ink, LARGE, missing=False, covered=False))
    image.paste(printed, (RIM + LARGE.border, RIM + LARGE.border))
    return Face(image.convert("RGBa"))


if __name__ == "__main__":
    draw_sample().save(sample.FILE, quality=70, optimize=True)
