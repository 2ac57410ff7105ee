"""Each server's projects."""

import sqlalchemy as sa

from bot.store.codec import Codec
from bot.store.dialects import Upsert
from bot.store.schema import projects
from core.eligibility.rules import CLASSIC_PROJECTS, Project

_CODEC = Codec(tuple[Project, ...])
_OF_SERVER = sa.select(projects.c.rules).where(projects.c.guild_id == sa.bindparam("guild"))
_replace = Upsert.replacing(projects)


def load(db: sa.Connection, guild_id: int) -> tuple[Project, ...]:
    rules = db.scalar(_OF_SERVER, {"guild": guild_id})
    return _CODEC.load(rules) if rules else CLASSIC_PROJECTS


def save(db: sa.Connection, guild_id: int, chosen: tuple[Project, ...]) -> None:
    _replace(db, {"guild_id": guild_id, "rules": _CODEC.dump(chosen)})
