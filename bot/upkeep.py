"""The two chores beside the games: registering commands, and pruning old games."""

import asyncio
import hashlib
import json
import logging
from datetime import timedelta
from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.runtime.delivery import UNDELIVERED
from bot.runtime.game import KEPT_DAYS
from bot.store import games, installation
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.store.installation import Claim

_LONGEST_RETRY = 600
_PRUNE_BATCH = 200

log = logging.getLogger(__name__)


async def register_commands(tree: app_commands.CommandTree[Any], database: Database) -> None:
    """Send the commands to Discord if they changed, and keep trying until some process has."""
    wanted = [tree.client.application_id, *(one.to_dict(tree) for one in tree.get_commands())]
    digest = hashlib.sha256(json.dumps(wanted, sort_keys=True).encode()).hexdigest()
    pause = 2
    while True:
        try:
            if await _register(tree, database, digest):
                return
        except (*UNDELIVERED, StoreError) as error:
            log.warning("The commands are not registered yet: %s", error)
        await asyncio.sleep(pause)
        pause = min(pause * 2, _LONGEST_RETRY)


async def _register(tree: app_commands.CommandTree[Any], database: Database, digest: str) -> bool:
    now = discord.utils.utcnow()
    claim = await database.run(lambda db: installation.claim_registration(db, digest, now))
    if claim is Claim.GRANTED:
        registered = ""
        try:
            async with asyncio.timeout(installation.LEASE.total_seconds() * 0.75):
                log.info("Registered %d commands", len(await tree.sync()))
            registered = digest
        finally:
            await database.run(lambda db: installation.end_registration(db, registered))
    elif claim is Claim.UP_TO_DATE and not await are_registered(tree):
        # Something else has replaced them since, or the database comes from a backup.
        await database.run(installation.end_registration)
        return await _register(tree, database, digest)
    return claim is not Claim.TAKEN


async def are_registered(tree: app_commands.CommandTree[Any]) -> bool:
    registered = {command.name for command in await tree.fetch_commands()}
    return registered == {command.name for command in tree.get_commands()}


async def prune_daily(database: Database) -> None:
    while True:
        try:
            await prune(database)
            pause = timedelta(days=1)
        except StoreError as error:
            log.warning("Old games were not pruned: %s", error)
            pause = timedelta(hours=1)
        await asyncio.sleep(pause.total_seconds())


async def prune(database: Database) -> None:
    """In small batches, each of which queues behind the members' moves."""
    cutoff = discord.utils.utcnow() - timedelta(days=KEPT_DAYS)
    prune_some = partial(
        games.prune,
        before=int(cutoff.timestamp()),
        before_id=discord.utils.time_snowflake(cutoff),
        batch=_PRUNE_BATCH,
    )
    while await database.run(prune_some):
        pass
    # At start, this also finishes what a Delete could not before the last stop.
    await database.empty_log()
