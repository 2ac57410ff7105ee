"""One game as its players live it: they press until they are answered, and note what may count."""

import asyncio
from functools import partial

from discord.utils import snowflake_time

from bot.runtime import address
from core.members import Member
from tests.wire.chaos.house import Outcome
from tests.wire.chaos.ledger import Story, unchanged
from tests.wire.reading import game_id, typed

MOST_ATTEMPTS = 50


def player(member):
    return Member(member.id, member.name)


class Act:
    """An interaction as the rules see it."""

    def __init__(self, interaction):
        self.id = interaction.id
        self.by = player(interaction.member)
        self.now = snowflake_time(interaction.id)


class Sitting:
    """A `rule` takes a state and an `Act`, and gives the state that the act should lead to."""

    def __init__(self, house, ledger, place, chance):
        self.ledger = ledger
        self.chance = chance
        self.discord = house.discord
        self._house = house
        self._place = place
        self._sent = []

    async def open(self, member, command, rule=None, /, *, in_a_new_thread=False, **options):
        """In a new thread the member has no unfinished table, so none is offered instead."""

        def fire():
            place = self.discord.thread(self._place) if in_a_new_thread else self._place
            return self.discord.command(member, command, place=place, **options)

        attempts = await self._insist(fire)
        self._first = self._message = self.screen = attempts[-1].message
        if rule:
            self.ledger.stories |= {one.id: Story(_way(rule, one)) for one in attempts}
            self.story = self.ledger.stories[game_id(self.screen)]
            self.story.last_seen, self.story.interactions = self.screen.text, self._sent

    def turn_to(self, seat):
        """Its owner's buttons are pressed on this message from now on."""
        self._message = self.screen = seat

    def button(self, member, label):
        # On the first message, since the answer to a press on a deleted one is private.
        custom_id = self.screen.buttons[label]["custom_id"]
        return partial(self.discord.press_id, member, self._message, custom_id)

    def action(self, member, name):
        """A button of the first message that works at any step."""
        origin, *_ = address.parse(next(iter(self._first.buttons.values()))["custom_id"])
        return partial(self.discord.press_id, member, self._first, origin.custom_id(name, ""))

    async def form(self, member, label, entry):
        """Open a form, and give the action that submits it."""
        form = (await self._insist(self.button(member, label)))[-1].modal
        return partial(self.discord.submit, member, form, entry)

    async def guess(self, member, cards):
        return await self.form(member, "Guess", typed(cards))

    async def press(self, member, label):
        """A press that is no move in a game."""
        await self._insist(self.button(member, label))

    async def move(self, fire, rule):
        """A move that is safe to repeat, and is sometimes made twice at once."""
        await self.contest(*[(fire, rule)] * self.chance.choice((1, 1, 2)))

    async def contest(self, *rivals):
        """Several actions at once, each with its rule. Exactly one of them is to count."""
        tried = await asyncio.gather(*(self._insist(fire) for fire, _ in rivals))
        pairs = zip(tried, rivals, strict=True)
        self.story.moves.append([_way(rule, one) for each, (_, rule) in pairs for one in each])
        for attempts in tried:
            if attempts and attempts[-1].shown and attempts[-1].message.buttons:
                self.screen = attempts[-1].message
                self.story.last_seen = self.screen.text

    async def together(self, *moves):
        """Several actions at once, each with its rule. All are to count, in any order."""
        await self.contest(*moves)
        self.story.moves += self.story.moves[-1:] * (len(moves) - 1)

    async def venture(self, fire, rule):
        """A move that would count again if it were repeated, so it is made only once."""
        interaction, outcome = await self._house.send(self._place, fire)
        if outcome is Outcome.ACKNOWLEDGED:
            self.story.moves.append([_way(rule, interaction)])
        elif outcome is Outcome.UNKNOWN:
            self.story.moves.append([_way(rule, interaction), unchanged])

    async def _insist(self, fire):
        """Repeat an action until it is settled. Gives the attempts that may have counted."""
        attempts = []
        for _ in range(MOST_ATTEMPTS):
            interaction, outcome = await self._house.send(self._place, fire)
            self._sent.append(interaction)
            if outcome in (Outcome.ACKNOWLEDGED, Outcome.UNKNOWN):
                attempts.append(interaction)
            if outcome in (Outcome.ACKNOWLEDGED, Outcome.REFUSED):
                return attempts
            if outcome is Outcome.TURNED_AWAY:
                await asyncio.sleep(0.2)
        raise AssertionError(f"The bot never recovered: {interaction} {interaction.shown}")


def _way(rule, interaction):
    act = Act(interaction)
    return lambda state: rule(state, act)
