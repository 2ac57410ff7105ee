"""Random hands, written in each notation and read back: whole, and with one card damaged."""

from collections import Counter
from random import Random
from string import ascii_letters, digits

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import classic
from core.cards import EVERY_CARD, STANDARD_DECK, AnyCard
from core.errors import RuleError
from core.reading import Reading, read_file, read_text
from tests.core.reading import fuzz
from tests.core.reading.notations import NOTATIONS

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=60)
each_notation = pytest.mark.parametrize("name", NOTATIONS)


def attempt(text: str) -> Reading | None:
    try:
        return read_text(text)
    except RuleError:
        return None


def damage(card: str, random: Random) -> str:
    """The card with a character lost, changed, added or swapped, or with a part cut off."""
    at, other = random.randrange(len(card)), random.choice(ascii_letters + digits + "?")
    head, hit, tail = card[:at], card[at], card[at + 1 :]
    swapped = head + tail[:1] + hit + tail[1:]
    return random.choice(
        [head + tail, head + other + tail, head + other + hit + tail, swapped, head, tail]
    )


@each_notation
def test_a_hand_is_read_back(name):
    random = Random(name)
    for size in [1, 2, 3, 4, 13, 48, 52, 104] * 5:
        hand = tuple(random.sample(STANDARD_DECK * 2, size))
        text = NOTATIONS[name].write(hand)
        if size > 1 or name != "CSV without a header":  # One row does not show its columns.
            assert read_text(text).cards == hand, text


@each_notation
def test_a_damaged_card_is_never_misread_in_silence(name):
    notation, random = NOTATIONS[name], Random(name)
    for _ in range(300):
        hand: list[AnyCard] = random.sample(STANDARD_DECK, random.choice([4, 12, 24]))
        spelled = [notation.spell(card) for card in hand]
        usual_notes = read_text(notation.lay_out(spelled)).notes
        at = random.randrange(len(hand))
        spelled[at] = damaged = damage(spelled[at], random)
        text = notation.lay_out(spelled)
        reading = attempt(text)
        # With nothing left of it, the card is really missing.
        if reading is None or list(reading.cards) == hand or not damaged.strip(" ,\ufe0f"):
            continue
        if as_a_card := attempt(damaged):
            hand[at : at + 1] = as_a_card.cards
        is_shown = any(damaged.strip() in line for _, line in reading.skipped)
        is_noted = set(reading.notes) - set(usual_notes)
        assert list(reading.cards) == hand or is_shown or is_noted, text


@seeded
@given(
    name=st.text(st.characters(categories=["L", "N", "P", "S", "Zs"]), min_size=1, max_size=100)
    | st.sampled_from(["Jack", "AS", "4 of Hearts", "#1", "a: b", "Card1:", "all but", "1. x"]),
    cards=st.lists(st.sampled_from(EVERY_CARD), min_size=1, max_size=10),
    line_break=st.sampled_from(["\n", " "]),
)
def test_a_report_is_read_back_whatever_its_name(name, cards, line_break):
    assert list(read_text(line_break.join(classic.report(name, cards))).cards) == cards


@seeded
@given(
    deck=st.permutations(STANDARD_DECK),
    line_break=st.sampled_from(["\n", "\r\n", " "]),
    fence=st.sampled_from(["", "```"]),
)
def test_all_that_the_bot_prints_is_read_back(deck, line_break, fence):
    cards = deck[:48]
    for lines in (
        classic.hands([cards[at : at + 12] for at in range(0, 48, 12)]),
        classic.pack(cards),
        classic.one_to_a_line(cards),
        classic.columns(cards, 3),
    ):
        assert list(read_text(line_break.join([fence, *lines, fence])).cards) == cards
    assert sorted(read_text(line_break.join(classic.columns(cards, 7))).cards) == sorted(cards)
    for file in (classic.pack_file(Counter(cards)), classic.report_file(cards)):
        assert list(read_file(file).cards) == cards


@seeded
@given(deck=st.permutations(STANDARD_DECK), size=st.integers(5, 52))
def test_a_hand_by_suit_is_read_back(deck, size):
    hand = sorted(deck[:size], key=lambda card: (card.suit, -card.rank))
    by_suit = [[card.rank.symbol for card in hand if card.suit == suit] for suit in range(4)]
    spades, hearts, clubs, diamonds = ("".join(ranks).replace("10", "T") for ranks in by_suit)
    names = ("Spades", "Hearts", "Clubs", "Diamonds")
    for text in (
        "\n".join(f"{name}: {' '.join(by_suit[at])}" for at, name in enumerate(names)),
        f'[Deal "N:{spades}.{hearts}.{diamonds}.{clubs} - - -"]',
    ):
        assert sorted(read_text(text).cards) == sorted(hand), text


@seeded
@given(
    copies=st.dictionaries(st.sampled_from(STANDARD_DECK), st.integers(1, 8), min_size=1),
    pattern=st.sampled_from(["{n}x {card}", "{n} x {card}", "{card} x{n}", "{card} (×{n})"]),
    between=st.sampled_from(["\n", ", "]),
)
def test_copies_are_read_back(copies, pattern, between):
    text = between.join(pattern.format(n=n, card=card) for card, n in copies.items())
    assert Counter(read_text(text).cards) == copies


@seeded
@given(st.binary() | st.text("AKQ10 23SHD♠♥,:;-.x#[]{}\"'\n\t\x00").map(str.encode))
def test_anything_is_read_or_refused(data):
    fuzz.check(data)
