"""The optional endpoint for monitoring: /metrics for Prometheus, and /health."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, Counter, Histogram, generate_latest

from bot.host.errors import StartupError
from bot.service.client import Croupier

_BUCKETS = (0.005, 0.025, 0.1, 0.25, 0.5, 1, 2, 3)
_LAG_INTERVAL = 0.25

_ANSWERS = Counter("croupier_answers", "Interactions handled", ["command", "outcome"])
_REFUSALS = Counter(
    "croupier_discord_refusals",
    "Answers that Discord refused, even if a plainer one got through",
    ["command", "status", "code"],
)
_SECONDS = Histogram("croupier_answer_seconds", "Time to answer", ["command"], buckets=_BUCKETS)
_LAG = Histogram("croupier_event_loop_lag_seconds", "How late a timer fires", buckets=_BUCKETS)

log = logging.getLogger(__name__)


@asynccontextmanager
async def serve_metrics(client: Croupier, host: str, port: int) -> AsyncIterator[None]:
    client.router.observe = _count_answer
    client.incidents.count_refusal = _count_refusal

    async def figures(_: web.Request) -> web.Response:
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    async def health(_: web.Request) -> web.Response:
        fault = await _fault(client)
        return web.Response(text=f"{fault or 'ok'}\n", status=503 if fault else 200)

    app = web.Application()
    app.add_routes([web.get("/metrics", figures), web.get("/health", health)])
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    try:
        await web.TCPSite(runner, host, port).start()
    except (OSError, UnicodeError) as error:
        raise StartupError(f"Choose another METRICS_HOST or METRICS_PORT ({error}).") from None
    watching = asyncio.create_task(_watch_lag())
    try:
        yield
    finally:
        watching.cancel()
        await runner.cleanup()


def _count_answer(command: str, outcome: str, seconds: float) -> None:
    _ANSWERS.labels(command, outcome).inc()
    _SECONDS.labels(command).observe(seconds)


def _count_refusal(command: str, status: int, code: int) -> None:
    _REFUSALS.labels(command, status, code).inc()


async def _watch_lag() -> None:
    clock = asyncio.get_running_loop().time
    while True:
        due = clock() + _LAG_INTERVAL
        await asyncio.sleep(_LAG_INTERVAL)
        _LAG.observe(max(clock() - due, 0))


async def _fault(client: Croupier) -> str | None:
    if not client.shards or any(shard.is_closed() for shard in client.shards.values()):
        return "not connected to Discord"
    if client.incidents.has_twin:
        return "another process is answering with this token"
    if fault := await client.database.fault():
        # A driver's message can name a host or a user, and this page has no password.
        log.warning("The database failed a health check: %s", fault)
        return "the database cannot save games"
    return None
