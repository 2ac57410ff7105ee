"""The boards of each server.

Beside the scores stands a census of how many members have each, so that finding a rank takes as
long among 100,000 members as among ten. `_change` keeps the two in step. Only streaks, which lapse
each at its own moment, are counted nearly one by one.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime
from math import ceil
from typing import Any, NamedTuple

import sqlalchemy as sa

from bot.store.dialects import Upsert, lock
from bot.store.schema import FOR_EVER, NO_SERVER, census, meetings, ratings, scores, totals
from core.games.daily import Streak
from core.games.standings import Board

Entry = dict[str, Any]  # a row of scores


class Place(NamedTuple):
    rank: int  # equal scores share one
    member_id: int
    name: str
    score: int


def _on_board(table: sa.Table) -> sa.ColumnElement[bool]:
    return sa.and_(
        table.c.guild_id == sa.bindparam("guild"),
        table.c.board == sa.bindparam("board"),
        table.c.good_until >= sa.bindparam("now"),
    )


_NAME = (
    sa.select(totals.c.name)
    .where(totals.c.member_id == scores.c.member_id, totals.c.guild_id == scores.c.guild_id)
    .scalar_subquery()
)
_ENTRIES = sa.select(scores.c.member_id, _NAME, scores.c.score).where(
    _on_board(scores), scores.c.score > 0
)
_PAGE = (
    _ENTRIES.order_by(scores.c.score.desc(), scores.c.member_id.desc())
    .offset(sa.bindparam("skip"))
    .limit(sa.bindparam("size"))
)
_OWN = _ENTRIES.where(scores.c.member_id == sa.bindparam("member"))
_AHEAD = sa.select(sa.func.coalesce(sa.func.sum(census.c.members), 0)).where(
    _on_board(census), census.c.score > sa.bindparam("score")
)
_OF_MEMBERS = sa.select(scores).where(
    scores.c.member_id.in_(sa.bindparam("members", expanding=True))
)
_DELETE = scores.delete().where(scores.c.member_id == sa.bindparam("member"))
_CENSUS_KEY = [column.name for column in census.primary_key]
_DELETE_IF_EMPTY = census.delete().where(
    census.c.members == sa.literal_column("0"),
    *(column == sa.bindparam(column.name) for column in census.primary_key),
)
_replace = Upsert.replacing(scores)
_shift = Upsert(census, lambda old, new: {"members": old.members + new.members})


def page(
    db: sa.Connection, guild_id: int, board: Board, now: datetime, skip: int, size: int
) -> list[Place]:
    where = _where(guild_id, board, now)
    places: list[Place] = []
    for member_id, name, score in db.execute(_PAGE, where | {"skip": skip, "size": size}).all():
        if not places:
            rank = _rank(db, where, score)
        elif score < places[-1].score:
            rank = skip + len(places) + 1
        places.append(Place(rank, member_id, name, score))
    return places


def place_of(
    db: sa.Connection, guild_id: int, board: Board, now: datetime, member_id: int
) -> Place | None:
    where = _where(guild_id, board, now)
    row = db.execute(_OWN, where | {"member": member_id}).first()
    return Place(_rank(db, where, row.score), *row) if row else None


def add_points(db: sa.Connection, guild_id: int, board: Board, member_ids: Sequence[int]) -> None:
    if guild_id == NO_SERVER or not member_ids:
        return
    old = _locked_here(db, guild_id, board, member_ids)
    points = Counter(member_ids) + Counter({entry["member_id"]: entry["score"] for entry in old})
    _change(db, old, _lasting(guild_id, board, points))


def set_scores(db: sa.Connection, guild_id: int, board: Board, points: Mapping[int, int]) -> None:
    if points:
        old = _locked_here(db, guild_id, board, list(points))
        _change(db, old, _lasting(guild_id, board, points))


def enter_streak(db: sa.Connection, guild_id: int, member_id: int, streak: Streak) -> None:
    entry = {"member_id": member_id, "guild_id": guild_id, "board": Board.DAILY.value}
    _change(db, _locked_here(db, guild_id, Board.DAILY, [member_id]), [entry | _score_of(streak)])


def update_streak(db: sa.Connection, member_id: int, streak: Streak) -> None:
    """On the board of every server where the member has played."""
    old = [entry for entry in _locked_everywhere(db, member_id) if entry["board"] == Board.DAILY]
    _change(db, old, [entry | _score_of(streak) for entry in old])


def remove_member(db: sa.Connection, member_id: int) -> None:
    _change(db, _locked_everywhere(db, member_id), [])
    db.execute(_DELETE, {"member": member_id})


def reset(db: sa.Connection, guild_id: int) -> None:
    """The ratings go too, or the next game would put the old ones back on their board."""
    lock(db, guild_id)
    for table in (scores, census, ratings, meetings):
        db.execute(table.delete().where(table.c.guild_id == guild_id))


def _entries(db: sa.Connection, member_ids: Sequence[int]) -> list[Entry]:
    return [dict(row) for row in db.execute(_OF_MEMBERS, {"members": member_ids}).mappings()]


def _locked_here(
    db: sa.Connection, guild_id: int, board: Board, member_ids: Sequence[int]
) -> list[Entry]:
    lock(db, guild_id)
    entries = _entries(db, member_ids)
    return [one for one in entries if (one["guild_id"], one["board"]) == (guild_id, board)]


def _locked_everywhere(db: sa.Connection, member_id: int) -> list[Entry]:
    for guild_id in sorted({entry["guild_id"] for entry in _entries(db, [member_id])}):
        lock(db, guild_id)
    return _entries(db, [member_id])


def _change(db: sa.Connection, old: list[Entry], new: list[Entry]) -> None:
    """Replace entries that were read under their servers' locks."""
    shifts = Counter(tuple(entry[name] for name in _CENSUS_KEY) for entry in new)
    shifts.subtract(tuple(entry[name] for name in _CENSUS_KEY) for entry in old)
    _replace(db, *new)
    rows = [dict(zip(_CENSUS_KEY, key, strict=True), members=n) for key, n in shifts.items() if n]
    _shift(db, *rows)
    if left := [row for row in rows if row["members"] < 0]:
        db.execute(_DELETE_IF_EMPTY, left)


def _lasting(guild_id: int, board: Board, points: Mapping[int, int]) -> list[Entry]:
    here = {"guild_id": guild_id, "board": board.value, "good_until": FOR_EVER}
    return [here | {"member_id": one, "score": score} for one, score in points.items()]


def _score_of(streak: Streak) -> dict[str, int]:
    return {"score": streak.days, "good_until": streak.good_until}


def _where(guild_id: int, board: Board, now: datetime) -> dict[str, object]:
    return {"guild": guild_id, "board": board.value, "now": ceil(now.timestamp())}


def _rank(db: sa.Connection, where: dict[str, object], score: int) -> int:
    return int(db.execute(_AHEAD, where | {"score": score}).scalar_one()) + 1
