"""Taps, locales, servers left, table records and strict rules. No English is stored any more."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("games", sa.Column("last_moves", sa.Text, nullable=False, server_default="{}"))
    op.add_column("games", sa.Column("locale", sa.Text, nullable=False, server_default=""))
    # A quote inside a member's text is stored escaped, so only the real field can match.
    games = sa.table(
        "games", sa.column("id", ID), sa.column("kind", sa.Text), sa.column("state", sa.Text)
    )
    for size in (21, 27, 49, 52):
        state = sa.func.replace(games.c.state, f'"kind":"{size} cards"', f'"kind":{size}')
        op.execute(games.update().where(games.c.kind == "trick").values(state=state))
    with_stand_in = sa.select(games.c.id, games.c.state).where(
        games.c.state.contains("A former member")
    )
    for game_id, stored in op.get_bind().execute(with_stand_in).all():
        nameless = json.dumps(json.loads(stored, object_hook=without_stand_in_name))
        op.execute(games.update().where(games.c.id == game_id).values(state=nameless))
    op.create_table(
        "departures",
        sa.Column("guild_id", ID, primary_key=True, autoincrement=False),
        sa.Column("left_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "table_records",
        sa.Column("member_id", ID, primary_key=True, autoincrement=False),
        sa.Column("guild_id", ID, primary_key=True, autoincrement=False),
        sa.Column("game", sa.Text, primary_key=True),
        sa.Column("played", sa.Integer, nullable=False),
        sa.Column("won", sa.Integer, nullable=False),
        sqlite_with_rowid=False,
    )
    projects = sa.table("projects", sa.column("guild_id", ID), sa.column("rules", sa.Text))
    for guild_id, stored in op.get_bind().execute(sa.select(projects)).all():
        rules = json.dumps(json.loads(stored, object_hook=with_strictness))
        op.execute(projects.update().where(projects.c.guild_id == guild_id).values(rules=rules))


def without_stand_in_name(part: dict[str, Any]) -> dict[str, Any]:
    return part | {"name": ""} if part.keys() == {"id", "name"} and part["id"] < 0 else part


def with_strictness(part: dict[str, Any]) -> dict[str, Any]:
    """In format 1 a GPA had to be above its threshold, and anything else at least that."""
    return part | {"is_strict": part["fact"] == "gpa"} if "fact" in part else part
