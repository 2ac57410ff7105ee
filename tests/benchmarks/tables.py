"""Hearts for four members, where each play updates four seats and the board, beside the floor.

python -m tests.benchmarks.tables [--tables 100]
"""

import argparse
import asyncio
import statistics
import time

from tests.benchmarks.load import Hall
from tests.benchmarks.moves import FLOOR_PRESSES, press_floor
from tests.benchmarks.rig import Cost, rig, was_accepted
from tests.wire.process import FLOOR
from tests.wire.tables import Players, awaited, step_of

PLAYS = 48  # in a hand, whose last trick plays itself
MESSAGES = 5
METERED_TABLES = 10
AT_A_TIME = 16


async def deal(discord, count):
    """Tables whose members have passed their cards."""
    tables = []
    for _ in range(count):
        members = [discord.member(name) for name in ("Mary", "Jack", "Ann", "Omar")]
        players = await Players(discord, "hearts", members).start()
        tables.append(await players.pass_cards())
    return tables


async def cpu_of_a_play(one, floor):
    """The tables, the trick and the floor take turns. The first hand only warms the process up."""
    hall = await Hall(one.discord).seat(FLOOR_PRESSES)
    for _ in range(2):
        tables = await deal(one.discord, METERED_TABLES)
        play, trick, bare = Cost(), Cost(), Cost()
        for _ in range(PLAYS):
            async with one.metered(play) as answered:
                shown = [await answered(table.move()()) for table in tables]
                for table, screen in zip(tables, shown, strict=True):
                    await table.agree_with(screen)
            async with one.metered(trick) as answered:
                for member in hall.screens:
                    hall.screens[member] = await answered(hall.move(member))
            await press_floor(floor, bare)
    if play.requests != MESSAGES * len(play.latencies):
        raise RuntimeError(f"{len(play.latencies)} plays took {play.requests} requests")

    def beside_floor(ms):
        return f"{ms:.2f} ms, {ms / bare.cpu_ms:.2f}× the floor"

    yield "the floor's CPU", f"{bare.cpu_ms:.2f} ms"
    yield "CPU of a 21-card move or its Undo", beside_floor(trick.cpu_ms)
    yield f"CPU of a play, for each of {MESSAGES} messages", beside_floor(play.cpu_ms / MESSAGES)


async def cpu_of_a_move_under_load(one, floor):
    halls = {each: await Hall(each.discord).seat(AT_A_TIME * 20) for each in (one, floor)}
    costs = {}
    for _ in range(2):
        costs = {each: Cost() for each in halls}
        for each, hall in [*halls.items()] * 10:
            members = list(hall.screens)
            async with each.metered(costs[each]) as answered:
                for start in range(0, len(members), AT_A_TIME):
                    for press in [hall.move(m) for m in members[start : start + AT_A_TIME]]:
                        hall.screens[press.member] = await answered(press)
    ours, bare = costs[one].cpu_ms, costs[floor].cpu_ms
    yield (
        f"CPU of a trick move, {AT_A_TIME} at a time",
        f"{ours:.2f} ms, {ours / bare:.2f}× the floor's {bare:.2f} ms under that load",
    )


async def all_at_once(one, count, rounds=8):
    tables, made, slowest, settled = await deal(one.discord, count), count, 0, 0
    for _ in range(rounds):
        began = time.perf_counter()
        presses = await asyncio.gather(*[table.move()() for table in tables])
        plays = [pair for pair in zip(tables, presses, strict=True) if was_accepted(pair[1])]
        for table, press in plays:
            await table.agree_with(press.message)
        made, settled = min(made, len(plays)), max(settled, time.perf_counter() - began)
        slowest = max([slowest, *(press.latency for _, press in plays)])
    yield (
        f"{count} tables play at once (the worst of {rounds})",
        f"{made} answered, the last in {slowest:.2f} s; every screen updated in {settled:.2f} s",
    )


async def with_slow_uploads(one, seconds, plays=16):
    """Each player moves a second after seeing their turn, under Discord's rate limits."""
    discord, waits = one.discord, []
    [table] = await deal(discord, 1)
    discord.faults.upload, discord.rate_limits.are_on = seconds, True
    mover = table.due[0]
    for _ in range(plays):
        began, arrived = time.perf_counter(), {}
        step, press = step_of(table.screen_of(mover)), table.move(mover)()
        while not (press.shown and (due := awaited(press.message, table.members)[0]) in arrived):
            await asyncio.sleep(0.002)
            moved_on = (one for one in table.members if step_of(table.screen_of(one)) > step)
            arrived = dict.fromkeys(moved_on, time.perf_counter() - began) | arrived
        await press
        waits.append((arrived.get(mover, time.perf_counter() - began), arrived[due]))
        mover = due
        await asyncio.sleep(1)
    discord.faults.upload, discord.rate_limits.are_on = 0, False
    own, following = (statistics.median(column) for column in zip(*waits, strict=True))
    worst = max(theirs / ours for ours, theirs in waits)
    yield (
        f"uploads of {seconds} s: the mover's screen, and the next player's",
        f"{own:.2f} s and {following:.2f} s; at worst {worst:.2f}× the mover's",
    )


async def main(tables):
    print("| measure | Croupier |\n|---|---|")
    async with rig() as one, rig(FLOOR) as floor:
        loaded = cpu_of_a_move_under_load(one, floor)
        slow = (with_slow_uploads(one, seconds) for seconds in (0.7, 1.5))
        for rows in (*slow, cpu_of_a_play(one, floor), loaded, all_at_once(one, tables)):
            async for name, figure in rows:
                print(f"| {name} | {figure} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=100)
    asyncio.run(main(parser.parse_args().tables))
