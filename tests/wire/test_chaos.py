"""All games at once under random faults and kill -9. For the long run:

CHAOS_KILLS=200 CHAOS_INTERACTIONS=50000 CHAOS_SECONDS=1800 pytest -s tests/wire/test_chaos.py
"""

import gc
import os
import time
from dataclasses import replace

import pytest

from bot.store import schema
from tests.wire.chaos.ledger import course_to
from tests.wire.chaos.run import Chaos
from tests.wire.chaos.secrecy import leaks
from tests.wire.storage import CODECS, Storage, state_of
from tests.wire.tables import GAMES

SEED = int(os.environ.get("CHAOS_SEED", "1"))
KILLS = int(os.environ.get("CHAOS_KILLS", "3"))
INTERACTIONS = int(os.environ.get("CHAOS_INTERACTIONS", "1400"))
SECONDS = int(os.environ.get("CHAOS_SECONDS", "120"))


@pytest.fixture(autouse=True)
def _no_full_collections():
    """Walking a long run's ledger would stop the loopback Discord for longer than its deadline."""
    young, middle, old = gc.get_threshold()
    gc.set_threshold(young, middle, 2**30)
    yield
    gc.set_threshold(young, middle, old)


@pytest.mark.slow
@pytest.mark.unforked
async def test_every_result_is_the_replay_of_the_accepted_moves(discord, new_bot, database_url):
    # Other tests hold every screen against Discord's schema, which takes longer than playing.
    discord.record = discord.keep_files = False
    shards = 1 if database_url.startswith("sqlite") else 2
    bots = [
        new_bot(DATABASE_URL=database_url, SHARD_COUNT=shards, SHARD_IDS=shard)
        for shard in range(shards)
    ]
    chaos, storage, began = Chaos(discord, bots, SEED), Storage(database_url), time.monotonic()

    await chaos.play(INTERACTIONS, KILLS, SECONDS)

    counts, games = chaos.house.counts, storage.rows(schema.games)
    print(f"\nSeed {SEED}, {time.monotonic() - began:.0f} s, {len(games)} games:", dict(counts))
    found = chaos.discrepancies(storage)
    assert not found, "\n".join(found[:20])
    assert {row.kind for row in games} == set(CODECS) - {"projects"}  # which stores no game
    assert counts["kills"] >= KILLS
    assert counts["interactions"] >= INTERACTIONS
    assert {row.game for row in storage.rows(schema.table_records)} == set(GAMES)
    check_that_a_leak_is_found(chaos, games)
    check_that_tampering_is_found(chaos, storage)


def check_that_a_leak_is_found(chaos, games):
    """The seats would be one, if they were public."""
    for kind in ("hearts", "eights", "bluff"):
        row = next(row for row in games if row.kind == kind and row.step)
        story = chaos.ledger.stories[row.id]
        course = course_to(state_of(row), story.courses(state_of(row)))
        seats = [one for each in story.interactions for one in each.shown if one.private]
        assert list(leaks(kind, course, [seat for seat in seats if seat.buttons])), kind


def check_that_tampering_is_found(chaos, storage):
    """Each change is left in place, so each must raise a complaint that the earlier did not."""
    games, totals, records = schema.games, schema.totals, schema.table_records
    duel, trick, hearts = (
        next(row for row in storage.rows(games) if row.kind == kind and row.step)
        for kind in ("duel", "trick", "hearts")
    )
    doubled = duel.state.replace('"played":', '"played":1')
    table = state_of(hearts)
    shortened = CODECS["hearts"].dump(replace(table, moves=table.moves.rsplit(" ", 2)[0]))
    tamperings = {
        "table_records": records.update().values(played=records.c.played + 1),
        "totals": totals.update().values(wins=totals.c.wins + 1),
        "is not the replay": games.update().where(games.c.id == duel.id).values(state=doubled),
        "history": games.update().where(games.c.id == hearts.id).values(state=shortened),
        "is lost": games.delete().where(games.c.id == trick.id),
    }
    for complaint, statement in tamperings.items():
        with storage.transaction() as db:
            db.execute(statement)
        if not any(complaint in found for found in chaos.discrepancies(storage)):
            pytest.fail(f"Nothing was found wrong after {statement}")
