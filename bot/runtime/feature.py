"""A feature is a name, its slash commands, and the actions that its buttons lead to."""

from collections.abc import Awaitable, Callable
from functools import partial, wraps
from typing import Any, Concatenate, TypeVar

import discord
from discord import app_commands

from bot.runtime.replies import Answer
from bot.runtime.turn import Call

Handler = Callable[[Call], Awaitable[Answer]]
CommandHandler = TypeVar(
    "CommandHandler", bound=Callable[Concatenate[Call, ...], Awaitable[Answer]]
)
ActionHandler = TypeVar("ActionHandler", bound=Handler)


class Feature:
    def __init__(self, name: str) -> None:
        self.name = name
        self.commands: list[app_commands.Command[Any, ..., None]] = []
        self.actions: dict[str, Handler] = {}

    def command(self, description: str) -> Callable[[CommandHandler], CommandHandler]:
        """Make a slash command of the feature's name. The handler's parameters are its options."""

        def register(handler: CommandHandler) -> CommandHandler:
            self.commands.append(
                app_commands.Command(
                    name=self.name, description=description, callback=self._routed(handler)
                )
            )
            return handler

        return register

    def autocomplete(self, option: str) -> Callable[[CommandHandler], CommandHandler]:
        def register(handler: CommandHandler) -> CommandHandler:
            async def suggest(interaction: discord.Interaction[Any], typed: str) -> Any:
                await self._routed(handler)(interaction, typed=typed)
                return []

            self.commands[0].autocomplete(option)(suggest)
            return handler

        return register

    def action(self, name: str) -> Callable[[ActionHandler], ActionHandler]:
        """Handle a button, menu or form that belongs to no stored game."""

        def register(handler: ActionHandler) -> ActionHandler:
            self.actions[name] = handler
            return handler

        return register

    def _routed(self, handler: Callable[..., Awaitable[Answer]]) -> Any:
        @wraps(handler)
        async def callback(interaction: discord.Interaction[Any], **options: object) -> None:
            await interaction.client.router.command(interaction, self, partial(handler, **options))

        return callback
