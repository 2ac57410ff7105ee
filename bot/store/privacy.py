"""Everything that is kept about one member: handing it over, and erasing it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import sqlalchemy as sa

from bot.store import leaderboard, marks
from bot.store.codec import Codec
from bot.store.games import NO_MOVES
from bot.store.games import delete as delete_games
from bot.store.schema import (
    daily_results,
    games,
    guests,
    preferences,
    ratings,
    rivalries,
    scores,
    seasons,
    streaks,
    table_records,
    totals,
)
from core.games.hosted import Hosted
from core.members import Member, with_members

BATCH = 200  # games
_MEMBER = sa.bindparam("member", type_=sa.BigInteger)
_GAME = sa.bindparam("game", type_=sa.BigInteger)


def _own(table: sa.Table) -> sa.Select[Any]:
    shown = (column for column in table.c if column.name not in ("member_id", "rival_id"))
    return sa.select(*shown).where(table.c.member_id == _MEMBER)


_OWN_ROWS = {
    table.name: _own(table)
    for table in (preferences, streaks, totals, rivalries, table_records, ratings)
} | {
    scores.name: _own(scores)
    .add_columns(
        seasons.c.opened_at.label("season_opened"), seasons.c.closed_at.label("season_closed")
    )
    .outerjoin(
        seasons, (seasons.c.guild_id == scores.c.guild_id) & (seasons.c.number == scores.c.season)
    ),
    daily_results.name: sa.select(daily_results).join(games).where(games.c.owner_id == _MEMBER),
}
_THEIR_GAME_IDS = sa.union(
    sa.select(games.c.id).where(games.c.owner_id == _MEMBER),
    sa.select(guests.c.game_id).where(guests.c.member_id == _MEMBER),
)
_THEIR_GAMES = (
    sa.select(games)
    .where(games.c.id.in_(_THEIR_GAME_IDS), games.c.id > _GAME)
    .order_by(games.c.id)
    .limit(sa.bindparam("batch"))
    .with_for_update()
)
_GUESTS = sa.select(guests).where(guests.c.game_id.in_(sa.bindparam("games", expanding=True)))
_REWRITE_GAME = games.update().where(games.c.id == _GAME)
_LEAVE_GAMES = guests.delete().where(guests.c.member_id == _MEMBER, guests.c.game_id == _GAME)


def _as_member(table: sa.Table) -> sa.Delete:
    return table.delete().where(table.c.member_id == _MEMBER)


_ERASE_TOTALS = _as_member(totals)
_RIVALS = sa.select(rivalries.c.rival_id).where(rivalries.c.member_id == _MEMBER).correlate(None)
_ERASE_THE_REST = (
    rivalries.delete().where(rivalries.c.member_id.in_(_RIVALS), rivalries.c.rival_id == _MEMBER),
    *map(_as_member, (ratings, rivalries, table_records, streaks, preferences)),
)


def own_rows(db: sa.Connection, member_id: int) -> dict[str, list[dict[str, Any]]]:
    """A member's rows by table, without the ids of their rivals."""
    return {
        name: [dict(row) for row in db.execute(query, {"member": member_id}).mappings()]
        for name, query in _OWN_ROWS.items()
    }


def games_of(db: sa.Connection, member_id: int, after: int = 0) -> list[sa.RowMapping]:
    """The next batch of games that may name a member, locked."""
    values = {"member": member_id, "game": after, "batch": BATCH}
    return list(db.execute(_THEIR_GAMES, values).mappings())


def erase_some(
    db: sa.Connection, member_id: int, house_id: int, codecs: Mapping[str, Codec[Any]]
) -> bool:
    """Erase one batch of a member's games. After the last, erase the rest and return True."""
    batch = games_of(db, member_id)
    # Reading a state is slow, and only a game that someone else has been in may have to stay.
    invited = db.execute(_GUESTS, {"games": [game["id"] for game in batch]}).all()
    everyone = [*invited, *((game["id"], game["owner_id"]) for game in batch)]
    joint = {game_id for game_id, one in everyone if _is_other(one, member_id, house_id)}
    stand_in = marks.Marks(db).stand_in(Member(member_id, ""))
    without = {
        game["id"]: _without(game, codecs[game["kind"]], member_id, stand_in.id, house_id)
        for game in batch
        if game["id"] in joint
    }
    delete_games(db, *(game["id"] for game in batch if not without.get(game["id"])))
    if shared := [{"game": game_id, **rest} for game_id, rest in without.items() if rest]:
        db.execute(_REWRITE_GAME, shared)
        db.execute(_LEAVE_GAMES, [{"member": member_id, "game": one["game"]} for one in shared])
    # While this waited for a game's lock, a rematch may have copied the member into a new one.
    if len(batch) == BATCH or games_of(db, member_id):
        return False
    # Totals, then boards, then ratings: the order in which a game or a manager locks them.
    db.execute(_ERASE_TOTALS, {"member": member_id})
    leaderboard.remove_member(db, member_id)
    for erasure in _ERASE_THE_REST:
        db.execute(erasure, {"member": member_id})
    return True


def _is_other(someone: int, member_id: int, house_id: int) -> bool:
    """Stand-ins have negative ids."""
    return someone >= 0 and someone not in (member_id, house_id)


def _without(
    game: sa.RowMapping, codec: Codec[Any], member_id: int, stand_in: int, house_id: int
) -> dict[str, Any] | None:
    """A game's columns with a stand-in for the member, or None if nobody else is left in it."""
    people = {game["owner_id"]}

    def forget(member: Member) -> Member:
        people.add(member.id)
        return replace(member, id=stand_in, name="") if member.id == member_id else member

    state = with_members(codec.load(game["state"]), forget)
    if not any(_is_other(one, member_id, house_id) for one in people):
        return None
    # Only an unfinished game needs to know the member again, for a removal or for its rating.
    if not isinstance(state, Hosted) or state.is_over:
        state = marks.unmarked(state)
    owner_id = marks.random_stand_in_id() if game["owner_id"] == member_id else game["owner_id"]
    return {"state": codec.dump(state), "owner_id": owner_id, "last_moves": NO_MOVES}
