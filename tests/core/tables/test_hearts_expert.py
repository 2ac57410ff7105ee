"""Positions in which any good player knows what to do."""

import os
import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest

from core.games.tables.codes import CARD, cards, in_order
from core.games.tables.game import Level
from core.games.tables.hearts import expert
from core.games.tables.hearts.rules import Hearts, HeartsPosition, Length
from tests.benchmarks.hearts import NUMBERS, view_of
from tests.core.tables.playing import course, started, tricks_in

NO_PASSING = 4  # the hand's number


def position(*hands, played="", scores=None):
    """Seat 0 holds the 2♣, and cards that no hand names are dealt to the seats that lack some."""
    named = [hand.split() for hand in hands]
    rest = [code for code in CARD if not any(code in hand for hand in named)]
    Random(0).shuffle(rest)
    full = [in_order(hand + [rest.pop() for _ in range(13 - len(hand))]) for hand in named]
    now = HeartsPosition(Length.ONE_HAND, NO_PASSING, tuple(full)).ready_to_lead()
    if scores:
        now = replace(now, length=Length.TO_100, results=(scores,))
    for card in played.split():
        now = now.play(now.due[0], card, "")
    return now


def choice(now):
    return Hearts().choose(now.seen_by(now.due[0]), Level.EXPERT, 0.5)


def test_it_ducks_the_queen():
    now = position(
        "2C 3S",
        "AC 5S",
        "4C QS",
        "5C AS 9S 6D 7D 9D 8C 9C 4H 6H 8H JH TD",
        played="2C AC 4C 5C 5S QS",
    )
    assert choice(now) == "9S"


def test_it_drops_the_queen_under_the_king():
    now = position(
        "2C 3S",
        "AC 5S",
        "4C KS",
        "5C QS 9S 2S 7D 9D 8C 9C 4H 6H 8H JH TD",
        played="2C AC 4C 5C 5S KS",
    )
    assert choice(now) == "QS"


def test_it_takes_points_to_stop_a_moon():
    now = position(
        "2C 3C 4C 5C 2D 3D 4D 2S 3S 4S 2H 3H 4H",
        "AC KC JC AS KS AH KH QH JH TH AD KD QD",
        "6C 7C QS 5S 5H 6H 7H 9H 5D 6D 7D 8D 9D",
        "8C 9C TC QC 6S 7S 8S 9S TS JS 8H TD JD",
        played="2C AC 7C TC AS 5S JS 4S KS QS TS 3S KC 6C 9C 5C "
        "AH 5H 8H 4H KH 6H 9S 3H QH 7H 8S 2H JC 9H",
    )
    assert now.taken == (0, 23, 0, 0)
    assert choice(now) == "QC"


@pytest.mark.parametrize(
    ("hand", "given", "kept"),
    [
        ("QS AS 3C 5C 8C 9C 2D 4D 7D 9D 3H 5H 6H", "QS AS", ""),
        ("2S 4S 7S 9S 3C 4C 6C AD KD QD 2H 3H 5H", "AD KD", "2S 4S 7S 9S 2H 3H"),
        ("KS 3C 5C 6C 8C 2D 3D 5D 8D TD 2H 4H 7H", "KS", "2H 2D"),
    ],
)
def test_it_passes_its_dangers_and_keeps_its_guards(hand, given, kept):
    now = HeartsPosition(Length.ONE_HAND, 1, (in_order(hand.split()), (), (), ()))
    passed = set(choice(now).split("+"))
    assert passed >= set(given.split())
    assert passed.isdisjoint(kept.split())


def test_it_does_not_end_a_game_that_another_would_win():
    hands = ("2C 3D", "AC AD", "4C 5D", "5C QS 9S 2S 3S 6C 8C 9C 4H 6H 8H JH TS")
    played = "2C AC 4C 5C AD 5D"
    assert choice(position(*hands, played=played)) == "QS"
    assert choice(position(*hands, played=played, scores=(20, 90, 60, 50))) != "QS"
    assert choice(position(*hands, played=played, scores=(70, 90, 60, 20))) == "QS"


def test_it_aims_at_the_leader_and_spares_a_rival_near_the_target():
    now = position("2C", "", "", "", scores=(50, 20, 90, 60))
    leader, nearly_out, other = expert.knowledge([now.seen_by(0)]).aims[0]
    assert leader > other > 0 > nearly_out
    assert leader + nearly_out + other == pytest.approx(1)


def test_its_probabilities_are_chances_of_the_legal_cards():
    for table in course(started(Hearts(Length.ONE_HAND), members=4), Random(3)):
        for member in table.due:
            view = table.seen_by(member).game
            (probabilities,) = expert.probabilities([view])
            assert tuple(probabilities) == view.legal
            assert sum(probabilities.values()) == pytest.approx(1)
            first, *_ = Hearts().choose(view, Level.EXPERT, 0.5).split("+")
            assert max(probabilities, key=probabilities.get) == first


def test_views_are_judged_together_as_they_are_alone():
    tables = course(started(Hearts(Length.TO_100), members=4), Random(5))
    views = [table.seen_by(member).game for table in tables for member in table.due]
    for view, together in zip(views, expert.probabilities(views), strict=True):
        assert together == pytest.approx(expert.probabilities([view])[0], abs=1e-4)


@pytest.mark.skipif(sys.platform != "linux", reason="Threads are counted in /proc.")
def test_it_starts_no_threads():
    code = "import os, core.games.tables.hearts.expert; print(len(os.listdir('/proc/self/task')))"
    env = {name: value for name, value in os.environ.items() if not name.endswith("_THREADS")}
    assert int(subprocess.check_output([sys.executable, "-c", code], env=env)) == 1


def test_the_arena_shows_it_what_a_table_does():
    class Seen:
        shift, plays = 1, ()

    for table in course(started(Hearts(Length.ONE_HAND), members=4), Random(4)):
        for member in table.due:
            view, now, seen = table.seen_by(member).game, table.position, Seen()
            own = view.seat
            plays = [play for trick in tricks_in(view) for play in trick.plays] + list(view.trick)
            seen.seat, seen.legal = own, [NUMBERS[code] for code in view.legal]
            seen.dealt = [NUMBERS[code] for code in table.history()[0].hands[own]]
            seen.passed = [NUMBERS[code] for code in now.passed[own]]
            seen.received = [NUMBERS[code] for code in now.passed[own - 1]] * bool(now.leaders)
            seen.plays = [
                (by, NUMBERS[code]) for (by, _), code in zip(plays, now.played, strict=True)
            ]
            assert set(view_of(seen).hand) == set(cards(now.hands[own]))
            assert expert.probabilities([view_of(seen)]) == expert.probabilities([view])
