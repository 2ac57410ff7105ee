"""What belongs to the installation as a whole: its secret, its id and its registered commands."""

import secrets

import sqlalchemy as sa

from bot.store import dialects
from bot.store.schema import installation

_VALUE = sa.select(installation.c.value).where(installation.c.key == sa.bindparam("key"))
_replace = dialects.Upsert.replacing(installation)


def make_secret(db: sa.Connection) -> None:
    db.execute(installation.insert().values(key="secret", value=secrets.token_hex(32)))


def secret(db: sa.Connection) -> str:
    return str(db.execute(_VALUE, {"key": "secret"}).scalar_one())


def touch(db: sa.Connection) -> None:
    """Change a row, to test that a write reaches the disk."""
    _replace(db, {"key": "touched", "value": secrets.token_hex(8)})


def house_id(db: sa.Connection) -> int:
    """The bot's own id on Discord, or 0 if it has not logged in yet."""
    return int(db.scalar(_VALUE, {"key": "house"}) or 0)


def note_house(db: sa.Connection, member_id: int) -> None:
    _replace(db, {"key": "house", "value": str(member_id)})


def commands_digest(db: sa.Connection) -> str:
    """The hash of the commands that Discord was last sent. Empty if that is not known."""
    return db.scalar(_VALUE, {"key": "commands"}) or ""


def note_commands(db: sa.Connection, digest: str) -> None:
    _replace(db, {"key": "commands", "value": digest})
