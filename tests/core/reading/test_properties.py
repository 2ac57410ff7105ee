"""Random hands, written in each notation and read back: whole, marked, and with a card damaged."""

import re
from collections import Counter
from random import Random
from string import ascii_letters, digits

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.comments import Comment
from openpyxl.styles import Font, PatternFill

from core.cards import EVERY_CARD, STANDARD_DECK, classic
from core.cards.decks import Deck
from core.language import language_for, locales
from core.messages import say
from core.missing.audit import Audit
from core.missing.plain_list import LONGEST_LIST, plain_list
from core.missing.remarks import OTHER_WAY_ROUND
from core.reading.reader import named_cards, read_text
from tests.core.reading import fuzz
from tests.core.reading.hands import code, read_file, report_on
from tests.core.reading.notations import NOTATIONS
from tests.core.rosters import as_xlsx

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=60)
each_notation = pytest.mark.parametrize("name", NOTATIONS)

WORDS = "zorp eaten Bob (soggy) 丢 tbc missing no lost? have ok except to all none of the bent red"
SIGNS = [*"*†?!+-~@%$^§°•→x☒🐶😢ø✓✗=:/#_<>()", "~~", "??", "(?)", "..."]
NUMBERS = ["0", "1", "2", "5", "12", "48", "2026", "(1)", "(2)", "x2", "3x", "#7", "1.5"]
LOOKS = [
    ("font", Font(strike=True)),
    ("font", Font(bold=True)),
    ("font", Font(italic=True, color="FF0000")),
    ("font", Font(name="Courier")),
    ("fill", PatternFill("solid", fgColor="FFFF00")),
    ("comment", Comment("?", "Ann")),
]


def some_hand(random):
    return random.sample(STANDARD_DECK, random.choice([12, 30, 48]))


def some_of(hand, random):
    return random.sample(range(len(hand)), random.choice([1, 1, 2, 5, len(hand) - 1]))


def is_the_same_or_a_draft(source, hand):
    cards = report_on(source)
    return cards is None or Counter(cards) == Counter(hand)


@each_notation
def test_a_hand_is_read_back(name):
    random = Random(name)
    for size in [1, 2, 3, 4, 13, 26, 48, 52, 104] * 4:
        hand = random.sample(STANDARD_DECK * 2, size)
        count = read_text(text := NOTATIONS[name].write(hand))
        assert count.cards == hand or size < 5, text
        assert count.is_plain or size < 26, text
        assert count.cards == hand or not count.is_plain, text


@pytest.mark.slow
@each_notation
def test_a_word_sign_or_number_on_some_cards_gives_the_same_report_or_a_draft(name):
    notation, random = NOTATIONS[name], Random(name)
    for mark in [*WORDS.split(), *SIGNS, *NUMBERS] * 3:
        hand = some_hand(random)
        spelled = [notation.spell(card) for card in hand]
        pattern = random.choice(["{card} {mark}", "{mark} {card}"])
        if mark in SIGNS:
            pattern = random.choice([pattern, "{card}{mark}", "{mark}{card}"])
        for at in some_of(hand, random):
            spelled[at] = pattern.format(card=spelled[at], mark=mark)
        assert is_the_same_or_a_draft(text := notation.lay_out(spelled), hand), text


@seeded
@given(
    mark=st.text(
        st.characters(categories=["L", "P", "S"], exclude_characters="'\""), min_size=4, max_size=9
    ),
    random=st.randoms(use_true_random=False),
    name=st.sampled_from(["pack file", "names", "codes on one line", "Russian", "signs"]),
)
def test_any_text_after_some_cards_gives_the_same_report_or_a_draft(mark, random, name):
    hand = some_hand(random)
    marked = some_of(hand, random)
    spelled = [
        f"{NOTATIONS[name].spell(c)} z{mark}z" if at in marked else NOTATIONS[name].spell(c)
        for at, c in enumerate(hand)
    ]
    assert report_on(NOTATIONS[name].lay_out(spelled)) is None


@pytest.mark.parametrize(
    "header", ["", "Note", "Deck", "Number", "Have", "Missing", "Qty", "Suit", "Zorp"]
)
@pytest.mark.parametrize("others", ["", "1", "ok"])
def test_a_column_on_some_cards_gives_the_same_report_or_a_draft(header, others):
    random = Random(header + others)
    for mark in [*WORDS.split(), *SIGNS, *NUMBERS]:
        hand = some_hand(random)
        marked = some_of(hand, random)
        rows = (f"{card};{mark if at in marked else others}" for at, card in enumerate(hand))
        text = "\n".join([f"Card;{header}", *rows])
        # Under "Have", a blank beside ticks is a fixed form, which leaves its card out.
        is_a_checklist = header in ("Have", "Missing") and not others
        assert is_the_same_or_a_draft(text, hand) or (is_a_checklist and len(marked) > 5), text


@pytest.mark.parametrize(("how", "look"), LOOKS)
@pytest.mark.parametrize("layout", ["a column", "with a header", "in halves", "four across"])
def test_a_look_on_some_cards_gives_a_draft(how, look, layout):
    random = Random(layout)
    for _ in range(3):
        hand = random.sample(STANDARD_DECK, 48)
        rows = {
            "a column": [[str(card)] for card in hand],
            "with a header": [["Card", "Have"], *([code(card), "yes"] for card in hand)],
            "in halves": [[card.suit.plural, card.rank.symbol] for card in hand],
            "four across": [list(map(code, hand[at : at + 4])) for at in range(0, 48, 4)],
        }[layout]
        assert Counter(report_on(as_xlsx(rows))) == Counter(hand)
        place = random.randrange(2, 12), random.randrange(len(rows[0])) + 1
        book = as_xlsx(rows, lambda sheet, place=place: setattr(sheet.cell(*place), how, look))
        assert report_on(book) is None


def damage(card, random):
    """The card with a character lost, changed, added or swapped, or with a part cut off."""
    at, other = random.randrange(len(card)), random.choice(ascii_letters + digits + "?")
    head, hit, tail = card[:at], card[at], card[at + 1 :]
    swapped = head + tail[:1] + hit + tail[1:]
    return random.choice(
        [head + tail, head + other + tail, head + other + hit + tail, swapped, head, tail]
    )


@pytest.mark.slow
@each_notation
def test_a_damaged_card_never_gives_a_wrong_report(name):
    notation, random = NOTATIONS[name], Random(name)
    sound = [notation.spell(card) for card in STANDARD_DECK[3:50:6]]
    for _ in range(150):
        hand = some_hand(random)
        spelled = [notation.spell(card) for card in hand]
        at = random.choice([0, random.randrange(len(hand))])
        spelled[at] = damaged = damage(spelled[at], random)
        # The damage may leave nothing, or the number of cards, or another card.
        if not re.search(r"[^\W_]|[♠♥♣♦]", damaged) or damaged.strip() == str(len(hand) - 1):
            continue
        among_others = report_on(notation.lay_out([*sound, damaged, *sound])) or []
        changed = [*hand[:at], *among_others[8:-8], *hand[at + 1 :]] if among_others[16:] else hand
        assert report_on(text := notation.lay_out(spelled)) in (None, hand, changed), text


@pytest.mark.parametrize("locale", locales())
@pytest.mark.parametrize("deck", Deck)
def test_what_edit_writes_out_is_plain_and_reads_back_the_same(deck, locale):
    random = Random(deck + locale)
    for packs in (1, 1, 2, 8):
        full = list(deck.cards(packs).elements())
        for size in (0, 1, 2, 3, 4, 5, 8, len(full) // 2, len(full) - 3, len(full)):
            others = random.choices(EVERY_CARD, k=random.choice([0, 0, 1, 2, 9]))
            audit = Audit.of([*random.sample(full, size), *others], "Box", deck, packs)
            text = plain_list(audit, language_for(locale))
            assert report_on(text, audit.expected) is not None, text
            assert Counter(report_on(text, audit.expected)) == audit.held, text


def test_thousands_of_duplicates_are_cut_from_edit_and_the_gaps_stay():
    audit = Audit.of(STANDARD_DECK[1:] * 190, "Box")
    text = plain_list(audit, language_for("en"))
    assert len(text) <= LONGEST_LIST
    assert Audit.of(report_on(text), "Box").missing == [STANDARD_DECK[0]]


@pytest.mark.parametrize("locale", locales())
def test_the_forms_own_example_is_plain(locale):
    example = say("Spades: all\nHearts: A to 9, J, K\nClubs: all except 4\nDiamonds: all")
    assert len(report_on(language_for(locale).text(example))) in (48, 49)


@pytest.mark.parametrize("locale", locales())
def test_the_advised_way_to_list_gaps_is_plain(locale):
    advice = language_for(locale).text(OTHER_WAY_ROUND)
    example = re.search('["„«「“](.+)["“»」”]', advice)[1]
    missing = Audit.of(report_on(example), "Box").missing
    assert [card.short for card in missing] == ["4♠", "7♥"]


@seeded
@given(
    name=st.text(st.characters(categories=["L", "N", "P", "S", "Zs"]), min_size=1, max_size=100)
    | st.sampled_from(["Jack", "AS", "4 of Hearts", "#1", "a: b", "Card1:", "all but", "1. x"]),
    cards=st.lists(st.sampled_from(STANDARD_DECK), min_size=1, max_size=10, unique=True),
    line_break=st.sampled_from(["\n", " "]),
)
def test_a_report_is_read_back_whatever_its_name(name, cards, line_break):
    text = line_break.join(classic.report(name, cards))
    assert named_cards(text) == cards
    assert set(read_text(text).cards) == set(STANDARD_DECK) - set(cards)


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
        assert report_on(line_break.join([fence, *lines, fence])) == cards
    assert report_on(classic.pack_file(Counter(cards))) == cards
    assert set(read_file(classic.report_file(deck[48:])).cards) == set(cards)


@seeded
@given(deck=st.permutations(STANDARD_DECK), size=st.integers(9, 52))
def test_a_bridge_hand_is_read_back(deck, size):
    hand = sorted(deck[:size], key=lambda card: (card.suit, -card.rank))
    by_suit = [[card.rank.symbol for card in hand if card.suit == suit] for suit in range(4)]
    spades, hearts, clubs, diamonds = ("".join(ranks).replace("10", "T") for ranks in by_suit)
    text = f'[Deal "N:{spades}.{hearts}.{diamonds}.{clubs} - - -"]'
    assert sorted(report_on(text)) == sorted(hand), text


@seeded
@given(
    copies=st.dictionaries(st.sampled_from(STANDARD_DECK), st.integers(1, 8), min_size=1),
    pattern=st.sampled_from(["{n}x {card}", "{n} x {card}", "{card} x{n}", "{card} (×{n})"]),
    between=st.sampled_from(["\n", ", "]),
)
def test_copies_are_read_back(copies, pattern, between):
    text = between.join(pattern.format(n=n, card=card) for card, n in copies.items())
    assert Counter(report_on(text, Deck.STANDARD.cards(8))) == copies


@settings(seeded, max_examples=300)
@given(st.binary() | st.text("AKQ10 23SHD♠♥,:;-.x#[]{}\"'\n\t\x00").map(str.encode))
def test_anything_is_read_or_refused(data):
    fuzz.check(data)
