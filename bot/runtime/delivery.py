"""Getting one answer to Discord, in the best form that it will take."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import aiohttp
import discord
from discord import app_commands

from bot.runtime.address import Address
from bot.runtime.incidents import Incidents
from bot.runtime.replies import Answer, Ping, Reply, Suggestions, Where
from bot.ui.markup import markup
from bot.ui.render import Look, render, render_form
from bot.ui.screen import Button, Form

Interaction = discord.Interaction[Any]

# Everything that can go wrong between here and Discord.
UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)

_UNKNOWN_MESSAGE = 10008
_ALREADY_ANSWERED = 40060
_REFUSED = (400, 403, 413)
_QUICKEST_RETRY = 0.95  # discord.py waits a second or more before it silently tries again

_MAY_NOT_ATTACH = (
    "Text only: I may not attach files here. "
    "A moderator can give me Attach Files, or you can use me in a direct message."
)
_PICTURE_REFUSED = "Discord refused the picture, so the cards are shown as text."
_FILES_REFUSED = "Discord refused the files, so this is text only. Try again later for them."
_ALL_REFUSED = (
    "Discord refused to show my answer, perhaps because of this server's AutoMod rules. "
    "Any move that you made still counts. Tell a moderator or the bot's host if it goes on."
)

log = logging.getLogger(__name__)


@dataclass
class _Progress:
    """How far the answer to one interaction has come."""

    feature: str = "unknown"
    is_answered: bool = False
    is_shown: bool = False  # with more than "thinking"
    is_in_doubt: bool = False  # an attempt may have arrived without its confirmation


async def deliver(interaction: Interaction, answer: Answer, origin: Address) -> None:
    response, progress = interaction.response, _progress(interaction)
    progress.feature = origin.feature
    if interaction.type is discord.InteractionType.autocomplete:
        names = answer.choices if isinstance(answer, Suggestions) else ()
        choices = [app_commands.Choice(name=name, value=name) for name in names]
        await _persist(interaction, lambda: response.autocomplete(choices))
        return
    try:
        if isinstance(answer, Form):
            await _persist(
                interaction, lambda: response.send_modal(render_form(answer, origin.custom_id))
            )
        elif isinstance(answer, Reply):
            await _deliver_reply(interaction, answer, origin)
    except discord.HTTPException as error:
        if _is_refusal(error) and not progress.is_shown:
            await _persist(interaction, partial(_send_last_resort, interaction))
        raise
    progress.is_shown = True


async def defer(interaction: Interaction) -> None:
    await _persist(interaction, lambda: interaction.response.defer(ephemeral=True, thinking=True))


def edits_message(interaction: Interaction, answer: Answer) -> bool:
    return (
        isinstance(answer, Reply) and answer.where is Where.IN_PLACE and bool(interaction.message)
    )


async def _deliver_reply(interaction: Interaction, reply: Reply, origin: Address) -> None:
    is_first = not _progress(interaction).is_answered
    try:
        await _send_best(interaction, reply, origin)
    except discord.NotFound as error:
        if error.code != _UNKNOWN_MESSAGE or not is_first:
            raise
        # The message was deleted under the press, and the move still deserves an answer.
        await _send_best(interaction, replace(reply, where=Where.PRIVATE), origin)
    else:
        is_public = reply.where is Where.PUBLIC or edits_message(interaction, reply)
        if reply.ping and is_first and is_public:
            await _notify(interaction, reply.ping)


async def _send_best(interaction: Interaction, reply: Reply, origin: Address) -> None:
    looks = list(_looks(interaction, reply))
    for look in looks:
        try:
            await _persist(interaction, partial(_send, interaction, reply, origin, look))
            return
        except discord.HTTPException as error:
            if not _is_refusal(error) or look is looks[-1]:
                raise


def _looks(interaction: Interaction, reply: Reply) -> Iterator[Look]:
    """The best way to show a reply here, and then those to fall back on."""
    # Permissions belong to servers: files are always allowed in direct messages.
    if interaction.guild_id and not interaction.app_permissions.attach_files:
        yield Look(pictures=False, files=False, excuse=_MAY_NOT_ATTACH)
        return
    if reply.preferences.text_only:
        yield Look(pictures=False)
    else:
        yield Look(four_colour=reply.preferences.four_colour)
        yield Look(pictures=False, excuse=_PICTURE_REFUSED)
    yield Look(pictures=False, files=False, excuse=_FILES_REFUSED)


async def _send(interaction: Interaction, reply: Reply, origin: Address, look: Look) -> None:
    text_button = Button("Text", "text", reply.view)
    view, files = render(reply.screen, look, (reply.address or origin).custom_id, text_button)
    if _progress(interaction).is_answered:
        await interaction.edit_original_response(view=view, attachments=files)
    elif edits_message(interaction, reply):
        await interaction.response.edit_message(view=view, attachments=files)
    else:
        is_private = reply.where is not Where.PUBLIC
        await interaction.response.send_message(view=view, files=files, ephemeral=is_private)


async def _send_last_resort(interaction: Interaction) -> None:
    """Plain content with nothing of the member's in it leaves Discord the least to refuse."""
    if _progress(interaction).is_answered:
        await interaction.edit_original_response(content=_ALL_REFUSED)
    else:
        await interaction.response.send_message(_ALL_REFUSED, ephemeral=True)


async def _notify(interaction: Interaction, ping: Ping) -> None:
    """A mention among components notifies with no text, so a plain message follows them."""
    content = markup("<@{}> {}", ping.member_id, ping.text)
    allowed = discord.AllowedMentions(users=[discord.Object(ping.member_id)])
    send = partial(interaction.followup.send, content, allowed_mentions=allowed)
    try:
        await _persist(interaction, send)
    except UNDELIVERED as error:
        log.warning("A notification did not reach Discord: %s", type(error).__name__)


async def _persist(interaction: Interaction, send: Callable[[], Awaitable[object]]) -> None:
    """discord.py retries a 429 and a 500, but not a dropped connection."""
    progress, clock = _progress(interaction), asyncio.get_running_loop().time
    began = clock()
    try:
        try:
            await send()
        except (aiohttp.ClientError, OSError):
            progress.is_in_doubt = True
            await send()
    except discord.HTTPException as error:
        incidents: Incidents = interaction.client.incidents
        progress.is_in_doubt |= clock() - began >= _QUICKEST_RETRY
        if error.code != _ALREADY_ANSWERED or not progress.is_in_doubt:
            incidents.refused(progress.feature, error)
            if error.code == _ALREADY_ANSWERED:
                incidents.met_twin()
            raise
    progress.is_answered = True


def _is_refusal(error: discord.HTTPException) -> bool:
    """Whether Discord objects to what was sent, so that something else may get through."""
    return error.status in _REFUSED and error.code != _ALREADY_ANSWERED


def _progress(interaction: Interaction) -> _Progress:
    progress: _Progress = interaction.extras.setdefault("progress", _Progress())
    return progress
