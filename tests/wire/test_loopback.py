"""The harness itself: it behaves like Discord, and each of its checks can fail."""

import asyncio
from datetime import timedelta

import aiohttp
import pytest
from yarl import URL

from tests.benchmarks.floor import ALT_TEXT, PICTURE
from tests.limits import COMPONENTS_V2, broken_limits
from tests.wire import schema
from tests.wire.faults import Fault
from tests.wire.files import Upload
from tests.wire.interaction import Callback, Kind
from tests.wire.launcher import confine_aiohttp
from tests.wire.loopback import LoopbackDiscord
from tests.wire.process import FLOOR
from tests.wire.world import APP

SAMPLER = ("tests.wire.sampler:main",)


@pytest.fixture
def mary(discord):
    return discord.member("Mary")


@pytest.fixture
async def floor(new_bot):
    return await new_bot(FLOOR).start()


async def send(discord, method, path, body):
    async with aiohttp.request(method, f"{discord.url}/api/v10/{path}", json=body) as response:
        await response.read()


async def answer_by_hand(discord, member, data):
    used = discord.fire(Kind.COMMAND, member, discord.home, lambda _: {})
    path = f"interactions/{used.id}/{used.token}/callback"
    await send(discord, "POST", path, {"type": Callback.MESSAGE, "data": data})
    return used


async def test_a_command_and_a_press_work_in_every_kind_of_place(discord, floor, mary):
    places = [
        discord.home,
        discord.thread(discord.home),
        discord.server_channel(has_bot=False),
        discord.bot_dm(mary),
        discord.group_dm(mary, discord.member("Jack")),
    ]
    for place in places:
        opening = (await discord.command(mary, "trick", place=place)).message
        pressed = await discord.press(mary, opening, "Column 1")
        assert (pressed.callback, pressed.requests) == (Callback.UPDATE, 1)
        assert discord.messages(mary, place) == [opening.latest] == [pressed.message]
        assert "Mary, think" in pressed.message.text
        assert pressed.message.files["table.png"].data == PICTURE
        assert pressed.message.alt_texts == [ALT_TEXT]
    assert "Traceback" not in floor.log


async def test_a_late_answer_and_a_second_answer_are_refused(discord, floor, mary):
    twice = discord.command(mary, "trick").suffer(Fault.DUPLICATE)
    await twice.until(lambda: twice.refusals)
    assert (twice.answered, twice.refusals) == (True, [40060])

    discord.deadline = 0.05
    late = await discord.command(mary, "trick").suffer(Fault.RATE_LIMIT)
    await late.until(lambda: len(late.refusals) == 2)
    assert (late.answered, late.refusals) == (False, [429, 10062])


async def test_replies_are_lost_refused_and_overtaken(discord, floor, mary):
    screen = (await discord.command(mary, "trick")).message
    for fault, shown, refusals in [
        (Fault.DROP_BEFORE, False, []),
        (Fault.DROP_AFTER, True, []),
        (Fault.REFUSE_PICTURE, False, [50035]),
        (Fault.SERVER_ERROR, False, [500]),
    ]:
        pressed = discord.press(mary, screen, "Undo").suffer(fault)
        await pressed.until(lambda pressed=pressed: pressed.requests)
        assert (pressed.answered, pressed.refusals) == (shown, refusals)

    screen = (await discord.command(mary, "trick")).message
    discord.faults.delay = 1
    slow = discord.press(mary, screen, "Undo").suffer(Fault.DELAY)
    await discord.press(mary, screen, "Undo")
    assert (await slow).message is screen.latest

    gone = discord.press(mary, screen, "Undo").suffer(Fault.DELETE_MESSAGE)
    assert (await gone.until(lambda: gone.refusals)).refusals == [10008]


async def test_a_resume_replays_events_and_a_restart_does_not(discord, floor, mary):
    discord.gateway.drop()
    assert (await discord.command(mary, "trick")).answered
    assert discord.gateway.resumes == 1

    await floor.kill()
    lost = discord.command(mary, "trick")
    await floor.start()
    assert (await discord.command(mary, "trick")).answered
    assert lost.requests == 0


async def test_options_files_menus_and_modals_reach_the_bot(discord, new_bot, mary):
    await new_bot(SAMPLER).start()
    echo = await discord.command(mary, "echo", word="ace", count=2, share=3, loud=1, member=mary)
    assert echo.message.text.startswith(f"ace 2 3.0 True <@{mary.id}>")
    assert echo.message.pings == {mary.id}
    assert (await discord.autocomplete(mary, "echo", "word", "k")).choices == {"K": "k"}
    with pytest.raises(ValueError, match="out of range"):
        discord.command(mary, "echo", count=9)

    upload = Upload("my cards.txt", b"Spade 2", size=99)
    read = await discord.command(mary, "read", file=upload).completed()
    assert (read.message.text, read.message.owner) == ("Spade 2, 99 bytes", mary)
    failed = discord.command(mary, "read", file=upload).suffer(Fault.FAILED_DOWNLOAD)
    assert "unreadable" in (await failed.completed()).message.text

    menu = (await discord.command(mary, "menu")).message
    modal = (await discord.select(mary, menu, "Guess")).modal
    guess = await discord.submit(mary, modal, "Heart J").completed()
    assert [message.text for message in guess.followups] == ["Heart J"]


async def test_each_process_gets_the_events_of_its_own_shards(discord, new_bot, mary):
    first, second = (new_bot(SAMPLER, SHARD_COUNT=3, SHARD_IDS=ids) for ids in ("0,2", "1"))
    await asyncio.gather(first.start(), second.start())
    for place, bot in [
        (discord.home, first),
        (discord.server_channel(), second),
        (discord.server_channel(), first),
        (discord.bot_dm(mary), first),
    ]:
        echo = await discord.command(mary, "echo", place=place)
        assert echo.message.text.endswith(f"process {bot.pid}")


async def test_a_wrong_token_is_refused(new_bot):
    with pytest.raises(RuntimeError, match="401"):
        await new_bot(FLOOR, DISCORD_TOKEN="wrong").start()


async def test_a_token_expires_after_fifteen_minutes(discord, mary):
    used = await answer_by_hand(discord, mary, {"content": "Dealt."})
    discord.clock.advance(timedelta(minutes=16))
    path = f"webhooks/{APP.id}/{used.token}/messages/@original"
    await send(discord, "PATCH", path, {"content": "Sorted."})
    assert (used.refusals, used.message.text) == ([50027], "Dealt.")


async def test_a_broken_limit_is_refused_and_reported(discord, mary):
    texts = [{"type": 10, "content": "x" * 2001}] * 2
    used = await answer_by_hand(discord, mary, {"flags": COMPONENTS_V2, "components": texts})
    assert used.refusals == [50035]
    assert discord.audit.findings() == ["characters of text: 4002, outside 0 to 4000"]
    discord.audit.clear()


@pytest.mark.parametrize(
    ("components", "files", "complaint"),
    [
        ([{"type": 14}] * 41, [], "components: 41"),
        ([{"type": 10, "content": "🂡" * 2600}], [], "bytes of text"),
        ([{"type": 1, "components": [{"type": 2, "custom_id": "a"}] * 2}], [], "repeated"),
        ([{"type": 1, "components": [{"type": 2, "custom_id": "a" * 101}]}], [], "custom_id"),
        ([{"type": 13, "file": {"url": "attachment://a.txt"}}], [], "not among the files"),
        ([{"type": 14}], ["a.txt"], "no component shows"),
    ],
)
def test_each_limit_can_be_broken(components, files, complaint):
    (broken,) = broken_limits({"flags": COMPONENTS_V2, "components": components}, files)
    assert complaint in broken


@pytest.mark.skipif(not schema.SPEC.exists(), reason="Discord's OpenAPI description is absent")
async def test_a_body_outside_the_schema_is_reported(discord, mary):
    row = {"type": 1, "components": [{"type": 2, "style": 99, "label": "Go", "custom_id": "go"}]}
    await answer_by_hand(discord, mary, {"components": [row]})
    (finding,) = discord.audit.findings()
    assert "style" in finding
    discord.audit.clear()


async def test_a_confined_process_reaches_only_its_own_discord(discord, monkeypatch):
    # Setting it to itself has monkeypatch put it back afterwards.
    monkeypatch.setattr(aiohttp.BaseConnector, "connect", aiohttp.BaseConnector.connect)
    confine_aiohttp(URL(discord.url))
    await send(discord, "GET", "users/@me", None)
    async with LoopbackDiscord() as other:
        with pytest.raises(RuntimeError, match="not the loopback Discord"):
            await send(other, "GET", "anything", None)
        assert other.audit.problems == []
