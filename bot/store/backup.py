"""A consistent copy of a database that is in use."""

import os
import re
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from bot.host.errors import StartupError
from bot.store import dialects
from bot.store.errors import first_line
from bot.store.sqlite_file import parts_of

_DUMP_START = b"PGDMP"
_SQLITE_START = b"SQLite format 3\0"
_LIVE_MARK = b"\x02\x02"  # bytes 18 and 19 of a database that a bot has run on, but not of a backup
# The tables that every format has.
_OWN_TABLES = {"alembic_version", "installation", "games", "guests", "receipts", "rivalries"}


def back_up(engine: sa.Engine, named: str | Path) -> Path:
    """Write to a file, or under a dated name in a folder. A failure leaves the target as it was."""
    file, target = dialects.file_of(engine), Path(named)
    try:
        if _means_folder(named):
            target = _dated_file_in(target, "db" if file else "dump")
        is_live = file and target.resolve() in parts_of(file.resolve())
        if is_live or (target.exists() and not _is_backup(target)):
            raise StartupError(f"{target} is not a backup of Croupier's, so name another file.")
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


def _means_folder(target: str | Path) -> bool:
    has_slash = not os.path.basename(target)  # noqa: PTH119 (pathlib drops a trailing slash)
    return has_slash or not Path(target).suffix or Path(target).is_dir()


def _dated_file_in(folder: Path, suffix: str) -> Path:
    if folder.exists() and not folder.is_dir():
        raise StartupError(
            f"{folder} is a file, and a trailing slash or a name without a suffix means a folder: "
            "rename that file, or name another target."
        )
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"croupier-{datetime.now(UTC):%Y%m%d-%H%M%S}.{suffix}"


def _is_backup(file: Path) -> bool:
    """Whether a file is a backup with Croupier's tables, and so may be replaced."""
    if not file.is_file():
        return False
    with file.open("rb") as opened:
        head = opened.read(20)
    if head.startswith(_DUMP_START):
        return _tables_in_dump(file) >= _OWN_TABLES
    is_copy = head.startswith(_SQLITE_START) and not head.endswith(_LIVE_MARK)
    return is_copy and _tables_in_copy(file) >= _OWN_TABLES


def _tables_in_copy(file: Path) -> set[str]:
    # `immutable` stops SQLite from locking the file, repairing it or adding a journal beside it.
    with closing(sqlite3.connect(f"{file.resolve().as_uri()}?immutable=1", uri=True)) as db:
        try:
            return {name for (name,) in db.execute("SELECT tbl_name FROM sqlite_master")}
        except sqlite3.DatabaseError:
            return set()


def _tables_in_dump(file: Path) -> set[str]:
    command = [_find_program("pg_restore"), "--list", str(file.absolute())]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    return set(re.findall(r" TABLE DATA \S+ (\S+)", done.stdout))


def _find_program(program: str) -> str:
    if not (path := shutil.which(program)):
        raise StartupError(f"A backup of PostgreSQL needs {program}: install PostgreSQL's client.")
    return path


def _copy(file: Path, draft: Path) -> None:
    with closing(sqlite3.connect(file)) as db:
        db.execute("VACUUM INTO ?", [str(draft)])


def _dump(url: sa.URL, draft: Path) -> None:
    pg_dump = _find_program("pg_dump")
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
