"""`croupier demo`: the real bot in SimCord's simulated server, played in a browser."""

import asyncio
import logging
import webbrowser
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord
import typer
from simcord.preview import Preview

from bot import logs
from bot.client import Croupier
from bot.errors import StartupError
from bot.features.help import GAMES, guide
from bot.runtime.address import Address
from bot.store.database import Database
from bot.ui.markup import markup
from bot.ui.render import Look, render
from bot.ui.screen import Button, Heading, Screen, Small, Text

MEMBERS = ("Mary", "Jack", "Ace", "Queenie", "Deuce")
_TICK = 0.1

_WELCOME = Screen(
    Heading("Welcome to the table"),
    Text("Tap a game to play it."),
    *GAMES,
    Small(
        markup("To play as another member, change **Viewing as** at the top."),
        "Send /help for every command.",
    ),
)
_HOW_TO_TYPE = (
    "I answer only to commands. Type / and pick one from the list, which then offers its options."
)


def run(*, port: int | None, open_browser: bool) -> None:
    logs.set_up(level=logging.WARNING)
    with (
        TemporaryDirectory() as folder,
        closing(Database(f"sqlite:///{Path(folder, 'demo.db')}")) as database,
        suppress(KeyboardInterrupt),
    ):
        try:
            asyncio.run(_serve(Croupier(database, shard_count=1), port, open_browser))
        except simcord.SetupError as error:
            raise StartupError(f"The demo cannot start: {error}") from None


async def _serve(client: Croupier, port: int | None, open_browser: bool) -> None:
    env = simcord.Env(client)
    env.backend.bot_user.name = "Croupier"
    _catch_up(env)
    await env.start()
    try:
        club = env.create_guild("Card Club")
        channel = club.create_text_channel("card-table")
        manager = club.create_role("Manager", permissions=discord.Permissions(manage_guild=True))
        members = [
            club.add_member(env.create_user(name), roles=[manager] if name == MEMBERS[0] else [])
            for name in MEMBERS
        ]
        await _welcome(client, channel)
        async with env.preview(channel, viewers=members, layout="channel", port=port) as preview:
            typer.echo(f"The demo is at {preview.url}")
            typer.echo('Tap a game, and change member under "Viewing as". Ctrl+C ends it.')
            usher = Usher(client, preview, members)
            if open_browser:
                await asyncio.to_thread(webbrowser.open, preview.url)
            closed = asyncio.create_task(preview.wait_closed())
            # SimCord's clock stands still, but races are timed and hosts go idle.
            while not closed.done():
                await asyncio.wait([closed], timeout=_TICK)
                _catch_up(env)
                preview.capture_time = env.now()
                await usher.attend()
    finally:
        await env.shutdown()


async def _welcome(client: Croupier, channel: simcord.ChannelHandle) -> None:
    view, _ = render(_WELCOME, Look(), Address(guide.name).custom_id, Button("Text", "text"))
    await client.get_partial_messageable(channel.id).send(view=view)


class Usher:
    """Does for SimCord's page what Discord's own app would do.

    The page sends a command that was typed whole as a plain message, and stays where it is when
    a reply comes. SimCord has no public way to move a page, and is pinned to one version.
    """

    def __init__(
        self, client: Croupier, preview: Preview, members: list[simcord.MemberActor]
    ) -> None:
        self._client, self._preview = client, preview
        self._members = {member.id: member for member in members}
        self._newest = 0

    async def attend(self) -> None:
        preview = self._preview
        messages = preview.env.backend.messages[preview.channel.id]
        newest = messages.get(max(messages, default=0))
        if not newest or newest.id <= self._newest or preview.env._operation_task:
            return
        self._newest = newest.id
        if member := self._members.get(newest.author_id):
            await self._answer(member, newest.content.strip())
            return
        for page in preview._pages.values():
            page.target_id = preview._initial_target(page.viewer, page.channel_id)
            page.window_end_id = None
        await preview.refresh()

    async def _answer(self, member: simcord.MemberActor, typed: str) -> None:
        channel = self._preview.channel
        name = typed.lower().removeprefix("/")
        if typed.startswith("/") and self._client.tree.get_command(name):
            with suppress(simcord.SetupError):  # This member may not use that command.
                await member.slash(channel, name)
                return
        await self._client.get_partial_messageable(channel.id).send(_HOW_TO_TYPE)


def _catch_up(env: simcord.Env) -> None:
    env.backend.advance_clock(max((datetime.now(UTC) - env.now()).total_seconds(), 0))
