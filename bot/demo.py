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

from bot import logs
from bot.client import Croupier
from bot.errors import StartupError
from bot.store.database import Database

MEMBERS = ("Mary", "Jack", "Ace", "Queenie", "Deuce")
_TICK = 0.1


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
        await members[0].slash(channel, "help")
        async with env.preview(channel, viewers=members, layout="channel", port=port) as preview:
            typer.echo(f"The demo is at {preview.url}")
            typer.echo('Type / to play, and change member under "Viewing as". Ctrl+C ends it.')
            if open_browser:
                await asyncio.to_thread(webbrowser.open, preview.url)
            closed = asyncio.create_task(preview.wait_closed())
            # SimCord's clock stands still, but races are timed and hosts go idle.
            while not closed.done():
                await asyncio.wait([closed], timeout=_TICK)
                _catch_up(env)
                preview.capture_time = env.now()
    finally:
        await env.shutdown()


def _catch_up(env: simcord.Env) -> None:
    env.backend.advance_clock(max((datetime.now(UTC) - env.now()).total_seconds(), 0))
