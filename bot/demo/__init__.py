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
from aiohttp import web
from simcord.preview import Preview
from simcord.preview._server import PreviewServer

from bot.features import FEATURES
from bot.features.help import game_buttons, guide
from bot.features.missing import count_the_sample
from bot.host import logs
from bot.host.errors import StartupError
from bot.runtime.address import Address
from bot.service.client import Croupier
from bot.store.database import Database
from bot.ui.markup import bold
from bot.ui.render import Presentation, render
from bot.ui.screen import Button, Buttons, Heading, Screen, Small, Text
from core.language import ENGLISH
from core.messages import say

MEMBERS = ("Mary", "Jack", "Ace", "Queenie", "Deuce")
_TICK = 0.1
_SCRIPT = Path(__file__).with_name("page.js")

_WELCOME = Screen(
    Heading(say("Welcome to the table")),
    Text(say("Which cards is a deck missing? Send /missing with a photo, or try a drawn one.")),
    Buttons(Button(say("Count a drawn sample"), "sample", style="success")),
    Text(say("Tap a game to play it.")),
    game_buttons({feature.name: feature for feature in FEATURES}),
    Small(
        # The menu is SimCord's, and has no other language.
        say("To play as another member, change {menu} at the top.", menu=bold("Viewing as")),
        say("Send /help for every command."),
    ),
)
_HOW_TO_TYPE = say(
    "I answer only to commands. Type / and pick one from the list, which then offers its options."
)


guide.action("sample")(count_the_sample)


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
        preview = env.preview(channel, viewers=members, layout="channel", port=port)
        preview._server = _PageServer(preview, port or 0)
        async with preview:
            typer.echo(f"The demo is at {preview.url}")
            typer.echo('Tap a game, and change member under "Viewing as". Ctrl+C ends it.')
            usher = _Usher(client, preview, members)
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
    view, _ = render(
        _WELCOME,
        Presentation(),
        Address(guide.name).custom_id,
        Button(say("Text"), "text"),
        ENGLISH,
    )
    await client.get_partial_messageable(channel.id).send(view=view)


class _PageServer(PreviewServer):
    """Serves SimCord's page with page.js. It has no public way to, and is pinned to one version."""

    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        if request.path == "/app.js":
            response.text = f"{response.text}\n{_SCRIPT.read_text(encoding='utf-8')}"
        return response


class _Usher:
    """Answers what is typed. Unlike Discord, the page sends a whole command as a plain message."""

    def __init__(
        self, client: Croupier, preview: Preview, members: list[simcord.MemberActor]
    ) -> None:
        self._client, self._preview = client, preview
        self._members = {member.id: member for member in members}
        self._seen = 0

    async def attend(self) -> None:
        env = self._preview.env
        if env._operation_task:  # SimCord does one thing at a time, and the page comes first.
            return
        messages = env.backend.messages[self._preview.channel.id]
        for message in [one for one in messages.values() if one.id > self._seen]:
            self._seen = message.id
            if member := self._members.get(message.author_id):
                await self._answer(member, message.content.strip())
                await self._preview.refresh()

    async def _answer(self, member: simcord.MemberActor, typed: str) -> None:
        channel = self._preview.channel
        name = typed.lower().removeprefix("/")
        if typed.startswith("/") and self._client.tree.get_command(name):
            with suppress(simcord.SetupError):  # This member may not use that command.
                await member.slash(channel, name)
                return
        await self._client.get_partial_messageable(channel.id).send(ENGLISH.text(_HOW_TO_TYPE))


def _catch_up(env: simcord.Env) -> None:
    env.backend.advance_clock(max((datetime.now(UTC) - env.now()).total_seconds(), 0))
