"""Bot processes that keep being killed, and what became of each interaction sent to them."""

import asyncio
from collections import Counter
from contextlib import suppress
from enum import Enum, auto

from tests.wire.messages import LOADING
from tests.wire.reading import BROKEN, BUSY, TOO_FAST, UNCONFIRMED, is_refusal

PASSING_TROUBLES = (BUSY, TOO_FAST, "could not download")
TOKEN_EXPIRED = 50027


class Outcome(Enum):
    ACKNOWLEDGED = auto()
    REFUSED = auto()  # by a rule of the game
    TURNED_AWAY = auto()  # with the promise that nothing was changed
    UNKNOWN = auto()  # so it may have counted or not


class House:
    """`bots` has one process for each shard."""

    def __init__(self, discord, bots):
        self.discord = discord
        self.bots = bots
        self.counts = Counter()
        self.complaints = []
        self._is_up = [asyncio.Event() for _ in bots]
        self._waiting = [set() for _ in bots]

    async def open(self):
        await asyncio.gather(*(bot.start() for bot in self.bots))
        for is_up in self._is_up:
            is_up.set()

    async def kill(self, shard):
        self._is_up[shard].clear()
        self.counts["kills"] += 1
        self.counts["in flight at a kill"] += len(self._waiting[shard])
        cut_off = list(self._waiting[shard])
        self._waiting[shard].clear()
        await self.bots[shard].restart()
        # No answer can come any more, so nobody need wait for the deadline.
        for interaction in cut_off:
            interaction.release()
            interaction.notify()
        self._is_up[shard].set()

    async def send(self, place, fire):
        """Call `fire` once the place's shard is up. Gives the interaction and its outcome."""
        shard = self.discord.gateway.shard_of(place.server)
        while not self._is_up[shard].is_set():
            await self._is_up[shard].wait()
        interaction, waiting = fire(), self._waiting[shard]
        waiting.add(interaction)
        self.counts["interactions"] += 1
        self.counts["faults"] += len(interaction.faults)
        await interaction
        if interaction.is_deferred:
            with suppress(TimeoutError):
                await interaction.until(
                    lambda: (
                        _reply_to(interaction)
                        or interaction not in waiting
                        or TOKEN_EXPIRED in interaction.refusals
                    )
                )
        is_excused = interaction.faults or interaction not in waiting
        waiting.discard(interaction)
        reply = _reply_to(interaction)
        if not (reply or interaction.modal or is_excused) or (reply and BROKEN in reply.text):
            self.complaints.append(f"{interaction} was answered with {reply}")
        outcome = _outcome(interaction, reply)
        self.counts[outcome.name.lower().replace("_", " ")] += 1
        return interaction, outcome


def _reply_to(interaction):
    if interaction.shown and not interaction.message.flags & LOADING:
        return interaction.message
    return None


def _outcome(interaction, reply):
    if interaction.modal or (reply and not is_refusal(reply)):
        return Outcome.ACKNOWLEDGED
    if not reply or UNCONFIRMED in reply.text:
        return Outcome.UNKNOWN
    is_passing = any(trouble in reply.text for trouble in PASSING_TROUBLES)
    return Outcome.TURNED_AWAY if is_passing else Outcome.REFUSED
