"""Actions at the same moment, on both databases."""

import asyncio

import pytest

from core.language import ENGLISH
from tests.wire import accounts, moves
from tests.wire.moves import Moves, Scene
from tests.wire.reading import game_id, right_guess, typed, wrong_guess
from tests.wire.waiting import eventually


@pytest.fixture
def url(database_url):
    return database_url


async def at_once(*actions):
    return [one.message for one in await asyncio.gather(*(action() for action in actions))]


async def test_a_button_pressed_three_times_at_once_counts_once(discord, bot, storage):
    ready = await Moves.ready(
        discord, storage, (*moves.STEPS, moves.join, moves.projects, moves.hearts_pass)
    )
    presses = await asyncio.gather(*ready.send(), *ready.send(), *ready.send())
    assert all(press.answered for press in presses)
    ready.assert_counted(1)


async def test_of_rival_moves_at_once_exactly_one_counts(discord, scene, storage):
    mary, jack = scene.mary, scene.jack
    challenge = await scene.open("duel", opponent=jack)
    sides = (scene.button(jack, challenge, label) for label in ("Take left", "Take right"))
    one, other = await at_once(*sides)
    assert one.text == other.text
    assert all(ENGLISH.text(line) in one.text for line in scene.game().games[0].drawn())
    assert scene.totals(jack, *accounts.TALLY) == 1

    await at_once(*(scene.button(player, one, "Rematch") for player in (mary, jack)))
    assert len(storage.games("duel")) == 2

    dealt, racers = await scene.open("deal"), [jack, discord.member("Ann")]
    guesses = [await scene.form(one, dealt, "Guess", typed(right_guess(dealt))) for one in racers]
    answers = await at_once(*guesses)
    [winner] = [racer for racer in racers if scene.totals(racer, "races")]
    assert all(f"{winner.name} wins the race" in answer.text for answer in answers)
    assert accounts.discrepancies(storage) == []


async def test_five_guesses_at_once_are_still_only_three(scene):
    for command in ("deal", "daily"):
        dealt = await scene.open(command)
        guesses = [typed(wrong_guess(dealt, number)) for number in range(5)]
        await at_once(*[await scene.form(scene.mary, dealt, "Guess", one) for one in guesses])
    deal, daily = scene.games()
    assert (len(deal.misses), len(daily.tries)) == (3, 3)


async def test_a_member_on_two_shard_processes_at_once_gets_one_session(
    discord, new_bot, url, storage
):
    bots = (new_bot(DATABASE_URL=url, SHARD_COUNT=2, SHARD_IDS=shard) for shard in (0, 1))
    places = [discord.home, discord.server_channel()] * 2
    await asyncio.gather(*(bot.start() for bot in bots))
    members = [discord.member("Mary") for _ in range(5)]
    for command in ("trick", "daily"):
        for member in members:
            asked = [discord.command(member, command, place=place) for place in places]
            assert len({game_id(one.message) for one in await asyncio.gather(*asked)}) == 1
        assert len(storage.games(command)) == len(members)


async def test_play_again_and_a_new_trick_at_once_give_one_session_and_no_deadlock(
    discord, bot, storage
):
    async def collide(scene):
        screen = await scene.open("trick", kind="49 cards")
        for label in ("Start", "Column 0", "Column 0"):
            screen = await scene.press(scene.mary, screen, label)
        again = scene.button(scene.mary, screen, "Play again")
        answers = await at_once(again, lambda: scene.command("trick"))
        assert len({game_id(answer) for answer in answers}) == 1
        assert len(scene.games()) == 2

    for _ in range(5):
        await collide(Scene(discord, storage))
    await bot.terminate()
    await eventually(lambda: not storage.connections())
    assert storage.deadlocks() == 0


async def test_a_double_tap_on_the_old_screen_is_silent_and_a_stale_press_is_explained(
    discord, scene
):
    first = await scene.press(scene.mary, await scene.open("trick"), "Start")
    await scene.press(scene.mary, first, "Column 1")
    double = await discord.press(scene.mary, first, "Column 2", after=0.4)
    stale = await discord.press(scene.mary, first, "Column 2")
    aside = await stale.aside()
    assert aside.private
    assert "did not count" in aside.text
    assert not double.followups
    assert all("Round 2 of 3" in press.message.text for press in (double, stale))
    assert scene.game().answers == (1,)
