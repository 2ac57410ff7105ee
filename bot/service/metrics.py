"""The optional endpoint for monitoring: /metrics for Prometheus, and /health."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import prometheus_client as prometheus
from aiohttp import web

from bot.host.errors import StartupError
from bot.service.client import Croupier

_BUCKETS = (0.005, 0.025, 0.1, 0.25, 0.5, 1, 2, 3)
_LAG_INTERVAL = 0.25

log = logging.getLogger(__name__)


class Metrics:
    def __init__(self) -> None:
        self.registry = prometheus.CollectorRegistry()
        self._answers = prometheus.Counter(
            "croupier_answers",
            "Interactions handled",
            ["command", "outcome"],
            registry=self.registry,
        )
        self._refusals = prometheus.Counter(
            "croupier_discord_refusals",
            "Answers that Discord refused, even if a plainer one got through",
            ["command", "status", "code"],
            registry=self.registry,
        )
        self._seconds = prometheus.Histogram(
            "croupier_answer_seconds",
            "Time to answer",
            ["command"],
            buckets=_BUCKETS,
            registry=self.registry,
        )
        self._lag = prometheus.Histogram(
            "croupier_event_loop_lag_seconds",
            "How late a timer fires",
            buckets=_BUCKETS,
            registry=self.registry,
        )

    def observe(self, command: str, outcome: str, seconds: float) -> None:
        self._answers.labels(command, outcome).inc()
        self._seconds.labels(command).observe(seconds)

    def count_refusal(self, command: str, status: int, code: int) -> None:
        self._refusals.labels(command, status, code).inc()

    async def watch_lag(self) -> None:
        clock = asyncio.get_running_loop().time
        while True:
            due = clock() + _LAG_INTERVAL
            await asyncio.sleep(_LAG_INTERVAL)
            self._lag.observe(max(clock() - due, 0))


@asynccontextmanager
async def serve_metrics(client: Croupier, host: str, port: int) -> AsyncIterator[None]:
    metrics = Metrics()
    client.router.observe = metrics.observe
    client.incidents.count_refusal = metrics.count_refusal

    async def figures(_: web.Request) -> web.Response:
        body = prometheus.generate_latest(metrics.registry)
        return web.Response(body=body, headers={"Content-Type": prometheus.CONTENT_TYPE_LATEST})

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
    watching = asyncio.create_task(metrics.watch_lag())
    try:
        yield
    finally:
        watching.cancel()
        await runner.cleanup()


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
