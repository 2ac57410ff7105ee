"""Downloads and reads members' files in a fair queue, without blocking the event loop."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import lru_cache
from pathlib import PurePath
from typing import Any, TypeVar

import discord

from bot.runtime.delivery import UNDELIVERED
from bot.ui.markup import tidy_name
from core.errors import refusal
from core.members import Member

T = TypeVar("T")

_DOWNLOAD_SECONDS = 30
_LARGE_BYTES = 32 * 1024


class _Queue:
    """Reads one file of each member at a time. A file is downloaded only when its turn comes."""

    def __init__(self, *, at_once: int, each_member: int, in_all: int) -> None:
        # One thread, so that however many files arrive, the games keep their share of the CPU.
        self.thread = ThreadPoolExecutor(1, thread_name_prefix="reader")
        self._places = asyncio.Semaphore(at_once)
        self._each_member, self._in_all = each_member, in_all
        self._waiting: Counter[Member] = Counter()
        self._own_turns: defaultdict[Member, asyncio.Lock] = defaultdict(asyncio.Lock)

    @asynccontextmanager
    async def turn_of(self, member: Member) -> AsyncIterator[None]:
        if self._waiting[member] >= self._each_member:
            raise refusal("I am still reading what you sent before. Send this one after it.")
        if self._waiting.total() >= self._in_all:
            raise refusal("Many files are waiting to be read. Send yours again in a minute.")
        self._waiting[member] += 1
        try:
            async with self._own_turns[member], self._places:
                yield
        finally:
            self._waiting[member] -= 1
            if not self._waiting[member]:
                del self._waiting[member], self._own_turns[member]


@lru_cache(maxsize=2)
def _queue(_: asyncio.AbstractEventLoop, is_large: bool) -> _Queue:
    """Keep two queues, so that small files never wait behind large ones."""
    if is_large:
        return _Queue(at_once=4, each_member=1, in_all=40)
    return _Queue(at_once=32, each_member=8, in_all=500)


def name_of(file: discord.Attachment) -> str:
    """Discord reduces a file's name to plain ASCII, and keeps the original as its title."""
    suffix = PurePath(file.filename).suffix
    return tidy_name((file.title or file.filename).removesuffix(suffix) + suffix)


async def read(source: discord.Attachment | str, sender: Member, work: Callable[[Any], T]) -> T:
    """Run `work` on a file's bytes or on typed text, in a thread. Check the size beforehand."""
    async with fetched(source, sender) as (content, thread):
        return await asyncio.get_running_loop().run_in_executor(thread, work, content)


@asynccontextmanager
async def fetched(
    source: discord.Attachment | str, sender: Member
) -> AsyncIterator[tuple[Any, Executor]]:
    """Wait for a turn, then yield the file's bytes or the text, and the thread to read it in."""
    size = len(source) if isinstance(source, str) else source.size
    queue = _queue(asyncio.get_running_loop(), size > _LARGE_BYTES)
    async with queue.turn_of(sender):
        yield source if isinstance(source, str) else await _download(source), queue.thread


async def _download(file: discord.Attachment) -> bytes:
    try:
        async with asyncio.timeout(_DOWNLOAD_SECONDS):
            return await file.read()
    except UNDELIVERED:
        raise refusal("I could not download that file. Please upload it again.") from None
