"""`croupier run`: the bot's life, from its token to a clean stop."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Iterator
from contextlib import AsyncExitStack, closing, contextmanager

import aiohttp
import discord

from bot.host import logs, machine
from bot.host.errors import SettingError, StartupError
from bot.host.settings import TOKEN_PAGE, Settings
from bot.runtime.delivery import UNDELIVERED
from bot.service.client import Croupier, invite_link
from bot.store import dialects
from bot.store.database import Database

if sys.platform == "win32":
    from asyncio import run as run_loop
else:
    from uvloop import run as run_loop

log = logging.getLogger(__name__)


def run() -> None:
    settings = Settings.load()
    token = settings.token(may_ask=True)
    logs.set_up()
    with (
        machine.instance_lock(token, settings.shard_ids or range(settings.shard_count or 1)),
        closing(Database(settings.database_url)) as database,
        in_plain_words(),
    ):
        name = dialects.name_of(dialects.create_engine(settings.database_url))
        log.info("Opened the database %s", name)
        run_loop(_serve(settings, token, database))


@contextmanager
def in_plain_words() -> Iterator[None]:
    """Turn Discord's ways of turning the bot away into a sentence for the host."""
    try:
        yield
    except discord.LoginFailure:
        raise SettingError(
            f"Discord rejected the token: reset it on {TOKEN_PAGE}, and put it in DISCORD_TOKEN."
        ) from None
    except discord.ConnectionClosed as error:
        raise SettingError(
            f"Discord closed the connection with code {error.code}: "
            "check DISCORD_TOKEN and SHARD_COUNT."
        ) from None
    except aiohttp.ClientConnectorCertificateError as error:
        reason = getattr(error.certificate_error, "verify_message", "not trusted")
        raise StartupError(
            f"Discord's certificate cannot be verified ({reason}): check this machine's date and "
            "root certificates, or name your network's own certificate in SSL_CERT_FILE."
        ) from None
    except (*UNDELIVERED, discord.GatewayNotFound) as error:
        raise StartupError(
            f"Discord cannot be reached ({type(error).__name__}): check the network, then retry."
        ) from None


async def _serve(settings: Settings, token: str, database: Database) -> None:
    async with AsyncExitStack() as stack:
        client = Croupier(
            database, settings.shard_count, settings.shard_ids or None, machine.connector()
        )
        await stack.enter_async_context(client)
        if settings.metrics_port:
            # Imported here, so that a bot without metrics does not pay for them.
            from bot.service.metrics import serve_metrics

            address = settings.metrics_host, settings.metrics_port
            await stack.enter_async_context(serve_metrics(client, *address))
        await _until_stopped(client, token)


async def _until_stopped(client: Croupier, token: str) -> None:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    # Windows has no loop.add_signal_handler.
    for stopping in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stopping, lambda *_: loop.call_soon_threadsafe(stop.set))
    playing, stopped = asyncio.create_task(_play(client, token)), asyncio.create_task(stop.wait())
    await asyncio.wait([playing, stopped], return_when=asyncio.FIRST_COMPLETED)
    stopped.cancel()
    if playing.done():
        playing.result()
    else:
        log.info("Stopping once the moves under way are answered")
        await client.close()
        playing.cancel()


async def _play(client: Croupier, token: str) -> None:
    await client.login(token)
    log.info("Invite Croupier with %s", invite_link(client.application_id or 0))
    # What start-up made lives for good, so the garbage collector need never walk it again.
    gc.freeze()
    await client.connect()
