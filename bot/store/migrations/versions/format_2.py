"""Each game's latest taps, the servers that the bot has left, and strictness in rules."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("games", sa.Column("last_moves", sa.Text, nullable=False, server_default="{}"))
    op.create_table(
        "departures",
        sa.Column("guild_id", ID, primary_key=True, autoincrement=False),
        sa.Column("left_at", sa.BigInteger, nullable=False),
    )
    projects = sa.table("projects", sa.column("guild_id", ID), sa.column("rules", sa.Text))
    for guild_id, stored in op.get_bind().execute(sa.select(projects)).all():
        rules = json.dumps(json.loads(stored, object_hook=with_strictness))
        op.execute(projects.update().where(projects.c.guild_id == guild_id).values(rules=rules))


def with_strictness(part: dict[str, Any]) -> dict[str, Any]:
    """In format 1 a GPA had to be above its threshold, and anything else at least that."""
    return part | {"is_strict": part["fact"] == "gpa"} if "fact" in part else part
