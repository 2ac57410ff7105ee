"""The table's own rules, which are the same for every game."""

import json
from datetime import timedelta
from itertools import count
from random import Random

import pytest

from core.errors import RuleError
from core.games.tables.bluff import Bluff
from core.games.tables.eights.rules import Eights
from core.games.tables.hearts.rules import Hearts, Length, pass_of
from core.games.tables.table import Table
from core.games.tables.view import Stage
from core.members import Member, members_in
from tests.core.tables import playing
from tests.core.tables.playing import (
    BYSTANDER,
    MEMBERS,
    NOW,
    course,
    deleted,
    finished,
    lobby,
)

MARY, OMAR, INES, KENJI, LENA, *_ = MEMBERS
SOON, LATE = NOW + timedelta(seconds=59), NOW + timedelta(seconds=60)


def refused(reason):
    return pytest.raises(RuleError, match=reason)


def passed(table, member, now=NOW):
    return table.play(member, pass_of(table.seen_by(member).game.legal[:3]), now)


def started(rules, members=2, **options):
    """With every seat open, and a secret that draws Mary to start."""
    tables = (playing.started(rules, members, seed, **options) for seed in count())
    return next(table for table in tables if not table.first)


def test_computers_fill_the_seats_that_members_leave_empty():
    players = started(Hearts(), members=3).seen_by(None).players
    assert [player.member for player in players] == [MARY, OMAR, INES, None]


def test_no_move_is_made_in_a_lobby():
    table = lobby(Hearts(), members=2)
    assert (table.stage, table.step, table.take_seat(MARY, NOW)) == (Stage.LOBBY, 0, table)
    for press in (table.next_hand, table.nudge, table.play_for_them, table.resign):
        with refused("has not started"):
            press(MARY, LATE)


def test_a_press_out_of_turn_is_refused():
    table = started(Bluff())
    ended = table.play(MARY, "bet", NOW).play(OMAR, "fold", NOW)
    for press, reason in [
        (lambda: table.play(OMAR, "bet", NOW), "waiting for another player"),
        (lambda: table.play(BYSTANDER, "bet", NOW), "no seat"),
        (lambda: table.take_seat(BYSTANDER, NOW), "no seat"),
        (lambda: table.next_hand(MARY, NOW), "still being played"),
        (lambda: table.with_rematch(MARY), "not over"),
        (table.proof, "when the game is over"),
        (lambda: ended.play(MARY, "bet", NOW), "Press Next hand"),
        (lambda: ended.play_for_them(MARY, LATE), "Press Next hand"),
        (lambda: ended.next_hand(BYSTANDER, NOW), "no seat"),
        (lambda: finished(table, Random(0)).next_hand(MARY, NOW), "game is over"),
    ]:
        with refused(reason):
            press()


def test_all_pass_at_once_and_one_pass_outdates_nobody_elses_menu():
    dealt = started(Hearts(), members=3)
    assert dealt.due == [MARY, OMAR, INES]
    table = passed(passed(dealt, INES, SOON), MARY, SOON)
    assert (table.due, table.step, table.since) == ([OMAR], dealt.step, NOW)
    with refused("waiting for another player"):
        table.play(MARY, pass_of(table.position.hands[0][:3]), SOON)
    table = passed(table, OMAR, SOON)
    assert (table.step, table.since) == (dealt.step + 1, SOON)
    assert table.position == passed(passed(passed(dealt, OMAR), MARY), INES).position


def test_leaving_during_the_pass_outdates_nobody_elses_menu():
    dealt = started(Hearts(), members=2)
    table = dealt.resign(OMAR, SOON)
    assert (table.due, table.step) == ([MARY], dealt.step)


def test_the_computer_plays_a_seat_that_was_left_until_it_is_taken_back():
    table = started(Bluff()).resign(MARY, NOW)
    assert table.due == [OMAR]
    assert table.moves.startswith("0:")
    assert not table.seen_by(None).players[0].is_attended
    with refused("Press My hand"):
        table.play(MARY, "check", NOW)
    back = table.take_seat(MARY, SOON)
    assert (back.position, back.step, back.since) == (table.position, table.step, NOW)
    assert any(one.due == [MARY] for one in course(back, Random(0)))
    assert all(MARY not in one.due for one in course(table, Random(0)))
    assert back.take_seat(MARY, SOON) is back


def test_nobody_waits_for_a_member_who_has_deleted_their_data():
    table = deleted(started(Bluff()), MARY)
    assert (table.due, MARY in members_in(table)) == ([], False)
    for going_on in (table.at(NOW), table.take_seat(OMAR, NOW), table.play_for_them(OMAR, NOW)):
        assert going_on.due == [OMAR]
        assert finished(going_on, Random(0)).stage is Stage.FINISHED
    with refused("no seat"):
        table.take_seat(MARY, NOW)
    assert deleted(table, OMAR).at(NOW).stage is Stage.FINISHED


def test_a_solo_game_is_dealt_at_once():
    assert lobby(Hearts(Length.ONE_HAND), is_solo=True).due == [MARY]


def test_namesakes_are_told_apart():
    view = lobby(Hearts()).join(Member(8, "mary"), NOW).seen_by(None)
    assert [player.member.name for player in view.players] == ["Mary (1)", "mary (2)"]


def test_an_export_has_the_members_own_part():
    table = started(Bluff()).play(MARY, "bet", NOW).play(OMAR, "fold", NOW)
    assert json.loads(json.dumps(table.export(OMAR))) == {
        "stage": "between hands",
        "level": "normal",
        "your_seat": 2,
        "your_hand": [str(*table.seen_by(OMAR).game.hand)],
        "your_moves": ["fold"],
        "your_score": -1,
        "your_place": None,
        "you_took_part": True,
        "you_were_played_for": False,
        "your_rating_before_and_after": None,
    }


@pytest.mark.parametrize("name", ["Croupier", "computer 2", "Computer 2 🤖"])
def test_a_member_cannot_pass_for_the_house(name):
    table = Table.open(Eights(), Member(1, name), "0" * 64, NOW, is_solo=True)
    assert table.seen_by(None).players[0].member.name == f"{name} (1)"
