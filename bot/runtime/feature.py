"""A feature is a name, its slash commands, and the actions that its buttons lead to."""

from collections.abc import Awaitable, Callable
from functools import partial, wraps
from typing import Any, Concatenate, TypeVar

import discord
from discord import app_commands

from bot.runtime.address import NAME
from bot.runtime.incoming import Incoming
from bot.runtime.replies import Answer
from core.language import ENGLISH
from core.messages import Message

T = TypeVar("T")
Handler = Callable[[Incoming], Awaitable[Answer]]
CommandHandler = TypeVar(
    "CommandHandler", bound=Callable[Concatenate[Incoming, ...], Awaitable[Answer]]
)
ActionHandler = TypeVar("ActionHandler", bound=Handler)


def for_discord(message: Message) -> app_commands.locale_str:
    """A command's description or a choice's name, which Discord shows in each member's language."""
    return app_commands.locale_str(ENGLISH.text(message), value=message)


def describe(**options: Message) -> Callable[[T], T]:
    return app_commands.describe(**{name: for_discord(text) for name, text in options.items()})


class Feature:
    def __init__(self, name: str) -> None:
        self.name = name
        self.description: Message | None = None  # of its command
        self.commands: list[app_commands.Command[Any, ..., None]] = []
        self.actions: dict[str, Handler] = {}

    def command(self, description: Message) -> Callable[[CommandHandler], CommandHandler]:
        """Make a slash command of the feature's name. The handler's parameters are its options."""

        def register(handler: CommandHandler) -> CommandHandler:
            self.description = description
            self.commands.append(
                app_commands.Command(
                    name=self.name,
                    description=for_discord(description),
                    callback=self._routed(handler),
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
            self.add_action(name, handler)
            return handler

        return register

    def add_action(self, name: str, handler: Handler) -> None:
        if not (NAME.fullmatch(name) and NAME.fullmatch(self.name)):
            raise ValueError(f"{self.name}:{name} cannot stand in a custom id")
        self.actions[name] = handler

    def _routed(self, handler: Callable[..., Awaitable[Answer]]) -> Any:
        @wraps(handler)
        async def callback(interaction: discord.Interaction[Any], **options: object) -> None:
            await interaction.client.router.command(interaction, self, partial(handler, **options))

        return callback
