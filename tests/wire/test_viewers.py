"""The other screens at a table, when Discord is slow, refuses, or has forgotten a token."""

import asyncio
from datetime import timedelta

import pytest

from tests.wire.faults import Fault, Rarity
from tests.wire.interaction import TOKEN_PREFIX
from tests.wire.moves import blackjack, opened_by_mary
from tests.wire.tables import awaited, hand_on, step_of
from tests.wire.waiting import caught_up, eventually

LOST = (Fault.DROP_BEFORE, Fault.DROP_BEFORE)  # The bot tries twice.


def editor_of(discord, message):
    """The interaction whose token the bot will edit this message with."""
    return [one for one in discord.interactions.values() if one.original is message.post][-1]


async def posted_since(discord, count):
    """The boards and the pings among the public messages after the first `count` of all."""
    await caught_up(discord)
    posts = [post.latest for post in discord.posts[count:] if not post.latest.private]
    return [one for one in posts if "Rules" in one.buttons], [
        one.pings for one in posts if one.pings
    ]


async def test_neither_the_mover_nor_any_screen_waits_for_a_slow_one(discord, hearts):
    await hearts.pass_cards()
    discord.faults.delay = 30
    mover = hearts.due[0]
    slow = hearts.seats.pop(hearts.members[hearts.members.index(mover) - 1])
    before = slow.latest
    editor_of(discord, slow).suffer(Fault.DELAY)

    await hearts.play()
    await hearts.play()

    assert slow.latest is before
    assert step_of(hearts.board.latest) == step_of(before) + 2


async def test_a_ping_does_not_wait_for_someone_elses_slow_screen(discord, hearts):
    await hearts.pass_cards()
    discord.faults.delay = 30
    seat = hearts.members.index(hearts.due[0])
    next_up, other = (hearts.members[(seat + n) % 4] for n in (1, 2))
    discord.delete(hearts.seats[next_up])
    editor_of(discord, hearts.seats[other]).suffer(Fault.DELAY)
    assert (await hearts.move()().aside()).pings == {next_up.id}


@pytest.mark.parametrize("faults", [LOST, (Fault.EXPIRE_TOKEN,)], ids=["cut off", "token refused"])
async def test_a_seat_that_cannot_be_updated_costs_one_ping(discord, bot, scene, bluff, faults):
    seat, posts = bluff.seats[scene.jack], len(discord.posts)
    editor_of(discord, seat).suffer(*faults)

    await bluff.move(label="Bet")().aside()

    assert await posted_since(discord, posts) == ([], [{scene.jack.id}])
    assert "Call" not in seat.latest.buttons
    bluff.seats[scene.jack] = await scene.press(scene.jack, bluff.board.latest, "My hand")
    assert hand_on(bluff.screen_of(scene.jack)) == hand_on(seat)
    await bluff.play(label="Call")
    assert scene.game().moves == "0:bet 1:call "
    assert "was not updated" in bot.log
    assert TOKEN_PREFIX not in bot.log


async def test_a_turn_that_comes_while_an_edit_is_failing_is_still_told(discord, hearts):
    await hearts.pass_cards()
    discord.faults.retry_after = 1
    third = hearts.members[(hearts.members.index(hearts.due[0]) + 2) % 4]
    editor = editor_of(discord, hearts.seats.pop(third)).suffer(Fault.RATE_LIMIT)
    await hearts.play()
    await editor.until(lambda: editor.refusals)
    editor.suffer(Fault.EXPIRE_TOKEN)

    second_card = await hearts.play()

    assert (await second_card.aside()).pings == {third.id}


async def test_a_turn_is_told_even_if_the_movers_own_answer_is_lost(discord, scene, bluff):
    posts = len(discord.posts)
    discord.delete(bluff.seats[scene.jack])
    bluff.move(label="Bet")().suffer(*LOST)
    await eventually(lambda: len(discord.posts) > posts)
    assert await posted_since(discord, posts) == ([], [{scene.jack.id}])
    assert "Call" not in bluff.screen_of(scene.mary).buttons
    assert "Mary bet a chip" in bluff.screen_of(scene.mary).text


@pytest.mark.parametrize("mishap", ["deleted", "cut off"])
async def test_a_lost_board_is_posted_afresh_once_and_then_kept_up(discord, hearts, mishap):
    host, *next_two, last = hearts.members
    await hearts.play(host)  # Until then, one token edits both the board and the host's seat.
    posts = len(discord.posts)
    if mishap == "deleted":
        discord.delete(hearts.board)
    else:
        editor_of(discord, hearts.board).suffer(*LOST)

    await asyncio.gather(*(hearts.move(member)() for member in next_two))
    await eventually(lambda: len(discord.posts) > posts)
    hearts.board = discord.posts[posts].latest
    await hearts.play(last)

    assert await posted_since(discord, posts) == ([hearts.board.latest], [])


async def test_a_board_that_is_deleted_under_a_press_is_posted_afresh_for_all(discord, scene):
    stand = await blackjack(scene)
    posts = len(discord.posts)
    await stand.make().suffer(Fault.DELETE_MESSAGE).aside()
    [board], _ = await posted_since(discord, posts)
    assert stand.shows in board.text


async def test_a_fresh_board_is_not_sent_through_a_member_who_cannot_post(discord, bot, storage):
    scene, bluff = await opened_by_mary(
        discord, storage, lambda discord, *_: discord.server_channel(has_bot=False)
    )
    scene.mary.permissions.use_external_apps = False
    posts = len(discord.posts)
    discord.delete(bluff.board)
    await bluff.move(label="Bet")()
    await eventually(lambda: len(discord.posts) > posts)
    [board], _ = await posted_since(discord, posts)
    assert "Mary bet a chip" in board.text


async def test_passes_made_at_once_end_on_the_newest_on_every_screen(discord, scene, hearts):
    for screen in hearts.screens[::2]:
        editor_of(discord, screen).suffer(Fault.DELAY)
    passes = [hearts.move(member)() for member in hearts.members]
    passes[1].suffer(Fault.DELAY)
    await asyncio.gather(*passes)
    await asyncio.sleep(2 * discord.faults.delay)

    table = scene.game()
    await eventually(lambda: all(step_of(screen) == table.step for screen in hearts.screens))
    assert [one.id for one in hearts.due] == [one.id for one in table.due]
    for member, hand in zip(hearts.members, table.position.hands, strict=True):
        assert hand_on(hearts.screen_of(member)).count(" of ") == len(hand) == 13


@pytest.mark.parametrize("faults", [(), (Rarity.ERROR_AFTER,)], ids=["confirmed", "confirmed late"])
async def test_a_slow_edit_does_not_undo_a_later_press(discord, scene, hearts, faults):
    discord.faults.delay = 0.6
    await hearts.play(scene.jack)
    seat = hearts.seats[scene.jack]
    editor = editor_of(discord, seat).suffer(Fault.DELAY)
    form = (await discord.press(scene.jack, seat.latest, "Leave")).modal
    await hearts.move(scene.mary)()
    await eventually(lambda: editor.requests == 2)

    await discord.submit(scene.jack, form, "leave").suffer(*faults)

    await editor.until(lambda: len(editor.shown) == 2)
    await eventually(lambda: "My hand" in seat.latest.buttons, seconds=5)
    assert awaited(seat.latest, hearts.members) == hearts.members[2:]


async def test_a_picture_refused_in_an_edit_gives_way_to_text(discord, scene, bluff):
    for screen in (bluff.board, bluff.seats[scene.jack]):
        editor_of(discord, screen).suffer(Fault.REFUSE_PICTURE)
    await bluff.play(label="Bet")

    board, seat = bluff.board.latest, bluff.screen_of(scene.jack)
    for screen in (board, seat):
        assert "Discord refused the picture" in screen.text
        assert not screen.files
    assert "Your hand" not in board.text
    assert len(hand_on(seat)) == 2
    await bluff.play(label="Call")
    assert all(screen.files for screen in bluff.screens)


async def test_a_token_is_used_for_up_to_15_minutes_and_never_after(discord, scene, bluff):
    posts = len(discord.posts)
    discord.clock.advance(timedelta(minutes=14))
    await bluff.play(label="Check")
    await eventually(lambda: len(discord.posts) > posts)
    assert await posted_since(discord, posts) == ([], [{scene.jack.id}])

    posts = len(discord.posts)
    discord.clock.advance(timedelta(minutes=15))
    old = {one: one.requests for one in discord.interactions.values()}
    bet = bluff.move(scene.jack, "Bet")()
    await bet.until(lambda: bet.followups and bet.followups[0].latest.files)

    [board], pings = await posted_since(discord, posts)
    assert ("Jack bet a chip" in board.text, pings) == (True, [{scene.mary.id}])
    assert {one: one.requests for one in old} == old


async def test_a_restart_costs_one_message_that_is_both_board_and_ping(discord, bot, scene, bluff):
    posts = len(discord.posts)
    await bot.restart()
    bet = bluff.move(label="Bet")()
    await bet.until(lambda: bet.followups and bet.followups[0].latest.files)
    [board], pings = await posted_since(discord, posts)
    assert ("Mary bet a chip" in board.text, pings) == (True, [{scene.jack.id}])
