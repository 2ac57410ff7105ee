"""Sending an answer to Discord, with plainer fallbacks if it refuses pictures or files."""

import asyncio
import io
import logging
import time
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import aiohttp
import discord
from discord import app_commands

from bot.runtime.address import Address
from bot.runtime.incidents import Incidents
from bot.runtime.languages import locale_of
from bot.runtime.replies import Answer, Ping, Reply, Where
from bot.runtime.uplink import Uplink
from bot.ui.markup import Markup, escape, markup
from bot.ui.render import ComponentsView, Presentation, render, render_button, render_form
from bot.ui.screen import Button, Form, Screen, Text
from core.language import Language, language_for
from core.messages import say

Interaction = discord.Interaction[Any]

Send = Callable[[ComponentsView, list[discord.File]], Awaitable[object]]

# Everything that can go wrong between here and Discord.
UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)

_UNKNOWN_MESSAGE = 10008
_ALREADY_ANSWERED = 40060
_REFUSED = (400, 403, 413)
_QUICKEST_RETRY = 0.95  # discord.py waits a second or more before it silently tries again
_TOO_SMALL_TO_QUEUE = 4096  # bytes of attachments
_DEFER_AFTER, _GIVE_UP_AFTER = 0.25, 30  # seconds of waiting for the uplink

_MAY_NOT_ATTACH = say(
    "Text only: I may not attach files here. "
    "A moderator can give me Attach Files, or you can use me in a direct message."
)
_PICTURE_REFUSED = say("Discord refused the picture, so the cards are shown as text.")
_LINE_BUSY = say("My connection is busy, so the cards are shown as text.")
_FILES_REFUSED = say("Discord refused the files, so this is text only. Try again later for them.")
_ALL_REFUSED = say(
    "Discord refused to show my answer, perhaps because of this server's AutoMod rules. "
    "Any move that you made still counts. Tell a moderator or the bot's host if it goes on."
)

log = logging.getLogger(__name__)


class _UplinkBusyError(Exception):
    """An upload gave up waiting. Raising keeps the uplink from counting it as sent."""


@dataclass
class Progress:
    """How far the answer to one interaction has come."""

    feature: str = "unknown"
    is_answered: bool = False
    is_thinking: bool = False  # deferred, so Discord shows "thinking"
    is_shown: bool = False  # the answer itself has arrived
    is_in_doubt: bool = False  # an attempt that seemed to fail may have reached Discord
    is_diverted: bool = False  # sent privately, because the pressed message was deleted
    message_id: int = 0  # of the answer, once Discord has confirmed it
    began_at: float = field(default_factory=time.monotonic)


async def deliver(interaction: Interaction, answer: Answer, origin: Address) -> None:
    response, progress = interaction.response, progress_of(interaction)
    progress.feature = origin.feature
    if interaction.type is discord.InteractionType.autocomplete:
        names = answer if isinstance(answer, list) else []
        choices = [app_commands.Choice(name=name, value=name) for name in names]
        await _retrying(interaction, lambda: response.autocomplete(choices))
        return
    try:
        if isinstance(answer, Form):
            modal = render_form(answer, origin.custom_id, _language(interaction))
            await _retrying(interaction, lambda: response.send_modal(modal))
        elif isinstance(answer, Reply):
            await _deliver_reply(interaction, answer, origin)
    except discord.HTTPException as error:
        if _is_refusal(error) and not progress.is_shown:
            await _retrying(interaction, partial(_send_last_resort, interaction))
        raise
    progress.is_shown = True


async def defer(interaction: Interaction, reply: Reply | None = None) -> None:
    """Defer the interaction, so that Discord waits past 3 s. Private unless the reply is public."""
    is_new = not (reply and edits_message(interaction, reply))
    is_private = not reply or reply.where is not Where.PUBLIC
    await _retrying(
        interaction, lambda: interaction.response.defer(ephemeral=is_private, thinking=is_new)
    )
    progress_of(interaction).is_thinking = is_new


def edits_message(interaction: Interaction, answer: Answer) -> bool:
    return (
        isinstance(answer, Reply) and answer.where is Where.IN_PLACE and bool(interaction.message)
    )


async def edit(interaction: Interaction, reply: Reply, follow_up_id: int | None) -> None:
    """Edit the answer to an earlier interaction, or one of its follow-ups.

    With a ping, the message is that plain ping. It keeps its mentions, above the screen.
    """
    send: Callable[..., Awaitable[object]] = interaction.edit_original_response
    if follow_up_id:
        send = partial(interaction.followup.edit_message, follow_up_id)
    if reply.ping:
        lines, allowed = _mentions(reply.ping)
        screen = Screen(Text(*lines), *reply.screen.blocks, accent=reply.screen.accent)
        reply = replace(reply, screen=screen)
        send = partial(send, content=None, allowed_mentions=allowed)
    await _send_reply(interaction, reply, lambda view, files: send(view=view, attachments=files))


async def follow_up(interaction: Interaction, reply: Reply) -> int:
    """Send a follow-up message, and return its id."""
    send = partial(interaction.followup.send, ephemeral=reply.where is not Where.PUBLIC, wait=True)
    sent = await _send_reply(interaction, reply, lambda view, files: send(view=view, files=files))
    return int(sent.id) if sent else 0


async def notify(interaction: Interaction, ping: Ping, locale: str | None, game: Address) -> int:
    """Ping members in a plain follow-up, since a mention in components notifies with no text."""
    language, (lines, allowed) = _language(interaction, locale), _mentions(ping)
    content = "\n".join(escape(line, language) for line in lines)
    row = {"view": render_button(ping.button, game.custom_id, language)} if ping.button else {}
    return await _follow_up_with_text(interaction, content, allowed_mentions=allowed, **row)


def _mentions(first: Ping) -> tuple[list[Markup], discord.AllowedMentions]:
    pings = [first, first.also] if first.also else [first]
    lines = [
        markup("{} {}", Markup(" ".join(f"<@{one.id}>" for one in ping.members)), ping.text)
        for ping in pings
    ]
    users = [discord.Object(one.id) for ping in pings for one in ping.members]
    return lines, discord.AllowedMentions(users=users)


async def _follow_up_with_text(interaction: Interaction, content: str, **how: Any) -> int:
    """Return the message's id, or 0 if it was not sent."""
    try:
        sent: Any = await _retrying(interaction, partial(interaction.followup.send, content, **how))
    except UNDELIVERED as error:
        log.warning("A follow-up did not reach Discord: %s", type(error).__name__)
        return 0
    return int(sent.id) if sent else 0


async def _deliver_reply(interaction: Interaction, reply: Reply, origin: Address) -> None:
    is_first = not progress_of(interaction).is_answered
    reply = reply if reply.address else replace(reply, address=origin)
    try:
        await _send_reply(interaction, reply, partial(_respond, interaction, reply))
    except discord.NotFound as error:
        if error.code != _UNKNOWN_MESSAGE or not is_first:
            raise
        # The pressed message has been deleted, so answer in a private one.
        reply, progress_of(interaction).is_diverted = replace(reply, where=Where.PRIVATE), True
        await _send_reply(interaction, reply, partial(_respond, interaction, reply))
    is_public = reply.where is Where.PUBLIC or edits_message(interaction, reply)
    if reply.ping and is_first and is_public:
        await notify(interaction, reply.ping, reply.locale, reply.address or origin)
    if reply.aside and is_first:
        aside = escape(reply.aside, _language(interaction))
        await _follow_up_with_text(interaction, aside, ephemeral=True)


async def _send_reply(interaction: Interaction, reply: Reply, send: Send) -> Any:
    """Render and send a reply. Fall back on a plainer form each time that Discord refuses it."""
    custom_id = (reply.address or Address("")).custom_id
    text_button = Button(say("Text"), "text", reply.view)
    language = _language(interaction, reply.locale)

    async def send_as(presentation: Presentation) -> object:
        view, contents = render(reply.screen, presentation, custom_id, text_button, language)

        def attempt() -> Awaitable[object]:
            files = [discord.File(io.BytesIO(one), name) for name, one in contents.items()]
            return send(view, files)

        size = sum(map(len, contents.values()))
        if size < _TOO_SMALL_TO_QUEUE:
            return await _retrying(interaction, attempt)
        longest_wait = _GIVE_UP_AFTER if presentation.pictures else None
        try:
            return await _upload(interaction, reply, attempt, size, longest_wait)
        except _UplinkBusyError:
            return await send_as(Presentation(pictures=False, excuse=_LINE_BUSY))

    *better, plainest = _presentations(interaction, reply)
    for presentation in better:
        try:
            return await send_as(presentation)
        except discord.HTTPException as error:
            if not _is_refusal(error):
                raise
    return await send_as(plainest)


async def _upload(
    interaction: Interaction,
    reply: Reply,
    send: Callable[[], Awaitable[object]],
    size: int,
    longest_wait: float | None,
) -> object:
    """Send when the uplink has room. Defer first only if waiting would miss Discord's deadline."""
    uplink: Uplink = interaction.client.uplink
    with uplink.turn(size, can_wait=reply.can_wait) as turn:
        if not progress_of(interaction).is_answered:
            is_due = await _is_done_within(turn, _DEFER_AFTER)
            if not (is_due and uplink.is_quick(size)):
                await defer(interaction, reply)
        if not await _is_done_within(turn, longest_wait):
            raise _UplinkBusyError
        return await _retrying(interaction, send)


async def _is_done_within(turn: asyncio.Future[None], seconds: float | None) -> bool:
    if not turn.done():
        await asyncio.wait([turn], timeout=seconds)
    return turn.done()


def _presentations(interaction: Interaction, reply: Reply) -> Iterator[Presentation]:
    """Yield the best way to show a reply in this channel, and then the fallbacks."""
    # Permissions belong to servers: files are always allowed in direct messages.
    if interaction.guild_id and not interaction.app_permissions.attach_files:
        yield Presentation(pictures=False, files=False, excuse=_MAY_NOT_ATTACH)
        return
    if reply.preferences.text_only:
        yield Presentation(pictures=False)
    else:
        yield Presentation(four_colour=reply.preferences.four_colour)
        yield Presentation(pictures=False, excuse=_PICTURE_REFUSED)
    yield Presentation(pictures=False, files=False, excuse=_FILES_REFUSED)


async def _respond(
    interaction: Interaction, reply: Reply, view: ComponentsView, files: list[discord.File]
) -> None:
    progress = progress_of(interaction)
    if progress.is_answered and progress.is_diverted and not progress.is_thinking:
        await interaction.followup.send(view=view, files=files, ephemeral=True)
    elif progress.is_answered:
        edited = await interaction.edit_original_response(view=view, attachments=files)
        progress.message_id = edited.id
    elif interaction.message and edits_message(interaction, reply):
        progress.message_id = interaction.message.id
        await interaction.response.edit_message(view=view, attachments=files)
    else:
        progress.message_id, is_private = 0, reply.where is not Where.PUBLIC
        sent = await interaction.response.send_message(view=view, files=files, ephemeral=is_private)
        progress.message_id = sent.message_id or 0


async def _send_last_resort(interaction: Interaction) -> None:
    """Say that Discord refused the answer, in plain text that holds nothing a member wrote."""
    content = _language(interaction).text(_ALL_REFUSED)
    if progress_of(interaction).is_thinking:
        await interaction.edit_original_response(content=content)
    elif progress_of(interaction).is_answered:
        await interaction.followup.send(content, ephemeral=True)
    else:
        await interaction.response.send_message(content, ephemeral=True)


def _language(interaction: Interaction, locale: str | None = None) -> Language:
    return language_for(locale_of(interaction) if locale is None else locale)


async def _retrying(interaction: Interaction, send: Callable[[], Awaitable[object]]) -> object:
    """Send, and retry once if the connection drops. discord.py itself retries a 429 or a 500."""
    progress, clock = progress_of(interaction), asyncio.get_running_loop().time
    began, sent = clock(), None
    try:
        try:
            sent = await send()
        except (aiohttp.ClientError, OSError):
            progress.is_in_doubt = True
            sent = await send()
    except discord.HTTPException as error:
        incidents: Incidents = interaction.client.incidents
        progress.is_in_doubt |= clock() - began >= _QUICKEST_RETRY
        # "Already answered" after a retry means that the first attempt did arrive.
        if error.code != _ALREADY_ANSWERED or not progress.is_in_doubt:
            incidents.refused(progress.feature, error)
            if error.code == _ALREADY_ANSWERED:
                incidents.note_twin()
            raise
    progress.is_answered = True
    return sent


def _is_refusal(error: discord.HTTPException) -> bool:
    """Decide whether Discord refused the content, so that plainer content may get through."""
    return error.status in _REFUSED and error.code != _ALREADY_ANSWERED


def progress_of(interaction: Interaction) -> Progress:
    if "progress" not in interaction.extras:
        interaction.extras["progress"] = Progress()
    progress: Progress = interaction.extras["progress"]
    return progress
