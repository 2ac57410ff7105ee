"""The boards of each server. Every query here reads one index, in order."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

import sqlalchemy as sa

from bot.store.dialects import Upsert
from bot.store.schema import NO_SERVER, scores, totals
from core.daily import Streak
from core.standings import Board


class Place(NamedTuple):
    rank: int  # equal scores share one
    member_id: int
    name: str
    score: int


_FOR_EVER = date.max.toordinal()

_ON_BOARD = sa.and_(
    scores.c.guild_id == sa.bindparam("guild"),
    scores.c.board == sa.bindparam("board"),
    scores.c.good_until >= sa.bindparam("today"),
)
_NAME = (
    sa.select(totals.c.name)
    .where(totals.c.member_id == scores.c.member_id, totals.c.guild_id == scores.c.guild_id)
    .scalar_subquery()
)
_ENTRIES = sa.select(scores.c.member_id, _NAME, scores.c.score).where(_ON_BOARD, scores.c.score > 0)
_PAGE = (
    _ENTRIES.order_by(scores.c.score.desc(), scores.c.member_id.desc())
    .offset(sa.bindparam("skip"))
    .limit(sa.bindparam("size"))
)
_OWN = _ENTRIES.where(scores.c.member_id == sa.bindparam("member"))
_AHEAD = sa.select(sa.func.count()).where(_ON_BOARD, scores.c.score > sa.bindparam("score"))
_STREAK_EVERYWHERE = scores.update().where(
    scores.c.member_id == sa.bindparam("member"), scores.c.board == Board.DAILY.value
)
_add = Upsert(scores, lambda old, new: {"score": old.score + new.score})
_replace = Upsert.replacing(scores)


def page(
    db: sa.Connection, guild_id: int, board: Board, today: date, skip: int, size: int
) -> list[Place]:
    where = _where(guild_id, board, today)
    places: list[Place] = []
    for member_id, name, score in db.execute(_PAGE, where | {"skip": skip, "size": size}).all():
        if not places:
            rank = _rank(db, where, score)
        elif score < places[-1].score:
            rank = skip + len(places) + 1
        places.append(Place(rank, member_id, name, score))
    return places


def place_of(
    db: sa.Connection, guild_id: int, board: Board, today: date, member_id: int
) -> Place | None:
    where = _where(guild_id, board, today)
    row = db.execute(_OWN, where | {"member": member_id}).first()
    return Place(_rank(db, where, row.score), *row) if row else None


def add_points(db: sa.Connection, guild_id: int, board: Board, member_ids: Iterable[int]) -> None:
    if guild_id != NO_SERVER:
        point = {"guild_id": guild_id, "board": board.value, "score": 1, "good_until": _FOR_EVER}
        _add(db, *(point | {"member_id": member_id} for member_id in member_ids))


def enter_streak(db: sa.Connection, guild_id: int, member_id: int, streak: Streak) -> None:
    entry = {"member_id": member_id, "guild_id": guild_id, "board": Board.DAILY.value}
    _replace(db, entry | _score_of(streak))


def update_streak(db: sa.Connection, member_id: int, streak: Streak) -> None:
    db.execute(_STREAK_EVERYWHERE, {"member": member_id} | _score_of(streak))


def reset(db: sa.Connection, guild_id: int) -> None:
    db.execute(scores.delete().where(scores.c.guild_id == guild_id))


def _score_of(streak: Streak) -> dict[str, int]:
    return {"score": streak.days, "good_until": streak.good_until.toordinal()}


def _where(guild_id: int, board: Board, today: date) -> dict[str, object]:
    return {"guild": guild_id, "board": board.value, "today": today.toordinal()}


def _rank(db: sa.Connection, where: dict[str, object], score: int) -> int:
    return db.execute(_AHEAD, where | {"score": score}).scalar_one() + 1
