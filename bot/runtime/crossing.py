"""Edits of one message can overtake each other. When they may have, the newest is sent again.

Every press on a message reaches the same shard, so one process sees them all.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from bot.runtime.address import Address
from bot.runtime.delivery import UNDELIVERED, Interaction, deliver
from bot.runtime.replies import Reply

_SPARE_TOKENS = 2


@dataclass
class MessageEdits:
    """The edits of one message, for as long as any press on it is being answered."""

    presses: int = 0
    _sending: int = 0
    _newest: tuple[Reply, Address] | None = None
    _may_be_outdated: bool = False
    _answered: list[Interaction] = field(default_factory=list)  # their tokens can edit it again

    async def edit(self, interaction: Interaction, reply: Reply, origin: Address) -> None:
        try:
            await self._send(interaction, reply, origin)
        finally:
            await self._redraw()

    async def _redraw(self) -> None:
        while self._may_be_outdated and not self._sending and self._answered and self._newest:
            try:
                await self._send(self._answered.pop(), *self._newest)
            except UNDELIVERED:
                self._may_be_outdated = True

    async def _send(self, interaction: Interaction, reply: Reply, origin: Address) -> None:
        is_newest = not self._newest or reply.order >= self._newest[0].order
        if is_newest:
            self._newest = reply, origin
        self._may_be_outdated = self._sending > 0 or not is_newest
        self._sending += 1
        try:
            await deliver(interaction, reply, origin)
            self._answered = [*self._answered[-_SPARE_TOKENS:], interaction]
        finally:
            self._sending -= 1


class EditsByMessage:
    def __init__(self) -> None:
        self._busy: dict[int, MessageEdits] = {}

    @contextmanager
    def watch(self, message_id: int) -> Iterator[MessageEdits]:
        edits = self._busy.setdefault(message_id, MessageEdits())
        edits.presses += 1
        try:
            yield edits
        finally:
            edits.presses -= 1
            if not edits.presses:
                del self._busy[message_id]
