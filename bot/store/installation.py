"""The values that belong to the installation as a whole."""

from typing import Literal

import sqlalchemy as sa

from bot.store import dialects
from bot.store.schema import installation

Key = Literal[
    "secret",  # from which the daily deals and the marks follow
    "house",  # the bot's own id on Discord
    "commands",  # the hash of the commands that Discord was last sent
    "touched",  # rewritten to test that a write reaches the disk
]

_VALUE = sa.select(installation.c.value).where(installation.c.key == sa.bindparam("key"))
_replace = dialects.Upsert.replacing(installation)


def get(db: sa.Connection, key: Key) -> str:
    """Empty if it has not been set."""
    return str(db.scalar(_VALUE, {"key": key}) or "")


def put(db: sa.Connection, key: Key, value: str) -> None:
    _replace(db, {"key": key, "value": value})


def secret(db: sa.Connection) -> str:
    return str(db.execute(_VALUE, {"key": "secret"}).scalar_one())
