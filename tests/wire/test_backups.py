"""A backup made while the bot runs can be restored, and its games played on."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from tests.wire.moves import Moves
from tests.wire.storage import Storage


def by_backup_api(source, target):
    with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(target)) as copy:
        live.backup(copy)


def by_vacuum_into(source, target):
    with closing(sqlite3.connect(source)) as live:
        live.execute("VACUUM INTO ?", [str(target)])


@pytest.mark.parametrize("back_up", [by_backup_api, by_vacuum_into])
async def test_games_go_on_from_a_restored_sqlite_backup(bot, storage, moves, tmp_path, back_up):
    backup = tmp_path / "backup.db"
    back_up(storage.file, backup)
    await moves.assert_they_work()
    await bot.kill()

    for part in tmp_path.glob("croupier.db*"):  # A stale log would be applied to the backup.
        part.unlink()
    backup.rename(storage.file)
    await bot.start()

    assert storage.file.stat().st_mode & 0o077 == 0
    moves.assert_counted(0)
    await moves.assert_they_work()


async def test_games_go_on_from_a_restored_postgresql_dump(
    discord, new_bot, postgres, postgres_url
):
    bot = await new_bot(DATABASE_URL=postgres_url).start()
    moves = await Moves.ready(discord, Storage(postgres_url))
    dump = await asyncio.to_thread(postgres.dump, postgres_url)
    await moves.assert_they_work()
    await bot.kill()

    await asyncio.to_thread(postgres.restore, dump, postgres_url)
    await bot.start()

    moves.assert_counted(0)
    await moves.assert_they_work()
