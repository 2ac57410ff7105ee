"""The other viewers' screens, brought up to date after the mover has been answered.

An interaction's token can edit its message for 15 minutes. The newest for each open message is
kept here, in memory and as a cache: losing it costs a fresh board or a ping, and never a move.
"""

import asyncio
import logging
import time
from collections import defaultdict
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from cachetools import TTLCache

from bot.runtime import delivery
from bot.runtime.address import Address
from bot.runtime.delivery import UNDELIVERED, Interaction, progress_of
from bot.runtime.replies import Reply, Showing, Where
from bot.runtime.request import lacks_to_post
from bot.ui.screen import Screen
from core.members import Member

_TOKEN_LIFE = timedelta(minutes=14, seconds=45)
_STILL_WATCHING = timedelta(minutes=2)
_MOST_GAMES = 1000
_MOST_COPIES = 3  # of one viewer's screen, as when My hand is pressed again
_UNKNOWN = object()
_BLANK = Screen()

Viewer = Member | None  # None is the board

log = logging.getLogger(__name__)


@dataclass(eq=False)
class _OpenMessage:
    interaction: Interaction
    reply: Reply  # without its screen, which is made anew for each edit
    ids: set[int] = field(default_factory=set)
    follow_up_id: int | None = None  # None for the interaction's own answer
    view: object = _UNKNOWN

    @classmethod
    def answering(cls, interaction: Interaction, reply: Reply, view: object) -> "_OpenMessage":
        """Discord does not tell us a first answer's message id, so its interaction's stands in."""
        ids, pressed = {interaction.id}, interaction.message
        if pressed and delivery.edits_message(interaction, reply):
            origin = pressed.interaction_metadata
            is_first_answer = origin and not origin.original_response_message_id
            ids = {pressed.id, origin.id} if origin and is_first_answer else {pressed.id}
        # Only the token is needed from here on, and the pressed message is ten times its size.
        interaction.message = interaction.data = None
        blank = replace(reply, screen=_BLANK, ping=None, aside=None, showing=None)
        return cls(interaction, blank, ids, view=view)

    def is_same_as(self, other: "_OpenMessage") -> bool:
        return not self.ids.isdisjoint(other.ids)

    def is_behind(self, audience: "_Audience", viewer: Viewer) -> bool:
        newest = audience.showing.view_for(viewer), audience.address
        return newest != (self.view, self.reply.address)

    def take_newest(self, audience: "_Audience", viewer: Viewer) -> Reply:
        self.view = audience.showing.view_for(viewer)
        self.reply = replace(self.reply, address=audience.address)
        return replace(self.reply, screen=audience.showing.screen_of(self.view))


@dataclass
class _Audience:
    """A game's newest state, and the messages that show it."""

    showing: Showing
    address: Address
    order: int
    messages: dict[Viewer, list[_OpenMessage]] = field(default_factory=dict)  # newest first
    sending: dict[Viewer, asyncio.Lock] = field(default_factory=lambda: defaultdict(asyncio.Lock))
    edited_at: dict[Viewer, float] = field(default_factory=dict)
    last_pressed: dict[Viewer, datetime] = field(default_factory=dict)

    def add(self, viewer: Viewer, message: _OpenMessage) -> None:
        others = (one for one in self.messages.get(viewer, ()) if not one.is_same_as(message))
        self.messages[viewer] = [message, *others][:_MOST_COPIES]

    def drop(self, viewer: Viewer, message: _OpenMessage) -> None:
        self.messages[viewer] = [one for one in self.messages.get(viewer, ()) if one is not message]
        if not self.messages[viewer]:
            del self.messages[viewer]

    def everything(self) -> list[tuple[Viewer, _OpenMessage]]:
        return [(viewer, one) for viewer, copies in self.messages.items() for one in copies]

    def next_outdated(self, viewer: Viewer) -> _OpenMessage | None:
        copies = self.messages.get(viewer, ())
        return next((one for one in copies if one.is_behind(self, viewer)), None)


class Viewers:
    def __init__(self) -> None:
        self._audiences = TTLCache[int, _Audience](_MOST_GAMES, _TOKEN_LIFE.total_seconds())

    async def follow(
        self, interaction: Interaction, reply: Reply, mover: Member, *, is_shown: bool
    ) -> None:
        """Update the other viewers, after `reply` was sent. `is_shown` says whether it arrived."""
        if not (reply.showing and reply.address):
            return
        showing, now, progress = reply.showing, interaction.created_at, progress_of(interaction)
        audience = self._audiences.get(reply.address.game) or _Audience(showing, reply.address, -1)
        self._audiences[reply.address.game] = audience
        if reply.order > audience.order:
            audience.showing, audience.address, audience.order = showing, reply.address, reply.order
        audience.last_pressed[mover] = now
        for viewer, message in audience.everything():
            if now - message.interaction.created_at > _TOKEN_LIFE:
                audience.drop(viewer, message)
        # A board that Discord showed only to the mover must not be taken for the public one.
        is_copy = not showing.viewer and progress.is_diverted
        if is_shown and not (is_copy or showing.is_apart):
            # An edit that was under way at the same time may have landed on top of the answer.
            is_crossed = audience.edited_at.get(showing.viewer, 0) > progress.began_at
            view = _UNKNOWN if is_crossed else showing.view_for(showing.viewer)
            audience.add(showing.viewer, _OpenMessage.answering(interaction, reply, view))
        work = [_update(audience, viewer) for viewer in audience.messages]
        if showing.is_move:
            work.append(_reach_the_rest(audience, interaction, showing, mover))
        await asyncio.gather(*work)


async def _update(audience: _Audience, viewer: Viewer) -> None:
    """Edit a viewer's outdated messages, one at a time. One that cannot be edited is dropped."""
    async with audience.sending[viewer]:
        while message := audience.next_outdated(viewer):
            newest = message.take_newest(audience, viewer)
            try:
                await delivery.edit(message.interaction, newest, message.follow_up_id)
            except UNDELIVERED as error:
                log.info("Another viewer's screen was not updated: %s", type(error).__name__)
                audience.drop(viewer, message)
            audience.edited_at[viewer] = time.monotonic()
            # A press may have been answered on this message meanwhile, and then been overwritten.
            for current in audience.messages.get(viewer, ()):
                if current is not message and current.is_same_as(message):
                    current.view = _UNKNOWN


async def _reach_the_rest(
    audience: _Audience, interaction: Interaction, showing: Showing, mover: Member
) -> None:
    """Post the board again if it cannot be edited, and ping whoever is due and has no screen."""
    if not showing.board:
        return
    preferences, locale = showing.board
    await _update(audience, None)
    if None not in audience.messages and (poster := _poster(audience, interaction)):
        board = Reply(_BLANK, Where.PUBLIC, preferences=preferences, locale=locale)
        await _post(audience, poster, None, board)
    if showing.opens_seat and progress_of(interaction).is_answered:
        await _update(audience, mover)
        seat = Reply(_BLANK, Where.PRIVATE, preferences=showing.own_preferences)
        await _post(audience, interaction, mover, seat)
    if not showing.summons:
        return
    due, now = showing.summons.members, interaction.created_at
    for member in due:
        await _update(audience, member)
    watching = {one for one, at in audience.last_pressed.items() if now - at < _STILL_WATCHING}
    reached = audience.messages if showing.has_seats else watching
    away = [member for member in due if member not in reached]
    if away and (poster := _poster(audience, interaction)):
        await delivery.notify(poster, replace(showing.summons, members=away), locale)


def _poster(audience: _Audience, movers: Interaction) -> Interaction | None:
    """An interaction whose follow-up everyone will see: the mover's, or else another viewer's."""
    for one in (movers, *(message.interaction for _, message in audience.everything())):
        if progress_of(one).is_answered and not lacks_to_post(one):
            return one
    return None


async def _post(
    audience: _Audience, interaction: Interaction, viewer: Viewer, blank: Reply
) -> None:
    """Give the viewer a message, unless they have one by now."""
    async with audience.sending[viewer]:
        if viewer in audience.messages:
            return
        message = _OpenMessage(interaction, blank)
        newest = message.take_newest(audience, viewer)
        try:
            message.follow_up_id = await delivery.follow_up(interaction, newest)
            message.ids.add(message.follow_up_id)
            audience.messages.setdefault(viewer, [message])
        except UNDELIVERED as error:
            log.info("A screen was not posted afresh: %s", type(error).__name__)
    await _update(audience, viewer)
