"""The four table games, each for several members, who go on from whatever Discord shows them."""

import re
from dataclasses import replace
from functools import partial
from itertools import count

from core.games.daily_hearts import DailyHand
from core.games.tables.blackjack import Blackjack
from core.games.tables.bluff import Bluff
from core.games.tables.eights.rules import Eights
from core.games.tables.hearts.rules import Hearts, Length, pass_of
from core.games.tables.table import Table
from tests.wire.chaos.sitting import player
from tests.wire.tables import awaited, choose_move, command_for, is_over, moves_on, step_of

RULES = {
    "hearts": Hearts(Length.ONE_HAND),
    "eights": Eights(),
    "blackjack": Blackjack(),
    "bluff": Bluff(),
}


def playing(move):
    return lambda table, act: table.play(act.by, move, act.now)


def taking_seat(table, act):
    return table.take_seat(act.by, act.now)


def any_move(game, member):
    """An action that the present screen offers, and its rule."""
    screen = game.screen
    if screen.menus:
        codes = [option["value"] for option in game.chance.sample(screen.menus[0]["options"], 3)]
        return partial(game.discord.select, member, screen, *codes), playing(pass_of(codes))
    label = choose_move(screen, game.chance)
    return game.button(member, label), playing(moves_on(screen)[label])


class TablePlay:
    """A game that can be left and taken up again, by when every token may have lapsed."""

    def __init__(self, game, name, host, guests):
        self._game, self._name, self._seats = game, name, {}
        self._members = [host, *guests[: 1 if name == "bluff" else 2]]

    async def deal(self):
        game, (host, *guests) = self._game, self._members
        invited = player(guests[0]) if self._name == "bluff" else None

        def opening(stored, act):
            rules, terms = RULES[self._name], (stored.level, stored.may_be_rated)
            return Table.open(rules, act.by, stored.secret, act.now, *terms, invited=invited)

        command, options = command_for(self._name, guests[0])
        await game.open(host, command, opening, in_a_new_thread=True, **options)
        if invited:
            accept = game.button(guests[0], "Accept")
            await game.move(accept, lambda table, act: table.accept(act.by, act.now))
        else:
            joins = [
                (game.button(one, "Join"), lambda t, act: t.join(act.by, act.now)) for one in guests
            ]
            await game.together(*joins)
            start = game.button(host, "Start")
            await game.move(start, lambda table, act: table.start(act.by, act.now))
            self._members.sort(
                key=lambda one: re.search(rf"{one.name}\b", game.screen.text).start()
            )

    async def play(self, turns=None):
        """To the end, or for so many turns."""
        game = self._game
        for _ in count() if turns is None else range(turns):
            if is_over(game.screen):
                return
            due = awaited(game.screen, self._members)
            if not due:
                deal = game.button(await self._any_player(), "Next hand")
                await game.move(deal, lambda table, act: table.next_hand(act.by, act.now))
            elif game.chance.random() < 0.04:
                await self._step_away(due[0])
            else:
                await self._move(due)

    async def _any_player(self):
        member = self._game.chance.choice(self._members)
        await self._look(member)
        return member

    async def _move(self, due):
        game, passes = self._game, []
        for member in due:
            screen = await self._look(member)
            if screen.menus:
                passes.append(any_move(game, member))
            else:
                await game.move(*any_move(game, member))
        if passes:
            await game.together(*passes)
            await self._open_seat(due[0])  # Which of the answers was the last is not known.

    async def _step_away(self, member):
        await self._look(member)
        leave = await self._game.form(member, "Leave", "leave")
        await self._game.move(leave, lambda table, act: table.resign(act.by, act.now))
        await self._open_seat(member)

    async def _look(self, member):
        """Turn to the member's own screen, which they open anew if it has not kept up."""
        game, seat = self._game, self._seats.get(member)
        if self._name == "blackjack":
            return game.screen
        if seat and not seat.post.deleted and step_of(seat.latest) == step_of(game.screen):
            game.turn_to(seat.latest)
        else:
            await self._open_seat(member)
        return game.screen

    async def _open_seat(self, member):
        game = self._game
        await game.contest((game.action(member, "seat"), taking_seat))
        if self._name != "blackjack":
            self._seats[member] = game.screen
            game.turn_to(game.screen)


async def daily_hearts(game, host, _):
    def opening(stored, act):
        hand = DailyHand.open(
            stored.rules, act.by, stored.secret, act.now, level=stored.level, is_solo=True
        )
        return replace(hand, day=stored.day, experts_points=stored.experts_points)

    await game.open(host, "daily", opening, game="Hearts")
    while "Share" not in game.screen.buttons:
        await game.move(*any_move(game, host))


async def whole_game(game, host, guests):
    table = TablePlay(game, game.chance.choice(list(RULES)), host, guests)
    await table.deal()
    await table.play()
