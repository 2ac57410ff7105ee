"""Blackjack: its house edge, its Hint, and hands from a stacked shoe."""

from collections import Counter
from itertools import combinations_with_replacement, product
from random import Random

import pytest

from core.errors import RuleError
from core.games.tables import blackjack
from core.games.tables.blackjack import Blackjack, BlackjackPosition, Box, basic_strategy, shoe
from core.games.tables.codes import DECK
from tests.core.tables.house_edge import by_the_chart, count, house_edge
from tests.core.tables.playing import finished, secret_of, started


def test_basic_strategy_gives_the_published_house_edge():
    """This finds a wrong payout. A rule worth a few tenths of a percent needs the cases below."""
    edge, error = house_edge(100_000)
    assert error < 0.4
    assert 0.4 - 2 * error < edge < 0.5 + 2 * error


def test_the_bots_basic_strategy_is_the_chart():
    ranks = [f"{rank}C" for rank in "23456789TKA"]
    hands = (held for size in (2, 3, 4) for held in combinations_with_replacement(ranks, size))
    for held, up, is_split in product(hands, ranks, (False, True)):
        if count(held)[0] < 21 and not (is_split and held == ("AC", "AC")):
            box = Box(0, held, is_split=is_split)
            view = BlackjackPosition(1, (box,), (up, "5D"), turn=0).seen_by(0)
            assert basic_strategy(view) == by_the_chart(held, up, is_split), (box, up)


def test_the_shoe_is_six_decks_shuffled_for_each_hand():
    first, second = (list(shoe(secret_of(0), number)) for number in (1, 2))
    assert Counter(first) == Counter(second) == Counter(DECK * 6)
    assert first != second


@pytest.fixture
def play(monkeypatch):
    def from_stacked_shoe(hands, dealer, draws, moves):
        """Each card is given by its rank. Every one of them must be used."""
        pairs = zip(*hands.split(), dealer, strict=True)
        stack = [f"{rank}S" for ranks in (*pairs, draws) for rank in ranks]
        monkeypatch.setattr(blackjack, "shoe", lambda secret, number: iter(stack))
        position = Blackjack().deal("", len(hands.split()), None)
        for move in moves.split():
            (seat,) = position.due
            position = position.play(seat, move, "")
        assert position.cards_dealt == len(stack)
        return position

    return from_stacked_shoe


CASES = {
    "blackjack pays 3 to 2, and the dealer draws nothing": ("AK", "65", "", "", [15]),
    "two blackjacks push": ("AK", "TA", "", "", [0]),
    "the dealer looks for blackjack under an Ace": ("65", "AK", "", "", [-10]),
    "and under a ten": ("88", "QA", "", "", [-10]),
    "the dealer stands on soft 17": ("T8", "A6", "", "stand", [10]),
    "and on hard 17": ("T7", "T7", "", "stand", [0]),
    "and draws to 16": ("TT", "T6", "5", "stand", [-10]),
    "and to a soft hand that turns hard": ("T2", "A5", "TT", "stand", [10]),
    "a bust loses before the dealer draws": ("T6", "T6", "T", "hit", [-10]),
    "21 stands by itself and pays evens": ("T6", "TT", "5", "hit", [10]),
    "an Ace drops to 1": ("A6", "T8", "T2", "hit hit stand", [10]),
    "a double gets one card": ("23", "T7", "2", "double", [-20]),
    "a double wins twice the stake": ("A7", "T7", "2", "double", [20]),
    "a split hand may double": ("88", "T7", "3TT", "split double stand", [30]),
    "split Aces get one card each": ("AA", "T7", "2A", "split", [-20]),
    "21 after a split is no blackjack": ("AA", "T6", "KK5", "split", [0]),
    "any two tens split": ("KT", "T9", "A8", "split stand", [0]),
    "a bust loses though the dealer busts too": ("T6 T2", "T6", "TT", "hit stand", [-10, 10]),
    "blackjack beats the dealer's drawn 21": ("AK T9", "T6", "5", "stand", [15, -10]),
    "seats play in order": ("99 65", "T8", "TT9", "split stand stand double", [20, 20]),
}


@pytest.mark.parametrize("case", CASES)
def test_a_hand_is_settled_by_the_rules(case, play):
    *hand, won = CASES[case]
    position = play(*hand)
    assert not position.due
    assert position.results == (tuple(won),)


@pytest.mark.parametrize(
    ("hand", "draws", "moves", "reason"),
    [
        ("23", "4", "hit double", "double only on two cards"),
        ("88", "88", "split split", "split only once"),
        ("89", "", "split", "the same value"),
        ("22", "2", "hit split", "only two cards"),
        ("89", "", "fold", "not a move"),
    ],
)
def test_a_refusal_names_its_cause(hand, draws, moves, reason, play):
    with pytest.raises(RuleError, match=reason):
        play(hand, "T7", draws, moves)


def test_a_game_is_ten_hands():
    assert len(finished(started(Blackjack(), members=5), Random(0)).position.results) == 10
