import os
import re
import sys
from itertools import cycle

import pytest

from tests.wire.interaction import TOKEN_PREFIX
from tests.wire.loopback import LoopbackDiscord
from tests.wire.moves import Moves, Scene, opened_by_mary
from tests.wire.process import CROUPIER, BotProcess
from tests.wire.storage import Storage
from tests.wire.tables import Players

GAME_SECRET = "[0-9a-f]{64}"


@pytest.fixture
async def discord():
    """A loopback Discord. The test fails if any request broke Discord's limits or schema."""
    if os.name != "posix":
        pytest.skip("these tests stop processes with POSIX signals")
    async with LoopbackDiscord() as discord:
        yield discord
    findings = discord.audit.findings()
    assert not findings, "Discord would have refused:\n" + "\n".join(findings)


@pytest.fixture
async def new_bot(discord, tmp_path, request):
    """Makes processes, not yet started, each in a folder of its own. All are killed afterwards.

    The test fails if Croupier logged a token, a game's secret or a traceback.
    """
    bots, forks = [], None
    # The system libraries of macOS do not survive a fork.
    if sys.platform == "linux" and not request.node.get_closest_marker("unforked"):
        forks = cycle(request.getfixturevalue("fork_servers"))

    def new_bot(command=CROUPIER, **settings):
        folder = tmp_path / f"bot-{len(bots)}"
        bots.append(BotProcess(discord, folder, command, fork_servers=forks, **settings))
        return bots[-1]

    yield new_bot
    started = [bot for bot in bots if await bot.kill() is not None]
    forbidden = "|".join([re.escape(discord.token), TOKEN_PREFIX, GAME_SECRET, "Traceback"])
    for bot in started:
        print(bot.log[-3000:])  # pytest shows it when the test fails.
    logs = "".join(bot.log for bot in started if bot.command[0] == CROUPIER[0])
    assert not re.findall(f".*(?:{forbidden}).*", logs)


@pytest.fixture
def url(tmp_path):
    """The database of `bot` and `storage`. A module that needs both kinds overrides it."""
    return f"sqlite:///{tmp_path / 'croupier.db'}"


@pytest.fixture
async def bot(new_bot, url):
    """`croupier run` on a new database, ready to play."""
    return await new_bot(DATABASE_URL=url).start()


@pytest.fixture
def storage(url):
    return Storage(url)


@pytest.fixture
def scene(discord, bot, storage):
    return Scene(discord, storage)


@pytest.fixture
async def moves(discord, bot, storage):
    return await Moves.ready(discord, storage)


@pytest.fixture
async def bluff(discord, storage, scene):
    dealt, bluff = await opened_by_mary(discord, storage)
    scene.mary, scene.jack, scene.place = dealt.mary, dealt.jack, dealt.place
    return bluff


@pytest.fixture
async def hearts(discord, scene):
    """All four are to pass."""
    members = [scene.mary, scene.jack, discord.member("Ann"), discord.member("Omar")]
    return await Players(discord, "hearts", members, scene.place).start()
