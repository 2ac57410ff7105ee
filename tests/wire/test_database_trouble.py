"""The member is told in time, no move is made, and the bot recovers by itself."""

import asyncio
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import psutil
import pytest
import sqlalchemy as sa

from bot.store import schema
from bot.store.sqlite_file import parts_of
from tests.wire import moves as games
from tests.wire.faults import Fault
from tests.wire.moves import Moves
from tests.wire.reading import BUSY, is_refusal
from tests.wire.storage import Storage
from tests.wire.waiting import eventually


async def assert_turned_away(moves):
    for interaction in await moves.make():
        assert is_refusal(interaction.message)
        assert BUSY in interaction.message.text


@contextmanager
def no_room_to_write(bot):
    process = psutil.Process(bot.pid)
    soft, hard = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (1, hard))
    try:
        yield
    finally:
        process.rlimit(psutil.RLIMIT_FSIZE, (soft, hard))


async def test_a_locked_sqlite_file_costs_no_move(storage, moves):
    with closing(sqlite3.connect(storage.file)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        await assert_turned_away(moves)
    await moves.assert_they_work()


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs Linux's prlimit")
async def test_a_full_disk_costs_no_move(bot, moves):
    with no_room_to_write(bot):
        await assert_turned_away(moves)
    moves.assert_counted(0)
    await moves.assert_they_work()


def remove(file, backup):
    for part in parts_of(file):
        part.unlink()


def copy_over(file, backup):
    shutil.copyfile(backup, file)


def copy_over_and_remove_the_log(file, backup):
    copy_over(file, backup)
    for part in parts_of(file)[1:]:
        part.unlink()


def move_over(file, backup):
    Path(shutil.copy(backup, file.with_name("copy"))).replace(file)


@pytest.mark.parametrize("slip", [remove, copy_over, copy_over_and_remove_the_log, move_over])
async def test_no_move_is_accepted_once_the_file_is_replaced_and_the_new_one_is_unharmed(
    bot, storage, moves, tmp_path, slip
):
    backup = tmp_path / "backup.db"
    with closing(sqlite3.connect(storage.file)) as live:
        live.execute("VACUUM INTO ?", [str(backup)])
    await moves.assert_they_work()

    slip(storage.file, backup)
    await assert_turned_away(moves)
    assert bot.log.count("was removed or replaced while Croupier ran") == 1
    assert await bot.terminate() == 0
    if slip is not remove:
        assert storage.file.read_bytes() == backup.read_bytes()
        await bot.start()
        moves.assert_counted(0)
        await moves.assert_they_work()


async def test_a_file_that_is_moved_away_keeps_its_latest_moves(bot, storage, moves, tmp_path):
    await moves.assert_they_work()
    before = storage.everything()
    moved = storage.file.rename(tmp_path / "moved.db")
    await bot.terminate()
    assert Storage(f"sqlite:///{moved}").everything() == before


async def test_a_gpa_reaches_neither_the_log_nor_the_database(discord, bot, scene, storage):
    def ask():
        return scene.command("eligible", status="Undergraduate Student", project="B", gpa=3.8642)

    assert "You qualify" in (await ask()).message.text
    form = (await scene.command("eligible", status="Undergraduate Student", project="B")).modal
    assert is_refusal((await discord.submit(scene.mary, form, "3.8642 or so")).message)
    with closing(sqlite3.connect(storage.file)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        await ask()
    ask().suffer(Fault.DROP_BEFORE, Fault.DROP_BEFORE)
    await eventually(lambda: "did not reach Discord" in bot.log)
    assert "3.8642" not in bot.log + str(storage.everything())


class TestOnPostgres:
    @pytest.fixture
    def url(self, postgres_url):
        return postgres_url

    async def test_a_crashed_server_costs_no_move(self, postgres, moves):
        await asyncio.to_thread(postgres.stop, "immediate")
        await assert_turned_away(moves)
        await asyncio.to_thread(postgres.start)
        moves.assert_counted(0)
        await moves.assert_they_work()

    async def test_a_restart_between_moves_goes_unnoticed(self, postgres, moves):
        await asyncio.to_thread(postgres.stop)
        await asyncio.to_thread(postgres.start)
        await moves.assert_they_work()

    async def test_a_locked_row_holds_up_its_own_game_and_no_other(self, discord, bot, storage):
        held_up = await Moves.ready(discord, storage, (games.duel, games.trick))
        free = await Moves.ready(discord, storage, (games.race_win, games.daily))
        rows = sa.select(schema.games).where(schema.games.c.kind.in_(["duel", "trick"]))
        with storage.transaction() as other_program:
            other_program.execute(rows.with_for_update())
            # More presses than the bot has connections.
            impatient = (assert_turned_away(held_up) for _ in range(10))
            await asyncio.gather(*impatient, free.assert_they_work())
        await held_up.assert_they_work()

    async def test_a_move_that_fails_halfway_leaves_nothing_behind(self, discord, bot, storage):
        earning = await Moves.ready(discord, storage, (games.race_win, games.duel, games.daily))
        before = storage.everything()
        with storage.transaction() as other_program:
            # A game's own row is the last that a move writes, after all that it earned.
            other_program.exec_driver_sql("LOCK TABLE games IN SHARE MODE")
            await assert_turned_away(earning)
        await bot.terminate()
        assert storage.everything() == before
