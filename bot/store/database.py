"""Short transactions in worker threads, each with a deadline after which it cannot commit."""

import asyncio
import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeAlias, TypeVar

import sqlalchemy as sa
from sqlalchemy.exc import OperationalError

from bot.store import dialects
from bot.store.errors import NotSavedError, UnconfirmedError, first_line
from bot.store.migrate import migrate

T = TypeVar("T")
Connection: TypeAlias = sa.Connection

PATIENCE = 2.0
_COMMIT_GRACE = 0.5

log = logging.getLogger(__name__)


class Database:
    def __init__(self, url: str) -> None:
        self._engine = dialects.create_engine(url)
        migrate(self._engine)
        # SQLite has one writer, so a second thread would only wait for the first.
        threads = 1 if self._engine.name == "sqlite" else dialects.POSTGRES_WORKERS
        self._workers = ThreadPoolExecutor(threads, thread_name_prefix="database")

    async def run(self, work: Callable[[Connection], T], patience: float = PATIENCE) -> T:
        """Commit all that `work` does, or none of it. It may run twice, so it does nothing else."""
        # The worker takes this to commit, and the caller to give up. Only one of them can.
        decision = threading.Lock()
        job = asyncio.get_running_loop().run_in_executor(
            self._workers, self._transact, work, decision
        )
        try:
            await asyncio.wait([job], timeout=patience)
            if not job.done():
                if decision.acquire(blocking=False):
                    raise NotSavedError("the database took too long")
                await asyncio.wait([job], timeout=_COMMIT_GRACE)
            if not job.done():
                raise UnconfirmedError("the commit took too long")
            return job.result()
        finally:
            job.cancel()

    async def empty_log(self) -> None:
        """Leave no trace of deleted rows beside the database."""
        await asyncio.get_running_loop().run_in_executor(self._workers, self._empty_log)

    def close(self) -> None:
        self._workers.shutdown(cancel_futures=True)
        self._engine.dispose()

    def _transact(
        self, work: Callable[[Connection], T], decision: threading.Lock, retries: int = 1
    ) -> T:
        committing = False
        try:
            with self._engine.connect() as db:
                dialects.begin(db)
                result = work(db)
                if not decision.acquire(blocking=False):
                    raise NotSavedError("the database took too long")
                committing = True
                db.commit()
                return result
        except OperationalError as error:
            if committing and error.connection_invalidated:
                raise UnconfirmedError(first_line(error)) from None
            if decision.locked() or not retries:
                raise NotSavedError(first_line(error)) from None
        # A connection that died while idle, or the loser of a deadlock, succeeds the second time.
        return self._transact(work, decision, retries - 1)

    def _empty_log(self) -> None:
        try:
            with self._engine.connect() as db:
                dialects.empty_log(db)
        except OperationalError as error:
            log.warning("The database's log was not emptied: %s", first_line(error))
