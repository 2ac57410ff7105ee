"""Everyone else at a game: their screens follow each move, and whoever is away is pinged."""

import asyncio
from collections.abc import Awaitable
from dataclasses import replace

from cachetools import TTLCache

from bot.runtime import delivery
from bot.runtime.audience import TOKEN_LIFE, Audience, OpenMessage
from bot.runtime.delivery import Interaction, progress_of
from bot.runtime.replies import Ping, Reply, Showing, Summons, Where
from bot.runtime.request import Request, lacks_to_post
from bot.runtime.trail import Trail
from bot.ui.screen import Screen

_MOST_GAMES = 1000


class Viewers:
    def __init__(self) -> None:
        self._audiences = TTLCache[int, Audience](_MOST_GAMES, TOKEN_LIFE.total_seconds())
        self._trail = Trail()

    async def follow(
        self, interaction: Interaction, request: Request, reply: Reply, answer: Awaitable[bool]
    ) -> None:
        """Update the others while `answer` sends `reply`. It says whether that arrived."""
        assert reply.showing
        assert reply.address
        showing, turn = reply.showing, reply.address
        audience = self._audiences.get(turn.game) or Audience(showing, turn, -1)
        self._audiences[turn.game] = audience
        if reply.order > audience.order:
            audience.showing, audience.address, audience.order = showing, turn, reply.order
        audience.drop_expired(request.now)
        pressed = interaction.message
        is_on_a_board = pressed and pressed.flags.components_v2 and not request.is_private
        if is_on_a_board and request.address.game == turn.game:
            self._trail.add_board(turn.game, request.message_id)
        # These start once the answer is on its way, and whoever is due comes first.
        others = [viewer for viewer in audience.messages if viewer != showing.viewer]
        others.sort(key=lambda viewer: viewer not in showing.due)
        work = [asyncio.create_task(audience.update(viewer)) for viewer in others]
        is_shown = await answer
        # A board that Discord showed only to the mover must not be taken for the public one.
        is_copy = not showing.viewer and progress_of(interaction).is_diverted
        if is_shown and not (is_copy or showing.is_apart):
            audience.add_answer(interaction, reply, showing)
            if not showing.viewer:
                self._trail.add_board(turn.game, progress_of(interaction).message_id)
        if showing.is_move and showing.board:
            board = replace(showing.board, address=turn)
            work.append(asyncio.create_task(self._tell(audience, interaction, showing, board)))
            if showing.opens_seat:
                work.append(asyncio.create_task(_seat(audience, interaction, showing, request)))
        await audience.update(showing.viewer)
        for task in work:
            await task

    async def _tell(
        self, audience: Audience, movers: Interaction, showing: Showing, board: Reply
    ) -> None:
        """Add at most one message to the channel: a ping, a fresh board, or both in one."""
        assert board.address
        turn, summons, sent = board.address, showing.summons, None
        ping = summons and await _ping_for(audience, summons)
        if ping and (poster := _poster(audience, movers)):
            ping_id = await delivery.notify(poster, ping, board.locale, turn)
            if ping_id and not ping.is_lasting:
                self._trail.add_ping(turn, ping_id)
                sent = OpenMessage(poster, replace(board, ping=ping), ping_id, is_follow_up=True)
        await audience.update(None)
        is_spoken_for = ping or self._trail.has_ping(turn) or (summons and summons.turn_goes_on)
        if sent and None not in audience.messages:
            # Only a plain message notifies with its text, so the board is edited into it.
            audience.add(None, sent)
            await audience.update(None)
        elif not is_spoken_for and (poster := _poster(audience, movers)):
            await audience.post(None, poster, board)
        live = [message.id for message in audience.messages.get(None, ())]
        for message_id in live:
            self._trail.add_board(turn.game, message_id)
        if live:
            await self._trail.sweep(movers, turn, live)


async def _ping_for(audience: Audience, summons: Summons) -> Ping | None:
    """Those who are away, and those who are watching a seat that has stopped following."""
    if not (summons.away or summons.notice):
        for member in summons.watching:
            await audience.update(member)
    lost = [one for one in summons.watching if one not in audience.messages]
    members = [*summons.away, *lost]
    ping = Ping(members, summons.text, summons.button) if members else None
    return replace(summons.notice, also=ping) if summons.notice else ping


async def _seat(audience: Audience, movers: Interaction, showing: Showing, by: Request) -> None:
    """Send the mover their seat, if they have none open."""
    if progress_of(movers).is_answered:
        await audience.update(by.member)
        seat = Reply(Screen(), Where.PRIVATE, preferences=showing.own_preferences)
        await audience.post(by.member, movers, seat)


def _poster(audience: Audience, movers: Interaction) -> Interaction | None:
    """An interaction whose follow-up everyone will see: the mover's, or else another viewer's."""
    for one in (movers, *(message.interaction for _, message in audience.everything())):
        if progress_of(one).is_answered and not lacks_to_post(one):
            return one
    return None
