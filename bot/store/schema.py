"""The tables. A change here needs a migration, and a test holds the two together."""

from typing import Any

import sqlalchemy as sa

REVISION = "4"
NO_SERVER = 0  # the guild id of everything that happens in direct messages
FOR_EVER = 2**62  # the `good_until` of a score that never lapses
CENSUS_STEP = 2048  # seconds

# SQLite keys a table by its row id, with no second index, only if the type is spelled INTEGER.
Snowflake = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
Moment = Snowflake  # Unix seconds, which outgrow 32 bits
metadata = sa.MetaData()


def _key(name: str, *references: sa.ForeignKey) -> sa.Column[int]:
    return sa.Column(name, Snowflake, *references, primary_key=True, autoincrement=False)


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


games = sa.Table(
    "games",
    metadata,
    _key("id"),
    *_required(sa.Text, "kind", "state"),
    *_required(sa.Integer, "step"),
    *_required(Snowflake, "owner_id", "guild_id", "channel_id"),
    *_required(sa.BigInteger, "played_at"),
    # JSON: the last tap of each member who has just moved, by which a double tap is known.
    sa.Column("last_moves", sa.Text, nullable=False, server_default="{}"),
    sa.Column("locale", sa.Text, nullable=False, server_default=""),  # of the owner, at the start
    sa.Index("games_by_owner", "owner_id", "kind", "id"),
    # With the channel first, it could be chosen for one member's games in a crowded channel.
    sa.Index("games_by_place", "guild_id", "channel_id", "kind"),
)

# Everyone but the owner whom a game may name.
guests = sa.Table(
    "guests",
    metadata,
    _key("game_id", sa.ForeignKey("games.id", ondelete="CASCADE")),
    _key("member_id"),
    sa.Index("guests_by_member", "member_id"),
    sqlite_with_rowid=False,
)

# The ids of interactions that changed something without advancing a step.
receipts = sa.Table("receipts", metadata, _key("id"))

preferences = sa.Table(
    "preferences",
    metadata,
    _key("member_id"),
    *_required(sa.Boolean, "text_only", "four_colour", "refuses_challenges"),
    sa.Column("language", sa.Text, nullable=False, server_default=""),  # empty: as in Discord
)

streaks = sa.Table(
    "streaks",
    metadata,
    _key("member_id"),
    *_required(sa.Integer, "days", "best"),
    *_required(sa.Date, "last_day"),
    sa.Column("good_until", Moment, nullable=False, server_default="0"),
)

totals = sa.Table(
    "totals",
    metadata,
    _key("member_id"),
    _key("guild_id"),
    *_required(sa.Text, "name"),
    *_required(sa.Integer, "wins", "losses", "draws", "voids"),
    *_required(sa.Integer, "streak", "best_streak", "titles", "races"),
    sqlite_with_rowid=False,
)

# Each pair stands here twice, once from either side.
rivalries = sa.Table(
    "rivalries",
    metadata,
    _key("member_id"),
    _key("guild_id"),
    _key("rival_id"),
    *_required(sa.Integer, "wins", "losses", "draws", "voids"),
    sqlite_with_rowid=False,
)

table_records = sa.Table(
    "table_records",
    metadata,
    _key("member_id"),
    _key("guild_id"),
    sa.Column("game", sa.Text, primary_key=True),
    *_required(sa.Integer, "played", "won"),
    sqlite_with_rowid=False,
)

# A rating counts only in its own season, and the next game replaces an older one.
ratings = sa.Table(
    "ratings",
    metadata,
    _key("member_id"),
    _key("guild_id"),
    sa.Column("game", sa.Text, primary_key=True),
    *_required(sa.Double, "mu", "sigma"),
    *_required(sa.Integer, "games"),
    sa.Column("season", sa.Integer, nullable=False, server_default="1"),
    sa.Index("ratings_by_server", "guild_id", "season"),
    sqlite_with_rowid=False,
)

# How often something has happened, such as a game between two members this week. See marks.py.
marks = sa.Table(
    "marks",
    metadata,
    _key("mark"),
    *_required(sa.Integer, "times"),
    *_required(sa.Date, "last_day"),
)

# A daily hand of Hearts, in each server that shows it. It lasts as long as its game.
daily_results = sa.Table(
    "daily_results",
    metadata,
    _key("game_id", sa.ForeignKey("games.id", ondelete="CASCADE")),
    _key("guild_id"),
    *_required(sa.Date, "day"),
    *_required(sa.Integer, "points"),
    sa.Index("daily_results_by_rank", "guild_id", "day", "points"),
    sqlite_with_rowid=False,
)

# A server's present season is the one with the highest number. Until its first reset a server
# has no row here, and is in season 1, whose start is not known.
seasons = sa.Table(
    "seasons",
    metadata,
    _key("guild_id"),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("opened_at", Moment),
    sa.Column("closed_at", Moment),
    sqlite_with_rowid=False,
)

# The boards of every season. A score shows up to the moment `good_until`, which is how a daily
# streak lapses.
scores = sa.Table(
    "scores",
    metadata,
    _key("member_id"),
    _key("guild_id"),
    sa.Column("season", sa.Integer, primary_key=True),
    sa.Column("board", sa.Text, primary_key=True),
    *_required(sa.Integer, "score"),
    *_required(Moment, "good_until"),
    sa.Index("scores_by_rank", "guild_id", "season", "board", "score", "member_id", "good_until"),
    sqlite_with_rowid=False,
)
# Spelled out, since a query can use a partial index only if it has the same literal.
IS_STREAK = scores.c.board == sa.literal_column("'daily'")
sa.Index(
    "streaks_by_lapse",
    *scores.c["guild_id", "season", "board", "good_until", "score"],
    sqlite_where=IS_STREAK,
    postgresql_where=IS_STREAK,
)

# How many members have each score. `good_until` is rounded down to a multiple of CENSUS_STEP.
census = sa.Table(
    "census",
    metadata,
    _key("guild_id"),
    sa.Column("season", sa.Integer, primary_key=True),
    sa.Column("board", sa.Text, primary_key=True),
    sa.Column("good_until", Moment, primary_key=True),
    sa.Column("score", sa.Integer, primary_key=True),
    *_required(sa.Integer, "members"),
    sqlite_with_rowid=False,
)

projects = sa.Table("projects", metadata, _key("guild_id"), *_required(sa.Text, "rules"))

# The servers that the bot has been in, and when it left each, in Unix seconds. 0: it has not.
departures = sa.Table(
    "departures", metadata, _key("guild_id"), *_required(sa.BigInteger, "left_at")
)

installation = sa.Table(
    "installation",
    metadata,
    sa.Column("key", sa.Text, primary_key=True),
    *_required(sa.Text, "value"),
)
