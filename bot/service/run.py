"""`croupier run`: start the bot, and stop it cleanly on a signal."""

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
        explain_failures(),
    ):
        name = dialects.name_of(dialects.create_engine(settings.database_url))
        log.info("Opened the database %s", name)
        run_loop(_serve(settings, token, database))


@contextmanager
def explain_failures() -> Iterator[None]:
    """Turn a failure to log in or connect into one sentence that tells the host what to do."""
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
        playing, loop = asyncio.create_task(_play(client, token)), asyncio.get_running_loop()
        # Windows has no loop.add_signal_handler.
        for stopping in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stopping, lambda *_: loop.call_soon_threadsafe(playing.cancel))
        try:
            await playing
        except asyncio.CancelledError:
            log.info("Stopping once the moves under way are answered")
            await client.close()


async def _play(client: Croupier, token: str) -> None:
    await client.login(token)
    log.info("Invite Croupier with %s", invite_link(client.application_id or 0))
    # The objects made so far are never freed, so the garbage collector can skip them.
    gc.freeze()
    await client.connect()
