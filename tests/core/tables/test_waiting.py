"""Who is pinged, when a seat can be played for, and who can come late."""

from datetime import timedelta
from random import Random

import pytest

from core.games.lobby import Pace, TooEarlyError
from core.games.tables.bluff import Bluff
from core.games.tables.eights.rules import Eights
from core.games.tables.game import Level
from core.games.tables.hearts.review import review
from core.games.tables.hearts.rules import Hearts, Length
from tests.core.tables.playing import BYSTANDER, MEMBERS, NOW, finished, lobby, moved
from tests.core.tables.test_table import passed, refused, started

MARY, OMAR, INES, KENJI, *_ = MEMBERS
DAY = 24 * 3600


def at(seconds):
    return NOW + timedelta(seconds=seconds)


def allowed_from(press, by, seconds):
    """The press is refused until exactly then, with that time."""
    with pytest.raises(TooEarlyError) as early:
        press(by, at(seconds - 1))
    assert early.value.open_at == at(seconds)
    return press(by, at(seconds))


@pytest.mark.parametrize(("seconds", "pinged"), [(119, {}), (120, {1: at(120)})])
def test_a_turn_pings_unless_its_player_pressed_in_the_last_two_minutes(seconds, pinged):
    assert started(Bluff()).play(MARY, "bet", at(seconds)).waiting.pinged == pinged


def test_a_press_that_arrives_late_changes_nothing():
    table = started(Bluff()).take_seat(OMAR, at(200))
    assert table.take_seat(OMAR, at(190)) is table.take_seat(MARY, at(10)) is table


def test_joining_is_a_press():
    table = lobby(Hearts(), members=2).join(INES, at(100)).start(MARY, at(150))
    assert table.waiting.pinged.keys() == {1}


@pytest.mark.parametrize(("pace", "patience"), [(Pace.LIVE, 60), (Pace.SLOW, DAY)])
def test_an_unpinged_player_is_nudged_after_a_minute_and_played_for_after_that(pace, patience):
    table = started(Bluff(), pace=pace).play(MARY, "bet", at(10))
    assert table.seen_by(None).unpinged == {1}
    nudged = allowed_from(table.nudge, MARY, 70)
    assert (nudged.step, nudged.due, nudged.seen_by(None).unpinged) == (table.step, [OMAR], set())
    with refused("pinged already"):
        nudged.nudge(MARY, at(200))
    assert allowed_from(nudged.play_for_them, MARY, 70 + patience).away == {1}


@pytest.mark.parametrize(("pace", "patience"), [(Pace.LIVE, 60), (Pace.SLOW, DAY)])
def test_a_pinged_player_has_the_tables_patience(pace, patience):
    table = started(Bluff(), pace=pace).play(MARY, "bet", at(300))
    assert allowed_from(table.play_for_them, MARY, 300 + patience).away == {1}


def test_nobody_is_played_for_without_a_ping_however_long_they_take():
    table = started(Bluff()).play_for_them(OMAR, at(DAY))
    assert (table.away, table.waiting.pinged) == (set(), {0: at(DAY)})


@pytest.mark.parametrize("press", ["nudge", "play_for_them"])
def test_only_another_player_can_hurry_anyone(press):
    for member, reason in [(MARY, "not waiting for anyone else"), (BYSTANDER, "no seat")]:
        with refused(reason):
            getattr(started(Bluff()), press)(member, at(DAY))


def stalling_again(pace):
    """Omar has been played for, is back, and is due again at the start of the third day."""
    table = started(Bluff(), pace=pace).play(MARY, "bet", at(300)).play_for_them(MARY, at(2 * DAY))
    return table.take_seat(OMAR, at(3 * DAY)).next_hand(MARY, at(3 * DAY))


def test_a_staller_costs_20_seconds_a_turn_and_pressing_buys_no_time():
    table = stalling_again(Pace.LIVE).take_seat(OMAR, at(3 * DAY + 15))
    assert (table.due, table.seen_by(None).unpinged) == ([OMAR], set())
    assert allowed_from(table.play_for_them, MARY, 3 * DAY + 20).away == {1}


def test_a_slow_table_keeps_its_day():
    table = stalling_again(Pace.SLOW).nudge(MARY, at(3 * DAY + 60))
    assert allowed_from(table.play_for_them, MARY, 4 * DAY + 60).away == {1}


def test_in_a_pass_each_has_their_own_ping():
    table = lobby(Hearts(), members=3).join(KENJI, at(100)).start(MARY, at(150))
    table = passed(table.take_seat(OMAR, at(155)), OMAR, at(155)).play_for_them(MARY, at(210))
    assert (table.away, table.due) == ({2}, [MARY, KENJI])
    assert table.nudge(MARY, at(210)).waiting.pinged[3] == at(210)


def test_a_slow_lobby_waits_a_day_for_its_host():
    assert allowed_from(lobby(Hearts(), 2, pace=Pace.SLOW).start, OMAR, DAY).position


def test_a_latecomer_takes_a_computers_seat_and_is_not_counted():
    table = started(Hearts(Length.ONE_HAND), members=1)
    for _ in range(11):
        table = moved(table, Random(0))
    hand = table.position.seen_by(1).hand
    table = table.join_late(OMAR, NOW).join_late(INES, NOW)
    assert table.seen_by(OMAR).game.hand == hand
    table = finished(table, Random(0))
    assert table.result.counted.keys() == {0}
    assert all(len(lesson.view.game.hand) <= len(hand) for lesson in review(table, OMAR, 1))


def test_a_latecomer_can_neither_end_the_hosts_game_nor_weaken_a_rival_by_leaving():
    alone = started(Hearts(Length.ONE_HAND), members=1, level=Level.EXPERT)
    table = alone.join_late(OMAR, NOW)
    for press in (table.nudge, table.play_for_them):
        with refused("cannot hurry"):
            press(OMAR, at(DAY))
    ended, undisturbed = (finished(one, Random(0)) for one in (table.resign(OMAR, NOW), alone))
    assert (ended.moves, ended.result) == (undisturbed.moves, undisturbed.result)


def test_a_latecomer_has_no_seat_where_it_could_sway_a_rating_or_was_removed():
    removed = lobby(Hearts(), members=2).remove(OMAR, MARY, NOW).start(MARY, NOW)
    for table, member, reason in [
        (started(Hearts(), members=2), INES, "Too late"),
        (started(Eights(), members=1).join_late(OMAR, NOW), INES, "Too late"),
        (lobby(Hearts(), is_solo=True), INES, "Too late"),
        (finished(started(Eights(3), members=1), Random(0)), INES, "Too late"),
        (removed, MARY, "already have a seat"),
        (removed, OMAR, "were removed"),
    ]:
        with refused(reason):
            table.join_late(member, NOW)
    assert started(Hearts(), members=2, may_be_rated=False).join_late(INES, NOW).seat_of(INES) == 2


def test_the_last_hand_stays_in_sight_until_each_has_moved():
    ended = started(Bluff()).play(MARY, "bet", NOW).play(OMAR, "call", NOW)
    table = ended.next_hand(OMAR, NOW).play(OMAR, "check", NOW)
    assert table.seen_by(OMAR).last_hand is None
    assert table.seen_by(MARY).last_hand == ended.seen_by(MARY).game
    assert table.seen_by(None).last_hand == ended.seen_by(None).game
    assert table.play(MARY, "bet", NOW).last_hand is None
