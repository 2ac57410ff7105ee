"""Members at a table, who each press only what their own screen offers."""

import asyncio
import random
import re
from functools import partial

from bot.art.seats import SEAT_EMOJI
from bot.runtime import address
from tests.wire.reading import is_refusal
from tests.wire.waiting import eventually

GAMES = ("hearts", "eights", "blackjack", "bluff")


def command_for(game, rival, **options):
    """The command and its options, for the shortest game. With no rival it is played solo."""
    if game == "bluff":
        return "duel", {"bluff": True, "opponent": rival} | options
    options = ({"length": "One hand"} if game == "hearts" else {}) | options
    return game, options | ({} if rival else {"solo": True})


def step_of(screen):
    return address.parse(next(iter(screen.buttons.values()))["custom_id"])[0].step


def is_over(screen):
    return "Verify" in screen.buttons


def awaited(screen, members):
    """Whose move it is: their names are bold. `members` are in the order of their seats."""
    return [one for seat, one in enumerate(members) if f"{SEAT_EMOJI[seat]} **" in screen.text]


def moves_on(screen):
    """Each button for a move: its label, and the move's code."""
    parsed = {label: address.parse(part["custom_id"]) for label, part in screen.buttons.items()}
    return {label: code for label, (_, action, code) in parsed.items() if action == "play"}


def choose_move(screen, chance=random):
    """A button's label. Nobody draws who could play, so that Crazy Eights soon ends."""
    labels = list(moves_on(screen))
    return chance.choice([label for label in labels if label not in ("Draw", "Pass")] or labels)


def hand_on(screen):
    return re.search("Your hand: (.*)", " ".join(screen.alt_texts) or screen.text)[1]


class Players:
    """`board` and `seats` are the messages as they were opened. Later moves edit them."""

    def __init__(self, discord, game, members, place=None):
        self.discord, self.game, self.members, self.place = discord, game, members, place
        self.board, self.seats = None, {}

    async def start(self, **options):
        """Deal, and open every seat. Nothing is still under way afterwards."""
        host, *guests = self.members
        rival = guests[0] if guests else self.discord.bot_member if self.game == "bluff" else None
        name, options = command_for(self.game, rival, **options)
        opening = self.discord.command(host, name, place=self.place, **options)
        first = (await opening.completed()).message
        if not guests:
            self.seats[host] = first
            return self
        self.board = first
        if self.game == "bluff":
            dealt = await self.discord.press(rival, first, "Accept").completed()
        else:
            for guest in guests:
                await self.discord.press(guest, first, "Join").completed()
            dealt = await self.discord.press(host, first, "Start").completed()
        if self.game == "blackjack":
            return self
        await dealt.until(lambda: dealt.followups)  # Whoever dealt is sent their seat.
        sent = next((one for one in dealt.followups if one.private), None)
        for member in self.members:
            self.seats[member] = (member is dealt.member and sent) or (
                await self.discord.press(member, dealt.message, "My hand").completed()
            ).message
        return self

    def screen_of(self, member):
        return self.seats.get(member, self.board).latest

    @property
    def screens(self):
        return [one.latest for one in (self.board, *self.seats.values()) if one]

    @property
    def due(self):
        return awaited(self.screens[0], self.members)

    def move(self, member=None, label=None):
        """The action of a move that is open to the member, or else to whoever is due."""
        member = member or (self.due or self.members)[0]
        screen = self.screen_of(member)
        if screen.menus:
            picks = [option["label"] for option in screen.menus[0]["options"][:3]]
            return partial(self.discord.select, member, screen, *picks)
        label = label or (choose_move(screen) if moves_on(screen) else "Next hand")
        return partial(self.discord.press, member, screen, label)

    async def agree_with(self, shown):
        """Wait until every screen is as far on as this one."""

        def standing(screen):
            return step_of(screen), awaited(screen, self.members)

        def agrees(screen):  # A screen with a menu is left alone until the step changes.
            return (
                step_of(screen) == step_of(shown)
                if screen.menus
                else standing(screen) == standing(shown)
            )

        await eventually(lambda: all(map(agrees, self.screens)))

    async def play(self, member=None, label=None):
        made = await self.move(member, label)().completed()
        assert not is_refusal(made.message), made.message
        await self.agree_with(made.message)
        return made

    async def play_out(self):
        async with asyncio.timeout(60):
            while not is_over(self.screens[0]):
                await self.play()

    async def pass_cards(self):
        for member in self.members:
            await self.play(member)
        return self
