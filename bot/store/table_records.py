"""How many games each member has finished and won at the tables."""

from collections.abc import Mapping

import sqlalchemy as sa

from bot.store.dialects import Upsert
from bot.store.schema import table_records
from core.members import Member

_add = Upsert(
    table_records, lambda old, new: {"played": old.played + new.played, "won": old.won + new.won}
)
_EVERYWHERE = (
    sa.select(
        table_records.c.game, sa.func.sum(table_records.c.played), sa.func.sum(table_records.c.won)
    )
    .where(table_records.c.member_id == sa.bindparam("member"))
    .group_by(table_records.c.game)
)
_IN_SERVER = _EVERYWHERE.where(table_records.c.guild_id == sa.bindparam("guild"))


def add(db: sa.Connection, guild_id: int, game: str, has_won: Mapping[Member, bool]) -> None:
    """Count one game. The rows go in the order of member ids, so that no two games deadlock."""
    rows = (
        {"member_id": member.id, "guild_id": guild_id, "game": game, "played": 1, "won": int(won)}
        for member, won in sorted(has_won.items(), key=lambda entry: entry[0].id)
        if not member.is_forgotten
    )
    _add(db, *rows)


def of_member(
    db: sa.Connection, member_id: int, guild_id: int | None
) -> dict[str, tuple[int, int]]:
    """Games played and won, by the game's name, in one server or in all."""
    query = _EVERYWHERE if guild_id is None else _IN_SERVER
    rows = db.execute(query, {"member": member_id, "guild": guild_id})
    return {game: (played, won) for game, played, won in rows}
