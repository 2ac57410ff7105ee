import asyncio
import os
import sqlite3
import threading
from contextlib import closing

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from bot.host.errors import StartupError
from bot.store import dialects, games, installation
from bot.store.database import Database
from bot.store.errors import NotSavedError
from bot.store.migrate import migrate
from bot.store.schema import REVISION, metadata, receipts
from core.errors import RuleError
from tests.formats import empty
from tests.wire.waiting import eventually


def stored_receipts(db):
    return db.scalars(sa.select(receipts.c.id).order_by(receipts.c.id)).all()


def shape_of(db):
    stored = sa.MetaData()
    stored.reflect(db)
    return {
        name: (
            {
                (c.name, str(c.type), c.nullable, str(getattr(c.server_default, "arg", "")))
                for c in table.c
            },
            [column.name for column in table.primary_key],
            {(key.target_fullname, key.ondelete) for key in table.foreign_keys},
            {str(sa.schema.CreateIndex(index).compile(db)) for index in table.indexes},
            table.dialect_kwargs.get("sqlite_with_rowid"),
        )
        for name, table in stored.tables.items()
    }


def test_the_migrations_build_what_a_new_database_has(database_url):
    engine = dialects.create_engine(database_url)
    migrate(engine)
    with engine.connect() as db:
        new, everything = shape_of(db), sa.MetaData()
        everything.reflect(db)
        everything.drop_all(db)
        empty.build(db, REVISION)
        assert shape_of(db) == new
        assert compare_metadata(MigrationContext.configure(db), metadata) == []
    engine.dispose()


async def test_of_many_transactions_at_once_only_those_that_fail_are_undone(database):
    def add(number):
        def work(db):
            games.add_receipt(db, number)
            if number % 3 == 0:
                raise RuleError(number)
            return number

        return database.run(work, patience=30)

    outcomes = await asyncio.gather(*map(add, range(100)), return_exceptions=True)
    kept = [number for number in range(100) if number % 3]
    assert [outcome for outcome in outcomes if not isinstance(outcome, RuleError)] == kept
    assert await database.run(stored_receipts) == kept


async def test_work_that_outlasts_its_patience_never_commits(database):
    given_up = threading.Event()

    def slow(db):
        games.add_receipt(db, 1)
        given_up.wait()

    with pytest.raises(NotSavedError):
        await database.run(slow, patience=0.05)
    given_up.set()
    assert await database.run(lambda db: games.add_receipt(db, 1))


async def test_a_reader_keeps_deleted_rows_in_the_file_only_until_it_ends(tmp_path):
    file = tmp_path / "croupier.db"

    def has_trace():
        return any(b"987654321" in part.read_bytes() for part in tmp_path.iterdir())

    with closing(Database(f"sqlite:///{file}")) as database:
        await database.run(lambda db: installation.put(db, "house", "987654321"))
        assert await database.empty_log()
        with closing(sqlite3.connect(file)) as backup:
            backup.execute("BEGIN")
            backup.execute("SELECT * FROM installation").fetchall()
            await database.run(lambda db: installation.put(db, "house", "1"))
            assert not await database.empty_log(patience=0.1)
            assert has_trace()
        await eventually(lambda: not has_trace())


async def test_damage_beyond_the_probes_reach_counts_once_a_job_has_met_it(tmp_path):
    file = tmp_path / "croupier.db"
    with closing(Database(f"sqlite:///{file}")) as database:
        rows = [{"id": number} for number in range(5000)]
        await database.run(lambda db: db.execute(receipts.insert(), rows), patience=30)
    file.write_bytes(file.read_bytes()[:-4096] + b"\xff" * 4096)
    with closing(Database(f"sqlite:///{file}")) as database:
        with pytest.raises(NotSavedError):
            await database.run(stored_receipts)
        assert "malformed" in await database.fault()


async def test_nothing_is_left_in_a_session_that_a_pooler_may_hand_on(postgres_url):
    with closing(Database(postgres_url)) as database:

        def look(db):
            for _ in range(10):
                stored_receipts(db)
            query = (
                "SELECT current_setting('statement_timeout'), count(*) FROM pg_prepared_statements"
            )
            during = db.exec_driver_sql(query).one()
            db.exec_driver_sql("COMMIT")
            return during, db.exec_driver_sql(query).one()

        assert await database.run(look) == (("2s", 0), ("0", 0))


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_a_folder_that_cannot_be_entered_gives_one_sentence(tmp_path):
    (tmp_path / "shut").mkdir(mode=0)
    user = os.geteuid()
    os.seteuid(user or 65534)  # Root may enter any folder.
    try:
        with pytest.raises(StartupError, match="Permission denied"):
            Database(f"sqlite:///{tmp_path}/shut/croupier.db")
    finally:
        os.seteuid(user)
        (tmp_path / "shut").chmod(0o700)
