"""The table's own rules, which are the same for every game."""

import json
from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest

from core.errors import RuleError
from core.games.tables.bluff import Bluff
from core.games.tables.eights import Eights
from core.games.tables.game import Level
from core.games.tables.hearts.rules import Hearts, Length, pass_of
from core.games.tables.table import Table
from core.games.tables.view import Stage
from core.members import Member, members_in
from tests.core.tables.playing import (
    BYSTANDER,
    MEMBERS,
    NOW,
    course,
    deleted,
    finished,
    lobby,
    moved,
    secret_of,
    started,
)

MARY, OMAR, INES, KENJI, LENA, *_ = MEMBERS
SOON, LATE = NOW + timedelta(seconds=59), NOW + timedelta(seconds=60)


def refused(reason):
    return pytest.raises(RuleError, match=reason)


def seated(table):
    return [seat.member for seat in table.seats]


def passed(table, member, now=NOW):
    return table.play(member, pass_of(table.seen_by(member).game.legal[:3]), now)


def challenge():
    return lobby(Bluff(), invited=OMAR)


def test_seats_follow_the_order_of_joining_and_computers_fill_the_rest():
    table = lobby(Hearts(), members=3).leave(OMAR, NOW).join(OMAR)
    assert (table.stage, table.step) == (Stage.LOBBY, 0)
    table = table.start(MARY, NOW)
    assert seated(table) == [MARY, INES, OMAR, None]
    assert [player.computer for player in table.seen_by(None).players] == [None, None, None, 4]


def test_a_lobby_refuses_what_makes_no_sense_in_it():
    table = lobby(Hearts(), members=4)
    for press, reason in [
        (lambda: table.join(OMAR), "a seat already"),
        (lambda: table.join(LENA), "is full"),
        (lambda: table.leave(LENA, NOW), "nothing to leave"),
        (lambda: table.start(LENA, LATE), "Press Join first"),
        (lambda: table.play(MARY, "2C", NOW), "has not started"),
        (lambda: table.next_hand(MARY, NOW), "has not started"),
        (lambda: table.play_for_them(MARY, LATE), "has not started"),
        (lambda: table.start(MARY, NOW).join(LENA), "has started"),
        (lambda: table.start(MARY, NOW).start(MARY, NOW), "has started"),
    ]:
        with refused(reason):
            press()


def test_an_absent_host_holds_up_a_lobby_for_only_a_minute():
    table = lobby(Hearts(), members=2)
    with refused("Only the host"):
        table.start(OMAR, SOON)
    assert table.start(OMAR, LATE).stage is Stage.PLAYING


def test_the_next_member_becomes_host_and_the_last_to_leave_closes_the_lobby():
    table = lobby(Hearts(), members=2).leave(MARY, NOW)
    assert table.host == OMAR
    table = table.leave(OMAR, NOW)
    assert table.stage is Stage.ABANDONED
    with refused("has closed"):
        table.join(MARY)
    with refused("nothing to verify"):
        table.proof()


def test_only_the_challenged_member_can_accept_or_decline():
    assert seated(challenge().accept(OMAR, NOW)) == [MARY, OMAR]
    assert challenge().leave(OMAR, NOW).stage is Stage.DECLINED
    for press, reason in [
        (lambda: challenge().accept(MARY, NOW), "Only the challenged"),
        (lambda: challenge().join(INES), "for someone else"),
        (lambda: challenge().join(OMAR), "Press Accept"),
        (lambda: challenge().start(MARY, LATE), "presses Accept"),
        (lambda: challenge().leave(INES, NOW), "for someone else"),
        (lambda: challenge().leave(OMAR, NOW).accept(OMAR, NOW), "has closed"),
        (lambda: challenge().leave(MARY, NOW).accept(OMAR, NOW), "has closed"),
        (lambda: lobby(Bluff(), invited=MARY), "duel yourself"),
    ]:
        with refused(reason):
            press()


def test_a_press_out_of_turn_is_refused():
    table = started(Bluff())
    ended = table.play(MARY, "bet", NOW).play(OMAR, "fold", NOW)
    for press, reason in [
        (lambda: table.play(OMAR, "bet", NOW), "waiting for another player"),
        (lambda: table.play(BYSTANDER, "bet", NOW), "no seat"),
        (lambda: table.take_seat(BYSTANDER, NOW), "no seat"),
        (lambda: table.next_hand(MARY, NOW), "still being played"),
        (lambda: table.rematch(MARY, secret_of(1), NOW, 7), "not over"),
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
    table = dealt.leave(OMAR, SOON)
    assert (table.due, table.step) == ([MARY], dealt.step)


def test_the_computer_plays_a_seat_that_was_left_until_it_is_taken_back():
    table = started(Bluff()).leave(MARY, NOW)
    assert table.due == [OMAR]
    assert table.moves.startswith("0:")
    assert table.seen_by(None).players[0].is_played_for
    with refused("Press My hand"):
        table.play(MARY, "check", NOW)
    back = table.take_seat(MARY, SOON)
    assert (back.position, back.step, back.since) == (table.position, table.step, NOW)
    assert any(one.due == [MARY] for one in course(back, Random(0)))
    assert all(MARY not in one.due for one in course(table, Random(0)))
    assert back.take_seat(MARY, SOON) is back


def test_a_table_that_all_have_left_ends_for_good():
    table = started(Hearts()).leave(MARY, NOW).leave(OMAR, NOW)
    assert (table.stage, table.due, table.winners, table.places) == (Stage.ABANDONED, [], (), ())
    assert table.take_seat(MARY, NOW) is table


def test_play_for_them_is_for_another_player_after_a_minute():
    table = started(Bluff())
    for member, now, reason in [
        (OMAR, SOON, "60 seconds"),
        (MARY, LATE, "not waiting for anyone else"),
        (BYSTANDER, LATE, "no seat"),
    ]:
        with refused(reason):
            table.play_for_them(member, now)
    assert table.play_for_them(OMAR, LATE) == table.leave(MARY, LATE)


def test_each_turn_has_a_minute_of_its_own():
    table = started(Bluff()).play(MARY, "bet", SOON)
    with refused("60 seconds"):
        table.play_for_them(MARY, LATE)


def test_play_for_them_takes_over_only_those_who_have_not_passed():
    table = passed(started(Hearts(), members=4), OMAR).play_for_them(MARY, LATE)
    assert [seat.is_away for seat in table.seats] == [False, False, True, True]
    assert table.due == [MARY]


def test_a_seat_that_was_left_places_last_whatever_its_score():
    table = finished(started(Hearts(Length.ONE_HAND), members=4), Random(0))
    table = replace(table, position=replace(table.position, results=((0, 5, 5, 16),)))
    assert table.places == (1, 2, 2, 4)
    away = replace(table, seats=(replace(table.seats[0], is_away=True), *table.seats[1:]))
    assert away.places == (4, 1, 1, 3)
    assert away.take_seat(MARY, NOW).places == away.places


def test_nobody_waits_for_a_member_who_has_deleted_their_data():
    table = deleted(started(Bluff()), MARY)
    assert (table.due, table.host, MARY in members_in(table)) == ([], OMAR, False)
    for going_on in (table.at(NOW), table.take_seat(OMAR, NOW), table.play_for_them(OMAR, NOW)):
        assert going_on.due == [OMAR]
        assert finished(going_on, Random(0)).stage is Stage.FINISHED
    with refused("no seat"):
        table.take_seat(MARY, NOW)
    assert deleted(table, OMAR).stage is Stage.ABANDONED


def test_a_deleted_member_frees_their_place_in_a_lobby():
    table = deleted(lobby(Hearts(), members=4), MARY)
    view = table.seen_by(INES)
    assert [player.member for player in view.players] == [OMAR, INES, KENJI]
    assert view.players[view.seat].member == INES
    assert seated(table.join(LENA)) == [OMAR, INES, KENJI, LENA]
    assert seated(table.start(OMAR, NOW)) == [OMAR, INES, KENJI, None]


@pytest.mark.parametrize("member", [MARY, OMAR])
def test_a_challenge_ends_when_either_side_deletes_their_data(member):
    assert deleted(challenge(), member).stage is Stage.ABANDONED


def test_a_rematch_is_one_new_lobby_with_the_same_options():
    table = finished(started(Eights(2, is_plain=True), level=Level.EASY), Random(0))
    old, new = table.rematch(OMAR, secret_of(1), LATE, 7)
    assert old == replace(table, rematch_id=7)
    assert (new.stage, seated(new), new.secret) == (Stage.LOBBY, [OMAR], secret_of(1))
    assert (new.rules, new.level) == (table.rules, Level.EASY)
    with refused("opened already"):
        old.rematch(MARY, secret_of(2), LATE, 8)
    with refused("no seat"):
        table.rematch(BYSTANDER, secret_of(2), LATE, 8)


def test_a_solo_rematch_is_dealt_at_once():
    table = finished(lobby(Hearts(Length.ONE_HAND), solo=True), Random(0))
    assert table.rematch(MARY, secret_of(1), NOW, 7)[1].due == [MARY]


@pytest.mark.parametrize(("by", "other"), [(MARY, OMAR), (OMAR, MARY)])
def test_a_duels_rematch_challenges_the_other_player(by, other):
    table = finished(challenge().accept(OMAR, NOW), Random(0))
    _, new = table.rematch(by, secret_of(1), NOW, 7)
    assert (new.host, new.invited) == (by, other)
    with refused("deleted their data"):
        deleted(table, other).rematch(by, secret_of(1), NOW, 7)


def test_namesakes_are_told_apart():
    view = lobby(Hearts()).join(Member(8, "mary")).seen_by(None)
    assert [player.member.name for player in view.players] == ["Mary (1)", "mary (2)"]


def test_an_export_has_the_members_own_part():
    table = started(Bluff()).play(MARY, "bet", NOW).play(OMAR, "fold", NOW)
    assert json.loads(json.dumps(table.export(OMAR.id))) == {
        "stage": "between hands",
        "level": "normal",
        "your_seat": 2,
        "your_hand": [str(*table.seen_by(OMAR).game.hand)],
        "your_moves": ["fold"],
        "your_score": -1,
        "your_place": None,
    }


@pytest.mark.parametrize("name", ["Croupier", "computer 2", "Computer 2 🤖"])
def test_a_member_cannot_pass_for_the_house(name):
    table = Table.open(Eights(), Member(1, name), "0" * 64, NOW, solo=True)
    assert table.seen_by(None).players[0].member.name == f"{name} (1)"


@pytest.mark.parametrize(("cards_played", "is_forfeit"), [(8, False), (40, True)])
def test_a_seat_that_the_computer_mostly_played_places_last(cards_played, is_forfeit):
    table, rng = started(Hearts(Length.ONE_HAND)).leave(OMAR, NOW), Random(1)
    while len(table.position.played) < cards_played:
        table = moved(table, rng)
    table = finished(table.take_seat(OMAR, NOW), rng)
    assert table.forfeited == ({1} if is_forfeit else set())
    assert not is_forfeit or table.places[1] == 4
