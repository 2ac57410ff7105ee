"""Delete keeps its promise, or says that it cannot yet."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa

from bot.store import schema
from tests.wire.moves import Scene
from tests.wire.waiting import eventually


@pytest.fixture
def url(database_url):
    return database_url


@pytest.fixture
def scene(discord, bot, storage):
    return Scene(discord, storage, names=("Zebulon", "Jack"))


async def deletion(scene):
    return await scene.form(scene.mary, await scene.open("privacy"), "Delete", "delete")


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
async def test_during_a_backup_it_says_that_a_copy_remains_and_wipes_it_later(scene, storage):
    def on_disk():
        parts = storage.file.parent.glob(f"{storage.file.name}*")
        return any(b"Zebulon" in part.read_bytes() for part in parts if "shm" not in part.name)

    await scene.open("deal")
    delete = await deletion(scene)
    with closing(sqlite3.connect(storage.file)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM games").fetchall()
        answer = (await delete().completed()).message.text
    assert "still hold a copy" in answer
    assert "gone from my records" not in answer
    await eventually(lambda: not on_disk())


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
async def test_a_rematch_that_is_just_ahead_of_it_does_not_keep_the_member(scene, storage):
    def waiting():
        with storage.transaction() as db:
            return db.scalar(
                sa.text(
                    "SELECT count(*) FROM pg_stat_activity "
                    "WHERE datname = current_database() AND wait_event_type = 'Lock'"
                )
            )

    played = await scene.press(
        scene.jack, await scene.open("duel", opponent=scene.jack), "Take left"
    )
    delete = await deletion(scene)
    with storage.transaction() as db:
        db.execute(sa.select(schema.games).with_for_update())
        rematch = scene.discord.press(scene.jack, played, "Rematch")
        await eventually(lambda: waiting() == 1)
        deleted = delete()
        await eventually(lambda: waiting() == 2)
    await asyncio.gather(rematch, deleted.completed())

    assert "gone from my records" in deleted.message.text
    assert len(storage.games("duel")) == 2
    stored = repr(storage.everything())
    assert "Zebulon" not in stored
    assert str(scene.mary.id) not in stored
