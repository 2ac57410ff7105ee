"""The ids that Discord gave the commands, which make their names clickable."""

import asyncio
import logging
from typing import Any

from discord import app_commands

from bot.runtime.delivery import UNDELIVERED, Interaction

_PATIENCE = 1.0

log = logging.getLogger(__name__)


class CommandIds:
    def __init__(self) -> None:
        self._ids: dict[str, int] = {}
        self._asking: asyncio.Task[None] | None = None

    def get(self, name: str) -> int | None:
        return self._ids.get(name)

    async def learn(self, interaction: Interaction) -> bool:
        """A command's check that always passes, since the names will do without their ids.

        It asks Discord only when the command's own id is news: once, and after they are made anew.
        """
        data: Any = interaction.data
        if self.get(data["name"]) != int(data["id"]):
            self._ids = {}
            if not self._asking or self._asking.done():
                self._asking = asyncio.create_task(self._ask(interaction.client.tree))
            await asyncio.wait([self._asking], timeout=_PATIENCE)
        return True

    async def _ask(self, tree: app_commands.CommandTree[Any]) -> None:
        try:
            self._ids = {command.name: command.id for command in await tree.fetch_commands()}
        except UNDELIVERED as error:
            log.warning("The commands' ids are unknown, so /help has no links: %s", error)
