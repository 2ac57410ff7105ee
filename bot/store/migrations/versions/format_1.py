"""The first format, which later ones migrate from. A new database is made from the schema."""

revision = "1"
down_revision = None


def upgrade() -> None:
    pass
