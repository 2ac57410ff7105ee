"""Which readings count, whatever the networks are."""

import numpy as np

from bot.photos.corners import Corner
from bot.photos.namer import Reading
from bot.photos.outputs import SYMBOLS
from bot.photos.verdict import judge


def reading(symbol, size=20, visibility=(0, 1, 0), suits=(1, 0, 0, 0)):
    symbols = np.eye(len(SYMBOLS))[SYMBOLS.index(symbol)]
    return Reading(Corner(0, size), np.array(visibility), symbols, np.array(suits))


def outcome(*readings):
    counted, unsure = judge(readings)
    return [card.short for _, card in counted], [card and card.short for _, card in unsure]


def test_a_doubtful_suit_is_only_a_guess():
    assert outcome(reading("7", suits=(0.6, 0, 0.4, 0))) == ([], ["7♠"])


def test_a_covered_index_is_only_a_guess():
    assert outcome(reading("3", visibility=(0, 0.2, 0.8))) == ([], ["3♠"])


def test_a_covered_corner_of_a_counted_card_gets_no_mark():
    assert outcome(reading("3"), reading("3", visibility=(0, 0.2, 0.8))) == (["3♠"], [])


def test_what_is_hardly_an_index_gets_no_mark():
    assert outcome(reading("3", visibility=(0.9, 0.1, 0))) == ([], [])


def test_an_unknown_letter_is_marked_without_a_guess():
    assert outcome(reading("?")) == ([], [None])


def test_a_french_ace_among_english_letters_may_be_half_a_ten():
    assert outcome(*map(reading, "JQ1")) == (["J♠", "Q♠"], ["A♠"])
    assert outcome(*map(reading, "VD1")) == (["J♠", "Q♠", "A♠"], [])


def test_a_dutch_queen_is_not_counted_as_a_french_jack():
    assert outcome(*map(reading, "VB4")) == (["4♠"], ["J♠", "J♠"])


def test_an_index_of_another_size_is_not_of_this_deck():
    assert outcome(*map(reading, "234"), reading("5", size=60)) == (["2♠", "3♠", "4♠"], ["5♠"])
