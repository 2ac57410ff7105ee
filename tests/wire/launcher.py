"""Run an entry point with discord.py pointed at the loopback Discord, and at nothing else.

    python -m tests.wire.launcher http://127.0.0.1:PORT bot.cli:app run

It imports only what any discord.py bot does, so start-up time and memory are the bot's own.
"""

import importlib
import sys

import aiohttp
import discord
from yarl import URL


class OutsideHostError(RuntimeError):
    """Not an OSError, which discord.py would take for a bad connection and retry."""


def check_destination(url, loopback):
    if (url.host, url.port) != ("127.0.0.1", loopback.port):
        raise OutsideHostError(f"{url.host}:{url.port} is not the loopback Discord")


def confine_aiohttp(loopback):
    # Every request, redirect and websocket of a ClientSession connects here, before any name is
    # looked up. A guard on `socket` would not do: aiodns and uvloop go around it.
    connect = aiohttp.BaseConnector.connect

    async def guarded_connect(self, request, *args, **kwargs):
        check_destination(request.url, loopback)
        if request.proxy:
            check_destination(request.proxy, loopback)
        return await connect(self, request, *args, **kwargs)

    aiohttp.BaseConnector.connect = guarded_connect


def redirect_discord(loopback):
    async def identify_at_once(self, shard_id, *, initial=False):
        """discord.py's own hook waits 5 s between shards."""

    discord.http.Route.BASE = str(loopback / "api/v10")
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = loopback.with_scheme("ws") / "gateway"
    discord.Asset.BASE = str(loopback)
    discord.Client.before_identify_hook = identify_at_once


def main():
    _, url, entry_point, *arguments = sys.argv
    confine_aiohttp(URL(url))
    redirect_discord(URL(url))
    module, _, function = entry_point.partition(":")
    sys.argv = ["croupier", *arguments]
    sys.exit(getattr(importlib.import_module(module), function)())


if __name__ == "__main__":
    main()
