"""Changing a server's boards. `_change` keeps the scores and their census in step."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import sqlalchemy as sa

from bot.store import seasons
from bot.store.dialects import Upsert, lock, needs_locks
from bot.store.schema import CENSUS_STEP, FOR_EVER, NO_SERVER, census, ratings, scores
from core.games.daily import Streak
from core.games.standings import Board

Entry = dict[str, Any]  # a row of scores
Holder = tuple[int, str]  # a member's id, and the name of a board


def _has_key(table: sa.Table) -> sa.ColumnElement[bool]:
    return sa.and_(*(column == sa.bindparam(column.name) for column in table.primary_key))


_OF_MEMBER = sa.select(scores).where(scores.c.member_id == sa.bindparam("member"))
_PRESENT_STREAKS = _OF_MEMBER.where(scores.c.board == Board.DAILY.value, seasons.is_present(scores))
_DELETE = scores.delete().where(_has_key(scores))
_DELETE_IF_EMPTY = census.delete().where(
    _has_key(census), census.c.members == sa.literal_column("0")
)
_CENSUS_KEY = [column.name for column in census.primary_key]
_on_boards = seasons.PresentRows(
    scores,
    scores.c.member_id.in_(sa.bindparam("members", expanding=True)),
    scores.c.board.in_(sa.bindparam("boards", expanding=True)),
)
_replace = Upsert.replacing(scores)
_shift = Upsert(census, lambda old, new: {"members": old.members + new.members})


def add_points(db: sa.Connection, guild_id: int, earners: Sequence[Holder]) -> None:
    """Give each earner a point on that board, once for each time they are listed."""
    if guild_id == NO_SERVER or not earners:
        return
    here, old = _locked_here(db, guild_id, earners)
    points = Counter(earners)
    points.update({_holder(entry): entry["score"] for entry in old})
    _change(db, old, _lasting(here, points))


def set_scores(db: sa.Connection, guild_id: int, board: str, points: Mapping[int, int]) -> None:
    if held := {(member_id, board): score for member_id, score in points.items()}:
        here, old = _locked_here(db, guild_id, held)
        _change(db, old, _lasting(here, held))


def enter_streak(db: sa.Connection, guild_id: int, member_id: int, streak: Streak) -> None:
    here, old = _locked_here(db, guild_id, [(member_id, Board.DAILY)])
    new = here | {"member_id": member_id, "board": Board.DAILY.value} | _score_of(streak)
    _change(db, old, [new])


def update_streak(db: sa.Connection, member_id: int, streak: Streak) -> None:
    """Update the streak on the board of every server where the member has played this season."""
    old = _locked_everywhere(db, _PRESENT_STREAKS, member_id)
    _change(db, old, [entry | _score_of(streak) for entry in old])


def remove_member(db: sa.Connection, member_id: int) -> None:
    """Take a member off the boards of every season in every server."""
    _remove(db, _locked_everywhere(db, _OF_MEMBER, member_id))


def take_off(db: sa.Connection, guild_id: int, season: int, member_id: int) -> bool:
    """Take a member off one season's boards. False if they were on none.

    Their ratings go too, or the next game would put the old ones back.
    """
    lock(db, guild_id)
    theirs = {"member_id": member_id, "guild_id": guild_id, "season": season}
    db.execute(ratings.delete().filter_by(**theirs))
    return _remove(db, _entries(db, sa.select(scores).filter_by(**theirs)))


def erase_some(db: sa.Connection, guild_id: int, batch: int) -> bool:
    """Erase one batch of a server's scores, of any season. False if none was left."""
    lock(db, guild_id)
    return _remove(db, _entries(db, sa.select(scores).filter_by(guild_id=guild_id).limit(batch)))


def _entries(db: sa.Connection, query: sa.Executable, **values: object) -> list[Entry]:
    return [dict(row) for row in db.execute(query, values).mappings()]


def _locked_here(
    db: sa.Connection, guild_id: int, holders: Collection[Holder]
) -> tuple[Entry, list[Entry]]:
    """Lock the server's boards. Return its id and season as columns, and the holders' entries."""
    lock(db, guild_id)
    members, boards = {one for one, _ in holders}, {str(board) for _, board in holders}
    season, entries = _on_boards(db, guild_id, members=list(members), boards=list(boards))
    theirs = [entry for entry in entries if _holder(entry) in holders]
    return {"guild_id": guild_id, "season": season}, theirs


def _holder(entry: Entry) -> Holder:
    return entry["member_id"], entry["board"]


def _locked_everywhere(db: sa.Connection, query: sa.Executable, member_id: int) -> list[Entry]:
    """Lock every server where the member has an entry, and then read the entries again."""
    entries = _entries(db, query, member=member_id)
    if not (entries and needs_locks(db)):
        return entries
    for guild_id in sorted({entry["guild_id"] for entry in entries}):
        lock(db, guild_id)
    return _entries(db, query, member=member_id)


def _remove(db: sa.Connection, entries: list[Entry]) -> bool:
    if entries:
        _change(db, entries, [])
        db.execute(_DELETE, entries)
    return bool(entries)


def _change(db: sa.Connection, old: list[Entry], new: list[Entry]) -> None:
    """Replace entries that were read under their servers' locks."""
    if new == old:
        return
    shifts = Counter(map(_in_census, new))
    shifts.subtract(map(_in_census, old))
    _replace(db, *new)
    rows = [dict(zip(_CENSUS_KEY, key, strict=True), members=n) for key, n in shifts.items() if n]
    _shift(db, *rows)
    if left := [row for row in rows if row["members"] < 0]:
        db.execute(_DELETE_IF_EMPTY, left)


def _in_census(entry: Entry) -> tuple[Any, ...]:
    rounded = entry | {"good_until": entry["good_until"] // CENSUS_STEP * CENSUS_STEP}
    return tuple(rounded[name] for name in _CENSUS_KEY)


def _lasting(here: Entry, points: Mapping[Holder, int]) -> list[Entry]:
    return [
        here | {"member_id": one, "board": str(board), "score": score, "good_until": FOR_EVER}
        for (one, board), score in points.items()
    ]


def _score_of(streak: Streak) -> dict[str, int]:
    return {"score": streak.days, "good_until": streak.good_until}
