"""Drafts that wait for Confirm. A roster is never stored, so they are only in memory."""

import asyncio
from collections import Counter

from cachetools import LRUCache

from bot.runtime.request import Request
from core.eligibility.roster.draft import Draft
from core.eligibility.roster.headings import Role
from core.errors import RuleError
from core.messages import say

MINUTES = 30
# In all drafts together, which is one of the largest rosters or thousands of ordinary ones.
_MOST_CELLS = 1_000_000


class Waiting:
    """A draft, and what its screen shows of it."""

    def __init__(self, draft: Draft) -> None:
        self.lock = asyncio.Lock()
        self.given_status = draft.usual_status
        self.start(draft)

    def start(self, draft: Draft) -> None:
        self.draft = draft
        self.doubts = draft.doubts()
        self.column_pages, self.word_pages = Counter[Role](), Counter[Role]()


def _cells_in(kept: Waiting | None) -> int:
    tables = kept.draft.book.tables if kept else []
    return min(1 + sum(len(row.cells) for table in tables for row in table.rows), _MOST_CELLS)


# By the member and their command's id. None stands for a draft that was confirmed.
_drafts: LRUCache[tuple[int, int], Waiting | None] = LRUCache(_MOST_CELLS, _cells_in)


def keep(request: Request, draft: Draft) -> Waiting:
    key = request.member.id, request.id
    kept = _drafts[key] = Waiting(draft)
    asyncio.get_running_loop().call_later(MINUTES * 60, _drafts.pop, key, None)
    return kept


def find(request: Request) -> Waiting | None:
    """None if it has expired, or the bot has restarted."""
    key = request.member.id, request.address.game
    if key in _drafts and not _drafts[key]:
        raise RuleError(
            say("You have confirmed this already. To change it, send the roster again.")
        )
    return _drafts.get(key)


def forget_confirmed(request: Request) -> None:
    if (key := (request.member.id, request.address.game)) in _drafts:
        _drafts[key] = None
