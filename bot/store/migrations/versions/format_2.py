"""The times of each game's latest moves, and the servers that the bot has left."""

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
