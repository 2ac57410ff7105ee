"""An empty database of any format: the tables of the first, and then the migrations."""

import secrets

import sqlalchemy as sa
from alembic import op
from alembic.migration import MigrationContext
from alembic.operations import Operations

from bot.store.migrate import upgrade_to

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
TALLY = dict.fromkeys(("wins", "losses", "draws", "voids"), sa.Integer)


def create(
    table: str, keys: dict[str, object], *more: sa.ForeignKeyConstraint, **columns: object
) -> sa.Table:
    return op.create_table(
        table,
        *(
            sa.Column(column, kind, nullable=False, autoincrement=False)
            for column, kind in (keys | columns).items()
        ),
        sa.PrimaryKeyConstraint(*keys),
        *more,
        sqlite_with_rowid=len(keys) == 1,
    )


def build(db, revision):
    with Operations.context(MigrationContext.configure(db)):
        create_format_1()
    upgrade_to(db, revision)


def create_format_1():
    member: dict[str, object] = {"member_id": ID}
    in_server = member | {"guild_id": ID}
    create(
        "games",
        {"id": ID},
        kind=sa.Text,
        state=sa.Text,
        step=sa.Integer,
        owner_id=ID,
        guild_id=ID,
        channel_id=ID,
        played_at=sa.BigInteger,
    )
    create(
        "guests",
        {"game_id": ID} | member,
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], ondelete="CASCADE"),
    )
    create("receipts", {"id": ID})
    create(
        "preferences",
        member,
        text_only=sa.Boolean,
        four_colour=sa.Boolean,
        refuses_challenges=sa.Boolean,
    )
    create("streaks", member, days=sa.Integer, best=sa.Integer, last_day=sa.Date)
    feats = dict.fromkeys(("streak", "best_streak", "titles", "races"), sa.Integer)
    create("totals", in_server, name=sa.Text, **TALLY, **feats)
    create("rivalries", in_server | {"rival_id": ID}, **TALLY)
    create("scores", in_server | {"board": sa.Text}, score=sa.Integer, good_until=sa.Integer)
    score = {"guild_id": ID, "board": sa.Text, "score": sa.Integer, "good_until": sa.Integer}
    create("census", score, members=sa.Integer)
    create("projects", {"guild_id": ID}, rules=sa.Text)
    installation = create("installation", {"key": sa.Text}, value=sa.Text)

    op.create_index("games_by_owner", "games", ["owner_id", "kind", "id"])
    op.create_index("guests_by_member", "guests", ["member_id"])
    op.create_index(
        "scores_by_rank", "scores", ["guild_id", "board", "score", "member_id", "good_until"]
    )
    op.bulk_insert(installation, [{"key": "secret", "value": secrets.token_hex(32)}])
