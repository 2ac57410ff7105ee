"""Pictures for the tests. They use no font but Pillow's own, and seeds that training never does."""

import io
from dataclasses import replace
from random import Random

from PIL import Image

from bot.photos import sample
from bot.photos.training import faces
from bot.photos.training.designs import any_design
from bot.photos.training.fonts import Fonts
from bot.photos.training.spreads import spread
from core.cards import STANDARD_DECK, Rank

SAMPLE_CARDS = set(STANDARD_DECK) - set(sample.GONE)
RANK_PIXELS = 24


def saved(image, kind="JPEG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def opened(data):
    return Image.open(io.BytesIO(data))


def sample_image():
    return opened(sample.sample_photo())


def design_of(seed, **changes):
    design = any_design(Random(f"test design {seed}"), Fonts(), RANK_PIXELS)
    return replace(design, **changes)


def symbol_of(card, letters="JQKA"):
    return letters[card.rank - Rank.JACK] if card.rank >= Rank.JACK else card.rank.symbol


def shuffled_deck(design, letters="JQKA"):
    """All 52 in four rows, with every top left index showing."""
    chance = Random("test deck")
    cards = chance.sample(STANDARD_DECK, len(STANDARD_DECK))
    printed = [faces.face(design, symbol_of(card, letters), card.suit, chance) for card in cards]
    return spread(printed, RANK_PIXELS, (design.index_end.real + 0.6) * RANK_PIXELS, chance)
