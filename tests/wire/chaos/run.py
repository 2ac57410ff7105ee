"""Parties of members play for several of Discord's days, while faults and kills strike."""

import asyncio
import random
import time
from datetime import UTC, datetime, timedelta

from tests.wire import accounts
from tests.wire.chaos import plays
from tests.wire.chaos.house import House
from tests.wire.chaos.ledger import Ledger
from tests.wire.chaos.sitting import Sitting
from tests.wire.chaos.tables import TablePlay, daily_hearts, whole_game
from tests.wire.faults import Fault
from tests.wire.tables import GAMES

PARTIES = 12
HOSTS_IN_A_PARTY = 8
DAYS = 4
CHANCES = dict.fromkeys(Fault, 0.02) | {
    Fault.SERVER_ERROR: 0.005,  # discord.py sleeps a second after each
    Fault.EXPIRE_TOKEN: 0.05,
    Fault.FAILED_DOWNLOAD: 0.1,
    Fault.SLOW_DOWNLOAD: 0.05,
}


class Chaos:
    """The seed fixes the faults' sequence and each party's choices. Cards and timing vary."""

    def __init__(self, discord, bots, seed):
        self.house = House(discord, bots)
        self.ledger = Ledger()
        self._discord = discord
        self._seed = seed
        self._members = [discord.member(f"Member {n}") for n in range(PARTIES * HOSTS_IN_A_PARTY)]
        self._crowded = [discord.home, discord.server_channel()]
        self._own_servers = [discord.server_channel() for _ in range(PARTIES)]
        self._left_overnight = {}  # each party's unfinished table

    async def play(self, interactions, kills, seconds):
        """Until both counts are reached, or the time is up."""
        discord, counts = self._discord, self.house.counts
        give_up_at = time.monotonic() + seconds

        def progress():
            done = min(counts["interactions"] / interactions, counts["kills"] / kills)
            return 1 if time.monotonic() > give_up_at else done

        discord.faults.slow_download, discord.faults.replay_after = 1.2, 0.1
        discord.faults.at_random(CHANCES, self._seed)
        discord.clock.set(datetime.now(UTC).replace(hour=6))
        await self.house.open()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._keep_killing(interactions / (kills + 1), kills, progress))
            for day in range(1, DAYS + 1):
                discord.clock.advance(timedelta(days=1))
                parties = (self._party(number, day, progress) for number in range(PARTIES))
                await asyncio.gather(*parties)

    def discrepancies(self, storage):
        crowded = [place.server.id for place in self._crowded]
        return [
            *self.house.complaints,
            *self.ledger.discrepancies(storage),
            *accounts.discrepancies(storage, crowded),
        ]

    async def _keep_killing(self, interactions_apart, kills, progress):
        chance, counts = random.Random(self._seed), self.house.counts
        while counts["kills"] < kills and progress() < 1:
            await asyncio.sleep(chance.uniform(0.01, 0.1))
            if counts["interactions"] >= (counts["kills"] + 1) * interactions_apart:
                await self.house.kill(chance.randrange(len(self.house.bots)))

    async def _party(self, number, day, progress):
        chance = random.Random(f"{self._seed}/{number}/{day}")
        hosts = self._members[number::PARTIES]
        places = [*self._crowded, self._own_servers[number]]

        async def sit_down(play, host):
            others = [member for member in self._members if member is not host]
            game = Sitting(self.house, self.ledger, chance.choice(places), chance)
            await play(game, host, chance.sample(others, chance.choice((2, 3, 5, 12))))

        async def begin_a_table(game, host, guests):
            table = TablePlay(game, GAMES[number % len(GAMES)], host, guests)
            await table.deal()
            await table.play(turns=chance.randrange(5, 20))
            self._left_overnight[number] = table

        # Regulars build up streaks, and now and then miss a day.
        if chance.random() < 0.8:
            await sit_down(plays.daily, hosts[0])
        await sit_down(plays.ANY_TIME[(number + day) % len(plays.ANY_TIME)], hosts[0])
        if number == PARTIES - day:
            await sit_down(daily_hearts, hosts[1])
        if number in self._left_overnight:
            await self._left_overnight.pop(number).play()
        elif day == 1 + number // len(GAMES):
            await sit_down(begin_a_table, hosts[0])
        yet_to_play = hosts[1:]
        while progress() < day / DAYS:
            if yet_to_play and chance.random() < 0.1:
                await sit_down(plays.daily, yet_to_play.pop())
            play = whole_game if chance.random() < 0.05 else chance.choice(plays.ANY_TIME)
            await sit_down(play, chance.choice(hosts))
