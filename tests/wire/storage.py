"""A bot's database, read from outside as a host would read it."""

from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa

from bot.features import FEATURES
from bot.runtime.game import Game
from bot.store import schema

CODECS = {game.name: game.codec for game in FEATURES if isinstance(game, Game)}


def state_of(row):
    return CODECS[row.kind].load(row.state)


def _rows(db, table):
    return db.execute(table.select().order_by(*table.primary_key)).all()


class Storage:
    def __init__(self, url):
        self.url = url
        # No pool, so that no connection outlives its block or a restart of the server.
        self._engine = sa.create_engine(url, poolclass=sa.NullPool)

    @property
    def file(self):
        return Path(self._engine.url.database)

    @contextmanager
    def transaction(self):
        with self._engine.begin() as db:
            yield db

    def rows(self, table):
        with self.transaction() as db:
            return _rows(db, table)

    def games(self, kind):
        """The states of all games of one kind, oldest first."""
        return [state_of(row) for row in self.rows(schema.games) if row.kind == kind]

    def everything(self):
        """All that members can change. The bot writes the other tables in its own time."""
        chores = (schema.installation, schema.departures)
        tables = (table for table in schema.metadata.sorted_tables if table not in chores)
        with self.transaction() as db:
            return {table.name: _rows(db, table) for table in tables}

    def corrupt(self, table):
        """Overwrite the first page of a table, in a SQLite file that nothing has open."""
        with self.transaction() as db:
            size = db.exec_driver_sql("PRAGMA page_size").scalar()
            query = "SELECT rootpage FROM sqlite_master WHERE name = ?"
            page = db.exec_driver_sql(query, (table,)).scalar()
        with self.file.open("r+b") as file:
            file.seek((page - 1) * size)
            file.write(b"\xff" * size)

    def deadlocks(self):
        """PostgreSQL's count, which is complete once the other connections have closed."""
        return self._statistic("deadlocks")

    def connections(self):
        """How many others PostgreSQL has to this database."""
        return self._statistic("numbackends - 1")

    def _statistic(self, column):
        if self._engine.name == "sqlite":
            return 0
        query = f"SELECT {column} FROM pg_stat_database WHERE datname = current_database()"
        with self.transaction() as db:
            return db.scalar(sa.text(query))
