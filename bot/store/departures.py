"""Which servers the bot is in or has left, and erasing what it kept for those it left.

A server where members only use their own install never gets a row, so it is never erased.
"""

from collections.abc import Set

import sqlalchemy as sa

from bot.store import dialects, leaderboard
from bot.store.schema import (
    daily_results,
    departures,
    games,
    projects,
    ratings,
    rivalries,
    seasons,
    table_records,
    totals,
)

STAYING = 0  # the `left_at` of a server that has the bot

_replace = dialects.Upsert.replacing(departures)


def note(db: sa.Connection, left_at: int, *guild_ids: int) -> None:
    _replace(db, *({"guild_id": one, "left_at": left_at} for one in sorted(guild_ids)))


def call_roll(db: sa.Connection, present: Set[int], now: int) -> None:
    """Catch up with the servers that were joined or left unseen. `present` is over all shards."""
    staying = set(db.scalars(sa.select(departures.c.guild_id).filter_by(left_at=STAYING)))
    note(db, STAYING, *(present - staying))
    note(db, now, *(staying - present))


def overdue(db: sa.Connection, before: int) -> list[int]:
    """Servers left before a moment, except where members still play through their own install."""
    left = set(db.scalars(_left_before(before)))
    in_play = db.scalars(sa.select(games.c.guild_id).distinct()) if left else ()
    return sorted(left.difference(in_play))


def erase_some(db: sa.Connection, guild_id: int, before: int, batch: int) -> bool:
    """Erase one batch of a server's records. True while there is more to do."""
    if db.scalar(_left_before(before).filter_by(guild_id=guild_id).with_for_update()) is None:
        return False
    # The boards go first, since they take their names from the totals.
    if leaderboard.erase_some(db, guild_id, batch):
        return True
    for table in (ratings, daily_results, totals, rivalries, table_records):
        some = sa.select(*table.primary_key).filter_by(guild_id=guild_id).limit(batch)
        if db.execute(table.delete().where(sa.tuple_(*table.primary_key).in_(some))).rowcount:
            return True
    for table in (seasons, projects, departures):
        db.execute(table.delete().filter_by(guild_id=guild_id))
    return False


def _left_before(moment: int) -> sa.Select[int]:
    left_at = departures.c.left_at
    return sa.select(departures.c.guild_id).where(left_at != STAYING, left_at < moment)
