"""Taps, locales, servers left, the tables' results, strict rules, and streaks of 48 hours.

No English is stored any more.
"""

import json
from datetime import UTC, datetime, time, timedelta
from math import ceil
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
FOR_EVER = 2**62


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
    create_for_each_game("table_records", required("played"), required("won"))
    create_for_each_game(
        "ratings", required("mu", sa.Double), required("sigma", sa.Double), required("games")
    )
    create_for_each_game("meetings", key("rival_id"), required("week", sa.Date), required("games"))
    for name in ("ratings", "meetings"):
        op.create_index(f"{name}_by_server", name, ["guild_id"])
    op.create_table(
        "daily_results",
        key("game_id", sa.ForeignKey("games.id", ondelete="CASCADE")),
        key("guild_id"),
        required("day", sa.Date),
        required("points"),
        sqlite_with_rowid=False,
    )
    op.create_index("daily_results_by_rank", "daily_results", ["guild_id", "day", "points"])
    projects = sa.table("projects", sa.column("guild_id", ID), sa.column("rules", sa.Text))
    for guild_id, stored in op.get_bind().execute(sa.select(projects)).all():
        rules = json.dumps(json.loads(stored, object_hook=with_strictness))
        op.execute(projects.update().where(projects.c.guild_id == guild_id).values(rules=rules))
    time_the_streaks(games)


def key(name: str, *references: sa.ForeignKey) -> sa.Column[int]:
    return sa.Column(name, ID, *references, primary_key=True, autoincrement=False)


def required(name: str, kind: Any = sa.Integer) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False)


def create_for_each_game(name: str, *columns: sa.Column[Any]) -> None:
    game = sa.Column("game", sa.Text, primary_key=True)
    op.create_table(
        name, key("member_id"), key("guild_id"), game, *columns, sqlite_with_rowid=False
    )


def time_the_streaks(games: sa.TableClause) -> None:
    """A streak was good until a day, and is now good for 48 hours from its last result."""
    db = op.get_bind()
    op.add_column("streaks", sa.Column("good_until", ID, nullable=False, server_default="0"))
    if db.dialect.name != "sqlite":
        for name in ("scores", "census"):
            op.alter_column(name, "good_until", type_=sa.BigInteger)
    streaks, scores, census = (
        sa.Table(name, sa.MetaData(), autoload_with=db) for name in ("streaks", "scores", "census")
    )
    # Where the game has been pruned, the streak lapses when it did before.
    last_results = {
        row.member_id: datetime.combine(row.last_day, time(), UTC)
        for row in db.execute(streaks.select())
    }
    for stored in db.scalars(sa.select(games.c.state).where(games.c.kind == "daily")):
        daily = json.loads(stored)
        if daily["finished_at"] and (member := daily["player"]["id"]) in last_results:
            finished_at = datetime.fromisoformat(daily["finished_at"])
            last_results[member] = max(last_results[member], finished_at)
    lapses = [
        {"member": member, "good_until": ceil((moment + timedelta(hours=48)).timestamp())}
        for member, moment in last_results.items()
    ]
    if lapses:
        db.execute(streaks.update().where(streaks.c.member_id == sa.bindparam("member")), lapses)
    own = sa.select(streaks.c.good_until).where(streaks.c.member_id == scores.c.member_id)
    is_daily = scores.c.board == "daily"
    lapse = sa.func.coalesce(own.scalar_subquery(), 0)
    db.execute(scores.update().where(is_daily).values(good_until=lapse))
    db.execute(scores.update().where(~is_daily).values(good_until=sa.literal(FOR_EVER, ID)))
    group = [scores.c[name] for name in ("guild_id", "board", "score", "good_until")]
    counted = sa.select(*group, sa.func.count()).group_by(*group)
    db.execute(census.delete())
    db.execute(census.insert().from_select(list(census.c), counted))


def without_stand_in_name(part: dict[str, Any]) -> dict[str, Any]:
    return part | {"name": ""} if part.keys() == {"id", "name"} and part["id"] < 0 else part


def with_strictness(part: dict[str, Any]) -> dict[str, Any]:
    """In format 1 a GPA had to be above its threshold, and anything else at least that."""
    return part | {"is_strict": part["fact"] == "gpa"} if "fact" in part else part
