"""The bluff duel's betting."""

from random import Random

import pytest

from core.errors import RuleError
from core.games.tables.bluff import Bluff, BluffPosition
from core.games.tables.codes import cards
from tests.core.tables.playing import course, started


def after(held, moves):
    position = BluffPosition(1, tuple(held.split()))
    for move in moves.split():
        (seat,) = position.due
        position = position.play(seat, move, "")
    return position


@pytest.mark.parametrize(
    ("held", "moves", "won", "stakes"),
    [
        ("AS KS", "check check", 1, (1, 1)),
        ("JS QC", "check check", -1, (1, 1)),
        ("AS KS", "bet call", 2, (2, 2)),
        ("QS KC", "check bet call", -2, (2, 2)),
        ("JS AS", "bet fold", 1, (2, 1)),
        ("AS JS", "check bet fold", -1, (1, 2)),
        ("KS KC", "bet call", 0, (2, 2)),
        ("KS KS", "bet call", 0, (2, 2)),
    ],
)
def test_the_chips_follow_the_betting_and_a_fold_shows_no_card(held, moves, won, stakes):
    view = after(held, moves).seen_by(None)
    assert (view.results, view.stakes) == (((won, -won),), stakes)
    assert view.showdown == (() if "fold" in moves else cards(held.split()))


@pytest.mark.parametrize(
    ("moves", "advice"),
    [
        ("call", "Check or Bet"),
        ("check fold", "Check or Bet"),
        ("bet bet", "Call or Fold"),
        ("check bet check", "Call or Fold"),
    ],
)
def test_a_refusal_names_the_moves_on_offer(moves, advice):
    with pytest.raises(RuleError, match=advice):
        after("AS KS", moves)


def test_ten_hands_are_opened_in_turn_and_most_chips_wins():
    tables = list(course(started(Bluff()), Random(0)))
    opener = tables[0].first
    openers = [one.awaited for one in tables if not one.position.betting]
    assert openers == [(opener,), (1 - opener,)] * 5
    first, second = tables[-1].position.scores
    assert first == -second != 0
    assert tables[-1].result.winner == int(second > first)
