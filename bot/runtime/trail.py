"""The boards and pings that games have left in their channels, to delete once they are outdated.

Only their ids are kept, in memory. After a restart, a board is known again when it is pressed.
"""

import logging
from collections.abc import Container

from cachetools import LRUCache

from bot.runtime.address import Address
from bot.runtime.delivery import UNDELIVERED, Interaction

_MOST_GAMES = 5000

log = logging.getLogger(__name__)


class Trail:
    def __init__(self) -> None:
        # For each game and message: the step whose turn it pings for, if it does.
        self._games = LRUCache[int, dict[int, int | None]](_MOST_GAMES)

    def add_board(self, game: int, message_id: int) -> None:
        if message_id:
            self._games.setdefault(game, {}).setdefault(message_id, None)

    def add_ping(self, turn: Address, message_id: int) -> None:
        self._games.setdefault(turn.game, {})[message_id] = turn.step

    def has_ping(self, turn: Address) -> bool:
        return turn.step in self._games.get(turn.game, {}).values()

    async def sweep(self, interaction: Interaction, turn: Address, live: Container[int]) -> None:
        """Delete all but the `live` boards and this turn's pings, where the bot may."""
        posts = self._games.get(turn.game, {})
        outdated = [
            one for one, step in posts.items() if one not in live and (step or 0) < turn.step
        ]
        for message_id in outdated:
            del posts[message_id]
        client, channel = interaction.client, interaction.channel_id
        # Where only a member has installed Croupier, it has no way into the channel.
        is_member = client.get_guild(interaction.guild_id or 0) is not None
        if not (outdated and channel and is_member and interaction.app_permissions.view_channel):
            return
        for message_id in outdated:
            try:
                await client.http.delete_message(channel, message_id)
            except UNDELIVERED as error:
                log.info("An outdated message was not deleted: %s", type(error).__name__)
