"""Who places where, who wins, and who is counted."""

from collections import Counter
from itertools import count
from random import Random

import pytest

from core.games.tables import log
from core.games.tables.blackjack import Blackjack
from core.games.tables.bluff import Bluff
from core.games.tables.eights.rules import Eights
from core.games.tables.game import Level
from core.games.tables.hearts.rules import Hearts, Length
from core.games.tables.result import Result
from core.games.tables.view import Stage
from tests.core.tables.playing import GAMES, MEMBERS, NOW, course, finished, lobby, started
from tests.core.tables.test_table import LATE

MARY, OMAR, INES, *_ = MEMBERS


@pytest.mark.parametrize(
    ("rules", "scores", "resigned", "places", "leaders"),
    [
        (Hearts(), (0, 5, 5, 16), (), (1, 2, 2, 4), (0,)),
        (Hearts(), (0, 5, 5, 16), (0,), (4, 1, 1, 3), (1, 2)),
        (Hearts(), (0, 5, 6, 15), (0, 1), (4, 4, 1, 2), (2,)),
        (Bluff(), (-3, 3), (), (2, 1), (1,)),
        (Bluff(), (0, 0), (), (1, 1), (0, 1)),
        (Bluff(), (-3, 3), (0, 1), (2, 2), ()),
        (Blackjack(), (10, -10), (), (1, 3), (0,)),
        (Blackjack(), (0, -10), (), (2, 3), ()),
        (Blackjack(), (30,), (0,), (2,), ()),
    ],
)
def test_places_and_winners(rules, scores, resigned, places, leaders):
    result = Result.of(rules, scores, {0}, resigned)
    assert (result.places, result.leaders, result.counted) == (places, leaders, {0: places[0]})
    assert result.winner == (leaders[0] if len(leaders) == 1 else None)


@pytest.mark.parametrize("game", GAMES)
def test_the_computer_finishes_at_once_when_no_member_is_left(game):
    table = started(GAMES[game]).resign(MARY, NOW).resign(OMAR, NOW)
    assert table.stage is Stage.FINISHED
    assert table.result.counted == dict.fromkeys((0, 1), table.size + (game == "blackjack"))
    assert table.history()[-1] == table.position
    assert table.take_seat(MARY, NOW) is table


def played_for(table, by):
    return table.nudge(by, LATE).play_for_them(by, LATE + (LATE - NOW))


def test_being_played_for_is_no_resignation_and_the_cards_decide():
    wins = Counter()
    for seed in range(20):
        table = started(Eights(), seed=seed)
        [idler] = table.due
        other = MARY if idler == OMAR else OMAR
        table = finished(played_for(table, other), Random(seed))
        assert table.position.scores[table.result.winner] == 0
        wins[table.lobby.players[table.result.winner] == idler] += 1
    assert wins[True] > wins[False]  # Normal beats random moves.


def test_whoever_is_back_before_the_end_has_not_resigned():
    table = started(Hearts(Length.ONE_HAND)).resign(MARY, NOW).take_seat(MARY, NOW)
    assert not finished(table, Random(0)).resigned


def test_a_member_sees_no_card_until_they_take_part():
    table = lobby(Eights(), members=3).start(MARY, NOW)
    assert table.took_part == {0}
    assert table.seen_by(OMAR) == table.seen_by(None)
    assert table.export(OMAR)["your_hand"] == []
    assert len(table.take_seat(OMAR, NOW).seen_by(OMAR).game.hand) == 5


@pytest.mark.parametrize(("missed", "is_counted"), [(1, True), (2, True), (3, False)])
def test_a_latecomer_counts_unless_the_computer_has_made_three_of_their_moves(missed, is_counted):
    dealt = (lobby(Hearts(), members=2, seed=seed).start(MARY, NOW) for seed in count())
    tables = (one for table in dealt for one in course(played_for(table, MARY), Random(0)))
    table = next(one for one in tables if one.moves.count("1:") == missed)
    table = finished(table.take_seat(OMAR, LATE), Random(0))
    assert (1 in table.result.counted) == is_counted


def test_leaving_before_a_first_move_is_taking_part():
    table = lobby(Blackjack(), members=2).start(MARY, NOW).resign(OMAR, NOW)
    assert finished(table, Random(0)).result.counted[1] == 3


def test_an_absent_seat_is_played_as_normal_at_any_level():
    for level in Level:
        table = lobby(Eights(), members=2, level=level).start(MARY, NOW)
        table = table.resign(MARY, NOW).resign(OMAR, NOW)
        moves = ""
        for before, (seat, move) in zip(table.history(), log.entries(table.moves), strict=False):
            luck = log.luck(table.secret, moves)
            assert move == table.rules.choose(before.seen_by(seat), Level.NORMAL, luck)
            moves += log.entry(seat, move)


@pytest.mark.parametrize(("rules", "members"), [(Eights(), 7), (Bluff(), 2)])
def test_who_starts_is_drawn_evenly(rules, members):
    games = 300 * members
    starters = Counter(started(rules, members, seed).due[0] for seed in range(games))
    assert all(abs(starters[member] - 300) < 55 for member in MEMBERS[:members])
