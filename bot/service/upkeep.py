"""The chores beside the games: registering commands, and removing old data."""

import asyncio
import hashlib
import json
import logging
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.runtime.delivery import UNDELIVERED
from bot.runtime.game import KEPT_DAYS
from bot.store import departures, games, installation, marks
from bot.store.database import Database
from bot.store.errors import StoreError
from core.games.daily import day_of, end_of
from core.language import catalogues

_LONGEST_RETRY = 600
_PRUNE_BATCH = 200
_PATIENCE = 30  # seconds, since no member is waiting
_UNKNOWN_GUILD = 10004

log = logging.getLogger(__name__)


async def register_commands(tree: app_commands.CommandTree[Any], database: Database) -> None:
    """Send the commands to Discord if they changed, and keep trying until that succeeds."""
    wanted = [tree.client.application_id, *(one.to_dict(tree) for one in tree.get_commands())]
    # Translating every command for every locale, only to compare, would slow each start.
    translations = b"".join(path.read_bytes() for path in catalogues().values())
    digest = hashlib.sha256(json.dumps(wanted, sort_keys=True).encode() + translations).hexdigest()
    pause = 2
    while True:
        try:
            return await _register(tree, database, digest)
        except (*UNDELIVERED, StoreError) as error:
            log.warning("The commands are not registered yet: %s", error)
        await asyncio.sleep(pause)
        pause = min(pause * 2, _LONGEST_RETRY)


async def _register(tree: app_commands.CommandTree[Any], database: Database, digest: str) -> None:
    # Discord is asked too: another program may have replaced them, or a backup been restored.
    last_sent = await database.run(partial(installation.get, key="commands"))
    if last_sent == digest and await are_registered(tree):
        return
    # If the reply is lost, nobody knows which commands Discord has.
    await database.run(partial(installation.put, key="commands", value=""))
    log.info("Registered %d commands", len(await tree.sync()))
    await database.run(partial(installation.put, key="commands", value=digest))


async def are_registered(tree: app_commands.CommandTree[Any]) -> bool:
    registered = {command.name for command in await tree.fetch_commands()}
    return registered == {command.name for command in tree.get_commands()}


async def tidy_daily(client: discord.Client, database: Database) -> None:
    """Remove old data just after each UTC midnight, and try again after an hour if that fails."""
    # Rows that were deleted just before the last stop may still be in SQLite's log.
    await database.empty_log(patience=0)
    # discord.ext.tasks would log a traceback for every retry during an outage.
    while True:
        try:
            await prune(database)
            if user := client.user:
                await database.run(partial(installation.put, key="house", value=str(user.id)))
            await forget_servers(client, database)
            now = discord.utils.utcnow()
            pause = end_of(day_of(now)) - now + timedelta(minutes=1)
        except (*UNDELIVERED, StoreError) as error:
            log.warning("Old data was not pruned: %s", error)
            pause = timedelta(hours=1)
        await asyncio.sleep(pause.total_seconds())


async def prune(database: Database) -> None:
    """Delete old games in small batches, so that members' moves are not held up."""
    cutoff = discord.utils.utcnow() - timedelta(days=KEPT_DAYS)
    prune_some = partial(
        games.prune,
        before=int(cutoff.timestamp()),
        before_id=discord.utils.time_snowflake(cutoff),
        batch=_PRUNE_BATCH,
    )
    while await database.run(prune_some):
        pass
    await database.run(partial(marks.prune, today=day_of(discord.utils.utcnow())), _PATIENCE)
    await database.empty_log(patience=0)


async def note_server(database: Database, guild_id: int, *, has_left: bool) -> None:
    left_at = int(discord.utils.utcnow().timestamp()) if has_left else departures.PRESENT
    with suppress(StoreError):  # The daily comparison with Discord's list makes up for it.
        await database.run(lambda db: departures.note(db, left_at, guild_id))


async def forget_servers(client: discord.Client, database: Database) -> None:
    """Erase the data of servers that the bot left long ago, if Discord confirms each of them."""
    # A server that is joined before the client is ready raises no join event.
    await client.wait_until_ready()
    listed = await _list_servers(client)
    now = int(discord.utils.utcnow().timestamp())
    before = now - int(timedelta(days=KEPT_DAYS).total_seconds())
    await database.run(lambda db: departures.reconcile(db, listed, now), _PATIENCE)
    for guild_id in await database.run(partial(departures.overdue, before=before), _PATIENCE):
        try:
            await client.fetch_guild(guild_id, with_counts=False)
        except UNDELIVERED as error:
            if isinstance(error, discord.NotFound) and error.code == _UNKNOWN_GUILD:
                await _erase_server(database, guild_id, before)
            else:
                log.warning("The data of server %d is kept for now: %s", guild_id, error)
        else:
            await note_server(database, guild_id, has_left=False)


async def _list_servers(client: discord.Client) -> set[int]:
    """Ask Discord, since `client.guilds` has only this process's shards and can miss a removal."""
    listed: set[int] = set()
    while True:
        # Discord can send 199 servers where more follow, and discord.py takes that for the end.
        after = discord.Object(max(listed)) if listed else None
        page = {guild.id async for guild in client.fetch_guilds(after=after, with_counts=False)}
        if page <= listed:
            return listed
        listed |= page


async def _erase_server(database: Database, guild_id: int, before: int) -> None:
    log.info("Erasing the data of server %d: Discord confirms that Croupier has left", guild_id)
    erase = partial(departures.erase_some, guild_id=guild_id, before=before, batch=_PRUNE_BATCH)
    while await database.run(erase, _PATIENCE):
        pass
    await database.empty_log(patience=0)
