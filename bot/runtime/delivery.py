"""Getting one answer to Discord, in the best form that it will take."""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import aiohttp
import discord
from discord import app_commands

from bot.runtime.address import Address
from bot.runtime.replies import Answer, Reply, Suggestions, Where
from bot.ui.render import Look, render, render_form
from bot.ui.screen import Button, Form

Interaction = discord.Interaction[Any]

# Everything that can go wrong between here and Discord.
UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)

_UNKNOWN_MESSAGE = 10008
_ALREADY_ANSWERED = 40060
_REFUSED = (400, 403, 413)

_MAY_NOT_ATTACH = (
    "Text only: I may not attach files here. "
    "A moderator can give me Attach Files, or you can use me in a direct message."
)
_PICTURE_REFUSED = "Discord refused the picture, so the cards are shown as text."
_FILES_REFUSED = "Discord refused the files, so this is text only. Try again later for them."


async def deliver(interaction: Interaction, answer: Answer, origin: Address) -> None:
    response = interaction.response
    if interaction.type is discord.InteractionType.autocomplete:
        names = answer.choices if isinstance(answer, Suggestions) else ()
        choices = [app_commands.Choice(name=name, value=name) for name in names]
        await _persist(interaction, lambda: response.autocomplete(choices))
    elif isinstance(answer, Form):
        await _persist(
            interaction, lambda: response.send_modal(render_form(answer, origin.custom_id))
        )
    elif isinstance(answer, Reply):
        await _deliver_reply(interaction, answer, origin)


async def defer(interaction: Interaction) -> None:
    await _persist(interaction, lambda: interaction.response.defer(ephemeral=True, thinking=True))


def edits_message(interaction: Interaction, answer: Answer) -> bool:
    return (
        isinstance(answer, Reply) and answer.where is Where.IN_PLACE and bool(interaction.message)
    )


async def _deliver_reply(interaction: Interaction, reply: Reply, origin: Address) -> None:
    try:
        await _send_best(interaction, reply, origin)
    except discord.NotFound as error:
        if error.code != _UNKNOWN_MESSAGE or _is_answered(interaction):
            raise
        # The message was deleted under the press, and the move still deserves an answer.
        await _send_best(interaction, replace(reply, where=Where.PRIVATE), origin)


async def _send_best(interaction: Interaction, reply: Reply, origin: Address) -> None:
    looks = list(_looks(interaction, reply))
    for look in looks:
        try:
            await _persist(interaction, partial(_send, interaction, reply, origin, look))
            return
        except discord.HTTPException as error:
            if error.status not in _REFUSED or look is looks[-1]:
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
    if _is_answered(interaction):
        await interaction.edit_original_response(view=view, attachments=files)
    elif edits_message(interaction, reply):
        await interaction.response.edit_message(view=view, attachments=files)
    else:
        await interaction.response.send_message(
            view=view,
            files=files,
            ephemeral=reply.where is not Where.PUBLIC,
            allowed_mentions=discord.AllowedMentions(
                users=[discord.Object(reply.ping.member_id)] if reply.ping else False
            ),
        )


async def _persist(interaction: Interaction, send: Callable[[], Awaitable[object]]) -> None:
    """discord.py retries a 429 and a 500, but not a dropped connection."""
    try:
        try:
            await send()
        except (aiohttp.ClientError, OSError):
            await send()
    except discord.HTTPException as error:
        if error.code != _ALREADY_ANSWERED:
            raise
    # An attempt may have arrived without its confirmation, which discord.py cannot know.
    interaction.extras["answered"] = True


def _is_answered(interaction: Interaction) -> bool:
    return "answered" in interaction.extras
