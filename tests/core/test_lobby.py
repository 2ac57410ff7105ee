"""The one lobby, under each kind of game that has it."""

from dataclasses import replace
from datetime import timedelta

import pytest

from core.errors import RuleError
from core.games.duel import Duel, Side
from core.games.lobby import Ending, Lobby, Removal
from core.games.tables.bluff import Bluff
from core.games.tables.computers import computer_name
from core.games.tables.hearts.rules import Hearts
from core.games.tournament import Tournament
from core.language import language_for, locales
from core.members import Member
from tests.core.tables.playing import BYSTANDER, MEMBERS, NOW, deleted, lobby, secret_of

MARY, OMAR, INES, KENJI, LENA, *_ = MEMBERS
SOON, LATE = NOW + timedelta(seconds=59), NOW + timedelta(seconds=60)
TOMORROW = NOW + timedelta(days=1)


def refused(reason):
    return pytest.raises(RuleError, match=reason)


def joined(count, **options):
    waiting = Lobby.open(MARY, 4, NOW, **options)
    for member in MEMBERS[1:count]:
        waiting = waiting.join(member, NOW)
    return waiting


def test_seats_follow_the_order_of_joining():
    assert joined(3).leave(OMAR, NOW).join(OMAR, NOW).players == (MARY, INES, OMAR)


def test_a_lobby_refuses_what_makes_no_sense_in_it():
    full = joined(4)
    for press, reason in [
        (lambda: full.join(OMAR, NOW), "already have a seat"),
        (lambda: full.join(LENA, NOW), "is full"),
        (lambda: full.leave(LENA, NOW), "no seat"),
        (lambda: full.start(LENA, LATE), "no seat"),
        (lambda: full.accept(LENA, NOW), "for someone else"),
        (lambda: full.start(MARY, NOW).join(LENA, NOW), "has started"),
        (lambda: full.start(MARY, NOW).start(MARY, NOW), "has started"),
        (lambda: full.start(MARY, NOW).leave(OMAR, NOW), "has started"),
        (lambda: full.cancel(MARY).start(MARY, NOW), "has closed"),
        (lambda: full.remove(OMAR, MARY, NOW).join(OMAR, NOW), "You were removed"),
        (lambda: joined(1).leave(MARY, NOW).start(MARY, NOW), "Nobody has a seat"),
    ]:
        with refused(reason):
            press()


def test_an_idle_host_holds_up_a_lobby_for_only_a_minute():
    with refused("only the host"):
        joined(2).start(OMAR, SOON)
    with refused("only the host"):
        joined(2).leave(MARY, SOON).start(OMAR, LATE)
    assert joined(2).start(OMAR, LATE).has_started
    assert deleted(joined(2), MARY).start(OMAR, NOW).players == (OMAR,)


def test_a_start_time_holds_even_without_the_host():
    waiting = deleted(joined(2, starts_at=TOMORROW), MARY)
    with refused("only the host"):
        waiting.start(OMAR, LATE)
    assert waiting.start(OMAR, TOMORROW).has_started


def test_a_host_who_gives_up_their_seat_is_still_the_host():
    waiting = joined(1).leave(MARY, NOW).join(OMAR, NOW)
    assert waiting.organiser == MARY
    assert waiting.start(MARY, NOW).players == (OMAR,)


def test_a_deleted_member_frees_their_seat():
    assert deleted(joined(4), OMAR).join(LENA, NOW).players == (MARY, INES, KENJI, LENA)


def test_only_a_removal_after_the_start_is_told_with_the_game():
    started = joined(3).remove(OMAR, MARY, NOW).start(MARY, NOW).remove(INES, LENA, NOW)
    assert (started.players, started.removals_in_play) == ((MARY, INES), [Removal(INES, LENA)])


@pytest.fixture(params=["classic", "bluff"])
def challenge(request):
    """A challenge from Mary to Omar, and the press that accepts it."""
    if request.param == "bluff":
        return lobby(Bluff(), invited=OMAR), lambda game, by, now: game.accept(by, now)
    duel = Duel(secret_of(0), Lobby.open(MARY, 2, NOW, invited=OMAR))
    return duel, lambda game, by, now: game.take(by, Side.LEFT, now)


def test_only_the_challenged_member_accepts(challenge):
    game, accept = challenge
    assert accept(game, OMAR, NOW).lobby.players == (MARY, OMAR)
    for press in (
        lambda: accept(game, MARY, NOW),
        lambda: accept(game, INES, NOW),
        lambda: game.join(INES, NOW),
        lambda: game.unseat(INES, NOW),
        lambda: game.lobby.start(MARY, LATE),
        lambda: game.require_manager(MARY, manages_server=True),
        lambda: Lobby.open(MARY, 2, NOW, invited=MARY),
    ):
        with pytest.raises(RuleError):
            press()


def test_a_challenge_that_has_ended_cannot_be_accepted(challenge):
    game, accept = challenge
    for ended, now, ending in [
        (game.unseat(OMAR, NOW), NOW, Ending.DECLINED),
        (game.unseat(MARY, NOW), NOW, Ending.WITHDRAWN),
        (game, TOMORROW, Ending.LAPSED),
        (deleted(game, MARY), NOW, Ending.DESERTED),
        (deleted(game, OMAR), NOW, Ending.DESERTED),
    ]:
        after = accept(ended, OMAR, now)
        assert (after.lobby.ending, after.lobby.has_started) == (ending, False)
        with refused("nothing to verify"):
            after.revealed_secret()


def test_a_game_has_one_rematch_for_its_own_players(challenge):
    game, accept = challenge
    with refused("not over"):
        game.with_rematch(MARY)
    over = accept(game, OMAR, NOW).cancel(BYSTANDER)
    assert (over.lobby.rival_of(MARY), over.lobby.rival_of(OMAR)) == (OMAR, MARY)
    for press, reason in [
        (lambda: over.with_rematch(MARY).with_rematch(OMAR), "opened already"),
        (lambda: over.with_rematch(BYSTANDER), "no seat"),
        (lambda: deleted(over, OMAR).lobby.rival_of(MARY), "deleted their data"),
    ]:
        with refused(reason):
            press()


def test_nobody_can_remove_themselves_or_an_entrant_who_has_lost():
    table = Tournament(secret_of(0), replace(joined(1), players=MEMBERS[1:5]))
    assert table.removable(OMAR) == list(MEMBERS[2:5])
    table = table.start(MARY, NOW, 1)
    assert table.removable(MARY) == [match.winner for match in table.rounds[0].matches]


@pytest.mark.parametrize("locale", locales())
def test_a_member_cannot_pass_for_a_computer_in_any_language(locale):
    name = language_for(locale).text(computer_name(3))
    view = lobby(Hearts()).join(Member(8, name), NOW).seen_by(None)
    assert view.players[1].member.name == f"{name} (1)"
