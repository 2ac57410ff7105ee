"""Everything that is kept about one member: handing it over, and erasing it."""

import json
import secrets
from typing import Any

import sqlalchemy as sa

from bot.store.codec import members_in
from bot.store.schema import games, guests, preferences, rivalries, scores, streaks, totals

FORGOTTEN_NAME = "A former member"
_OWN_TABLES = (preferences, streaks, totals, rivalries, scores)
_BATCH = 200


def own_rows(db: sa.Connection, member_id: int) -> dict[str, list[dict[str, Any]]]:
    """A member's rows by table, less the ids of their rivals."""
    rows = {}
    for table in _OWN_TABLES:
        shown = [column for column in table.c if column.name not in ("member_id", "rival_id")]
        found = db.execute(sa.select(*shown).where(table.c.member_id == member_id))
        rows[table.name] = [dict(row) for row in found.mappings()]
    return rows


def games_of(db: sa.Connection, member_id: int, after: int = 0) -> list[sa.RowMapping]:
    """The next batch of games that may name a member, locked."""
    theirs = sa.union(
        sa.select(games.c.id).where(games.c.owner_id == member_id),
        sa.select(guests.c.game_id).where(guests.c.member_id == member_id),
    )
    query = sa.select(games).where(games.c.id.in_(theirs), games.c.id > after)
    return list(db.execute(query.order_by(games.c.id).limit(_BATCH).with_for_update()).mappings())


def erase_some(db: sa.Connection, member_id: int) -> bool:
    """Erase one batch of a member's games, and with the last all else. True when that is done."""
    batch = games_of(db, member_id)
    for game in batch:
        _leave(db, game, member_id)
    left = guests.c.game_id.in_([game["id"] for game in batch])
    db.execute(guests.delete().where(guests.c.member_id == member_id, left))
    if len(batch) == _BATCH:
        return False
    # Totals are locked first here too, as when a game is recorded.
    db.execute(totals.delete().where(totals.c.member_id == member_id))
    rivals = sa.select(rivalries.c.rival_id).where(rivalries.c.member_id == member_id)
    mirrored = rivalries.c.member_id.in_(rivals.correlate(None))
    db.execute(rivalries.delete().where(mirrored, rivalries.c.rival_id == member_id))
    for table in _OWN_TABLES:
        db.execute(table.delete().where(table.c.member_id == member_id))
    return True


def _leave(db: sa.Connection, game: sa.RowMapping, member_id: int) -> None:
    """Delete a game that was the member's alone. In any other, a stand-in takes their place."""
    state = json.loads(game["state"])
    named = list(members_in(state))
    this_game = games.c.id == game["id"]
    if all(member["id"] == member_id or member["id"] < 0 for member in named):
        db.execute(games.delete().where(this_game))
        return
    # A new id for each game, so that the games cannot be linked to each other.
    stand_in = -1 - secrets.randbits(62)
    for member in named:
        if member["id"] == member_id:
            member.update(id=stand_in, name=FORGOTTEN_NAME)
    owner_id = stand_in if game["owner_id"] == member_id else game["owner_id"]
    db.execute(games.update().where(this_game).values(state=json.dumps(state), owner_id=owner_id))
