"""The points that a server's members took in the daily hand of Hearts."""

from datetime import date
from typing import NamedTuple

import sqlalchemy as sa

from bot.store import standings
from bot.store.dialects import Upsert
from bot.store.schema import NO_SERVER, daily_results, games, totals
from core.members import Member


class Field(NamedTuple):
    """All who have finished one day's hand in a server."""

    leaders: list[tuple[Member, int]]  # the best few, with their points
    players: dict[int, int]  # how many took each number of points

    @property
    def size(self) -> int:
        return sum(self.players.values())

    def rank_of(self, points: int) -> int:
        return 1 + sum(count for taken, count in self.players.items() if taken < points)


_LEADERS_SHOWN = 5
_THAT_DAY = sa.and_(
    daily_results.c.guild_id == sa.bindparam("guild"), daily_results.c.day == sa.bindparam("day")
)
_LEADERS = (
    sa.select(games.c.owner_id, totals.c.name, daily_results.c.points)
    .join_from(daily_results, games)
    .join(
        totals,
        (totals.c.member_id == games.c.owner_id) & (totals.c.guild_id == daily_results.c.guild_id),
    )
    .where(_THAT_DAY)
    .order_by(daily_results.c.points, daily_results.c.game_id)
    .limit(_LEADERS_SHOWN)
)
_PLAYERS = (
    sa.select(daily_results.c.points, sa.func.count())
    .where(_THAT_DAY)
    .group_by(daily_results.c.points)
)
_add = Upsert(daily_results)


def enter(
    db: sa.Connection, guild_id: int, game_id: int, member: Member, day: date, points: int
) -> None:
    if guild_id != NO_SERVER:
        standings.note_names(db, guild_id, [member])
        _add(db, {"game_id": game_id, "guild_id": guild_id, "day": day, "points": points})


def field_of(db: sa.Connection, guild_id: int, day: date) -> Field:
    where = {"guild": guild_id, "day": day}
    return Field(
        [(Member(one, name), points) for one, name, points in db.execute(_LEADERS, where)],
        dict(db.execute(_PLAYERS, where).all()),
    )
