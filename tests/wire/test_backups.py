"""A backup made while the bot runs can be restored, and its games played on."""

import asyncio
import os

import pytest

from tests.wire.moves import Moves
from tests.wire.process import BACKUP
from tests.wire.storage import Storage


@pytest.mark.unforked
async def test_games_go_on_from_a_restored_sqlite_backup(new_bot, bot, storage, moves, tmp_path):
    backup = tmp_path / "backup.db"
    command = new_bot((*BACKUP, str(backup)), DATABASE_URL=storage.url)
    assert [await command.run(), await command.run()] == [0, 0]
    assert backup.stat().st_mode & 0o077 == 0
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
    path = f"{postgres.binaries}{os.pathsep}{os.defpath}"
    command = new_bot(BACKUP, DATABASE_URL=postgres_url, PATH=path)
    assert await command.run() == 0
    [dump] = command.folder.glob("croupier-*.dump")
    await moves.assert_they_work()
    await bot.kill()

    await asyncio.to_thread(postgres.restore, dump, postgres_url)
    await bot.start()

    moves.assert_counted(0)
    await moves.assert_they_work()


@pytest.mark.parametrize("name", ["croupier.db", "croupier.db-wal", "notes.txt", "absent/copy.db"])
async def test_a_backup_replaces_nothing_but_a_backup(new_bot, bot, storage, moves, tmp_path, name):
    (tmp_path / "notes.txt").write_text("Buy cards.")
    command = new_bot((*BACKUP, str(tmp_path / name)), DATABASE_URL=storage.url)
    assert await command.run() == 1
    assert len(command.log.splitlines()) == 1
    assert (tmp_path / "notes.txt").read_text() == "Buy cards."
    await moves.assert_they_work()


async def test_a_database_that_is_not_there_is_not_backed_up_as_an_empty_one(new_bot):
    command = new_bot(BACKUP)
    assert await command.run() == 1
    assert "has not run on" in command.log
    assert not list(command.folder.glob("*.db"))
