"""Forged buttons, names that try to format or ping, and a member who floods."""

import asyncio
import re
from datetime import timedelta

import pytest
from discord.utils import snowflake_time

from bot.features import FEATURES
from bot.runtime.address import Address
from bot.store import schema
from tests.wire.clock import seconds_of
from tests.wire.faults import Fault
from tests.wire.files import Upload
from tests.wire.moves import Moves
from tests.wire.reading import BROKEN, TOO_FAST, game_id, is_refusal
from tests.wire.waiting import caught_up

STRANGE_IDS = [
    "old-bot-button",
    ":::::",
    "0:trick:start:{game}:0:",
    "2:trick:start:{game}:0:",
    "1:poker:fold:{game}:0:",
    "1:trick:cheat:{game}:0:",
    "1:duel:take:{game}:0:left",  # another kind of game
    "1:trick:start:1:0:",
    "1:trick:start:-1:0:",
    "1:trick:start:9999999999999999999:0:",
    "1:trick:start:{game}:99999999999:",
    "1:trick:start:{game}:٠:",
    "1:trick:start:{game}' OR '1'='1:0:",
]
STRANGE_ARGUMENTS = [
    *("", "-1", "9" * 40, "\n", "🂡", "x/y", "easy/1/[]"),
    *("explain/7", "mine/", "gpa/u,,NaN,1e9,", "wins/-1"),
]
NASTY_NAMES = ("@everyone **a**\u202e[b](http://c.de)", "# <@&1> ||`x`|| discord.gg/x\n>")


async def test_a_foreign_or_malformed_custom_id_is_refused_and_changes_nothing(discord, scene):
    opening = await scene.open("trick")
    before = scene.storage.everything()
    for template in STRANGE_IDS:
        pressed = await discord.press_id(
            scene.mary, opening, template.format(game=game_id(opening))
        )
        assert is_refusal(pressed.message), template
        assert BROKEN not in pressed.message.text, template
    assert scene.storage.everything() == before


@pytest.mark.slow
async def test_every_action_answers_sensibly_to_arguments_that_no_button_has(
    discord, scene, storage, moves
):
    await moves.make()
    anchor = await scene.open("deal")
    broken = []

    async def try_out(feature, address, member):
        for action in feature.actions:
            for argument in STRANGE_ARGUMENTS:
                discord.clock.advance(timedelta(seconds=1))  # so as not to be a flood
                custom_id = address.custom_id(action, argument)
                pressed = await discord.press_id(member, anchor, custom_id)
                if not pressed.modal and BROKEN in pressed.message.text:
                    broken.append(custom_id)

    members = {one.member.id: one.member for one in discord.interactions.values()}
    games = storage.rows(schema.games)
    discord.record = False  # The schema check of so many screens would take a minute.
    for feature in FEATURES:
        for row in (row for row in games if row.kind == feature.name):
            await try_out(feature, Address(row.kind, row.id, row.step), members[row.owner_id])
        if all(row.kind != feature.name for row in games):
            await try_out(feature, Address(feature.name), scene.jack)
    assert broken == []


async def test_no_name_formats_links_or_pings_and_only_a_player_is_pinged_once(
    discord, bot, storage
):
    moves = await Moves.ready(discord, storage, names=NASTY_NAMES)
    await moves.assert_they_work(Fault.DROP_AFTER)
    member = discord.member(NASTY_NAMES[0])
    for name in (*NASTY_NAMES, f"``` <@{member.id}>"):
        upload = Upload(f"{name}.txt", b"AS KH")
        report = await discord.command(member, "missing", file=upload).completed()
        await discord.press(member, report.message, "Share")
        await discord.command(member, "missing", cards=f"AS KH 2C 3C 4C\n{name}", name=name)
        await discord.command(member, "trick", name=name)
        await discord.command(member, "eligible", project=name)
    for played in [one for one in discord.interactions.values() if not one.source]:
        for command in ("stats", "leaderboard"):
            await discord.command(played.member, command, place=played.place)

    shown = [message for one in discord.interactions.values() for message in one.shown]
    for message in shown:
        assert message.text.count("```") % 2 == 0
        outside_code = re.sub(r"```.*?```|\\.", "", message.text, flags=re.DOTALL)
        assert not re.search(r"\*\*a\*\*|\]\(|http://|discord\.gg|<@&|\|\|", outside_code)
        assert not re.search(f"@everyone|\u202e|<@{member.id}>", message.text)
    challenged = [duel.opponent for duel in storage.games("duel")]
    challenged += [table.lobby.invited for table in storage.games("bluff")]
    expected = sorted([member.id] for member in challenged)
    assert sorted(list(message.pings) for message in shown if message.pings) == expected


async def test_a_flood_is_refused_politely_after_60_and_then_let_in_at_five_a_second(
    discord, scene
):
    async def flood(times):
        sent = [scene.command("help") for _ in range(times)]
        await caught_up(discord)  # Another member is answered in time, and not refused.
        refused = [one.message for one in await asyncio.gather(*sent) if is_refusal(one.message)]
        assert all(TOO_FAST in message.text for message in refused)
        return sent, times - len(refused)

    burst, let_in = await flood(100)
    # Discord's own timestamps set the pace, however slowly this machine sent them.
    began = seconds_of(burst[0].id)
    assert 60 <= let_in <= 60 + 5 * (seconds_of(burst[-1].id) - began)

    discord.clock.set(snowflake_time(burst[-1].id) + timedelta(seconds=2))
    later, let_in_later = await flood(30)
    assert 70 <= let_in + let_in_later <= 60 + 5 * (seconds_of(later[-1].id) - began)
