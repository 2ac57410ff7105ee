"""Everything that is kept about one member: handing it over, and erasing it."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any, Protocol

import sqlalchemy as sa

from bot.store import leaderboard, marks
from bot.store.codec import Codec
from bot.store.games import NO_MOVES
from bot.store.games import delete as delete_games
from bot.store.schema import daily_results, games, guests, metadata, rivalries, scores, seasons
from core.games.hosted import Hosted
from core.members import Member, with_members

BATCH = 200  # games
_MEMBER = sa.bindparam("member", type_=sa.BigInteger)
_GAME = sa.bindparam("game", type_=sa.BigInteger)


def _own(table: sa.Table) -> sa.Select[Any]:
    shown = (column for column in table.c if column.name not in ("member_id", "rival_id"))
    return sa.select(*shown).where(table.c.member_id == _MEMBER)


# Found by their column, so that no new table can be left out of Export or Delete.
_BY_MEMBER = [one for one in metadata.tables.values() if "member_id" in one.c and one is not guests]
_OWN_ROWS = {table.name: _own(table) for table in _BY_MEMBER} | {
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
_ERASURES = {one.name: one.delete().where(one.c.member_id == _MEMBER) for one in _BY_MEMBER}
_RIVALS = sa.select(rivalries.c.rival_id).where(rivalries.c.member_id == _MEMBER).correlate(None)
_ERASE_AS_RIVAL = rivalries.delete().where(
    rivalries.c.member_id.in_(_RIVALS), rivalries.c.rival_id == _MEMBER
)


class Kind(Protocol):
    """What erasing needs of a game's feature."""

    codec: Codec[Any]

    def finish_if_deserted(
        self, state: Any, db: sa.Connection, guild_id: int, now: datetime, /
    ) -> Any: ...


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
    db: sa.Connection, member_id: int, house_id: int, kinds: Mapping[str, Kind], now: datetime
) -> bool:
    """Erase one batch of a member's games. After the last, erase the rest and return True."""
    batch = games_of(db, member_id)
    # Reading a state is slow, and only a game that someone else has been in may have to stay.
    invited = db.execute(_GUESTS, {"games": [game["id"] for game in batch]}).all()
    everyone = [*invited, *((game["id"], game["owner_id"]) for game in batch)]
    joint = {game_id for game_id, one in everyone if _is_other(one, member_id, house_id)}
    stand_in = marks.Marks(db).stand_in(Member(member_id, ""))
    unshared, shared, has_finished_one = [], [], False
    for game in batch:
        kind = kinds[game["kind"]]
        state = game["id"] in joint and _without(game, kind, member_id, stand_in.id, house_id)
        if not state:
            unshared.append(game["id"])
            continue
        last = kind.finish_if_deserted(state, db, game["guild_id"], now)
        shared.append(_rewritten(game, kind, last, member_id))
        # Recording a second result in this transaction would take its locks out of order.
        if has_finished_one := last is not state:
            break
    delete_games(db, *unshared)
    if shared:
        db.execute(_REWRITE_GAME, shared)
        db.execute(_LEAVE_GAMES, [{"member": member_id, "game": one["game"]} for one in shared])
    # While this waited for a game's lock, a rematch may have copied the member into a new one.
    if has_finished_one or len(batch) == BATCH or games_of(db, member_id):
        return False
    # Totals, then boards, then ratings: the order in which a game or a manager locks them.
    db.execute(_ERASURES["totals"], {"member": member_id})
    leaderboard.remove_member(db, member_id)
    for erasure in (_ERASE_AS_RIVAL, *_ERASURES.values()):
        db.execute(erasure, {"member": member_id})
    return True


def _is_other(someone: int, member_id: int, house_id: int) -> bool:
    """Stand-ins have negative ids."""
    return someone >= 0 and someone not in (member_id, house_id)


def _without(game: sa.RowMapping, kind: Kind, member_id: int, stand_in: int, house_id: int) -> Any:
    """A game's state with a stand-in for the member, or None if nobody else is left in it."""
    people = {game["owner_id"]}

    def forget(member: Member) -> Member:
        people.add(member.id)
        return replace(member, id=stand_in, name="") if member.id == member_id else member

    state = with_members(kind.codec.load(game["state"]), forget)
    return state if any(_is_other(one, member_id, house_id) for one in people) else None


def _rewritten(game: sa.RowMapping, kind: Kind, state: Any, member_id: int) -> dict[str, Any]:
    # Only an unfinished game needs to know the member again, for a removal or for its rating.
    if not isinstance(state, Hosted) or state.is_over:
        state = marks.unmarked(state)
    owner_id = marks.random_stand_in_id() if game["owner_id"] == member_id else game["owner_id"]
    stored = kind.codec.dump(state)
    return {"game": game["id"], "state": stored, "owner_id": owner_id, "last_moves": NO_MOVES}
