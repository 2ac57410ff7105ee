"""A host erases a member, and a server's data goes after the bot has left it."""

import asyncio
import sys
from subprocess import PIPE

import pytest

from bot.store import schema
from tests.wire.moves import Scene, duel, projects
from tests.wire.process import ERASE
from tests.wire.storage import Storage
from tests.wire.waiting import eventually

DAY = 86_400


@pytest.fixture
def url(database_url):
    return database_url


async def test_a_host_erases_one_member_beside_the_running_bot(new_bot, scene, storage):
    await (await duel(scene)).make()
    await scene.open("duel", opponent=scene.discord.bot_member)
    mary = str(scene.mary.id)

    unconfirmed = new_bot((*ERASE, mary), DATABASE_URL=storage.url)
    assert await unconfirmed.run() == 1
    assert len(scene.games()) == 2

    erase = new_bot((*ERASE, mary, "--yes"), DATABASE_URL=storage.url)
    assert await erase.run() == 0
    assert f"Erased member {mary}" in erase.log
    left = str(storage.everything())
    assert (mary in left, "Mary" in left, "Jack" in left) == (False, False, True)
    assert len(storage.games("duel")) == 1

    assert await erase.run() == 0
    assert "holds nothing about" in erase.log
    assert "Four cards have left" in (await scene.open("deal")).text


async def test_only_servers_that_the_bot_left_a_month_ago_are_forgotten(discord, bot, storage):
    scenes = [Scene(discord, storage) for _ in range(5)]
    scenes.append(Scene(discord, storage, lambda *_: discord.server_channel(has_bot=False)))
    servers = [scene.place.server for scene in scenes]
    kicked, kicked_unseen, invited_back, still_playing, staying, user_install = servers
    for scene in scenes:
        await (await duel(scene)).make()
    await (await projects(scenes[0])).make()

    def departed():
        return {row.guild_id for row in storage.rows(schema.departures) if row.left_at}

    def holding(server):
        tables = (storage.everything() | {"departures": storage.rows(schema.departures)}).items()
        return {name for name, rows in tables if str(server.id) in str(rows)}

    await eventually(lambda: len(storage.rows(schema.departures)) == 6)  # with the home server
    for server in (kicked, invited_back, still_playing):
        discord.gateway.remove(server)
    await eventually(lambda: len(departed()) == 3)
    await bot.terminate()
    kicked_unseen.has_bot = False
    await bot.start()
    await eventually(lambda: len(departed()) == 4)
    await bot.terminate()
    assert all("totals" in holding(server) for server in servers)

    invited_back.has_bot = True
    with storage.transaction() as db:  # A month passes.
        left_at = schema.departures.c.left_at
        db.execute(schema.departures.update().where(left_at > 0).values(left_at=left_at - 31 * DAY))
        db.execute(schema.games.delete().where(schema.games.c.guild_id != still_playing.id))
    await bot.start()
    await eventually(lambda: not holding(kicked) and not holding(kicked_unseen))
    assert departed() == {still_playing.id}
    for server in (invited_back, still_playing, staying, user_install):
        assert {"totals", "rivalries"} <= holding(server)


@pytest.mark.unforked
async def test_what_a_reader_held_back_is_wiped_even_across_a_restart(discord, new_bot):
    bot = await new_bot().start()
    storage, member = Storage(f"sqlite:///{bot.database}"), discord.member("Rumpelstiltskin")
    await discord.command(member, "deal")
    reads = "import sqlite3, sys; db = sqlite3.connect('croupier.db'); db.execute('BEGIN'); "
    reads += "rows = db.execute('SELECT * FROM games').fetchall(); print(flush=True); input()"
    reader = await asyncio.create_subprocess_exec(
        sys.executable, "-c", reads, cwd=bot.folder, stdin=PIPE, stdout=PIPE
    )
    await reader.stdout.readline()

    def has_trace():
        return any(b"Rumpel" in part.read_bytes() for part in bot.folder.glob("croupier.db*"))

    erase = new_bot((*ERASE, str(member.id), "--yes"), DATABASE_URL=storage.url)
    assert await erase.run() == 1
    assert "still reading the old rows" in erase.log
    await bot.restart()
    assert has_trace()
    await reader.communicate(b"\n")
    await eventually(lambda: not has_trace())
