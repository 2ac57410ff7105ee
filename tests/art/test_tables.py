"""The games at a table: every fact shows, and in the right place."""

import io
from functools import partial

import pytest
from PIL import Image

from bot.art import blackjack_table, bluff_table, eights_table, hearts_table, seats
from bot.art.blackjack_table import BlackjackHand
from bot.art.palette import BLUE, BROWN, FELT, GOLD, ORANGE, PAPER, PURPLE, RED
from core.cards import STANDARD_DECK, Card, Rank, Suit
from tests.art.test_pictures import ACE, CARDS, KING, changed, colours, decode

HAND = CARDS[:13]
A, B, C, D = CARDS[20:24]
LAST = [(1, A), (2, B), (3, C), (0, D)]
PAIR = BlackjackHand(0, [KING, A], 17)

# For each picture: its function, a set of facts, and other values for each of those facts.
GAMES = {
    "hearts": (
        hearts_table.hearts,
        {"trick": [(1, KING)], "turn": 2, "last_trick": LAST, "taker": 1, "hand": HAND},
        {
            "trick": [[], [(1, ACE)], [(3, KING)], [(1, KING), (0, ACE)]],
            "viewer": [1, 2, 3],
            "turn": [None, 0, 3],
            "last_trick": [[], LAST[::-1], [(1, B), (2, A), *LAST[2:]]],
            "taker": [0, 2, 3],
            "hand": [[], HAND[1:]],
            "playable": [[], *([card] for card in HAND)],
            "received": [[card] for card in HAND],
            "computers": [[seat] for seat in range(4)],
        },
    ),
    "passing": (
        hearts_table.hearts_passing,
        {"seats_on": 1, "hand": HAND},
        {
            "seats_on": [2, 3],
            "viewer": [1, 2, 3],
            "passed": [[seat] for seat in range(4)],
            "hand": [[], CARDS[1:14]],
            "chosen": [HAND[:3], HAND[1:4]],
            "computers": [[seat] for seat in range(4)],
        },
    ),
    "eights": (
        eights_table.eights,
        {"discards": [(0, A), (1, KING)], "counts": [5, 5, 5], "stock": 9, "hand": HAND},
        {
            "discards": [
                [(1, KING)],
                [(None, A), (1, KING)],
                [(2, A), (1, KING)],
                [(0, B), (1, KING)],
                [(0, A), (2, KING)],
                [(0, A), (1, ACE)],
            ],
            "counts": [[5, 5, 1], [40, 5, 5], [5] * 2, [5] * 7],
            "stock": [0, 1, 38],
            "named": list(Suit),
            "turn": [0, 1, 2],
            "reverse": [True],
            "viewer": [0, 1, 2],
            "hand": [[], CARDS[:14], CARDS[:40], CARDS[:51]],
            "playable": [[], HAND[:1]],
            "drawn": [HAND[:1], HAND[1:2]],
            "computers": [[0], [2]],
        },
    ),
    "blackjack": (
        blackjack_table.blackjack,
        {"dealer": [B, None], "hands": [PAIR, PAIR]},
        {
            "dealer": [[C, None], [B, C], [B, C, D]],
            "hands": [
                [PAIR],
                [PAIR] * 5,
                [PAIR, PAIR._replace(seat=4)],
                [PAIR, PAIR._replace(cards=[KING, A, B])],
                [PAIR, PAIR._replace(soft=True)],
                [PAIR, PAIR._replace(doubled=True)],
                *([PAIR, PAIR._replace(total=total)] for total in (18, 22)),
                *([PAIR, PAIR._replace(gain=gain)] for gain in (-10, 0, 10, 15)),
            ],
            "dealer_total": [10, 21, 22],
            "active": [0, 1],
            "computers": [[0]],
        },
    ),
    "bluff": (
        bluff_table.bluff,
        {"cards": (KING, None), "pot": 2, "stacks": (9, 9)},
        {
            "cards": [(None, None), (None, KING), (KING, ACE), (ACE, None)],
            "pot": [0, 3, 4],
            "stacks": [(8, 9), (9, 8), (-9, 9), (0, 9)],
            "turn": [0, 1],
            "winner": [0, 1],
            "folded": [0, 1],
            "computers": [[0], [1]],
        },
    ),
}


@pytest.mark.parametrize("game", GAMES)
def test_every_fact_gives_a_picture_of_its_own_that_is_wider_than_tall(game):
    draw, facts, others = GAMES[game]
    seen = {draw(**facts): "the first picture"}
    for name, values in {**others, "four_colour": [True]}.items():
        for value in values:
            png = draw(**{**facts, name: value})
            assert png not in seen, f"{name}={value} looks like {seen[png]}"
            seen[png] = f"{name}={value}"
            Image.open(io.BytesIO(png)).verify()
            width, height = decode(png).size
            assert 0.9 < width / height <= 2
    assert seen[draw(**facts)] == "the first picture"


@pytest.mark.parametrize("game", GAMES)
def test_a_table_is_light_and_low_enough_for_a_phone(game):
    draw, facts, _ = GAMES[game]
    width, height = decode(draw(**facts)).size
    assert height * 300 / width < 225
    assert len(draw(**facts)) < 26 * 1024


@pytest.mark.parametrize("viewer", range(4))
def test_the_viewer_is_at_the_bottom_and_play_goes_clockwise(viewer):
    draw = partial(hearts_table.hearts, viewer=viewer)
    bottom, left, top, right = (
        changed(draw([((viewer + step) % 4, KING)]), draw([((viewer + step) % 4, ACE)]))
        for step in range(4)
    )
    assert top[3] < 0.5 < bottom[1]
    assert left[2] < 0.45 < 0.55 < right[0]


def test_the_first_pass_points_left():
    left, _, right = (decode(hearts_table.hearts_passing(on, passed=range(4))) for on in (1, 2, 3))
    x, y = left.width // 2, left.height // 2
    assert [left.getpixel((x + dx, y)) for dx in (-80, 80)] == [GOLD, FELT]
    assert [right.getpixel((x + dx, y)) for dx in (-80, 80)] == [FELT, GOLD]


def test_a_hand_is_sorted_from_clubs_to_hearts():
    assert hearts_table.hearts([], hand=HAND) == hearts_table.hearts([], hand=HAND[::-1])
    hand = [
        Card(rank, suit)
        for suit in (Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES, Suit.HEARTS)
        for rank in (Rank.TWO, Rank.ACE)
    ]
    draw = partial(hearts_table.hearts, [], hand=hand)
    lefts = [changed(draw(playable=[]), draw(playable=[card]))[0] for card in hand]
    assert lefts == sorted(set(lefts))


@pytest.mark.parametrize("size", [1, 13, 14, 15, 29, 40, 51])
def test_every_card_of_a_long_hand_shows(size):
    draw = partial(eights_table.eights, [(None, KING)], [size, 1], 0, hand=CARDS[:size])
    for card in CARDS[:size]:
        left, top, right, bottom = changed(draw(playable=[]), draw(playable=[card]))
        assert 0.02 < left < right - 0.06 < right < 0.98
        assert 0.4 < top < bottom - 0.1 < bottom < 0.98


@pytest.mark.parametrize(
    "draw",
    [
        lambda card: hearts_table.hearts([(0, card)]),
        lambda card: hearts_table.hearts([], last_trick=[(0, card)]),
        lambda card: eights_table.eights([(0, card), (1, KING)], [1, 1], 1),
        lambda card: eights_table.eights([(0, card)], [1, 1], 1),
    ],
    ids=["in a trick", "in the last trick", "played earlier", "on the pile"],
)
def test_every_card_differs_by_shape_alone(draw):
    shapes = {
        decode(draw(card)).convert("1", dither=Image.Dither.NONE).tobytes()
        for card in STANDARD_DECK
    }
    assert len(shapes) == 52


def test_each_seat_has_the_colour_of_its_emoji():
    inks = {"🔵": BLUE, "🔴": RED, "🟡": GOLD, "🟣": PURPLE, "🟠": ORANGE, "⚪": PAPER, "🟤": BROWN}
    assert sorted(seats.SEAT_EMOJI) == sorted(inks)
    nobodys = colours(eights_table.eights([(None, ACE)], [1, 1], 1))
    for seat, emoji in enumerate(seats.SEAT_EMOJI):
        added = colours(eights_table.eights([(seat, ACE)], [1, 1], 1)) - nobodys
        assert added.most_common(1)[0][0] == inks[emoji]


@pytest.mark.parametrize("length", [2, 7, 14, 21])
def test_the_last_card_of_any_blackjack_hand_shows(length):
    def draw(dealers, players):
        long = PAIR._replace(cards=[*CARDS[: length - 1], players])
        return blackjack_table.blackjack([*CARDS[: length - 1], dealers], [PAIR] * 9 + [long])

    for other in (draw(ACE, KING), draw(KING, ACE)):
        left, _, right, bottom = changed(draw(KING, KING), other)
        assert 0 < left < right < 0.98
        assert bottom < 0.98
