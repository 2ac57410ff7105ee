"""A consistent copy of a database that is in use."""

import os
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from bot.errors import StartupError
from bot.store import dialects
from bot.store.errors import first_line
from bot.store.sqlite_file import parts_of

# How a dump begins, and a SQLite file that no bot has run on: those have 2 in the last two bytes.
_DUMP = b"PGDMP"
_SQLITE, _IN_USE = b"SQLite format 3\0", b"\x02\x02"


def back_up(engine: sa.Engine, target: Path) -> Path:
    """Write to a file, or under a dated name in a folder. A failure leaves the target as it was."""
    file = dialects.file_of(engine)
    try:
        if target.is_dir():
            target /= f"croupier-{datetime.now(UTC):%Y%m%d-%H%M%S}.{'db' if file else 'dump'}"
        is_own = file and target.resolve() in parts_of(file.resolve())
        if is_own or (target.exists() and not _is_backup(target)):
            raise StartupError(f"{target} is not an earlier backup, so name another file.")
        with tempfile.TemporaryDirectory(prefix=".croupier-", dir=target.parent) as folder:
            draft = Path(folder, "backup")
            draft.touch(0o600)
            if file:
                _copy(file, draft)
            else:
                _dump(engine.url, draft)
            with draft.open("r+b") as written:
                os.fsync(written.fileno())
            draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", None) or first_line(error)
        raise StartupError(f"No backup was written to {target} ({reason}).") from None
    return target


def _is_backup(file: Path) -> bool:
    if not file.is_file():
        return False
    with file.open("rb") as opened:
        head = opened.read(20)
    return not head or (head.startswith((_DUMP, _SQLITE)) and not head.endswith(_IN_USE))


def _copy(file: Path, draft: Path) -> None:
    with closing(sqlite3.connect(file)) as db:
        db.execute("VACUUM INTO ?", [str(draft)])


def _dump(url: sa.URL, draft: Path) -> None:
    if not (pg_dump := shutil.which("pg_dump")):
        raise StartupError("A backup of PostgreSQL needs pg_dump: install PostgreSQL's client.")
    from psycopg.conninfo import make_conninfo

    options: dict[str, Any] = url.translate_connect_args(username="user", database="dbname")
    options |= url.query
    # Other users can read a command's arguments, but not its environment.
    password = options.pop("password", None)
    address = make_conninfo(**options)
    done = subprocess.run(
        [pg_dump, "--format=custom", "--no-password", f"--file={draft}", f"--dbname={address}"],
        env=os.environ | ({"PGPASSWORD": password} if password else {}),
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
    )
    if done.returncode:
        raise OSError(done.stderr)
