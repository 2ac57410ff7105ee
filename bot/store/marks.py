"""Nameless marks, which outlast Delete so that it is no way round a limit.

A mark is a hash keyed with the installation's secret. It names nobody, but the same member
gets the same mark again.
"""

import secrets
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from typing import TypeVar

import sqlalchemy as sa

from bot.store import installation
from bot.store.dialects import Upsert
from bot.store.schema import marks
from core.cards.draws import derive
from core.members import Member, with_members

T = TypeVar("T")

_COUNTS = sa.select(marks.c.mark, marks.c.times).where(
    marks.c.mark.in_(sa.bindparam("marks", expanding=True))
)
_add = Upsert(marks, lambda old, new: {"times": old.times + new.times})


class Marks:
    def __init__(self, db: sa.Connection) -> None:
        self._db, self._secret = db, installation.secret(db)

    def stand_in(self, member: Member) -> Member:
        """What replaces a member who deletes their data, in a game that is not over yet."""
        return member if member.is_forgotten else Member(-self._mark(f"member/{member.id}"), "")

    def count(self, labels: Iterable[str], last_day: date) -> list[int]:
        """Count each label once more, and return how often each was counted before."""
        wanted = [self._mark(label) for label in labels]
        before = dict(self._db.execute(_COUNTS, {"marks": wanted}).all())
        _add(self._db, *({"mark": one, "times": 1, "last_day": last_day} for one in wanted))
        return [before.get(one, 0) for one in wanted]

    def _mark(self, label: str) -> int:
        return 1 + int.from_bytes(derive(self._secret, f"mark/{label}")[:7])


def random_stand_in_id() -> int:
    return -1 - secrets.randbits(62)


def unmarked(state: T) -> T:
    """Give a game's stand-ins random ids, which link it to no member and no other game."""
    ids = defaultdict[int, int](random_stand_in_id)
    return with_members(
        state, lambda one: replace(one, id=ids[one.id]) if one.is_forgotten else one
    )


def prune(db: sa.Connection, today: date) -> None:
    db.execute(marks.delete().where(marks.c.last_day < today))
