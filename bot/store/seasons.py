"""Each server's seasons.

Scores and ratings carry their season's number, so closing a season moves none of them.
"""

from dataclasses import replace
from datetime import UTC, datetime
from math import ceil
from typing import Any

import sqlalchemy as sa

from bot.store.dialects import Upsert
from bot.store.schema import seasons
from core.games.standings import Season

_GUILD = sa.bindparam("guild", type_=sa.BigInteger)
_NEWEST_FIRST = (
    sa.select(seasons.c.number, seasons.c.opened_at, seasons.c.closed_at)
    .where(seasons.c.guild_id == _GUILD)
    .order_by(seasons.c.number.desc())
)
_PRESENT = _NEWEST_FIRST.limit(1)
_BETWEEN = _NEWEST_FIRST.where(
    seasons.c.number.between(sa.bindparam("first"), sa.bindparam("last"))
)
_replace = Upsert.replacing(seasons)


def _present_number(guild_id: sa.ColumnElement[int]) -> sa.Select[int]:
    number = sa.func.coalesce(sa.func.max(seasons.c.number), sa.literal_column("1"))
    return sa.select(number.label("present")).where(seasons.c.guild_id == guild_id)


def is_present(table: sa.Table) -> sa.ColumnElement[bool]:
    """Whether a row belongs to its server's present season."""
    return table.c.season == _present_number(table.c.guild_id).scalar_subquery()


class PresentRows:
    """Reads a server's present season and some of its rows together, which spares a move a query.

    The caller holds the server's lock, so the season cannot close before it has written.
    """

    def __init__(self, table: sa.Table, *conditions: sa.ColumnElement[bool]) -> None:
        season = _present_number(_GUILD).subquery()
        here = sa.and_(table.c.guild_id == _GUILD, table.c.season == season.c.present, *conditions)
        self._query = sa.select(season.c.present, table).outerjoin_from(season, table, here)
        self._names = table.c.keys()

    def __call__(
        self, db: sa.Connection, guild_id: int, **values: object
    ) -> tuple[int, list[dict[str, Any]]]:
        rows = db.execute(self._query, {"guild": guild_id, **values}).all()
        found = [dict(zip(self._names, row[1:], strict=True)) for row in rows if row[1] is not None]
        return rows[0][0], found


def present(db: sa.Connection, guild_id: int) -> Season:
    row = db.execute(_PRESENT, {"guild": guild_id}).first()
    return _season(*row) if row else Season()


def between(db: sa.Connection, guild_id: int, first: int, last: int) -> list[Season]:
    """The newest first."""
    rows = db.execute(_BETWEEN, {"guild": guild_id, "first": first, "last": last})
    return [_season(*row) for row in rows]


def find(db: sa.Connection, guild_id: int, number: int) -> Season:
    """A server's first season has no row until it closes, so its dates are then unknown."""
    return next(iter(between(db, guild_id, number, number)), Season(number))


def close(db: sa.Connection, guild_id: int, season: Season, now: datetime) -> None:
    """Close the present season and open the next. The caller holds the server's lock."""
    _save(db, guild_id, replace(season, closed_at=now))
    _save(db, guild_id, Season(season.number + 1, now))


def _save(db: sa.Connection, guild_id: int, season: Season) -> None:
    times = {"opened_at": season.opened_at, "closed_at": season.closed_at}
    seconds = {name: moment and ceil(moment.timestamp()) for name, moment in times.items()}
    _replace(db, {"guild_id": guild_id, "number": season.number, **seconds})


def _season(number: int, *seconds: int | None) -> Season:
    return Season(number, *(datetime.fromtimestamp(one, UTC) if one else None for one in seconds))
