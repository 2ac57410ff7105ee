"""The messages that show one game, and how each is brought up to date.

An interaction's token can edit its message for 15 minutes. The newest for each open message is
kept here, in memory and as a cache: losing it costs a fresh board or a ping, and never a move.
"""

import asyncio
import logging
import time
from collections import defaultdict
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from bot.runtime import delivery
from bot.runtime.address import Address
from bot.runtime.delivery import UNDELIVERED, Interaction
from bot.runtime.replies import Reply, Showing
from bot.ui.screen import Menu, Screen
from core.members import Member

TOKEN_LIFE = timedelta(minutes=14, seconds=45)
_MOST_COPIES = 3  # of one viewer's screen, as when My hand is pressed again
_UNKNOWN = object()

Viewer = Member | None  # None is the board

log = logging.getLogger(__name__)


@dataclass(eq=False)
class OpenMessage:
    interaction: Interaction
    reply: Reply  # without its screen, which is made anew for each edit
    id: int = 0  # 0 if Discord's confirmation was lost
    is_follow_up: bool = False
    view: object = _UNKNOWN
    menus: tuple[Menu, ...] = ()

    def is_same_as(self, other: "OpenMessage") -> bool:
        return self.id == other.id != 0

    def doubt(self) -> None:
        """Another edit may have landed on top of what this message is thought to show."""
        self.view, self.menus = _UNKNOWN, ()


@dataclass
class Audience:
    """A game's newest state, and the messages that show it."""

    showing: Showing
    address: Address
    order: int
    messages: dict[Viewer, list[OpenMessage]] = field(default_factory=dict)  # newest first
    _sending: dict[Viewer, asyncio.Lock] = field(default_factory=lambda: defaultdict(asyncio.Lock))
    _edited_at: dict[Viewer, float] = field(default_factory=dict)

    def everything(self) -> list[tuple[Viewer, OpenMessage]]:
        return [(viewer, one) for viewer, copies in self.messages.items() for one in copies]

    def drop_expired(self, now: datetime) -> None:
        for viewer, message in self.everything():
            if now - message.interaction.created_at > TOKEN_LIFE:
                self._drop(viewer, message)

    def add(self, viewer: Viewer, message: OpenMessage) -> None:
        others = (one for one in self.messages.get(viewer, ()) if not one.is_same_as(message))
        self.messages[viewer] = [message, *others][:_MOST_COPIES]

    def add_answer(self, interaction: Interaction, reply: Reply, showing: Showing) -> None:
        viewer, progress = showing.viewer, delivery.progress_of(interaction)
        # Only the token is needed from here on, and the pressed message is ten times its size.
        interaction.message = interaction.data = None
        blank = replace(reply, screen=Screen(), ping=None, aside=None, showing=None)
        view, menus = showing.view_for(viewer), reply.screen.menus
        message = OpenMessage(interaction, blank, progress.message_id, view=view, menus=menus)
        if self._edited_at.get(viewer, 0) > progress.began_at:
            message.doubt()
        self.add(viewer, message)

    async def update(self, viewer: Viewer) -> None:
        """Edit a viewer's outdated messages, one at a time. One that fails is dropped."""
        async with self._sending[viewer]:
            while message := self._next_outdated(viewer):
                before = message.menus, message.reply.address
                newest = self._take_newest(viewer, message)
                # An edit would clear a choice that is half made in the menu.
                if not (message.menus and before == (message.menus, self.address)):
                    await self._edit(viewer, message, newest)

    async def post(self, viewer: Viewer, interaction: Interaction, blank: Reply) -> None:
        """Give the viewer a follow-up message, unless they have a message by now."""
        async with self._sending[viewer]:
            if viewer in self.messages:
                return
            message = OpenMessage(interaction, blank, is_follow_up=True)
            try:
                message.id = await delivery.follow_up(
                    interaction, self._take_newest(viewer, message)
                )
                self.add(viewer, message)
            except UNDELIVERED as error:
                log.info("A screen was not posted afresh: %s", type(error).__name__)
        await self.update(viewer)

    async def _edit(self, viewer: Viewer, message: OpenMessage, newest: Reply) -> None:
        try:
            follow_up_id = message.id if message.is_follow_up else None
            await delivery.edit(message.interaction, newest, follow_up_id)
        except UNDELIVERED as error:
            log.info("Another viewer's screen was not updated: %s", type(error).__name__)
            self._drop(viewer, message)
        self._edited_at[viewer] = time.monotonic()
        # A press may have been answered on this message meanwhile, and then been overwritten.
        for current in self.messages.get(viewer, ()):
            if current is not message and current.is_same_as(message):
                current.doubt()

    def _next_outdated(self, viewer: Viewer) -> OpenMessage | None:
        for message in self.messages.get(viewer, ()):
            if (message.view, message.reply.address) != (
                self.showing.view_for(viewer),
                self.address,
            ):
                return message
        return None

    def _take_newest(self, viewer: Viewer, message: OpenMessage) -> Reply:
        message.view = self.showing.view_for(viewer)
        screen, can_wait = self.showing.screen_of(message.view), viewer not in self.showing.due
        newest = replace(message.reply, screen=screen, address=self.address, can_wait=can_wait)
        message.reply = replace(message.reply, address=self.address, ping=None)
        message.menus = screen.menus
        return newest

    def _drop(self, viewer: Viewer, message: OpenMessage) -> None:
        self.messages[viewer] = [one for one in self.messages.get(viewer, ()) if one is not message]
        if not self.messages[viewer]:
            del self.messages[viewer]
