"""All that differs between SQLite and PostgreSQL."""

from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import ArgumentError

from bot.errors import SettingError

POSTGRES_WORKERS = 8

_SESSION_SETUP = {
    "sqlite": (
        "PRAGMA synchronous = FULL",
        "PRAGMA foreign_keys = ON",
        "PRAGMA secure_delete = ON",
    ),
    # No statement outlasts a member's patience, and a frozen process gives up its locks.
    "postgresql": (
        "SET statement_timeout = '2s'",
        "SET idle_in_transaction_session_timeout = '10s'",
    ),
}
_ENGINE_OPTIONS: dict[str, dict[str, Any]] = {
    "sqlite": {"connect_args": {"timeout": 0.9, "isolation_level": None}},
    "postgresql": {
        "pool_size": POSTGRES_WORKERS,
        "connect_args": {"connect_timeout": 2, "tcp_user_timeout": 5000, "keepalives_idle": 5},
    },
}
_DRIVERS = {
    "sqlite": "sqlite",
    "postgres": "postgresql+psycopg",
    "postgresql": "postgresql+psycopg",
}


def create_engine(url: str) -> sa.Engine:
    address = _parse(url)
    backend = address.get_backend_name()
    try:
        engine = sa.create_engine(address, hide_parameters=True, **_ENGINE_OPTIONS[backend])
    except ImportError:
        raise SettingError(
            'PostgreSQL needs its driver: run pip install ".[postgres]" in the Croupier folder.'
        ) from None

    @sa.event.listens_for(engine, "connect")
    def set_up(connection: Any, _: object) -> None:
        for statement in _SESSION_SETUP[backend]:
            connection.execute(statement)
        connection.commit()

    return engine


def _parse(url: str) -> sa.URL:
    try:
        address = sa.make_url(url)
        address = address.set(drivername=_DRIVERS[address.get_backend_name()])
    except (ArgumentError, KeyError, ValueError):
        raise SettingError(
            "Set DATABASE_URL to sqlite:///FILE or postgresql://USER:PASSWORD@HOST/NAME, "
            "or leave it out."
        ) from None
    if address.drivername != "sqlite":
        return address
    if address.database in (None, "", ":memory:"):
        raise SettingError("Name a file in DATABASE_URL: memory loses every game.")
    return address.set(database=str(Path(address.database or "").expanduser()))


def file_of(engine: sa.Engine) -> Path | None:
    return Path(engine.url.database or "") if engine.name == "sqlite" else None


def begin(db: sa.Connection) -> None:
    """SQLite has one writer, and takes that lock at once so that it cannot fail halfway."""
    if db.dialect.name == "sqlite":
        db.exec_driver_sql("BEGIN IMMEDIATE")


def lock(db: sa.Connection, snowflake: int) -> None:
    """Queue behind others who work on this member, server or game, even if it has no row yet."""
    if db.dialect.name != "sqlite":
        db.execute(sa.select(sa.func.pg_advisory_xact_lock(sa.cast(snowflake, sa.BigInteger))))


def empty_log(engine: sa.Engine) -> bool:
    """SQLite keeps deleted rows until its write-ahead log is emptied, which any reader prevents."""
    if engine.name != "sqlite":
        return True
    with engine.connect() as db:
        db.detach()
        # Waiting here for the reader would hold up every move.
        db.exec_driver_sql("PRAGMA busy_timeout = 0")
        return not db.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one().busy


class Upsert:
    """An insert that, where the row exists, applies `changes(old, new)` or else does nothing."""

    def __init__(
        self, table: sa.Table, changes: Callable[[Any, Any], Mapping[str, Any]] | None = None
    ) -> None:
        @cache
        def statement(dialect: str) -> Any:
            insert = import_module(f"sqlalchemy.dialects.{dialect}").insert(table)
            if changes is None:
                return insert.on_conflict_do_nothing().execution_options(preserve_rowcount=True)
            return insert.on_conflict_do_update(
                index_elements=table.primary_key, set_=changes(table.c, insert.excluded)
            )

        self._statement = statement

    @classmethod
    def replacing(cls, table: sa.Table) -> "Upsert":
        names = [column.name for column in table.c if not column.primary_key]
        return cls(table, lambda _, new: {name: new[name] for name in names})

    def __call__(self, db: sa.Connection, *rows: Mapping[str, Any]) -> int:
        """Write the rows in order, and count those that were written."""
        return db.execute(self._statement(db.dialect.name), rows).rowcount if rows else 0
