"""Expert at Crazy Eights, in plain positions. tests/benchmarks/eights.py plays whole matches."""

import pytest

from core.games.tables.codes import CARD, DECK, in_order
from core.games.tables.eights.rules import Eights, EightsPosition
from core.games.tables.game import Level


def choice(hand, sizes, top="5C", events=(), level=Level.EXPERT):
    """Seat 0's move, where the other seats hold so many cards."""
    own = in_order(hand.split())
    rest = [card for card in DECK if card not in (*own, top)]
    others = [tuple(rest.pop() for _ in range(size)) for size in sizes]
    suit = None if top[0] == "8" else CARD[top].suit
    position = EightsPosition(False, (own, *others), tuple(rest), (top,), suit, events=events)
    return Eights().choose(position.seen_by(0), level, 0.5)


@pytest.mark.parametrize("power", ["2C", "QC", "AC"])
def test_it_keeps_the_turn_from_a_player_with_one_card(power):
    assert choice(f"9C {power} KH", [1, 5, 5]) == power


@pytest.mark.parametrize(("power", "sizes"), [("QC", [5, 1, 5]), ("AC", [5, 5, 1])])
def test_it_does_not_hand_the_turn_to_a_player_with_one_card(power, sizes):
    assert choice(f"9C {power} KH", sizes) == "9C"


def test_at_a_table_of_two_it_goes_out_in_one_run():
    assert choice("2C QC QH 9H", [4]) == "2C"


@pytest.mark.parametrize(("led", "named"), [("4H", "hearts"), ("4S", "spades")])
def test_it_names_the_suit_on_which_the_next_player_had_to_draw(led, named):
    events = ((0, led), (1, "draw"), (1, "pass"), (0, "8C"))
    assert choice("9H 9S", [2], top="8C", events=events) == named


def test_it_saves_an_eight_until_the_end_is_near():
    assert choice("8H 9C", [5]) == "9C"
    assert choice("8H 3D 4D 9S KS", [5]) == "draw"
    assert choice("8H 3D 4D 9S KS", [1]) == "8H"
    assert choice("8H 3D", [5]) == "8H"
