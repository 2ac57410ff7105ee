"""All that differs between SQLite and PostgreSQL."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import ArgumentError, DBAPIError

from bot.host.errors import SettingError
from bot.store.errors import NotSavedError, ReadOnlyError, UnusableError, first_line

POSTGRES_WORKERS = 8

_SQLITE_SETUP = (
    "PRAGMA synchronous = FULL",
    "PRAGMA foreign_keys = ON",
    "PRAGMA secure_delete = ON",
)
# No statement outlasts a member's patience, and a frozen process gives up its locks.
_POSTGRES_BEGIN = (
    "BEGIN; SET LOCAL statement_timeout = '{}'; "
    "SET LOCAL idle_in_transaction_session_timeout = '10s'"
)
# Neither driver begins a transaction by itself: `begin` does.
_ENGINE_OPTIONS: dict[str, dict[str, Any]] = {
    "sqlite": {"connect_args": {"timeout": 0.9, "isolation_level": None}},
    "postgresql": {
        "pool_size": POSTGRES_WORKERS,
        "connect_args": {
            "autocommit": True,
            # A pooler hands each transaction any session, so none keeps settings or statements.
            "prepare_threshold": None,
            "client_encoding": "utf8",
            "connect_timeout": 2,
            "tcp_user_timeout": 5000,
            "keepalives_idle": 5,
        },
    },
}
_DAMAGE = ("XX001", "XX002", "SQLITE_CORRUPT", "SQLITE_NOTADB")
_READ_ONLY = ("25006", "42501", "SQLITE_READONLY")  # 42501 is a missing privilege.
_URL_FORMS = (
    "Set DATABASE_URL to sqlite:///FILE or postgresql://USER:PASSWORD@HOST/NAME, or leave it out."
)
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
    except (ArgumentError, ValueError):
        raise SettingError(_URL_FORMS) from None
    if backend == "sqlite":
        sa.event.listen(engine, "connect", _set_up_sqlite)
    return engine


def _set_up_sqlite(connection: Any, _: object) -> None:
    for statement in _SQLITE_SETUP:
        connection.execute(statement)


def _parse(url: str) -> sa.URL:
    # The rest of such a password would be taken for the host, looked up and printed.
    if re.match(r"postgres[^:]*://[^:/]*:[^@]*@.*@", url):
        raise SettingError("In DATABASE_URL, write each @ but the one before the host as %40.")
    try:
        address = sa.make_url(url)
        address = address.set(drivername=_DRIVERS[address.get_backend_name()])
    except (ArgumentError, KeyError, ValueError):
        raise SettingError(_URL_FORMS) from None
    return address.set(database=_file_in(address)) if address.drivername == "sqlite" else address


def _file_in(address: sa.URL) -> str:
    if address.host or address.username or address.port:
        raise SettingError(
            "Write three slashes in DATABASE_URL before the file's path, "
            "as in sqlite:///data/croupier.db or sqlite:////var/croupier.db."
        )
    if not address.database or address.database == ":memory:":
        raise SettingError("Name a file in DATABASE_URL: memory loses every game.")
    try:
        return str(Path(address.database).expanduser())
    except RuntimeError:
        raise SettingError(
            "The ~ in DATABASE_URL names no user's home folder: write the whole path."
        ) from None


def file_of(engine: sa.Engine) -> Path | None:
    return Path(engine.url.database or "") if engine.name == "sqlite" else None


def name_of(engine: sa.Engine) -> str:
    """For the host to read."""
    file = file_of(engine)
    return str(file.absolute()) if file else f"{engine.url.database} on PostgreSQL"


def begin(db: sa.Connection, *, may_take_long: bool = False) -> None:
    """SQLite has one writer, and takes that lock at once so that it cannot fail halfway."""
    if db.dialect.name == "sqlite":
        db.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        db.exec_driver_sql(_POSTGRES_BEGIN.format("0" if may_take_long else "2s"))


def needs_locks(db: sa.Connection) -> bool:
    """On SQLite, `begin` has shut out every other writer."""
    return db.dialect.name != "sqlite"


def lock(db: sa.Connection, snowflake: int) -> None:
    """Queue behind others who work on this member, server or game, even if it has no row yet."""
    if needs_locks(db):
        db.execute(sa.select(sa.func.pg_advisory_xact_lock(sa.cast(snowflake, sa.BigInteger))))


def not_saved(error: DBAPIError) -> NotSavedError:
    """Tell the kind of failure by PostgreSQL's code for it, or SQLite's."""
    code = getattr(error.orig, "sqlstate", None) or getattr(error.orig, "sqlite_errorname", "")
    if code.startswith(_DAMAGE):
        return UnusableError(first_line(error))
    return (ReadOnlyError if code.startswith(_READ_ONLY) else NotSavedError)(first_line(error))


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
