"""Fetching and reading a member's file while everyone else plays on."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import PurePath
from typing import TypeVar

import discord

from bot.runtime.delivery import UNDELIVERED
from bot.ui.markup import tidy_name
from core.errors import RuleError
from core.members import Member
from core.reading import Reading, check_size, read_file

T = TypeVar("T")

_DOWNLOAD_SECONDS = 30
_QUICK_BYTES = 4 * 1024
_LARGE_BYTES = 64 * 1024
# One thread, so that however many files arrive, the games keep their share of the CPU.
_reader = ThreadPoolExecutor(1, thread_name_prefix="reader")
_sending_large_files: set[Member] = set()


def name_of(file: discord.Attachment) -> str:
    """Discord reduces a file's name to plain ASCII, and keeps the original as its title."""
    suffix = PurePath(file.filename).suffix
    return tidy_name((file.title or file.filename).removesuffix(suffix) + suffix)


async def read(file: discord.Attachment, sender: Member, examine: Callable[[Reading], T]) -> T:
    """`examine` runs where the file is read, since it too takes longer with more cards."""
    check_size(file.size)
    if file.size <= _LARGE_BYTES:
        return await _read(file, examine)
    if sender in _sending_large_files:
        raise RuleError("I am still reading your last large file. Send this one after it.")
    _sending_large_files.add(sender)
    try:
        return await _read(file, examine)
    finally:
        _sending_large_files.remove(sender)


async def _read(file: discord.Attachment, examine: Callable[[Reading], T]) -> T:
    try:
        async with asyncio.timeout(_DOWNLOAD_SECONDS):
            content = await file.read()
    except UNDELIVERED:
        raise RuleError("I could not download that file. Please upload it again.") from None
    if len(content) <= _QUICK_BYTES:
        return examine(read_file(content))
    loop = asyncio.get_running_loop()
    return await loop.run_in_executor(_reader, lambda: examine(read_file(content)))
