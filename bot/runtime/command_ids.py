"""The ids that Discord gave the commands, which make their names clickable."""

import asyncio
import logging
from typing import Any

from discord import app_commands

from bot.runtime.delivery import UNDELIVERED, Interaction

_LONGEST_WAIT = 1.0  # seconds

log = logging.getLogger(__name__)


class CommandIds:
    def __init__(self) -> None:
        self._ids: dict[str, int] = {}
        self._fetching: asyncio.Task[None] | None = None

    def get(self, name: str) -> int | None:
        return self._ids.get(name)

    async def learn(self, interaction: Interaction) -> bool:
        """Fetch the ids if this command's own is unknown or has changed.

        This is a command check that always passes, since without ids the names are just not links.
        """
        data: Any = interaction.data
        if self.get(data["name"]) != int(data["id"]):
            self._ids = {}
            if not self._fetching or self._fetching.done():
                self._fetching = asyncio.create_task(self._fetch(interaction.client.tree))
            await asyncio.wait([self._fetching], timeout=_LONGEST_WAIT)
        return True

    async def _fetch(self, tree: app_commands.CommandTree[Any]) -> None:
        try:
            self._ids = {command.name: command.id for command in await tree.fetch_commands()}
        except UNDELIVERED as error:
            log.warning("The commands' ids are unknown, so /help has no links: %s", error)
