"""Waiting for a condition, however busy the machine is."""

import asyncio
import time


async def eventually(condition, seconds=20):
    give_up_at = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < give_up_at, "the condition never came true"
        await asyncio.sleep(0.01)


async def caught_up(discord):
    """Events are taken in order, so once a new one is answered the earlier have been taken up."""
    asked = await discord.command(discord.member("Latecomer"), "stats")
    assert "Wins: 0" in asked.message.text
