"""Which servers the bot is in or has left, and erasing what it kept for those it left.

A server where members only use their own install never gets a row, so it is never erased.
"""

from collections.abc import Set

import sqlalchemy as sa

from bot.store import dialects, leaderboard, schema

PRESENT = 0  # the `left_at` of a server that has the bot

_replace = dialects.Upsert.replacing(schema.departures)


def note(db: sa.Connection, left_at: int, *guild_ids: int) -> None:
    _replace(db, *({"guild_id": one, "left_at": left_at} for one in sorted(guild_ids)))


def reconcile(db: sa.Connection, listed: Set[int], now: int) -> None:
    """Record the joins and removals that no event reported, from Discord's list of all servers."""
    present = set(db.scalars(sa.select(schema.departures.c.guild_id).filter_by(left_at=PRESENT)))
    note(db, PRESENT, *(listed - present))
    note(db, now, *(present - listed))


def overdue(db: sa.Connection, before: int) -> list[int]:
    """The servers that were left before a moment, except where user installs still have games."""
    left = set(db.scalars(_left_before(before)))
    in_play = db.scalars(sa.select(schema.games.c.guild_id).distinct()) if left else ()
    return sorted(left.difference(in_play))


def erase_some(db: sa.Connection, guild_id: int, before: int, batch: int) -> bool:
    """Erase one batch of a server's records. True while there is more to do."""
    if db.scalar(_left_before(before).filter_by(guild_id=guild_id).with_for_update()) is None:
        return False  # The bot was invited back, or another process has erased the server.
    # The boards go first, since they take their names from the totals.
    if leaderboard.erase_some(db, guild_id, batch):
        return True
    for table in (
        schema.ratings,
        schema.daily_results,
        schema.totals,
        schema.rivalries,
        schema.table_records,
    ):
        some = sa.select(*table.primary_key).filter_by(guild_id=guild_id).limit(batch)
        if db.execute(table.delete().where(sa.tuple_(*table.primary_key).in_(some))).rowcount:
            return True
    for table in (schema.seasons, schema.projects, schema.departures):
        db.execute(table.delete().filter_by(guild_id=guild_id))
    return False


def _left_before(moment: int) -> sa.Select[int]:
    left_at = schema.departures.c.left_at
    return sa.select(schema.departures.c.guild_id).where(left_at != PRESENT, left_at < moment)
