"""Reading a board.

A rank comes from the census of how many members have each score, so it takes about as long among
100,000 members as among ten. Only the streaks that lapse within the census's present step are
counted one by one.
"""

from datetime import datetime
from math import ceil
from typing import Any, NamedTuple

import sqlalchemy as sa

from bot.store.schema import CENSUS_STEP, IS_STREAK, census, scores, totals
from core.games.standings import Board, Season
from core.members import Member


class Place(NamedTuple):
    rank: int  # equal scores share one
    member: Member
    score: int


def _on_board(table: sa.Table) -> sa.ColumnElement[bool]:
    return sa.and_(
        table.c.guild_id == sa.bindparam("guild"),
        table.c.season == sa.bindparam("season"),
        table.c.board == sa.bindparam("board"),
        table.c.score > sa.bindparam("above"),
        table.c.good_until >= sa.bindparam("now"),
    )


def _named(entries: sa.Select[Any, Any]) -> sa.Select[Any, Any, Any]:
    """Add the names after paging, so that none is looked up for a skipped row."""
    found = entries.subquery()
    name = sa.select(totals.c.name).where(
        totals.c.member_id == found.c.member_id, totals.c.guild_id == sa.bindparam("guild")
    )
    return sa.select(found.c.member_id, name.scalar_subquery(), found.c.score).order_by(
        found.c.score.desc(), found.c.member_id.desc()
    )


_ENTRIES = sa.select(scores.c.member_id, scores.c.score).where(_on_board(scores))
_PAGE = _named(
    _ENTRIES.order_by(scores.c.score.desc(), scores.c.member_id.desc())
    .offset(sa.bindparam("skip"))
    .limit(sa.bindparam("size"))
)
_OWN = _named(_ENTRIES.where(scores.c.member_id == sa.bindparam("member")))
_COUNTED = sa.select(sa.func.coalesce(sa.func.sum(census.c.members), 0)).where(_on_board(census))
_ABOUT_TO_LAPSE = sa.select(sa.func.count()).where(
    _on_board(scores), IS_STREAK, scores.c.good_until < sa.bindparam("next_step")
)
_STREAKS = sa.select(_COUNTED.scalar_subquery() + _ABOUT_TO_LAPSE.scalar_subquery())


class Ranking:
    """One board of one season. A closed season's board is read as it stood when it closed."""

    def __init__(
        self, db: sa.Connection, guild_id: int, season: Season, board: str, now: datetime
    ) -> None:
        second = ceil((season.closed_at or now).timestamp())
        self._db = db
        self._count = _STREAKS if board == Board.DAILY else _COUNTED
        self._where = {
            "guild": guild_id,
            "season": season.number,
            "board": str(board),
            "above": 0,
            "now": second,
            "next_step": ceil(second / CENSUS_STEP) * CENSUS_STEP,
        }

    def page(self, skip: int, size: int) -> list[Place]:
        rows = self._db.execute(_PAGE, self._where | {"skip": skip, "size": size}).all()
        places: list[Place] = []
        for member_id, name, score in rows:
            if not places:
                rank = self.count_above(score) + 1 if skip else 1
            elif score < places[-1].score:
                rank = skip + len(places) + 1
            places.append(Place(rank, Member(member_id, name), score))
        return places

    def place_of(self, member_id: int) -> Place | None:
        row = self._db.execute(_OWN, self._where | {"member": member_id}).first()
        if not row:
            return None
        _, name, score = row
        return Place(self.count_above(score) + 1, Member(member_id, name), score)

    def count_above(self, score: int) -> int:
        return int(self._db.execute(self._count, self._where | {"above": score}).scalar_one())
