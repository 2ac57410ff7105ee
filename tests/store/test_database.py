import asyncio
import threading

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from bot.store import games
from bot.store.errors import NotSavedError
from bot.store.schema import metadata, receipts
from core.errors import RuleError


def stored_receipts(db):
    return db.scalars(sa.select(receipts.c.id).order_by(receipts.c.id)).all()


async def test_the_migrations_build_the_schema(database):
    def differences(db):
        return compare_metadata(MigrationContext.configure(db), metadata)

    assert await database.run(differences) == []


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
