"""/eligible with `roster`: a whole class at once. It is private, and nothing is stored."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

import discord

from bot.features import uploads
from bot.features.roster import screens, waiting
from bot.features.roster.waiting import Waiting
from bot.runtime.address import Address, UnknownButtonError
from bot.runtime.incoming import Incoming
from bot.runtime.replies import Reply, in_place, private
from bot.runtime.request import Request
from bot.ui.screen import Screen
from core.eligibility.roster.draft import Draft, propose
from core.eligibility.roster.headings import Role
from core.eligibility.roster.tables import book_of, check_size
from core.eligibility.roster.verdicts import judge, without_verdicts
from core.eligibility.rules import Project, Status
from core.files.spreadsheets import decimal_mark_in
from core.language import language_for


async def read(
    incoming: Incoming,
    file: discord.Attachment,
    offered: Sequence[Project],
    only: Project | None,
    usual_status: Status | None,
) -> Reply:
    request = incoming.request

    def work(data: bytes) -> Screen | Draft:
        book = book_of(data, decimal_mark_in(request.discord_locale))
        book = without_verdicts(book, offered, language_for(request.locale))
        draft = propose(book, [only] if only else offered, usual_status)
        return _verdicts(draft, request) if draft.is_plain() else draft

    check_size(file.size)
    async with incoming.deferred_if_slow():
        outcome = await uploads.read(file, request.member, work)
    if isinstance(outcome, Screen):
        return private(outcome)
    shown = screens.of_draft(waiting.keep(request, outcome))
    return replace(private(shown), address=Address(request.address.feature, request.id))


async def press(incoming: Incoming, action: str) -> Reply:
    request = incoming.request
    if not (kept := waiting.find(request)):
        return in_place(screens.EXPIRED)
    async with incoming.deferred_if_slow(), kept.lock:
        waiting.find(request)  # Raises if another press confirmed the draft while this one waited.
        if action == "confirm":
            shown = await asyncio.to_thread(_verdicts, kept.draft, request)
            waiting.forget_confirmed(request)
            return in_place(shown)
        try:
            await asyncio.to_thread(_change, kept, action, request)
        except (ValueError, LookupError):
            raise UnknownButtonError from None
        return in_place(screens.of_draft(kept))


def _verdicts(draft: Draft, request: Request) -> Screen:
    return screens.of_verdicts(judge(draft, language_for(request.locale)))


def _change(kept: Waiting, action: str, request: Request) -> None:
    draft, arg = kept.draft, request.arg
    if action == "tables":
        unlisted = [at for at in draft.chosen_tables if at >= screens.MOST_OPTIONS]
        chosen = [*sorted(map(int, request.chosen)), *unlisted]
        kept.start(propose(draft.book, draft.projects, draft.usual_status, chosen))
    elif action == "more-words":
        kept.word_pages[Role(arg)] += 1
    elif action in screens.WORD_MENUS:
        role, meaning, _ = screens.WORD_MENUS[action]
        words = screens.words_shown(kept, role)
        chosen_words = [words[int(number)] for number in request.chosen]
        kept.draft = draft.with_words(role, meaning, chosen_words, words.values())
    elif arg == screens.MORE:
        kept.column_pages[Role(action)] += 1
    else:
        usual = Status[arg] if arg in Status.__members__ else None
        columns = {str(column.place): column for column in draft.candidates(Role(action))}
        column = None if usual or arg == screens.NONE else columns[arg]
        if action == Role.STATUS:
            draft = replace(draft, usual_status=usual or (kept.given_status if column else None))
        kept.draft = draft.with_column(Role(action), column)
        kept.word_pages[Role(action)] = 0
