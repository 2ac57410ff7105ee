"""A database with a million duels among 100,000 members of one server.

Playing them through the bot would take hours, so the rows are written in bulk, in the same shape.
"""

import random
from collections import Counter, defaultdict
from contextlib import closing
from dataclasses import asdict
from datetime import UTC, datetime, timedelta
from itertools import islice

import sqlalchemy as sa
from discord.utils import time_snowflake

from bot.features.duel.challenge import duels
from bot.store import schema
from bot.store.database import Database
from core.games.duel import Duel, Side
from core.games.lobby import Lobby
from core.games.standings import Board, Tally, Totals
from core.members import Member

GAMES, MEMBERS = 1_000_000, 100_000
_MIRROR = {"wins": "losses", "losses": "wins", "draws": "draws", "voids": "voids"}


def build(path, guild_id, known_ids):
    """`known_ids` are among the members, at the foot of every board, where a rank costs most."""
    url, chance = f"sqlite:///{path}", random.Random(1)
    Database(url).close()
    ids = [*known_ids, *(chance.getrandbits(60) for _ in range(MEMBERS - len(known_ids)))]
    members = [Member(member_id, f"Member {n}") for n, member_id in enumerate(ids)]
    pairs = [chance.sample(members, 2) for _ in range(GAMES)]
    start = datetime.now(UTC) - timedelta(days=20)
    first_id = time_snowflake(start)

    def games():
        for number, (one, other) in enumerate(pairs):
            lobby = Lobby(one, (one, other), 2, start, invited=other, has_started=True)
            duel = Duel(chance.randbytes(32).hex(), lobby, 1, False, Side.LEFT, 1)
            yield {
                "id": first_id + (number << 32),
                "kind": duels.name,
                "state": duels.codec.dump(duel),
                "step": 1,
                "owner_id": one.id,
                "guild_id": guild_id,
                "channel_id": guild_id,
                "played_at": int(start.timestamp()),
            }

    totals, rivalries = defaultdict(Counter), defaultdict(Counter)
    for (one, other), result in zip(
        pairs, chance.choices(list(_MIRROR), [6, 6, 3, 1], k=GAMES), strict=True
    ):
        for member, rival, count in ((one, other, result), (other, one, _MIRROR[result])):
            totals[member][count] += 1
            rivalries[member.id, rival.id][count] += 1

    here, known = {"guild_id": guild_id}, set(known_ids)
    now = int(datetime.now(UTC).timestamp())
    no_totals, no_tally = asdict(Totals()), asdict(Tally())
    rows = {
        schema.games: games(),
        schema.guests: (
            {"game_id": first_id + (number << 32), "member_id": other.id}
            for number, (_, other) in enumerate(pairs)
        ),
        schema.totals: (
            {"member_id": one.id, "name": one.name, **here, **no_totals, **totals[one]}
            for one in members
        ),
        schema.rivalries: (
            {"member_id": one, "rival_id": other, **here, **no_tally, **counts}
            for (one, other), counts in sorted(rivalries.items())
        ),
        schema.scores: (
            {
                "member_id": one.id,
                "season": 1,
                "board": board.value,
                "score": 1 if one.id in known else totals[one]["wins"] + 10,
                "good_until": now + chance.randrange(3600, 48 * 3600)
                if board is Board.DAILY
                else schema.FOR_EVER,
                **here,
            }
            for board in Board
            for one in members
        ),
    }
    engine = sa.create_engine(url)
    with closing(engine.connect()) as db:
        db.exec_driver_sql("PRAGMA cache_size = -1000000")
        for table, values in rows.items():
            while batch := list(islice(values, 50_000)):
                db.execute(table.insert(), batch)
        step = schema.CENSUS_STEP
        rounded = {**schema.scores.c, "good_until": schema.scores.c.good_until // step * step}
        key = [rounded[column.name] for column in schema.census.primary_key]
        counted = sa.select(*key, sa.func.count()).group_by(*key)
        db.execute(schema.census.insert().from_select(schema.census.c, counted))
        db.commit()
    engine.dispose()
