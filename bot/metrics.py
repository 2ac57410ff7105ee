"""The optional endpoint for monitoring: /metrics for Prometheus, and /health."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import prometheus_client as prometheus
from aiohttp import web

from bot.client import Croupier
from bot.errors import StartupError
from bot.store import installation
from bot.store.errors import StoreError

_BUCKETS = (0.005, 0.025, 0.1, 0.25, 0.5, 1, 2, 3)
_LAG_INTERVAL = 0.25


class Metrics:
    def __init__(self) -> None:
        self.registry = prometheus.CollectorRegistry()
        self._answers = prometheus.Counter(
            "croupier_answers",
            "Interactions handled",
            ["command", "outcome"],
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
    except OSError as error:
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
    try:
        await client.database.run(installation.secret)
    except StoreError:
        return "the database does not answer"
    return None
