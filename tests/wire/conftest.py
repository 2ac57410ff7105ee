import pytest

from tests.wire.loopback import LoopbackDiscord
from tests.wire.process import CROUPIER, BotProcess


@pytest.fixture
async def discord():
    """A loopback Discord. The test fails if any request broke Discord's limits or schema."""
    async with LoopbackDiscord() as discord:
        yield discord
    findings = discord.audit.findings()
    assert not findings, "Discord would have refused:\n" + "\n".join(findings)


@pytest.fixture
async def new_bot(discord, tmp_path):
    """Makes processes, not yet started, each in a folder of its own. All are killed afterwards."""
    bots = []

    def new_bot(command=CROUPIER, **settings):
        bots.append(BotProcess(discord, tmp_path / f"bot-{len(bots)}", command, **settings))
        return bots[-1]

    yield new_bot
    for bot in bots:
        if await bot.kill() is not None:
            print(bot.log)  # pytest shows it when the test fails.


@pytest.fixture
async def bot(new_bot):
    """`croupier run` on a new SQLite database, ready to play."""
    return await new_bot().start()
