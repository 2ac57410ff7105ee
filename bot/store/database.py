"""Short transactions in worker threads, each with a deadline after which it cannot commit."""

import asyncio
import logging
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeAlias, TypeVar

import sqlalchemy as sa
from sqlalchemy.exc import OperationalError

from bot.store import batch, dialects
from bot.store.batch import Job
from bot.store.errors import NotSavedError, UnconfirmedError, first_line
from bot.store.migrate import migrate

T = TypeVar("T")
Connection: TypeAlias = sa.Connection

PATIENCE = 2.0
_COMMIT_GRACE = 0.5
_LARGEST_BATCH = 32

log = logging.getLogger(__name__)


class Database:
    """Jobs that would only wait for each other's locks stand in one queue, which takes one thread.

    On SQLite, which has one writer, that is all jobs. On PostgreSQL it is those of one game.
    """

    def __init__(self, url: str) -> None:
        self._engine = dialects.create_engine(url)
        migrate(self._engine)
        self._has_one_writer = self._engine.name == "sqlite"
        threads = 1 if self._has_one_writer else dialects.POSTGRES_WORKERS
        self._workers = ThreadPoolExecutor(threads, thread_name_prefix="database")
        self._queues: dict[Hashable, list[tuple[Job, asyncio.Future[Any]]]] = {}
        self._connections: dict[int, Connection] = {}
        self._serving: set[asyncio.Task[None]] = set()

    async def run(
        self, work: Callable[[Connection], T], patience: float = PATIENCE, game_id: int = 0
    ) -> T:
        """Commit all that `work` does, or none of it. It may run twice, so it does nothing else."""
        loop = asyncio.get_running_loop()
        job = Job(work)
        answer: asyncio.Future[T] = loop.create_future()
        queue = None if self._has_one_writer else game_id or job
        if queue not in self._queues:
            self._queues[queue] = []
            self._serving.add(task := loop.create_task(self._serve(queue)))
            task.add_done_callback(self._serving.discard)
        self._queues[queue].append((job, answer))
        deadline = loop.call_later(patience, _give_up, job, answer)
        try:
            return await answer
        finally:
            deadline.cancel()
            job.decide()

    async def empty_log(self) -> None:
        """Leave no trace of deleted rows beside the database."""
        await asyncio.get_running_loop().run_in_executor(self._workers, self._empty_log)

    def close(self) -> None:
        self._workers.shutdown(cancel_futures=True)
        for connection in self._connections.values():
            connection.close()
        self._engine.dispose()

    def _connect(self) -> Connection:
        """Each worker keeps one connection, which SQLAlchemy opens anew if it breaks."""
        worker = threading.get_ident()
        if worker not in self._connections:
            self._connections[worker] = self._engine.connect()
        return self._connections[worker]

    async def _serve(self, queue: Hashable) -> None:
        loop, waiting = asyncio.get_running_loop(), self._queues[queue]
        try:
            while served := waiting[:_LARGEST_BATCH]:
                del waiting[:_LARGEST_BATCH]
                jobs = [job for job, _ in served]
                await loop.run_in_executor(self._workers, batch.commit, self._connect, jobs)
                for job, answer in served:
                    _settle(answer, job.error, job.result)
        finally:
            del self._queues[queue]

    def _empty_log(self) -> None:
        try:
            dialects.empty_log(self._engine)
        except OperationalError as error:
            log.warning("The database's log was not emptied: %s", first_line(error))


def _give_up(job: Job, answer: asyncio.Future[Any]) -> None:
    if job.decide():
        _settle(answer, NotSavedError("the database took too long"))
    else:
        late = UnconfirmedError("the commit took too long")
        answer.get_loop().call_later(_COMMIT_GRACE, _settle, answer, late)


def _settle(answer: asyncio.Future[Any], error: Exception | None, result: object = None) -> None:
    if answer.done():
        return
    if error:
        answer.set_exception(error)
    else:
        answer.set_result(result)
