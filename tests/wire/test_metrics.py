"""/metrics and /health."""

import socket
import sqlite3
from contextlib import closing

import aiohttp
import psutil
from prometheus_client.parser import text_string_to_metric_families

from tests.postgres import free_port
from tests.wire.faults import Fault, Rarity
from tests.wire.moves import Scene
from tests.wire.process import DOCTOR
from tests.wire.reading import BUSY
from tests.wire.storage import Storage
from tests.wire.waiting import caught_up, eventually


def listening(bot):
    sockets = psutil.Process(bot.pid).net_connections()
    return [tuple(each.laddr) for each in sockets if each.status == psutil.CONN_LISTEN]


async def get(port, path):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}{path}") as response:
        return response.status, await response.text()


def samples(page):
    families = text_string_to_metric_families(page)
    return {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}


async def test_by_default_the_bot_listens_on_no_port(bot):
    assert listening(bot) == []


async def test_answers_are_counted_on_loopback_and_health_follows_the_database(
    discord, new_bot, storage
):
    port = free_port()
    bot = await new_bot(DATABASE_URL=storage.url, METRICS_PORT=port).start()
    assert listening(bot) == [("127.0.0.1", port)]
    scene = Scene(discord, storage)
    await scene.press(scene.jack, await scene.open("deal"), "Sort")
    await caught_up(discord)
    assert await get(port, "/health") == (200, "ok\n")

    with closing(sqlite3.connect(storage.file)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        assert await get(port, "/health") == (503, "the database cannot save games\n")
    assert await get(port, "/health") == (200, "ok\n")

    _, page = await get(port, "/metrics")
    figures = samples(page)
    assert figures["croupier_answers_total", "deal", "ok"] == 1
    assert figures["croupier_answers_total", "deal", "refused"] == 1
    assert figures["croupier_answer_seconds_count", "deal"] == 2
    assert figures["croupier_event_loop_lag_seconds_count",] > 0
    assert str(scene.mary.id) not in page


async def test_a_refusal_is_counted_though_the_fallback_works(discord, new_bot):
    port = free_port()
    await new_bot(METRICS_PORT=port).start()
    await discord.command(discord.member("Ann"), "deal").suffer(Fault.REFUSE_PICTURE)
    _, page = await get(port, "/metrics")
    assert samples(page)["croupier_discord_refusals_total", "50035", "deal", "400"] == 1


async def test_a_twin_that_answers_first_is_logged_once_and_fails_health(discord, new_bot):
    port, ann = free_port(), discord.member("Ann")
    bot = await new_bot(METRICS_PORT=port).start()
    lost = [discord.command(ann, "deal").suffer(Rarity.TWIN) for _ in range(2)]
    await eventually(lambda: bot.log.count("did not reach Discord") == 2)
    assert bot.log.count("ERROR bot.runtime.incidents: Another process answered first") == 1
    assert await get(port, "/health") == (503, "another process is answering with this token\n")
    assert [one.requests for one in lost] == [1, 1]


async def test_a_corrupt_table_fails_health_and_the_doctor(discord, new_bot, storage):
    port = free_port()
    bot = await new_bot(DATABASE_URL=storage.url, METRICS_PORT=port).start()
    await bot.terminate()
    storage.corrupt("games")
    await bot.start()
    await assert_unfit(discord, new_bot, storage.url, port)


async def test_a_read_only_postgresql_fails_health_and_the_doctor(discord, new_bot, postgres_url):
    port = free_port()
    bot = await new_bot(DATABASE_URL=postgres_url, METRICS_PORT=port).start()
    await bot.terminate()
    with Storage(postgres_url).transaction() as db:
        name = db.engine.url.database
        db.exec_driver_sql(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    await bot.start()
    await assert_unfit(discord, new_bot, postgres_url, port)


async def assert_unfit(discord, new_bot, url, port):
    assert await get(port, "/health") == (503, "the database cannot save games\n")
    assert BUSY in (await discord.command(discord.member("Ann"), "deal")).message.text
    doctor = new_bot(DOCTOR, DATABASE_URL=url)
    assert await doctor.run() == 1
    assert "cannot save games" in doctor.log


async def test_a_port_that_is_taken_gives_one_sentence(new_bot):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        bot = new_bot(METRICS_PORT=taken.getsockname()[1])
        assert await bot.run() == 1
    [sentence] = (line for line in bot.log.splitlines() if " INFO " not in line)
    assert "Choose another METRICS_HOST or METRICS_PORT" in sentence
