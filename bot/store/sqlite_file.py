"""The SQLite file of a running bot, which other programs can read, remove or overwrite."""

import logging
import sqlite3
from pathlib import Path

from bot.store.errors import UnusableError

_JOURNAL_MODE_OFFSET = 18  # in the file's header
_WRITE_AHEAD = b"\x02"  # a backup has 1 here

log = logging.getLogger(__name__)


def parts_of(file: Path) -> tuple[Path, Path, Path]:
    """The database, its write-ahead log and the log's index."""
    return file, Path(f"{file}-wal"), Path(f"{file}-shm")


class SqliteFile:
    """Notices when the file is removed or replaced, since SQLite would go on committing to it.

    Use it from one thread at a time, and close it after every other connection.
    """

    def __init__(self, file: Path) -> None:
        file = file.resolve()
        # While this connection is open, no other removes the log as it closes.
        self._anchor = sqlite3.connect(file, check_same_thread=False)
        self._anchor.execute("PRAGMA synchronous = FULL")
        self._anchor.execute("PRAGMA schema_version").fetchall()
        self._anchor.execute("PRAGMA busy_timeout = 0")  # Waiting would hold up every move.
        self._parts = parts_of(file)
        self._inodes = [_inode(part) for part in self._parts]
        # Kept open, since closing any handle of a file drops all this process's locks on it.
        self._database = file.open("rb", buffering=0)
        self._log = self._parts[1].open("r+b", buffering=0)
        self._is_lost = False

    def check(self) -> None:
        if not self._is_in_place():
            raise UnusableError("the database file was removed or replaced")

    def empty_log(self) -> bool:
        """Checkpoint the log, which wipes deleted rows. False while any reader prevents that."""
        return self._is_in_place() and self._checkpoint()

    def close(self) -> None:
        self._is_in_place()  # If the file was replaced, this clears the old one's log.
        for handle in (self._anchor, self._log, self._database):
            handle.close()

    def _is_in_place(self) -> bool:
        if self._is_lost:
            return False
        self._database.seek(_JOURNAL_MODE_OFFSET)
        is_overwritten = self._database.read(1) != _WRITE_AHEAD
        if not is_overwritten and self._inodes == [_inode(part) for part in self._parts]:
            return True
        self._is_lost = True
        log.error(
            "%s was removed or replaced while Croupier ran, so no move is accepted. "
            "Stop Croupier, put the right file there, and start it again.",
            self._parts[0],
        )
        # The log belongs to the old file, and would corrupt whichever takes its place.
        if is_overwritten:
            self._log.truncate(0)
        else:
            self._checkpoint()
        return False

    def _checkpoint(self) -> bool:
        try:
            is_busy, _, _ = self._anchor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        except sqlite3.DatabaseError:
            return False
        return not is_busy


def _inode(path: Path) -> int | None:
    try:
        return path.stat().st_ino
    except OSError:
        return None
