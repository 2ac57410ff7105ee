"""What games earn: totals, rivalries and daily streaks, each with its leaderboard score."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, fields
from operator import itemgetter
from typing import Any

import sqlalchemy as sa

from bot.store import leaderboard
from bot.store.dialects import Upsert
from bot.store.schema import NO_SERVER, rivalries, streaks, totals
from core.games.daily import Streak
from core.games.duel import Result, Showdown
from core.games.standings import Board, Tally, Totals
from core.members import Member

_TALLY = {Result.WIN: "wins", Result.LOSS: "losses", Result.DRAW: "draws", Result.VOID: "voids"}
_NOTHING = asdict(Totals())
_NO_GAMES = asdict(Tally())


def _added(old: Any, new: Any, names: Iterable[str]) -> dict[str, Any]:
    return {name: old[name] + new[name] for name in names}


def _totals_after(old: Any, new: Any) -> dict[str, Any]:
    streak = sa.case((new.losses > 0, 0), else_=old.streak + new.wins)
    return {
        **_added(old, new, (*_NO_GAMES, "titles", "races")),
        "name": new.name,
        "streak": streak,
        "best_streak": sa.case((streak > old.best_streak, streak), else_=old.best_streak),
    }


_add_totals = Upsert(totals, _totals_after)
_add_rivalries = Upsert(rivalries, lambda old, new: _added(old, new, _NO_GAMES))
_replace_streak = Upsert.replacing(streaks)

_TOTALS = sa.select(totals.c.guild_id, *(totals.c[name] for name in _NOTHING)).where(
    totals.c.member_id == sa.bindparam("member")
)
_IN_SERVER = sa.and_(
    totals.c.member_id == sa.bindparam("member"), totals.c.guild_id == sa.bindparam("guild")
)
_RENAME = totals.update().where(_IN_SERVER)
_NAME = sa.select(totals.c.name).where(_IN_SERVER)
_RIVALS = (
    sa.select(rivalries.c.rival_id, totals.c.name, *(rivalries.c[name] for name in _NO_GAMES))
    .join(
        totals,
        (totals.c.member_id == rivalries.c.rival_id) & (totals.c.guild_id == rivalries.c.guild_id),
    )
    .where(rivalries.c.member_id == sa.bindparam("member"))
    .where(rivalries.c.guild_id == sa.bindparam("guild"))
)
_ONE_RIVAL = _RIVALS.where(rivalries.c.rival_id == sa.bindparam("rival"))
_MAIN_RIVALS = _RIVALS.order_by(
    (rivalries.c.wins + rivalries.c.losses + rivalries.c.draws + rivalries.c.voids).desc(),
    rivalries.c.rival_id,
).limit(3)
_STREAK = sa.select(*(streaks.c[field.name] for field in fields(Streak))).where(
    streaks.c.member_id == sa.bindparam("member")
)


def record(
    db: sa.Connection,
    guild_id: int,
    games: Sequence[Showdown] = (),
    feats: Sequence[tuple[Member, Board]] = (),  # a title, or a race won
    is_ranked: bool = True,
) -> None:
    """Each table is written once, in the order of member ids, so that no two can deadlock."""
    total_rows, rivalry_rows = [], []
    earners: list[leaderboard.Holder] = []
    sides = ((player, game) for game in games for player in (game.left, game.right))
    for player, game in sides:
        if player.is_forgotten:
            continue
        result, rival = game.result_for(player), game.rival_of(player)
        won = int(result is Result.WIN)
        gain = {_TALLY[result]: 1}
        total_rows.append(_row(guild_id, player, streak=won, best_streak=won, **gain))
        if not rival.is_forgotten:
            pair = {"member_id": player.id, "guild_id": guild_id, "rival_id": rival.id}
            rivalry_rows.append(pair | _NO_GAMES | gain)
        if won and is_ranked:
            earners.append((player.id, Board.WINS))
    for member, board in feats:
        if not member.is_forgotten:
            total_rows.append(_row(guild_id, member, **{board.value: 1}))
            earners.append((member.id, board))
    _add_totals(db, *sorted(total_rows, key=itemgetter("member_id")))
    _add_rivalries(db, *sorted(rivalry_rows, key=itemgetter("member_id")))
    leaderboard.add_points(db, guild_id, earners)


def enter_daily(db: sa.Connection, guild_id: int, member: Member, streak: Streak) -> None:
    """Put a member's streak on the leaderboard of a server where they play."""
    if guild_id != NO_SERVER:
        note_names(db, guild_id, [member])
        leaderboard.enter_streak(db, guild_id, member.id, streak)


def note_names(db: sa.Connection, guild_id: int, members: Iterable[Member]) -> None:
    """Store the members' names in the server's totals, where its boards look them up."""
    _add_totals(db, *(_row(guild_id, one) for one in sorted(members, key=lambda one: one.id)))


def member_in(db: sa.Connection, guild_id: int, member_id: int) -> Member | None:
    """The member under the name that the server's boards show."""
    name = db.scalar(_NAME, {"member": member_id, "guild": guild_id})
    return None if name is None else Member(member_id, name)


def rename(db: sa.Connection, guild_id: int, member: Member) -> None:
    db.execute(_RENAME, {"member": member.id, "guild": guild_id, "name": member.name})


def save_streak(db: sa.Connection, member_id: int, streak: Streak) -> None:
    _replace_streak(db, {"member_id": member_id, **asdict(streak)})
    leaderboard.update_streak(db, member_id, streak)


def streak_of(db: sa.Connection, member_id: int) -> Streak:
    return Streak(*db.execute(_STREAK, {"member": member_id}).first() or ())


def totals_by_server(db: sa.Connection, member_id: int) -> dict[int, Totals]:
    rows = db.execute(_TOTALS, {"member": member_id})
    return {guild_id: Totals(*counts) for guild_id, *counts in rows}


def rivals_of(
    db: sa.Connection, guild_id: int, member_id: int, rival_id: int | None = None
) -> list[tuple[Member, Tally]]:
    """The record against one rival, or against the three met most often."""
    query = _MAIN_RIVALS if rival_id is None else _ONE_RIVAL
    rows = db.execute(query, {"member": member_id, "guild": guild_id, "rival": rival_id})
    return [(Member(rival, name), Tally(*counts)) for rival, name, *counts in rows]


def _row(guild_id: int, member: Member, **gains: int) -> dict[str, Any]:
    return {"member_id": member.id, "guild_id": guild_id, "name": member.name, **_NOTHING, **gains}
