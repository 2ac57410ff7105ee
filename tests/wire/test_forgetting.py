"""A host erases a member, and a server's data goes after the bot has left it."""

import asyncio
import sys
from subprocess import PIPE

import pytest

from bot.store import schema
from tests.wire.moves import Scene, duel, projects
from tests.wire.process import ERASE
from tests.wire.rest import RefusalError
from tests.wire.storage import Storage
from tests.wire.waiting import eventually

DAY = 86_400


@pytest.fixture
def url(database_url):
    return database_url


def departed(storage):
    return {row.guild_id for row in storage.rows(schema.departures) if row.left_at}


def tables_naming(server, storage):
    tables = storage.everything() | {"departures": storage.rows(schema.departures)}
    return {name for name, rows in tables.items() if str(server.id) in str(rows)}


def let_a_month_pass(storage, still_playing=0):
    with storage.transaction() as db:
        left_at = schema.departures.c.left_at
        db.execute(schema.departures.update().where(left_at > 0).values(left_at=left_at - 31 * DAY))
        db.execute(schema.games.delete().where(schema.games.c.guild_id != still_playing))


async def server_with_records(discord, storage):
    scene = Scene(discord, storage)
    await (await duel(scene)).make()
    await (await projects(scene)).make()
    return scene.place.server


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

    await eventually(lambda: len(storage.rows(schema.departures)) == 6)  # with the home server
    for server in (kicked, invited_back, still_playing):
        discord.gateway.remove(server)
    await eventually(lambda: len(departed(storage)) == 3)
    await bot.terminate()
    kicked_unseen.has_bot = False
    await bot.start()
    await eventually(lambda: len(departed(storage)) == 4)
    await bot.terminate()
    assert all("totals" in tables_naming(server, storage) for server in servers)

    invited_back.has_bot = True
    let_a_month_pass(storage, still_playing.id)
    await bot.start()
    await eventually(
        lambda: not any(tables_naming(one, storage) for one in (kicked, kicked_unseen))
    )
    assert departed(storage) == {still_playing.id}
    for server in (invited_back, still_playing, staying, user_install):
        assert {"totals", "rivalries"} <= tables_naming(server, storage)


async def test_servers_after_a_short_page_of_the_list_are_kept(discord, bot, storage):
    await bot.terminate()
    for _ in range(200):
        discord.server_channel()
    await bot.start()
    await eventually(lambda: len(storage.rows(schema.departures)) >= 199)
    staying, kicked = [await server_with_records(discord, storage) for _ in range(2)]
    await bot.terminate()
    kicked.has_bot = False
    await bot.start()
    await eventually(lambda: kicked.id in departed(storage))
    await bot.terminate()
    marked_as_left = departed(storage)

    let_a_month_pass(storage)
    await bot.start()
    await eventually(lambda: not tables_naming(kicked, storage))
    assert {"totals", "projects"} <= tables_naming(staying, storage)
    assert marked_as_left == {kicked.id}
    assert bot.log.count("Erasing") == bot.log.count(f"Erasing the data of server {kicked.id}") == 1


async def test_a_server_is_erased_only_once_discord_says_that_the_bot_is_not_in_it(
    discord, bot, storage
):
    doubts = [
        RefusalError(401, 0, "401: Unauthorized"),
        RefusalError(403, 50001, "Missing Access"),
        RefusalError(404, 0, "404: Not Found"),
        RefusalError(429, 0, "You are being rate limited.", retry_after=0.01),
        RefusalError(503, 0, "Service Unavailable"),
    ]
    await eventually(lambda: storage.rows(schema.departures))
    servers = [await server_with_records(discord, storage) for _ in range(len(doubts) + 2)]
    *doubtful, unlisted, kicked = servers
    await bot.terminate()
    for server in (*doubtful, kicked):
        server.has_bot = False
    discord.application.unlisted.add(unlisted)
    discord.application.server_faults = dict(zip((one.id for one in doubtful), doubts, strict=True))
    await bot.start()
    await eventually(lambda: len(departed(storage)) == len(servers))
    await bot.terminate()

    let_a_month_pass(storage)
    await bot.start()
    await eventually(lambda: not tables_naming(kicked, storage))  # the last to be asked about
    for server in (*doubtful, unlisted):
        assert {"totals", "projects"} <= tables_naming(server, storage)
    assert departed(storage) == {server.id for server in doubtful}
    assert all(f"server {server.id} is kept" in bot.log for server in doubtful)

    discord.application.server_faults.clear()
    await bot.restart()
    await eventually(lambda: not any(tables_naming(server, storage) for server in doubtful))
    assert {"totals", "projects"} <= tables_naming(unlisted, storage)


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
