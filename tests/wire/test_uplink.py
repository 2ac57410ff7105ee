"""A burst of pictures on a slow line."""

import asyncio
from contextlib import ExitStack

import pytest

from bot.runtime import uplink
from bot.runtime.uplink import Uplink
from tests.bot.club import cards_in
from tests.wire.chaos.house import House, Outcome
from tests.wire.interaction import Callback
from tests.wire.loopback import LoopbackDiscord

KIB = 1024


@pytest.fixture
async def discord():
    async with LoopbackDiscord(uplink=2_000_000) as discord:
        yield discord
    assert not discord.audit.findings()


async def test_a_burst_is_answered_in_time_and_every_picture_follows(discord, bot):
    first = await discord.command(discord.member("Mary"), "deal")
    assert (first.callback, first.requests) == (Callback.MESSAGE, 1)

    members = [discord.member(f"Student {number}") for number in range(10)]
    burst = [discord.command(member, name) for member in members for name in ("daily", "deal")]
    burst.append(discord.press(first.member, first.message, "Sort"))
    for one in burst:
        assert (await one.completed(seconds=30)).answered, one
        assert one.message.alt_texts
    assert burst[-1].callback is Callback.SILENT
    assert burst[-1].message.post is first.message.post
    assert [one.message.owner for one in burst[:-1]] == [
        owner for member in members for owner in (member, None)
    ]


async def test_uploads_take_turns_and_one_that_gives_up_keeps_no_place():
    line = Uplink()
    with line.turn(100 * KIB) as first:
        with line.turn(100 * KIB) as second:
            assert (first.done(), second.done()) == (True, False)
        with line.turn(20 * KIB) as third:
            assert third.done()


async def test_a_screen_that_can_wait_lets_a_later_answer_go_first():
    line = Uplink()
    with ExitStack() as waiting:
        with line.turn(100 * KIB):
            board = waiting.enter_context(line.turn(1 << 40, can_wait=True))
            answer = waiting.enter_context(line.turn(1 << 40))
        assert (board.done(), answer.done()) == (False, True)


async def test_a_stuck_upload_holds_nobody_up_for_long(monkeypatch):
    monkeypatch.setattr(uplink, "_STUCK_AFTER", 0)
    monkeypatch.setattr(uplink, "_SLOWEST_RATE", 1 << 30)
    line = Uplink()
    with line.turn(200 * KIB), line.turn(200 * KIB) as second:
        assert not second.done()
        await asyncio.wait_for(second, 5)


def rounds_of_pictures(monkeypatch, seconds_for):
    """How many of an endless queue are on the line at once, round by round."""
    line, clock = Uplink(), [0]
    monkeypatch.setattr(uplink, "monotonic", lambda: clock[0])
    for _ in range(12):
        with ExitStack() as sending:
            count = 0
            while count < 200 and line.is_quick((count + 1) * 30 * KIB):
                assert sending.enter_context(line.turn(30 * KIB)).done()
                count += 1
            clock[0] += seconds_for(count * 30 * KIB)
        yield count


@pytest.mark.parametrize("latency", [0.05, 0.5, 1.0, 1.5])
async def test_a_slow_discord_is_not_taken_for_a_slow_line(monkeypatch, latency):
    counts = list(rounds_of_pictures(monkeypatch, lambda size: latency))
    assert counts[0] < counts[1] < 200
    assert counts[-1] > 100


@pytest.mark.parametrize("bits_a_second", [1_000_000, 2_000_000, 10_000_000])
async def test_a_slow_line_is_never_filled_for_two_seconds(monkeypatch, bits_a_second):
    def seconds_for(size):
        return 0.2 + size * 8 / bits_a_second

    counts = list(rounds_of_pictures(monkeypatch, seconds_for))
    assert 0.6 < seconds_for(max(counts) * 30 * KIB) < 2


async def test_a_press_on_a_message_that_is_deleted_while_it_waits_is_answered(discord, bot):
    deal = await discord.command(discord.member("Mary"), "deal")
    for number in range(10):
        discord.command(discord.member(f"Student {number}"), "daily")
    press = await discord.press(deal.member, deal.message, "Sort")
    assert press.callback is Callback.SILENT
    discord.delete(deal.message)
    assert (await press.aside()).private


async def test_the_chaos_test_judges_a_deferred_press_by_the_edit_that_follows(discord, new_bot):
    house = House(discord, [new_bot()])
    await house.open()
    deal = await discord.command(discord.member("Mary"), "deal")
    for number in range(10):
        discord.command(discord.member(f"Student {number}"), "daily")
    press, outcome = await house.send(
        discord.home, lambda: discord.press(deal.member, deal.message, "Sort")
    )
    assert press.callback is Callback.SILENT
    assert (outcome, house.complaints) == (Outcome.ACKNOWLEDGED, [])


def impatient():
    from bot.cli import app
    from bot.runtime import delivery

    delivery._GIVE_UP_AFTER = 0.1
    app()


async def test_a_picture_that_would_wait_too_long_gives_way_to_text(discord, new_bot):
    await new_bot((f"{__name__}:impatient", "run")).start()
    burst = [discord.command(discord.member(f"Student {number}"), "daily") for number in range(12)]
    shown = [(await one.completed(seconds=30)).message for one in burst]
    assert shown[0].alt_texts
    assert "My connection is busy" in shown[-1].text
    assert all(card.classic in shown[-1].text for card in cards_in(shown[0].alt_texts[0]))
