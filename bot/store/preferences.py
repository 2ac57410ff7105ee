"""Each member's own settings."""

from typing import NamedTuple

import sqlalchemy as sa

from bot.store.dialects import Upsert
from bot.store.schema import preferences


class Preferences(NamedTuple):
    text_only: bool = False
    four_colour: bool = False
    refuses_challenges: bool = False


PREFERENCE_COLUMNS = [preferences.c[name] for name in Preferences._fields]

_OF_MEMBER = sa.select(*PREFERENCE_COLUMNS).where(preferences.c.member_id == sa.bindparam("member"))
_replace = Upsert.replacing(preferences)


def load(db: sa.Connection, member_id: int) -> Preferences:
    return Preferences(*db.execute(_OF_MEMBER, {"member": member_id}).first() or ())


def save(db: sa.Connection, member_id: int, chosen: Preferences) -> None:
    _replace(db, {"member_id": member_id, **chosen._asdict()})
