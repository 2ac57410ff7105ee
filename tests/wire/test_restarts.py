"""Kills, stops and starts, on both databases."""

import asyncio

import pytest

from tests.wire.faults import Fault
from tests.wire.files import Upload
from tests.wire.moves import STEPS, Moves
from tests.wire.reading import is_refusal
from tests.wire.waiting import eventually


@pytest.fixture
def url(database_url):
    return database_url


async def test_buttons_and_open_forms_outlive_a_kill_and_so_do_their_moves(bot, moves):
    await bot.restart()
    await moves.assert_they_work()
    await bot.kill()
    moves.assert_counted(1)


async def test_a_move_killed_between_saving_and_replying_is_shown_by_the_next_press(
    discord, bot, storage
):
    moves = await Moves.ready(discord, storage, STEPS)
    discord.faults.retry_after = 60
    held_up = moves.send(Fault.RATE_LIMIT)
    await eventually(lambda: all(one.refusals for one in held_up))
    await bot.restart()
    moves.assert_counted(1)
    await moves.assert_they_work()


async def test_a_new_process_that_is_sent_every_event_again_changes_nothing(
    discord, bot, storage, scene, moves
):
    await moves.assert_they_work()
    # These undo an earlier interaction, so counting that one again would show.
    choices = await scene.open("settings")
    for label in ("No challenges", "Allow challenges"):
        await scene.press(scene.mary, choices, label)
    lobby = await scene.open("duel")
    for label in ("Join", "Leave"):
        await scene.press(scene.jack, lobby, label)
    players = await scene.table("eights")
    leave = await scene.form(scene.mary, players.screen_of(scene.mary), "Leave", "leave")
    await scene.press(scene.mary, (await leave().completed()).message, "My hand")
    for kind in ("49 cards", "52 cards"):
        await scene.open("trick", kind=kind)
    await bot.restart()
    before = storage.everything()

    for interaction in list(discord.interactions.values()):
        interaction.deliver()
        await interaction.until(lambda one=interaction: one.refusals)
        assert storage.everything() == before, interaction.event


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
async def test_sigterm_finishes_what_is_in_flight_and_exits_cleanly(discord, bot, scene, moves):
    discord.faults.retry_after, discord.faults.slow_download = 0.7, 2
    upload = scene.command("missing", file=Upload("a.txt", b"AS KH")).suffer(Fault.SLOW_DOWNLOAD)
    in_flight = moves.send(Fault.RATE_LIMIT)
    await eventually(lambda: upload.downloads and all(one.refusals for one in in_flight))

    assert await bot.terminate() == 0

    moves.assert_shown(await asyncio.gather(*in_flight))
    moves.assert_counted(1)
    assert "The Missing Cards of a" in upload.message.text


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
async def test_a_stop_leaves_nobody_unanswered_neither_a_latecomer_nor_a_stalled_download(
    discord, bot, scene
):
    discord.faults.slow_download = 60
    upload = scene.command("missing", file=Upload("a.txt", b"AS KH")).suffer(Fault.SLOW_DOWNLOAD)
    await eventually(lambda: upload.downloads)
    stopping = asyncio.create_task(bot.terminate())
    await eventually(lambda: "Stopping" in bot.log)

    assert "I am restarting" in (await scene.open("deal")).text

    assert await stopping == 0
    assert is_refusal(upload.message)
    assert scene.games() == []
