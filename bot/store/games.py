"""Stored games. A game's state is JSON that only its own feature understands."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from bot.store.dialects import Upsert
from bot.store.preferences import PREFERENCE_COLUMNS, Preferences
from bot.store.schema import games, guests, preferences, receipts


class StoredGame(NamedTuple):
    id: int
    step: int
    state: str
    owner_id: int
    last_moves: str
    locale: str
    preferences: Preferences  # the owner's, which the game's public message follows


NO_MOVES = "{}"

_OWN_COLUMNS = [games.c[name] for name in StoredGame._fields[:-1]]
_SELECT = (
    sa.select(*_OWN_COLUMNS, *PREFERENCE_COLUMNS)
    .outerjoin_from(games, preferences, preferences.c.member_id == games.c.owner_id)
    .where(games.c.kind == sa.bindparam("kind"))
    .with_for_update(of=games)
)
_BY_ID = _SELECT.where(games.c.id == sa.bindparam("id"))
_LATEST = _SELECT.where(games.c.owner_id == sa.bindparam("owner")).order_by(games.c.id.desc())
_LATEST_HERE = _LATEST.where(games.c.channel_id == sa.bindparam("channel")).limit(1)
_LATEST_ANYWHERE = _LATEST.limit(1)
_LATEST_MOVES = (
    sa.select(games.c.last_moves)
    .where(games.c.owner_id == sa.bindparam("owner"), games.c.kind == sa.bindparam("kind"))
    .order_by(games.c.id.desc())
    .limit(1)
)
_THEIR_IDS = sa.union_all(
    sa.select(games.c.id).where(
        games.c.owner_id == sa.bindparam("member"), games.c.kind == sa.bindparam("kind")
    ),
    sa.select(guests.c.game_id).where(guests.c.member_id == sa.bindparam("member")),
)
# Lobbies go first, so that no number of later games hides a table posted for next week.
_ALL_HERE = (
    sa.select(games.c.played_at, games.c.id, games.c.state)
    .where(games.c.kind == sa.bindparam("kind"), games.c.channel_id == sa.bindparam("channel"))
    .order_by((games.c.step == 0).desc(), games.c.played_at.desc(), games.c.id.desc())
)
_JOINED_HERE = _ALL_HERE.where(games.c.id.in_(_THEIR_IDS)).limit(30)
_ANYONES_HERE = _ALL_HERE.where(games.c.guild_id == sa.bindparam("guild")).limit(300)
_UPDATE = games.update().where(games.c.id == sa.bindparam("game"))
_DELETE = games.delete().where(games.c.id == sa.bindparam("game"))
_add_game = Upsert(games)
_add_guests = Upsert(guests)
_add_receipt = Upsert(receipts)


def load(db: sa.Connection, kind: str, game_id: int) -> StoredGame | None:
    """Read a game and lock it until the transaction ends."""
    return _first(db, _BY_ID, kind=kind, id=game_id)


def latest(
    db: sa.Connection, kind: str, owner_id: int, channel_id: int | None = None
) -> StoredGame | None:
    query = _LATEST_ANYWHERE if channel_id is None else _LATEST_HERE
    return _first(db, query, kind=kind, owner=owner_id, channel=channel_id)


def latest_moves(db: sa.Connection, kind: str, owner_id: int) -> str:
    """The last moves in a member's newest game, which is not locked for this."""
    return db.scalar(_LATEST_MOVES, {"kind": kind, "owner": owner_id}) or NO_MOVES


def joined_here(db: sa.Connection, kind: str, member_id: int, channel_id: int) -> dict[int, str]:
    """The states of a member's last games by id, whoever started them. None is locked."""
    return _states(db, _JOINED_HERE, kind=kind, member=member_id, channel=channel_id)


def all_here(db: sa.Connection, kind: str, guild_id: int, channel_id: int) -> dict[int, str]:
    """The states of everyone's last games in a channel, by id. None is locked."""
    return _states(db, _ANYONES_HERE, kind=kind, guild=guild_id, channel=channel_id)


def create(
    db: sa.Connection, game: StoredGame, kind: str, guild_id: int, channel_id: int, now: datetime
) -> bool:
    """False if a game has this id already."""
    own = dict(zip(StoredGame._fields[:-1], game, strict=False))
    place = {"guild_id": guild_id, "channel_id": channel_id, "played_at": int(now.timestamp())}
    return _add_game(db, {"kind": kind, **own, **place}) == 1


def save(db: sa.Connection, game: StoredGame, played_at: int) -> None:
    changes = {name: getattr(game, name) for name in ("step", "state", "last_moves", "locale")}
    db.execute(_UPDATE, {"game": game.id, "played_at": played_at, **changes})


def delete(db: sa.Connection, *game_ids: int) -> None:
    if game_ids:
        db.execute(_DELETE, [{"game": game_id} for game_id in game_ids])


def add_guests(db: sa.Connection, game_id: int, member_ids: Iterable[int]) -> None:
    _add_guests(db, *({"game_id": game_id, "member_id": member} for member in member_ids))


def add_receipt(db: sa.Connection, interaction_id: int) -> bool:
    """False if this interaction has been counted before."""
    return _add_receipt(db, {"id": interaction_id}) == 1


def prune(db: sa.Connection, before: int, before_id: int, batch: int) -> int:
    """Delete up to `batch` games that were last played before a moment, and as many receipts.

    An id holds its time of creation, so `before_id` spares an index on `played_at`.
    """
    deleted = 0
    for table, is_idle in ((games, games.c.played_at < before), (receipts, sa.true())):
        old = sa.select(table.c.id).where(table.c.id < before_id, is_idle).limit(batch)
        deleted += db.execute(table.delete().where(table.c.id.in_(old), is_idle)).rowcount
    return deleted


def _states(db: sa.Connection, query: sa.Executable, **values: object) -> dict[int, str]:
    last_played_first = sorted(db.execute(query, values), reverse=True)
    return {game_id: state for _, game_id, state in last_played_first}


def _first(db: sa.Connection, query: sa.Executable, **values: object) -> StoredGame | None:
    row = db.execute(query, values).first()
    if row is None:
        return None
    own, chosen = row[: len(_OWN_COLUMNS)], row[len(_OWN_COLUMNS) :]
    # A member who has never used /settings has no row of preferences.
    return StoredGame._make((*own, Preferences() if chosen[0] is None else Preferences(*chosen)))
