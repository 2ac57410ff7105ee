"""Drafts that wait for Confirm. A roster is never stored, so they are only in memory."""

import asyncio
from collections import Counter

from bot.features.fleeting import Fleeting
from bot.runtime.request import Request
from core.eligibility.roster.draft import Draft
from core.eligibility.roster.headings import Role
from core.errors import refusal

# The total for all drafts: one of the largest rosters, or thousands of ordinary ones.
_MOST_CELLS = 1_000_000
_MOST_CONFIRMED = 10_000


class Waiting:
    """A draft, and the state of its menus."""

    def __init__(self, draft: Draft) -> None:
        self.lock = asyncio.Lock()
        self.given_status = draft.usual_status
        self.start(draft)

    def start(self, draft: Draft) -> None:
        self.draft = draft
        self.doubts = draft.doubts()
        self.column_pages, self.word_pages = Counter[Role](), Counter[Role]()


def _cells_in(kept: Waiting) -> int:
    book = kept.draft.book
    parts = [book.left_out, *(table.rows for table in book.tables)]
    return 1 + sum(len(row.cells) for rows in parts for row in rows)


# Both are keyed by the member's id and the command's interaction id.
_drafts = Fleeting[Waiting](_MOST_CELLS, _cells_in)
_confirmed = Fleeting[bool](_MOST_CONFIRMED, lambda _: 1)


def keep(request: Request, draft: Draft) -> Waiting:
    key = request.member.id, request.id
    _confirmed.forget(key)
    _drafts.keep(key, kept := Waiting(draft))
    return kept


def find(request: Request) -> Waiting | None:
    """Return None if the draft has expired or the bot has restarted. Raise if it is confirmed."""
    key = request.member.id, request.address.game
    if _confirmed.get(key):
        raise refusal("You have confirmed this already. To change it, send the roster again.")
    return _drafts.get(key)


def forget_confirmed(request: Request) -> None:
    key = request.member.id, request.address.game
    _drafts.forget(key)
    _confirmed.keep(key, True)
