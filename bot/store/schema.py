"""The tables. A change here needs a migration, and a test holds the two together."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Date,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    literal_column,
)

REVISION = "4"
NO_SERVER = 0  # the guild id of everything that happens in direct messages
FOR_EVER = 2**62  # the `good_until` of a score that never lapses
CENSUS_STEP = 2048  # seconds

# SQLite keys a table by its row id, with no second index, only if the type is spelled INTEGER.
Snowflake = BigInteger().with_variant(Integer(), "sqlite")
Moment = Snowflake  # Unix seconds, which outgrow 32 bits
metadata = MetaData()


def _key(name: str, *references: ForeignKey) -> Column[int]:
    return Column(name, Snowflake, *references, primary_key=True, autoincrement=False)


def _required(kind: Any, *names: str) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False) for name in names]


games = Table(
    "games",
    metadata,
    _key("id"),
    *_required(Text, "kind", "state"),
    *_required(Integer, "step"),
    *_required(Snowflake, "owner_id", "guild_id", "channel_id"),
    *_required(BigInteger, "played_at"),
    # JSON: the last tap of each member who has just moved, by which a double tap is known.
    Column("last_moves", Text, nullable=False, server_default="{}"),
    Column("locale", Text, nullable=False, server_default=""),  # of the owner, at the start
    Index("games_by_owner", "owner_id", "kind", "id"),
    # With the channel first, it could be chosen for one member's games in a crowded channel.
    Index("games_by_place", "guild_id", "channel_id", "kind"),
)

# Everyone but the owner whom a game may name.
guests = Table(
    "guests",
    metadata,
    _key("game_id", ForeignKey("games.id", ondelete="CASCADE")),
    _key("member_id"),
    Index("guests_by_member", "member_id"),
    sqlite_with_rowid=False,
)

# The ids of interactions that changed something without advancing a step.
receipts = Table("receipts", metadata, _key("id"))

preferences = Table(
    "preferences",
    metadata,
    _key("member_id"),
    *_required(Boolean, "text_only", "four_colour", "refuses_challenges"),
    Column("language", Text, nullable=False, server_default=""),  # empty: as in Discord
)

streaks = Table(
    "streaks",
    metadata,
    _key("member_id"),
    *_required(Integer, "days", "best"),
    *_required(Date, "last_day"),
    Column("good_until", Moment, nullable=False, server_default="0"),
)

totals = Table(
    "totals",
    metadata,
    _key("member_id"),
    _key("guild_id"),
    *_required(Text, "name"),
    *_required(Integer, "wins", "losses", "draws", "voids"),
    *_required(Integer, "streak", "best_streak", "titles", "races"),
    sqlite_with_rowid=False,
)

# Each pair stands here twice, once from either side.
rivalries = Table(
    "rivalries",
    metadata,
    _key("member_id"),
    _key("guild_id"),
    _key("rival_id"),
    *_required(Integer, "wins", "losses", "draws", "voids"),
    sqlite_with_rowid=False,
)

table_records = Table(
    "table_records",
    metadata,
    _key("member_id"),
    _key("guild_id"),
    Column("game", Text, primary_key=True),
    *_required(Integer, "played", "won"),
    sqlite_with_rowid=False,
)

# A rating counts only in its own season, and the next game replaces an older one.
ratings = Table(
    "ratings",
    metadata,
    _key("member_id"),
    _key("guild_id"),
    Column("game", Text, primary_key=True),
    *_required(Double, "mu", "sigma"),
    *_required(Integer, "games"),
    Column("season", Integer, nullable=False, server_default="1"),
    Index("ratings_by_server", "guild_id", "season"),
    sqlite_with_rowid=False,
)

# How often something has happened, such as a game between two members this week. See marks.py.
marks = Table(
    "marks", metadata, _key("mark"), *_required(Integer, "times"), *_required(Date, "last_day")
)

# A daily hand of Hearts, in each server that shows it. It lasts as long as its game.
daily_results = Table(
    "daily_results",
    metadata,
    _key("game_id", ForeignKey("games.id", ondelete="CASCADE")),
    _key("guild_id"),
    *_required(Date, "day"),
    *_required(Integer, "points"),
    Index("daily_results_by_rank", "guild_id", "day", "points"),
    sqlite_with_rowid=False,
)

# A server's present season is the one with the highest number. Until its first reset a server
# has no row here, and is in season 1, whose start is not known.
seasons = Table(
    "seasons",
    metadata,
    _key("guild_id"),
    Column("number", Integer, primary_key=True),
    Column("opened_at", Moment),
    Column("closed_at", Moment),
    sqlite_with_rowid=False,
)

# The boards of every season. A score shows up to the moment `good_until`, which is how a daily
# streak lapses.
scores = Table(
    "scores",
    metadata,
    _key("member_id"),
    _key("guild_id"),
    Column("season", Integer, primary_key=True),
    Column("board", Text, primary_key=True),
    *_required(Integer, "score"),
    *_required(Moment, "good_until"),
    Index("scores_by_rank", "guild_id", "season", "board", "score", "member_id", "good_until"),
    sqlite_with_rowid=False,
)
# Spelled out, since a query can use a partial index only if it has the same literal.
IS_STREAK = scores.c.board == literal_column("'daily'")
Index(
    "streaks_by_lapse",
    *scores.c["guild_id", "season", "board", "good_until", "score"],
    sqlite_where=IS_STREAK,
    postgresql_where=IS_STREAK,
)

# How many members have each score. `good_until` is rounded down to a multiple of CENSUS_STEP.
census = Table(
    "census",
    metadata,
    _key("guild_id"),
    Column("season", Integer, primary_key=True),
    Column("board", Text, primary_key=True),
    Column("good_until", Moment, primary_key=True),
    Column("score", Integer, primary_key=True),
    *_required(Integer, "members"),
    sqlite_with_rowid=False,
)

projects = Table("projects", metadata, _key("guild_id"), *_required(Text, "rules"))

# The servers that the bot has been in, and when it left each, in Unix seconds. 0: it has not.
departures = Table("departures", metadata, _key("guild_id"), *_required(BigInteger, "left_at"))

installation = Table(
    "installation", metadata, Column("key", Text, primary_key=True), *_required(Text, "value")
)
