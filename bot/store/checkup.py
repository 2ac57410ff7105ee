"""Checks that a database can be read and written, for /health, `doctor` and `erase`."""

import os
import secrets
from pathlib import Path

import sqlalchemy as sa

from bot.store import dialects, installation
from bot.store.errors import NotSavedError, UnusableError
from bot.store.schema import metadata


def probe(db: sa.Connection) -> None:
    """Read and write every table, at a cost that does not grow with them."""
    for table in metadata.sorted_tables:
        db.execute(table.select().limit(1)).all()
        db.execute(table.delete().where(sa.false()))
    installation.put(db, "touched", secrets.token_hex(8))


def examine(engine: sa.Engine, *, is_current: bool) -> None:
    """Read all that is stored, and try a write. Nothing is committed, and no file is made."""
    if file := dialects.file_of(engine):
        _check_rights(file)
        if not file.exists():
            return
    with engine.connect() as db:
        if file and db.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
            raise UnusableError("the file is damaged")
        dialects.begin(db, may_take_long=True)
        if not is_current:
            db.exec_driver_sql("CREATE TABLE checkup (id INTEGER)")  # as a migration would
            return
        if not file:
            for table in metadata.sorted_tables:
                db.execute(sa.select(*map(sa.func.count, table.c)))
        probe(db)


def _check_rights(file: Path) -> None:
    nearest = next(path for path in (file, *file.absolute().parents) if path.exists())
    if not os.access(nearest, os.W_OK):
        raise NotSavedError(f"this user cannot write in {nearest}")
