"""Trouble between the bot and Discord."""

import asyncio

import pytest

from tests.wire.faults import Fault, Rarity
from tests.wire.files import Upload
from tests.wire.moves import STEPS, Moves
from tests.wire.reading import right_guess, typed
from tests.wire.waiting import caught_up, eventually


async def test_an_undisturbed_move_costs_exactly_one_request(discord, moves):
    made = await moves.assert_they_work()
    await caught_up(discord)
    assert {interaction.requests for interaction in made} == {1}


@pytest.mark.parametrize(
    ("fault", "requests"),
    [
        (Fault.DROP_BEFORE, 2),
        (Fault.DROP_AFTER, 2),
        (Fault.RATE_LIMIT, 2),
        (Fault.SERVER_ERROR, 2),
        (Rarity.ERROR_AFTER, 2),
        (Fault.DUPLICATE, 1),
        (Fault.EXPIRE_TOKEN, 1),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
async def test_every_move_is_shown_once_and_counts_once(discord, bot, moves, fault, requests):
    made = await moves.assert_they_work(fault)
    await eventually(lambda: all(one.requests >= requests for one in made))
    await caught_up(discord)
    assert {(one.requests, len(one.shown)) for one in made} == {(requests, 1)}
    assert "Another process" not in bot.log
    moves.assert_counted(1)


async def test_a_move_on_a_deleted_message_is_answered_privately(moves):
    made = await moves.assert_they_work(Fault.DELETE_MESSAGE)
    assert all(one.message.private for one in made if one.source)


async def test_a_refused_picture_gives_way_to_text_and_the_files_stay(moves):
    made = await moves.assert_they_work(Fault.REFUSE_PICTURE)
    refused = [one.message for one in made if one.refusals]
    assert all("Discord refused the picture" in message.text for message in refused)
    files = {name for message in refused for name in message.files}
    assert files == {"missingCards.txt", "columns.txt", "hands.txt"}
    assert any("Player 1" in message.text for message in refused)


async def test_a_refusal_is_logged_by_its_codes_and_paths_though_the_fallback_works(bot, scene):
    dealt = await scene.command("deal").suffer(Fault.REFUSE_PICTURE)
    assert "Discord refused the picture" in dealt.message.text
    assert "deal: status 400, code 50035, at data.components.0 (MEDIA_INVALID)" in bot.log
    assert "Mary" not in bot.log


async def test_when_every_form_is_refused_the_member_gets_one_private_sentence(discord, moves):
    for made in await moves.make(Rarity.AUTOMOD):
        [sentence] = made.shown
        assert sentence.private
        assert sentence.text.startswith("Discord refused to show my answer")
    moves.assert_counted(1)


async def test_a_refused_answer_does_not_leave_the_bot_thinking(discord, scene):
    discord.faults.slow_download = 1.3
    slow = scene.command("missing", file=Upload("cards.txt", b"AS KH"))
    await slow.suffer(Fault.SLOW_DOWNLOAD, Rarity.AUTOMOD).completed()
    assert slow.message.text.startswith("Discord refused to show my answer")


@pytest.mark.parametrize("faults", [(), (Fault.DROP_AFTER,), (Fault.REFUSE_PICTURE,)], ids=str)
async def test_a_challenge_notifies_once_and_with_words(discord, scene, faults):
    challenge = scene.command("duel", opponent=scene.jack).suffer(*faults)
    await challenge.until(lambda: challenge.followups)
    [notice] = (one for one in discord.messages(scene.jack, scene.place) if one.pings)
    assert notice.pings == {scene.jack.id}
    assert "Mary" in notice.payload["content"]


async def test_pressing_again_heals_a_reply_that_was_lost_for_good(discord, bot, storage):
    moves = await Moves.ready(discord, storage, STEPS)
    lost = moves.send(Fault.DROP_BEFORE, Fault.DROP_BEFORE)
    await eventually(lambda: bot.log.count("did not reach Discord") == len(lost))
    assert not any(one.answered for one in lost)
    await moves.assert_they_work()


async def test_moves_made_while_the_gateway_is_down_arrive_when_it_resumes(discord, moves):
    discord.deadline = 20  # discord.py may pause at random before it reconnects
    discord.gateway.drop()
    await moves.assert_they_work()
    assert (discord.gateway.resumes, discord.gateway.identifies) == (1, 1)


async def test_games_go_on_after_the_gateway_has_ended_the_session(discord, moves):
    discord.gateway.drop(resumable=False)
    await eventually(discord.gateway.connected, seconds=60)
    await moves.assert_they_work()


async def overtake(slow, fast, *faults):
    """Make two moves in order, and let the second's reply reach the message first."""
    first = slow().suffer(Fault.DELAY, *faults)
    await eventually(lambda: first.answered)
    return await asyncio.gather(first, fast())


@pytest.mark.parametrize("faults", [(), (Fault.EXPIRE_TOKEN,)], ids=["plain", "expired token"])
async def test_a_table_ends_up_showing_the_later_join_when_replies_cross(discord, scene, faults):
    discord.faults.delay = 1
    lobby = await scene.open("duel")
    joins = (scene.button(one, lobby, "Join") for one in (scene.jack, discord.member("Ann")))
    await overtake(*joins, *faults)
    await eventually(lambda: "3 of 256 seats" in lobby.latest.text)


async def test_a_late_sort_does_not_hide_the_winner_of_the_race(discord, scene):
    discord.faults.delay = 1
    dealt = await scene.open("deal")
    win = await scene.form(scene.jack, dealt, "Guess", typed(right_guess(dealt)))
    await overtake(scene.button(scene.mary, dealt, "Sort"), win)
    await eventually(lambda: "Jack wins the race" in dealt.latest.text)


async def test_a_late_redraw_does_not_take_a_trick_back_a_round(discord, scene):
    discord.faults.delay = 1
    opening = await scene.open("trick")
    columns = await scene.press(scene.mary, opening, "Start")
    stale_start = scene.button(scene.mary, opening, "Start")
    await overtake(stale_start, scene.button(scene.mary, columns, "Column 0"))
    await eventually(lambda: "Round 2 of 3" in opening.latest.text)
