"""Short transactions in worker threads, each with a deadline after which it cannot commit."""

import asyncio
import sqlite3
import threading
from collections.abc import Callable, Hashable, Sized
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeAlias, TypeVar

import sqlalchemy as sa

from bot.store import batch, checkup, dialects
from bot.store.batch import Job
from bot.store.errors import NotSavedError, StoreError, UnconfirmedError, UnusableError
from bot.store.migrate import migrate, unopenable
from bot.store.sqlite_file import SqliteFile

T = TypeVar("T")
Connection: TypeAlias = sa.Connection

PATIENCE = 2.0
_COMMIT_GRACE = 0.5
_LARGEST_BATCH = 32
_LOG_PATIENCE = 3.0
_LOG_RETRY = 0.5


class Database:
    """Jobs that would only wait for each other's locks stand in one queue, which takes one thread.

    On SQLite, which has one writer, that is all jobs. On PostgreSQL it is those of one game.
    """

    def __init__(self, url: str) -> None:
        self._engine = dialects.create_engine(url)
        migrate(self._engine)
        file = dialects.file_of(self._engine)
        try:
            self._file = SqliteFile(file) if file else None
        except (sqlite3.Error, OSError) as error:
            raise unopenable(error) from None
        self._damage: UnusableError | None = None
        threads = 1 if self._file else dialects.POSTGRES_WORKERS
        self._workers = ThreadPoolExecutor(threads, thread_name_prefix="database")
        # A batch keeps one job's locks while the next takes its own. That breaks the order of
        # locks, which only PostgreSQL has, so there each job is a transaction of its own.
        self._batch_size = _LARGEST_BATCH if self._file else 1
        self._queues: dict[Hashable, list[tuple[Job, asyncio.Future[Any]]]] = {}
        self._connections: dict[int, Connection] = {}
        self._serving: set[asyncio.Task[None]] = set()
        self._emptying: asyncio.Task[None] | None = None
        self._is_log_empty = False

    async def run(
        self, work: Callable[[Connection], T], patience: float = PATIENCE, game_id: int = 0
    ) -> T:
        """Commit all that `work` does, or none of it. It may run twice, so it does nothing else."""
        loop = asyncio.get_running_loop()
        job = Job(work)
        answer: asyncio.Future[T] = loop.create_future()
        queue = None if self._file else game_id or job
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

    async def fault(self) -> str | None:
        """Say why games cannot be saved, or None. Damage that a job met counts until a restart."""
        try:
            await self.run(checkup.probe)
        except StoreError as error:
            return str(error)
        return str(self._damage) if self._damage else None

    async def empty_log(self, patience: float = _LOG_PATIENCE) -> bool:
        """True once SQLite's files hold no trace of deleted rows.

        A backup or any other open read keeps them there. If it outlasts `patience` the answer is
        False, and the attempts go on until one succeeds.
        """
        if not self._file:
            return True
        if not self._emptying or self._emptying.done():
            self._emptying = asyncio.create_task(self._keep_emptying_log(self._file))
        self._is_log_empty = False
        done, _ = await asyncio.wait([self._emptying], timeout=patience)
        return any(not task.exception() for task in done)

    def close(self) -> None:
        if self._emptying and not self._emptying.get_loop().is_closed():
            self._emptying.cancel()
        self._workers.shutdown(cancel_futures=True)
        for connection in self._connections.values():
            connection.close()
        self._engine.dispose()
        if self._file:
            self._file.close()

    def _connect(self) -> Connection:
        """Each worker keeps one connection, which SQLAlchemy opens anew if it breaks."""
        if self._file:
            self._file.check()
        worker = threading.get_ident()
        if worker not in self._connections:
            self._connections[worker] = self._engine.connect()
        return self._connections[worker]

    async def _serve(self, queue: Hashable) -> None:
        loop, waiting = asyncio.get_running_loop(), self._queues[queue]
        try:
            while waiting:
                await _lull(waiting, self._batch_size)
                served = waiting[: self._batch_size]
                del waiting[: self._batch_size]
                jobs = [job for job, _ in served]
                await loop.run_in_executor(self._workers, batch.commit, self._connect, jobs)
                for job, answer in served:
                    if isinstance(job.error, UnusableError):
                        self._damage = job.error
                    _settle(answer, job.error, job.result)
        finally:
            del self._queues[queue]

    async def _keep_emptying_log(self, file: SqliteFile) -> None:
        loop = asyncio.get_running_loop()
        while not self._is_log_empty:
            # Whoever deletes more during an attempt clears this again, and gets one of their own.
            self._is_log_empty = True
            if not await loop.run_in_executor(self._workers, file.empty_log):
                self._is_log_empty = False
                await asyncio.sleep(_LOG_RETRY)


async def _lull(waiting: Sized, batch_size: int) -> None:
    """Wait while presses keep arriving, so that the event loop can take them all in first.

    Two busy threads would only pass the GIL to and fro.
    """
    while True:
        before = len(waiting)
        await asyncio.sleep(0)
        if not before < len(waiting) < batch_size:
            return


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
