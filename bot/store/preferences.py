"""Each member's own settings."""

from typing import NamedTuple

import sqlalchemy as sa

from bot.store.dialects import Upsert
from bot.store.schema import preferences


class Preferences(NamedTuple):
    text_only: bool = False
    four_colour: bool = False
    refuses_challenges: bool = False
    language: str = ""  # empty for the language of their Discord


PREFERENCE_COLUMNS = [preferences.c[name] for name in Preferences._fields]

_OF_MEMBER = sa.select(*PREFERENCE_COLUMNS).where(preferences.c.member_id == sa.bindparam("member"))
_LANGUAGES = sa.select(*preferences.c["member_id", "language"]).where(preferences.c.language != "")
_save = Upsert.replacing(preferences)


def load(db: sa.Connection, member_id: int) -> Preferences:
    return Preferences(*db.execute(_OF_MEMBER, {"member": member_id}).first() or ())


def save(db: sa.Connection, member_id: int, chosen: Preferences) -> None:
    _save(db, {"member_id": member_id, **chosen._asdict()})


def chosen_languages(db: sa.Connection) -> dict[int, str]:
    return dict(db.execute(_LANGUAGES).all())
