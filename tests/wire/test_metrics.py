"""/metrics and /health."""

import socket
import sqlite3
from contextlib import closing

import aiohttp
import psutil
from prometheus_client.parser import text_string_to_metric_families

from tests.postgres import free_port
from tests.wire.moves import Scene
from tests.wire.waiting import caught_up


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
        assert await get(port, "/health") == (503, "the database does not answer\n")
    assert await get(port, "/health") == (200, "ok\n")

    _, page = await get(port, "/metrics")
    figures = samples(page)
    assert figures["croupier_answers_total", "deal", "ok"] == 1
    assert figures["croupier_answers_total", "deal", "refused"] == 1
    assert figures["croupier_answer_seconds_count", "deal"] == 2
    assert figures["croupier_event_loop_lag_seconds_count",] > 0
    assert str(scene.mary.id) not in page


async def test_a_port_that_is_taken_gives_one_sentence(new_bot):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        bot = new_bot(METRICS_PORT=taken.getsockname()[1])
        assert await bot.run() == 1
    [sentence] = bot.log.splitlines()
    assert "Choose another METRICS_HOST or METRICS_PORT" in sentence
