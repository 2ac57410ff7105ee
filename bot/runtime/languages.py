"""Which language each member reads: the one named in /settings, or else their Discord's."""

import asyncio
import logging
from typing import Any

import discord

from bot.store import preferences
from bot.store.database import Database
from bot.store.errors import StoreError

_SOON, _HOURLY = 10, 3600

log = logging.getLogger(__name__)


class ChosenLanguages:
    """An in-memory copy of the stored choices, so that no reply waits for the database."""

    def __init__(self) -> None:
        self._chosen: dict[int, str] = {}
        self._noted: dict[int, str] = {}  # changes that a `read` under way may have missed
        self._is_read = False

    def of(self, member_id: int) -> str | None:
        return self._chosen.get(member_id) or None

    def note(self, member_id: int, locale: str) -> None:
        """Record a choice that has just been saved. An empty locale means Discord's language."""
        self._chosen[member_id] = self._noted[member_id] = locale

    async def read(self, database: Database) -> None:
        self._noted = {}
        try:
            self._chosen = await database.run(preferences.chosen_languages) | self._noted
            self._is_read = True
        except StoreError as error:
            log.warning("The members' languages were not read: %s", error)

    async def follow(self, database: Database, *, is_shared: bool) -> None:
        """Reread the choices regularly, since another shard or `croupier erase` can change them."""
        while True:
            await asyncio.sleep(_HOURLY if self._is_read and not is_shared else _SOON)
            await self.read(database)


def locale_of(interaction: discord.Interaction[Any]) -> str:
    """Return the member's locale, fixed at first use so that Delete's reply is still in it."""
    if "locale" not in interaction.extras:
        chosen = interaction.client.router.languages.of(interaction.user.id)
        interaction.extras["locale"] = chosen or interaction.locale.value
    locale: str = interaction.extras["locale"]
    return locale
