"""The pictures as a member receives them: decoded from their PNG bytes."""

import io
import random
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from bot.art import pictures
from bot.art.felt import GAP, Felt
from bot.art.palette import BLACK, BLUE, GOLD, GREEN, PAPER, RED
from bot.art.pictures import _lay_rows
from bot.art.styles import ROW, Finish
from core.cards import EVERY_CARD, JOKER, PACK_ORDER, STANDARD_DECK, Card, Rank, Suit
from core.cards.decks import MAX_PACKS, Deck

CARDS = random.Random(1).sample(STANDARD_DECK, 52)
HANDS = [CARDS[seat:48:4] for seat in range(4)]
COURTS = [card for card in CARDS if Rank.TEN < card.rank < Rank.ACE]
GAMES = [(COURTS[game], COURTS[-1 - game], game % 2) for game in range(8)]
LOST_FINAL = [(own, other, int(game == 7)) for game, (own, other, _) in enumerate(GAMES)]
STANDARD = Deck.STANDARD.cards()
LARGEST = Deck.JOKERS.cards(MAX_PACKS)
KING, ACE = Card(Rank.KING, Suit.CLUBS), Card(Rank.ACE, Suit.SPADES)
GRIDS = [(21, 3), (27, 3), (49, 7), (52, 4)]

PICTURES: dict[str, Callable[..., bytes]] = {
    "hands": partial(pictures.hands, HANDS),
    "deck": partial(pictures.deck, CARDS),
    "pack of one": partial(pictures.pack, {KING: 1}),
    "pack of a suit": partial(pictures.pack, Counter(STANDARD_DECK[-13:])),
    "pack of kings": partial(pictures.pack, {Card(Rank.KING, suit): 1 for suit in Suit}),
    "huge pack": partial(pictures.pack, {card: 3**place for place, card in enumerate(EVERY_CARD)}),
    "all missing": partial(pictures.gaps, LARGEST, LARGEST - Counter({KING: MAX_PACKS})),
    **{f"{deck} deck": partial(pictures.gaps, deck.cards(), {ACE: 1}) for deck in Deck},
    "half-turned duel": partial(pictures.duel, None, KING),
    "won duel": partial(pictures.duel, KING, KING, winner=1),
    **{
        f"{count} duels": partial(pictures.duels, [(KING, ACE, 1), *GAMES][:count])
        for count in (1, 3)
    },
    "a finalist's duels": partial(pictures.duels, LOST_FINAL, is_own=True),
    "8 duels of courts": partial(pictures.duels, GAMES),
    **{f"{size} cards": partial(pictures.columns, CARDS[:size], count) for size, count in GRIDS},
    "explained": partial(pictures.columns, CARDS, 4, lit=CARDS[::3], chosen=3),
    **{f"{dealt} dealt": partial(pictures.reveal, KING, dealt) for dealt in (0, 1, 26)},
}


def decode(png: bytes) -> Image.Image:
    return Image.open(io.BytesIO(png)).convert("RGB")


def changed(before: bytes, after: bytes) -> tuple[float, float, float, float]:
    """The left, top, right and bottom of what differs, as shares of the picture."""
    first, second = decode(before), decode(after)
    assert first.size == second.size
    box = ImageChops.difference(first, second).getbbox()
    assert box, "The pictures are the same."
    return box[0] / first.width, box[1] / first.height, box[2] / first.width, box[3] / first.height


def colours(png: bytes) -> Counter[object]:
    return Counter({colour: count for count, colour in decode(png).getcolors() or []})


@pytest.mark.parametrize("name", PICTURES)
def test_every_picture_is_a_small_valid_png_that_suits_a_phone(name: str) -> None:
    png = PICTURES[name]()
    Image.open(io.BytesIO(png)).verify()
    width, height = decode(png).size
    assert 4 / 5 <= width / height <= 2
    assert len(png) < 100 * 1024
    assert colours(png)[PAPER] > 1000


@pytest.mark.parametrize("name", PICTURES)
def test_every_picture_has_a_four_colour_form_that_leaves_no_trace(name: str) -> None:
    two_colour = PICTURES[name]()
    assert PICTURES[name](four_colour=True) != two_colour
    assert PICTURES[name]() == two_colour


@pytest.mark.parametrize(
    ("suit", "two", "four"),
    [
        (Suit.SPADES, BLACK, BLACK),
        (Suit.HEARTS, RED, RED),
        (Suit.CLUBS, BLACK, GREEN),
        (Suit.DIAMONDS, RED, BLUE),
    ],
)
def test_each_suit_has_its_ink(suit: Suit, two: object, four: object) -> None:
    for four_colour, ink in ((False, two), (True, four)):
        found = colours(pictures.reveal(Card(Rank.NINE, suit), 0, four_colour=four_colour))
        assert [each for each in (BLACK, RED, GREEN, BLUE) if found[each] > 100] == [ink]


def test_the_trick_is_large_but_light_even_with_courts_on_top() -> None:
    png = pictures.columns([*CARDS[:18], *COURTS[:3]], 3)
    width, height = decode(png).size
    assert width * height >= 300_000
    assert len(png) <= 48 * 1024


@pytest.mark.parametrize(
    "draw",
    [
        lambda card: pictures.hands([[card, ACE]]),
        lambda card: pictures.hands([[ACE, card]]),
        lambda card: pictures.columns([card, *CARDS[:5]], 3),
        lambda card: pictures.columns([card, *CARDS[:13]], 7),
        lambda card: pictures.gaps({card: 1, JOKER: 1}, {card: 1}),
        lambda card: pictures.reveal(card, 0),
    ],
    ids=["covered", "on top", "in a column", "in a narrow column", "as a gap", "revealed"],
)
def test_every_card_differs_by_shape_alone(draw: Callable[[Card], bytes]) -> None:
    shapes = {
        decode(draw(card)).convert("L").convert("1", dither=Image.Dither.NONE).tobytes()
        for card in STANDARD_DECK
    }
    assert len(shapes) == 52


def test_hands_and_decks_keep_their_order() -> None:
    swapped = [CARDS[1], CARDS[0], *CARDS[2:]]
    _, _, right, bottom = changed(pictures.deck(CARDS), pictures.deck(swapped))
    assert right < 0.2
    assert bottom < 0.26
    assert changed(pictures.hands(HANDS), pictures.hands([*HANDS[:3], HANDS[3][::-1]]))[1] > 0.74
    assert pictures.hands(HANDS) != _lay_rows(HANDS, four_colour=False, headroom=26).png()


def test_a_pack_is_sorted_with_no_room_left_for_absent_cards() -> None:
    kept = [card for card in PACK_ORDER if card in CARDS[:30] and card.suit is not Suit.CLUBS]
    rows = [[card for card in kept if card.suit is suit] for suit in Suit if suit is not Suit.CLUBS]
    counts = {**dict.fromkeys(reversed(kept), 1), KING: 0}
    assert pictures.pack(counts) == _lay_rows(rows, four_colour=False).png()


def test_a_report_is_as_if_laid_card_by_card_whatever_came_before() -> None:
    rows = [[card for card in STANDARD_DECK if card.suit is suit] for suit in Suit]
    for gone in (CARDS[:30], CARDS[30:34], []):
        felt = Felt(ROW.span(len(Rank)), len(rows) * (ROW.height + GAP) - GAP, four_colour=False)
        for number, row in enumerate(rows):
            finishes = [Finish.MISSING if card in gone else Finish.PLAIN for card in row]
            felt.fan(row, ROW, 0, number * (ROW.height + GAP), finishes)
        assert pictures.gaps(STANDARD, Counter(gone)) == felt.png()


def test_clubs_come_second_in_a_pack_and_third_in_a_report() -> None:
    in_pack = changed(pictures.pack(STANDARD), pictures.pack({**STANDARD, KING: 2}))
    in_report = changed(pictures.gaps(STANDARD, {}), pictures.gaps(STANDARD, {KING: 1}))
    assert 0.25 < in_pack[1] < in_pack[3] < 0.5 < in_report[1] < in_report[3] < 0.75
    assert 0.7 < in_report[0] < in_report[2] < 0.85


def test_jokers_come_last_and_may_be_alone() -> None:
    left, top, _, _ = changed(
        pictures.pack({**STANDARD, JOKER: 1}), pictures.pack({**STANDARD, JOKER: 2})
    )
    assert min(left, top) > 0.75
    assert colours(pictures.pack({JOKER: 1}))[RED] > 100


@pytest.mark.parametrize("count", [2, 10, 99, 100, 888, 8888, 88_888, 10**30])
def test_a_badge_hides_neither_rank_nor_suit(count: int) -> None:
    plain = pictures.pack({KING: 1})
    left, top, right, _ = changed(plain, pictures.pack({KING: count}))
    width, height = decode(plain).size
    assert (right - left) * width < ROW.step
    assert (
        top * height >= (height - ROW.height) / 2 + ROW.border + ROW.rank_size + ROW.suit_size + 8
    )


def test_a_gap_has_a_count_only_where_several_are_expected() -> None:
    doubled = Deck.STANDARD.cards(packs=2)
    assert pictures.gaps(doubled, {}) == pictures.gaps(STANDARD, {KING: 0})
    marked = [(STANDARD, 1), (doubled, 1), (doubled, 2)]
    assert len({pictures.gaps(expected, {KING: count}) for expected, count in marked}) == 3


def test_a_duel_turns_each_side_separately() -> None:
    assert changed(pictures.duel(None, None), pictures.duel(KING, None))[2] < 0.5
    assert changed(pictures.duel(None, None), pictures.duel(None, KING))[0] > 0.5


@pytest.mark.parametrize("winner", [0, 1])
def test_the_crown_stands_over_the_winner(winner: int) -> None:
    picture = decode(pictures.duel(KING, KING, winner=winner))
    half = picture.width // 2
    above = [picture.crop((side * half, 0, (side + 1) * half, 70)) for side in (0, 1)]
    crowned = [any(colour == GOLD for _, colour in area.getcolors() or []) for area in above]
    assert crowned == [winner == 0, winner == 1]


@pytest.mark.parametrize("winner", [0, 1])
def test_only_a_members_own_win_is_gilded(winner: int) -> None:
    pips = Card(Rank.TWO, Suit.CLUBS), Card(Rank.THREE, Suit.CLUBS)  # which have no gold on them
    picture = decode(pictures.duels([(*pips, winner)], is_own=True))
    assert any(colour == GOLD for _, colour in picture.getcolors() or []) == (winner == 0)


def test_each_game_of_a_round_has_its_own_place() -> None:
    left, right, winner = GAMES[-1]
    box = changed(pictures.duels(GAMES), pictures.duels([*GAMES[:-1], (left, right, 1 - winner)]))
    assert box[0] > 0.5
    assert box[1] > 0.7


@pytest.mark.parametrize(("size", "count"), GRIDS)
def test_lighting_a_card_or_choosing_its_column_marks_that_column(size: int, count: int) -> None:
    draw = partial(pictures.columns, CARDS[:size], count)
    for column in range(count):
        lit = changed(draw(lit=()), draw(lit=[CARDS[count + column]]))
        chosen = changed(draw(), draw(chosen=column))
        for left, _, right, _ in (lit, chosen):
            assert int((left + right) / 2 * count) == column
            assert right - left < 1 / count
        assert chosen[3] < lit[1] < lit[3] < 0.4


def test_lit_cards_are_edged_and_the_rest_dimmed() -> None:
    draw = partial(pictures.columns, CARDS[:21], 3)
    plain, all_lit, none_lit = (colours(draw(lit=lit)) for lit in (None, CARDS, ()))
    assert all_lit[GOLD] > plain[GOLD] + 5000
    assert none_lit[PAPER] < plain[PAPER] / 20


def test_the_pile_grows_beside_the_secret_card() -> None:
    assert len({pictures.reveal(KING, dealt) for dealt in range(27)}) == 27
    assert changed(pictures.reveal(KING, 1), pictures.reveal(KING, 26))[2] < 0.5


def test_importing_draws_nothing() -> None:
    check = "import bot.features; assert not bot.art.cache.drawn_once._deflated"
    subprocess.run([sys.executable, "-c", check], check=True, cwd=Path(__file__).parents[2])
