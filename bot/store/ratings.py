"""Each member's rating at a game in a server."""

from collections.abc import Mapping
from dataclasses import asdict
from datetime import date, timedelta
from itertools import combinations
from typing import Any

import sqlalchemy as sa

from bot.store import leaderboard, standings
from bot.store.dialects import Upsert, lock
from bot.store.marks import Marks
from bot.store.schema import NO_SERVER, ratings
from bot.store.seasons import PresentRows, is_present
from core.games.ratings import Change, Rating, rated, week_of
from core.members import Member

_of_players = PresentRows(
    ratings,
    ratings.c.member_id.in_(sa.bindparam("members", expanding=True)),
    ratings.c.game == sa.bindparam("game"),
)
_IN_SERVER = sa.select(ratings).where(
    ratings.c.guild_id == sa.bindparam("guild"), is_present(ratings)
)
_OWN = _IN_SERVER.where(ratings.c.member_id == sa.bindparam("member"))
_replace = Upsert.replacing(ratings)


def record(
    db: sa.Connection, guild_id: int, game: str, places: Mapping[Member, int], day: date
) -> dict[Member, Change]:
    """Rate a game, if two or more members took part in it in a server.

    One who has deleted their data meanwhile counts as a newcomer, and is given no rating.
    """
    kept = [member for member in places if not member.is_forgotten]
    if guild_id == NO_SERVER or len(places) < 2 or not kept:
        return {}
    standings.note_names(db, guild_id, kept)
    lock(db, guild_id)
    season, rows = _of_players(db, guild_id, game=game, members=[one.id for one in kept])
    old = {one.id: Rating() for one in kept} | {row["member_id"]: _rating(row) for row in rows}
    meetings = _count_meetings(db, f"{guild_id}/{season}/{game}", list(places), week_of(day))
    new = rated(old, {member.id: place for member, place in places.items()}, meetings)
    here = {"guild_id": guild_id, "season": season, "game": game}
    _replace(db, *(here | {"member_id": one} | asdict(new[one]) for one in old))
    shown = {one: new[one].points for one in old if new[one].is_shown}
    leaderboard.set_scores(db, guild_id, game, shown)
    return {one: Change(old[one.id].points, new[one.id].points) for one in kept}


def fill_empty_boards(db: sa.Connection, guild_id: int) -> None:
    """Where nobody has played enough to be on a game's board, put all its ratings there.

    This is for a season that is about to close, which would otherwise keep nothing of them.
    """
    by_game: dict[str, dict[int, Rating]] = {}
    for row in db.execute(_IN_SERVER, {"guild": guild_id}).mappings():
        by_game.setdefault(row["game"], {})[row["member_id"]] = _rating(row)
    for game, own in by_game.items():
        if not any(rating.is_shown for rating in own.values()):
            points = {member_id: rating.points for member_id, rating in own.items()}
            leaderboard.set_scores(db, guild_id, game, points)


def of_member(db: sa.Connection, member_id: int, guild_id: int) -> dict[str, Rating]:
    """By the game's name."""
    rows = db.execute(_OWN, {"member": member_id, "guild": guild_id}).mappings()
    return {row["game"]: _rating(row) for row in rows}


def _count_meetings(
    db: sa.Connection, board: str, players: list[Member], week: date
) -> dict[tuple[int, int], int]:
    """Count this game for each pair of players, and return their earlier games of the week."""
    marks = Marks(db)
    nameless = {one.id: marks.stand_in(one).id for one in players}
    pairs = list(combinations(sorted(nameless, key=nameless.__getitem__), 2))
    labels = (f"rivals/{week}/{board}/{nameless[one]}/{nameless[other]}" for one, other in pairs)
    earlier = dict(zip(pairs, marks.count(labels, week + timedelta(days=6)), strict=True))
    return earlier | {(other, one): count for (one, other), count in earlier.items()}


def _rating(row: Mapping[Any, Any]) -> Rating:
    return Rating(row["mu"], row["sigma"], row["games"])
