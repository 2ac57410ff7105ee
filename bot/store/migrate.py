"""Bring a database up to this release's format, or refuse it untouched."""

import secrets
import time
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError, OperationalError

from bot.host.errors import SettingError, StartupError
from bot.store import dialects, installation
from bot.store.errors import first_line
from bot.store.schema import REVISION, metadata
from bot.store.sqlite_file import parts_of

_MIGRATION_LOCK = 0  # no snowflake is 0
_OWNER_ONLY = 0o600
_STARTUP_WAIT_MS = 10_000
_VERSION = sa.Table(
    "alembic_version", sa.MetaData(), sa.Column("version_num", sa.String(32), primary_key=True)
)


def stored_revision(engine: sa.Engine) -> str | None:
    """The format that the database has, if any. Nothing is written."""
    file = dialects.file_of(engine)
    try:
        if file and not _exists(file):
            return None
        with engine.connect() as db:
            _check_encoding(db)
            return _revision(db)
    except (DBAPIError, OSError) as error:
        raise unopenable(error) from None


def migrate(engine: sa.Engine) -> None:
    revision = stored_revision(engine)
    try:
        if file := dialects.file_of(engine):
            _prepare_file(file, engine)
        if revision != REVISION:
            with engine.connect() as db:
                _upgrade(db)
    except (DBAPIError, OSError) as error:
        raise unopenable(error) from None
    finally:
        # Later connections start afresh, without the long waits of a migration.
        engine.dispose()


def _exists(file: Path) -> bool:
    """Like `Path.exists`, which from Python 3.14 hides a lack of permission. This raises it."""
    try:
        file.stat()
    except FileNotFoundError:
        return False
    return True


def _check_encoding(db: sa.Connection) -> None:
    if db.dialect.name == "postgresql" and db.scalar(sa.text("SHOW server_encoding")) != "UTF8":
        raise SettingError(
            "The database is not UTF-8, so it cannot hold members' names: make one with "
            "`createdb --encoding=UTF8 --template=template0 NAME`, and put it in DATABASE_URL."
        )


def _revision(db: sa.Connection) -> str | None:
    if not sa.inspect(db).has_table(_VERSION.name):
        return None
    revision: str | None = db.scalar(_VERSION.select())
    if revision and not (revision.isdecimal() and int(revision) <= int(REVISION)):
        raise SettingError(
            f"The database has format {revision}, from a newer release than this one "
            f"(format {REVISION}): upgrade Croupier, or restore a backup from before."
        )
    return revision


def _prepare_file(file: Path, engine: sa.Engine) -> None:
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    file.touch(_OWNER_ONLY)
    for part in parts_of(file.resolve()):
        if part.exists():
            part.chmod(_OWNER_ONLY)
    with engine.connect() as db:
        db.exec_driver_sql(f"PRAGMA busy_timeout = {_STARTUP_WAIT_MS}")
        _use_write_ahead_log(db)


def _use_write_ahead_log(db: sa.Connection, retries: int = 20) -> None:
    try:
        db.exec_driver_sql("PRAGMA journal_mode = WAL")
    except OperationalError as error:
        # If two processes switch a new file at once, SQLite fails one without waiting.
        if not retries or "locked" not in first_line(error):
            raise
        time.sleep(0.05)
        _use_write_ahead_log(db, retries - 1)


def _upgrade(db: sa.Connection) -> None:
    dialects.begin(db, may_take_long=True)
    dialects.lock(db, _MIGRATION_LOCK)
    # Another process may have migrated while this one waited for the lock.
    if not sa.inspect(db).has_table(_VERSION.name):
        _create(db)
    elif _revision(db) != REVISION:
        upgrade_to(db, REVISION)
    db.commit()


def _create(db: sa.Connection) -> None:
    """Make a new database straight from the schema, which saves loading Alembic."""
    metadata.create_all(db, checkfirst=False)
    installation.put(db, "secret", secrets.token_hex(32))
    _VERSION.create(db)
    db.execute(_VERSION.insert().values(version_num=REVISION))


def upgrade_to(db: sa.Connection, revision: str) -> None:
    # Alembic is slow to import, and most starts have nothing to migrate.
    from alembic import command, config

    settings = config.Config(attributes={"connection": db})
    folder = str(Path(__file__).with_name("migrations"))
    settings.set_main_option("script_location", folder.replace("%", "%%"))
    command.upgrade(settings, revision)


def unopenable(error: Exception) -> StartupError:
    return StartupError(
        f"The database cannot be opened, so check DATABASE_URL ({first_line(error)})."
    )
