"""Jobs that share one commit, so that a rush of moves waits for the disk once and not once each."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError, OperationalError

from bot.store import dialects
from bot.store.dialects import not_saved
from bot.store.errors import UnconfirmedError, UnusableError, first_line


@dataclass(eq=False)
class Job:
    work: Callable[[sa.Connection], Any]
    result: Any = None
    error: Exception | None = None
    # The worker takes this to keep the job's changes, or the caller to give up. Only one can.
    _decision: threading.Lock = field(default_factory=threading.Lock)

    @property
    def is_decided(self) -> bool:
        return self._decision.locked()

    def decide(self) -> bool:
        return self._decision.acquire(blocking=False)


def commit(connect: Callable[[], sa.Connection], jobs: Sequence[Job], retries: int = 1) -> None:
    """Leave each job with its result, or with the error for which its changes were undone."""
    jobs = [job for job in jobs if not job.is_decided]
    if not jobs:
        return
    db, is_committing = None, False
    try:
        db = connect()
        with db.begin() as transaction:
            dialects.begin(db)
            kept = [_attempt(db, job, is_alone=len(jobs) == 1) for job in jobs]
            is_committing = any(kept)
            if not is_committing:
                transaction.rollback()
    except UnusableError as error:
        for job in jobs:
            job.error = error
    except DBAPIError as error:
        if db:
            db.invalidate()  # After a failed commit, it could still hold its locks.
        in_doubt = is_committing and error.connection_invalidated
        for job in jobs:
            job.error = UnconfirmedError(first_line(error)) if in_doubt else not_saved(error)
        if retries:
            # A connection that died while idle, or the loser of a deadlock, succeeds next time.
            commit(connect, jobs, retries - 1)


def _attempt(db: sa.Connection, job: Job, *, is_alone: bool) -> bool:
    if not is_alone:
        db.exec_driver_sql("SAVEPOINT job")
    try:
        job.result, job.error = job.work(db), None
    except OperationalError:
        raise
    except DBAPIError as error:
        # A value that breaks a rule is the job's own fault, and its message would quote it.
        job.error = error if isinstance(error, IntegrityError | DataError) else not_saved(error)
    except Exception as error:
        job.error = error
    is_kept = job.decide() and not job.error
    if not (is_kept or is_alone):
        db.exec_driver_sql("ROLLBACK TO SAVEPOINT job")
    return is_kept
