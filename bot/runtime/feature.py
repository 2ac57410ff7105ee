"""A feature is a name, its slash commands, and the actions that its buttons lead to.

A handler that is a plain function gets a `Transaction`, which commits before the reply is sent.
A coroutine gets the `Incoming` interaction, for slow work or for none in the database.
"""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial, wraps
from inspect import iscoroutinefunction
from typing import Any, Concatenate, TypeVar

import discord
from discord import app_commands

from bot.runtime.address import NAME
from bot.runtime.incoming import Incoming
from bot.runtime.replies import Answer
from bot.runtime.request import Transaction
from core.language import ENGLISH
from core.messages import Message

T = TypeVar("T")
Handler = (
    Callable[Concatenate[Transaction, ...], Answer]
    | Callable[Concatenate[Incoming, ...], Awaitable[Answer]]
)
H = TypeVar("H", bound=Handler)


async def call(handler: Callable[..., Any], incoming: Incoming) -> Answer:
    work = handler(incoming) if iscoroutinefunction(handler) else incoming.transact(handler)
    answer: Answer = await work
    return answer


def describe(**options: Message) -> Callable[[T], T]:
    return app_commands.describe(**{name: _for_discord(text) for name, text in options.items()})


def choices(**options: Mapping[Any, Message]) -> Callable[[T], T]:
    """Give each option its values, with the name that Discord shows for each."""
    offered = {
        option: [
            app_commands.Choice(name=_for_discord(name), value=str(value))
            for value, name in names.items()
        ]
        for option, names in options.items()
    }
    return app_commands.choices(**offered)


def _for_discord(message: Message) -> app_commands.locale_str:
    """A command's description or a choice's name, which Discord shows in each member's language."""
    return app_commands.locale_str(ENGLISH.text(message), value=message)


class Feature:
    def __init__(self, name: str) -> None:
        self.name = name
        self.description: Message | None = None  # of its command
        self.commands: list[app_commands.Command[Any, ..., None]] = []
        self.actions: dict[str, Handler] = {}

    def command(self, description: Message) -> Callable[[H], H]:
        """Make a slash command of the feature's name. The handler's parameters are its options."""

        def register(handler: H) -> H:
            self.description = description
            text, callback = _for_discord(description), self._routed(handler)
            self.commands.append(
                app_commands.Command(name=self.name, description=text, callback=callback)
            )
            return handler

        return register

    def autocomplete(self, option: str) -> Callable[[H], H]:
        def register(handler: H) -> H:
            async def suggest(interaction: discord.Interaction[Any], typed: str) -> Any:
                await self._routed(handler)(interaction, typed=typed)
                return []

            self.commands[0].autocomplete(option)(suggest)
            return handler

        return register

    def action(self, name: str) -> Callable[[H], H]:
        """Handle a button, menu or form that belongs to no stored game."""

        def register(handler: H) -> H:
            self.add_action(name, handler)
            return handler

        return register

    def add_action(self, name: str, handler: Handler) -> None:
        if not (NAME.fullmatch(name) and NAME.fullmatch(self.name)):
            raise ValueError(f"{self.name}:{name} cannot stand in a custom id")
        self.actions[name] = handler

    def _routed(self, handler: Handler) -> Any:
        @wraps(handler)
        async def callback(interaction: discord.Interaction[Any], **options: object) -> None:
            await interaction.client.router.command(interaction, self, partial(handler, **options))

        return callback
