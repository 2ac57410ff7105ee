"""Counts the cards in a member's text, file or photo, without blocking the event loop."""

import asyncio
from collections import Counter
from functools import partial

import discord

from bot import photos
from bot.features import uploads
from bot.photos import Sighting
from bot.photos.worker import count_in_worker
from core.cards import AnyCard
from core.errors import RuleError, refusal
from core.files import is_workbook
from core.members import Member
from core.missing.remarks import NO_CARDS_SEEN
from core.reading.count import Count

# A deck or two, which is too little work to be worth a thread.
_SHORT_TEXT = 1000


async def counted(
    source: discord.Attachment | str, sender: Member, deck: Counter[AnyCard]
) -> Count | Sighting:
    """A file's first bytes say whether it is a photo, whatever its name."""
    from core.reading.reader import read_file, read_text  # slow to import

    if isinstance(source, str):
        if len(source) <= _SHORT_TEXT:
            return read_text(source, deck)
        return await uploads.read(source, sender, lambda text: read_text(text, deck))
    photos.check_size(source.size)
    async with uploads.fetched(source, sender) as (data, thread):
        if photos.is_photo(data):
            return await sighted(data)
        read = partial(read_file, data, deck, uploads.name_of(source))
        if len(data) <= _SHORT_TEXT and not is_workbook(data):
            return read()
        return await asyncio.get_running_loop().run_in_executor(thread, read)


async def photographed(file: discord.Attachment | None, sender: Member) -> Sighting:
    if file:
        photos.check_size(file.size)
        async with uploads.fetched(file, sender) as (data, _):
            if photos.is_photo(data):
                return await sighted(data)
    raise refusal("That is not a photo. Send a JPEG, PNG, WebP or HEIC.")


async def sighted(photo: bytes) -> Sighting:
    sighting = await count_in_worker(photo)
    if not sighting.cards:
        raise RuleError(NO_CARDS_SEEN)
    return sighting
