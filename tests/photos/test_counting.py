"""What the shipped networks read in drawn pictures."""

from random import Random

import numpy as np
import pytest
from PIL import Image, ImageDraw

from bot.photos import marking, sample
from bot.photos.counter import count
from bot.photos.outputs import NUMBERS
from bot.photos.training import faces
from bot.photos.training.camera import photograph
from bot.photos.training.fonts import Fonts
from bot.photos.training.scenes import scenes_of_one_deck
from bot.photos.training.spreads import spread
from bot.photos.training.surroundings import table
from core.cards import STANDARD_DECK, Card, Rank, Suit
from tests.photos.pictures import (
    RANK_PIXELS,
    SAMPLE_CARDS,
    design_of,
    opened,
    sample_image,
    saved,
    shuffled_deck,
    symbol_of,
)


def pixels_near(jpeg, colour):
    return int((np.abs(np.asarray(opened(jpeg), int) - colour).max(2) < 30).sum())


def test_the_sample_is_read_exactly():
    sighting = count(sample.sample_photo())
    assert (sighting.cards, sighting.unsure, sighting.unsure_spots) == (SAMPLE_CARDS, (), 0)


@pytest.mark.parametrize("degrees", [37, 90, 180, 250])
def test_cards_may_lie_any_way_round(degrees):
    turned = sample_image().rotate(degrees, Image.Resampling.BICUBIC, expand=True)
    assert count(saved(turned)).cards == SAMPLE_CARDS


def test_decks_of_unseen_designs_are_read_through_a_poor_camera():
    found = 0
    for seed in range(8):
        image = shuffled_deck(design_of(seed)).image
        found += len(count(photograph(image, Random(f"test camera {seed}"), RANK_PIXELS)).cards)
    assert found >= 0.97 * 8 * len(STANDARD_DECK)


def test_crowded_scenes_give_no_card_that_is_not_there():
    found = 0
    for seed in range(6):
        for scene in scenes_of_one_deck(Random(f"test scene {seed}"), Fonts()):
            photo = Image.new("RGB", (640, 160))
            photo.paste(scene.open())
            cards = count(saved(photo, "PNG")).cards
            there = {(label.symbol, label.suit) for label in scene.labels}
            for card in cards:
                alphabets = ("JQKA", "BDKA", "VDR1", "BДKТ")
                assert there & {(symbol_of(card, each), card.suit) for each in alphabets}
            found += len(cards)
    assert found >= 30


@pytest.mark.parametrize("letters", ["BDKA", "VDR1", "BДKТ"])
def test_other_alphabets_are_read(letters):
    image = shuffled_deck(design_of(letters), letters).image
    assert count(saved(image)).cards == set(STANDARD_DECK)


@pytest.mark.parametrize("seed", range(4))
def test_cards_painted_out_of_a_whole_deck_are_the_ones_missed(seed):
    design = design_of(f"painted {seed}")
    stage = shuffled_deck(design)
    gone = Random(seed).sample(STANDARD_DECK, 5)
    draw = ImageDraw.Draw(stage.image)
    for label in stage.labels():
        if label.sign_shown and (label.symbol, label.suit) in map(_printed, gone):
            centre = label.corner.centre
            draw.circle((centre.real, centre.imag), RANK_PIXELS * 0.75, design.paper)
    assert count(saved(stage.image)).cards == set(STANDARD_DECK) - set(gone)


def _printed(card):
    return symbol_of(card), card.suit


def test_a_letter_of_no_known_rank_is_marked_and_not_counted():
    design, chance = design_of("foreign"), Random("test foreign")
    symbols = (*NUMBERS[:4], "H", *NUMBERS[4:])
    printed = [faces.face(design, symbol, Suit.CLUBS, chance) for symbol in symbols]
    sighting = count(
        saved(spread(printed, RANK_PIXELS, design.width * RANK_PIXELS / 2, chance).image)
    )
    assert sighting.cards == {Card(Rank(int(number)), Suit.CLUBS) for number in NUMBERS}
    assert sighting.unsure_spots >= 1
    assert pixels_near(sighting.marked, marking.UNSURE) > 300


def test_jokers_and_backs_are_not_cards():
    design, chance = design_of("jokers"), Random("test jokers")
    printed = [kind(design, chance) for kind in (faces.joker, faces.back) * 13]
    image = spread(printed, RANK_PIXELS, design.width * RANK_PIXELS / 2, chance).image
    assert not count(saved(image)).cards


def test_tables_with_print_keys_and_clutter_have_no_card():
    chance, image = Random("test tables"), Image.new("RGB", (1280, 960))
    for x in range(0, image.width, 160):
        for y in range(0, image.height, 160):
            image.paste(table(chance, Fonts(), 160), (x, y))
    assert not count(saved(image)).cards


def test_a_page_of_card_names_has_no_card():
    image = Image.new("RGB", (900, 600), "white")
    lines = "\n".join(["A K Q J 10 9 8 7 6 5 4 3 2, Ace of Spades, 7 of Hearts"] * 14)
    ImageDraw.Draw(image).text((20, 20), lines, "black", font_size=30)
    assert not count(saved(image)).cards


@pytest.mark.parametrize("size", [(1, 1), (640, 480), (3, 9000), (9000, 3)])
def test_a_blank_picture_of_any_shape_gives_an_empty_sighting(size):
    sighting = count(saved(Image.new("RGB", size, "white")))
    assert (sighting.cards, sighting.unsure, sighting.unsure_spots) == (frozenset(), (), 0)
    assert max(opened(sighting.marked).size) == 1280


def test_counted_corners_are_ringed():
    photo = sample.sample_photo()
    rings = pixels_near(count(photo).marked, marking.COUNTED) - pixels_near(photo, marking.COUNTED)
    assert rings > 100 * len(SAMPLE_CARDS)
