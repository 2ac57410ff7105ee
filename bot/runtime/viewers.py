"""The other viewers' screens, brought up to date after the mover has been answered.

An interaction's token can edit its message for 15 minutes. The newest for each open message is
kept here, in memory and as a cache: losing it costs a fresh board or a ping, and never a move.
"""

import asyncio
import logging
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from cachetools import TTLCache

from bot.runtime import delivery
from bot.runtime.address import Address
from bot.runtime.delivery import UNDELIVERED, Interaction
from bot.runtime.replies import Reply, Showing, Where
from core.members import Member

_TOKEN_LIFE = timedelta(minutes=14, seconds=45)
_STILL_WATCHING = timedelta(minutes=2)
_MOST_GAMES = 5000
_UNKNOWN = object()

Viewer = Member | None  # None is the board

log = logging.getLogger(__name__)


@dataclass
class _OpenMessage:
    interaction: Interaction
    follow_up_id: int | None  # None for the interaction's own answer
    reply: Reply  # the last one sent, whose preferences and locale it keeps
    view: object = _UNKNOWN

    def take_newest(self, audience: "_Audience", viewer: Viewer) -> bool:
        """False if the message shows it already."""
        view, address = audience.showing.view_for(viewer), audience.address
        if view == self.view and address == self.reply.address:
            return False
        self.view = view
        self.reply = replace(self.reply, screen=audience.showing.screen_of(view), address=address)
        return True


@dataclass
class _Audience:
    """A game's newest state, and the messages that show it."""

    showing: Showing
    address: Address
    order: int
    messages: dict[Viewer, _OpenMessage] = field(default_factory=dict)
    being_sent: set[Viewer] = field(default_factory=set)
    last_pressed: dict[Viewer, datetime] = field(default_factory=dict)


class Viewers:
    def __init__(self) -> None:
        self._audiences = TTLCache[int, _Audience](_MOST_GAMES, _TOKEN_LIFE.total_seconds())

    async def follow(
        self, interaction: Interaction, reply: Reply, mover: Member, *, is_shown: bool
    ) -> None:
        """`reply` has been the answer to `interaction`, whether or not it arrived."""
        if not (reply.showing and reply.address):
            return
        showing, now = reply.showing, interaction.created_at
        audience = self._audiences.get(reply.address.game) or _Audience(showing, reply.address, -1)
        self._audiences[reply.address.game] = audience
        if reply.order > audience.order:
            audience.showing, audience.address, audience.order = showing, reply.address, reply.order
        audience.last_pressed[mover] = now
        for viewer, message in list(audience.messages.items()):
            if now - message.interaction.created_at > _TOKEN_LIFE:
                del audience.messages[viewer]
        if is_shown:
            own = replace(reply, locale=reply.locale or interaction.locale.value, showing=None)
            view = showing.view_for(showing.viewer)
            audience.messages[showing.viewer] = _OpenMessage(interaction, None, own, view)
        await asyncio.gather(*(_update(audience, viewer) for viewer in list(audience.messages)))
        if showing.is_move and delivery.is_answered(interaction):
            await _reach_the_rest(audience, interaction, reply, showing, mover)


async def _update(audience: _Audience, viewer: Viewer) -> None:
    """One edit of a message at a time, and again for as long as there is something newer."""
    if viewer in audience.being_sent:
        return
    audience.being_sent.add(viewer)
    try:
        while message := audience.messages.get(viewer):
            if not message.take_newest(audience, viewer):
                return
            try:
                await delivery.edit(message.interaction, message.reply, message.follow_up_id)
            except UNDELIVERED as error:
                log.info("Another viewer's screen was not updated: %s", type(error).__name__)
                if audience.messages.get(viewer) is message:
                    del audience.messages[viewer]
            # A press may have been answered on this message meanwhile, and then been overwritten.
            if (current := audience.messages.get(viewer)) and current is not message:
                current.view = _UNKNOWN
    finally:
        audience.being_sent.remove(viewer)


async def _reach_the_rest(
    audience: _Audience, interaction: Interaction, reply: Reply, showing: Showing, mover: Member
) -> None:
    """Post a board that is out of reach afresh, and tell those whose turn it is and cannot see."""
    if showing.board and None not in audience.messages:
        preferences, locale = showing.board
        board = Reply(reply.screen, Where.PUBLIC, preferences=preferences, locale=locale)
        await _post(audience, interaction, None, board)
    if not (showing.summons and showing.board):
        return
    due, now = showing.summons.members, interaction.created_at
    if showing.has_seats and mover in due and mover not in audience.messages:
        seat = Reply(
            reply.screen,
            Where.PRIVATE,
            preferences=showing.own_preferences,
            locale=interaction.locale.value,
        )
        await _post(audience, interaction, mover, seat)
    watching = {one for one, at in audience.last_pressed.items() if now - at < _STILL_WATCHING}
    reached = audience.messages if showing.has_seats else watching
    if away := [member for member in due if member not in reached]:
        await delivery.notify(interaction, replace(showing.summons, members=away), showing.board[1])


async def _post(
    audience: _Audience, interaction: Interaction, viewer: Viewer, blank: Reply
) -> None:
    if viewer in audience.being_sent:
        return
    message = _OpenMessage(interaction, None, blank)
    message.take_newest(audience, viewer)
    audience.being_sent.add(viewer)
    try:
        message.follow_up_id = await delivery.follow_up(interaction, message.reply)
        audience.messages.setdefault(viewer, message)
    except UNDELIVERED as error:
        log.info("A screen was not posted afresh: %s", type(error).__name__)
    finally:
        audience.being_sent.remove(viewer)
    await _update(audience, viewer)
