"""The Discord client, which wires the features to the router."""

import asyncio
from typing import Any

import aiohttp
import discord
from discord import app_commands

from bot.features import FEATURES
from bot.runtime.incidents import Incidents
from bot.runtime.router import Router
from bot.runtime.translator import Translator
from bot.runtime.uplink import Uplink
from bot.service import upkeep
from bot.store.database import Database
from core.errors import RuleError
from core.messages import say

_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)
# Croupier has no voice, so the missing voice libraries need no warning.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class Tree(app_commands.CommandTree[Any]):
    """Every feature's commands, offered in servers and in direct messages."""

    def __init__(self, client: discord.Client) -> None:
        anywhere = app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True)
        super().__init__(client, allowed_contexts=anywhere)
        for feature in FEATURES:
            for command in feature.commands:
                self.add_command(command)

    async def on_error(
        self, interaction: discord.Interaction["Croupier"], error: app_commands.AppCommandError, /
    ) -> None:
        """Answer an outdated command. Errors inside a command go to the router instead."""
        reason = say("That command has changed. Reload Discord and type it again, or use /help.")
        await self.client.router.refuse(interaction, RuleError(reason))


class Croupier(discord.AutoShardedClient):
    def __init__(
        self,
        database: Database,
        shard_count: int | None = None,
        shard_ids: list[int] | None = None,
        connector: aiohttp.BaseConnector | None = None,
    ) -> None:
        shards: dict[str, Any] = {"shard_count": shard_count, "shard_ids": shard_ids}
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            member_cache_flags=discord.MemberCacheFlags.none(),
            max_messages=None,
            connector=connector,
            **shards,
        )
        self.database = database
        self.incidents = Incidents()
        self.uplink = Uplink()
        self.router = Router(FEATURES, database)
        self.tree = Tree(self)
        self._chores: list[asyncio.Task[None]] = []

    async def setup_hook(self) -> None:
        # Discord refuses commands for a kind of install that the application has switched off.
        assert self.application
        by_users = bool(self.application.user_integration_config)
        by_servers = bool(self.application.guild_integration_config) or not by_users
        self.tree.allowed_installs = app_commands.AppInstallationType(
            guild=by_servers, user=by_users
        )
        await self.tree.set_translator(Translator())
        # Before the gateway connects, or the first replies would be in Discord's language.
        await self.router.languages.read(self.database)
        is_shared = self.shard_ids is not None
        chores = [
            self.router.languages.follow(self.database, is_shared=is_shared),
            upkeep.tidy_daily(self, self.database),
        ]
        # Exactly one process has shard 0, so no two register the commands at once.
        if self.shard_ids is None or 0 in self.shard_ids:
            chores.append(upkeep.register_commands(self.tree, self.database))
        self._chores = [asyncio.create_task(chore) for chore in chores]

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await upkeep.note_server(self.database, guild.id, has_left=False)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await upkeep.note_server(self.database, guild.id, has_left=True)

    async def on_interaction(self, interaction: discord.Interaction["Croupier"]) -> None:
        if interaction.type in _PRESSES:
            await self.router.press(interaction)

    async def close(self) -> None:
        await self.router.drain()
        for chore in self._chores:
            chore.cancel()
        await super().close()


def invite_link(application_id: int) -> str:
    permissions = discord.Permissions(
        view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
    )
    return discord.utils.oauth_url(application_id, permissions=permissions)
