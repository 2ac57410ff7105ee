import logging
import random

import pytest
import simcord

from bot.service.client import Croupier
from tests.bot.club import Club


@pytest.fixture
async def club(database, caplog, monkeypatch):
    """A server of Mary (who may manage it), Jack and Ace. Its cards are the same on every run."""
    seeded = random.Random(7)
    monkeypatch.setattr("secrets.token_hex", lambda size: seeded.randbytes(size).hex())
    env = simcord.Env(Croupier(database, shard_count=1), settle_timeout=30)
    await env.start()
    try:
        yield Club(env, database)
    finally:
        await env.shutdown()
    env.raise_errors()
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
