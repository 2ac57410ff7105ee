"""Tables on phones: screens that nobody sees, slow uploads, rate limits, and games over days."""

import asyncio
from datetime import timedelta

import pytest

from tests.wire.rate_limits import Window
from tests.wire.tables import Players, awaited, is_over, moves_on, step_of
from tests.wire.test_viewers import editor_of
from tests.wire.waiting import caught_up, eventually

MINUTE = timedelta(seconds=61)


async def settled(discord):
    """Wait until the bot has made no request for a moment."""
    count = None
    while count != discord.requests:
        count = discord.requests
        await asyncio.sleep(0.1)
    await caught_up(discord)


def public(discord, place):
    return [one for one in discord.posts if one.place is place and not one.latest.private]


def standing(discord, place):
    return [one.latest for one in public(discord, place) if not one.deleted]


async def test_a_player_who_has_looked_away_is_pinged_though_their_seat_took_the_edit(
    discord, scene, bluff
):
    seat = bluff.seats[scene.jack]
    discord.dismiss(seat)
    discord.clock.advance(2 * MINUTE)
    ping = await (await bluff.play(label="Bet")).aside()
    assert "Call" in seat.latest.buttons
    assert ping.post.notified == {scene.jack.id}
    assert "It is your turn in the bluff duel" in ping.post.preview

    bluff.seats[scene.jack] = await scene.press(scene.jack, ping, "My hand")
    await bluff.play(label="Call")
    await eventually(lambda: ping.post.deleted)


@pytest.mark.parametrize("label", ["My hand", "Rules", "Text"])
async def test_any_press_spares_a_player_the_ping(discord, scene, bluff, label):
    discord.clock.advance(2 * MINUTE)
    await scene.press(scene.jack, bluff.board.latest, label)
    await bluff.play(label="Bet")
    await settled(discord)
    assert public(discord, scene.place)[-1].notified == {scene.jack.id}
    assert "challenges you" in public(discord, scene.place)[-1].preview


async def test_nudge_pings_and_play_for_them_tells(discord, scene, bluff):
    await bluff.play(label="Bet")
    assert "too soon" in (await scene.press(scene.mary, bluff.board.latest, "Nudge")).text
    discord.clock.advance(MINUTE)
    nudge = await discord.press(scene.mary, bluff.screen_of(scene.mary), "Nudge")
    assert (await nudge.aside()).post.notified == {scene.jack.id}
    await eventually(lambda: "Play for them" in bluff.board.latest.buttons)

    discord.clock.advance(MINUTE)
    notice = await (await discord.press(scene.mary, bluff.board.latest, "Play for them")).aside()
    assert notice.post.notified == {scene.jack.id}
    assert "The computer took over your seat" in notice.post.preview
    await scene.press(scene.mary, bluff.board.latest, "Next hand")
    await settled(discord)
    assert standing(discord, scene.place)[-1] is notice
    assert "🤖" not in (await scene.press(scene.jack, notice, "My hand")).text


async def test_a_pass_redraws_no_menu_that_another_is_choosing_from(discord, hearts):
    first, second, *choosing = hearts.members
    before = [hearts.screen_of(member) for member in choosing]
    await hearts.play(first)
    await hearts.play(second)
    await settled(discord)
    assert [hearts.screen_of(member) for member in choosing] == before
    for member in choosing:
        await hearts.play(member)
    assert not any(screen.menus for screen in hearts.screens)


@pytest.mark.parametrize("has_bot", [True, False], ids=["in the server", "a user install"])
async def test_a_slow_hand_adds_one_message_a_turn_and_leaves_no_trail(discord, bot, has_bot):
    place = discord.server_channel(has_bot=has_bot)
    members = [discord.member("Mary"), discord.member("Jack")]
    players = await (
        await Players(discord, "hearts", members, place).start(pace="Slow")
    ).pass_cards()
    turns = 0
    while not is_over(players.board.latest):
        discord.clock.advance(timedelta(hours=23))
        [mover], posts = players.due, len(public(discord, place))
        [other] = set(members) - {mover}
        if turns in (3, 4):
            await bot.restart()
        if "Play for them" in players.board.latest.buttons and turns > 18:
            early = await discord.press(other, players.board.latest, "Play for them")
            assert "too soon" in early.message.text
        players.seats[mover] = (await discord.press(mover, players.board.latest, "My hand")).message
        discord.clock.advance(2 * MINUTE)
        made = await players.move(mover)()
        turns += 1
        while awaited(made.message, members) == [mover]:  # It is still their turn.
            made, turns = await players.move(mover)(), turns + 1
        await made.aside()
        await settled(discord)
        [added] = public(discord, place)[posts:]
        players.board = added.latest
        assert step_of(players.board) == step_of(made.message)
        assert added.notified == players.board.pings == {other.id}
        assert "Hearts" in added.preview
        assert (standing(discord, place) == [players.board]) == has_bot
    assert turns == 24


async def test_the_end_of_a_hand_is_told_at_a_slow_table(discord, scene):
    members = [scene.mary, scene.jack]
    players = await Players(discord, "bluff", members, scene.place).start(pace="Slow")
    bettor = (await players.play(label="Bet")).member
    discord.clock.advance(timedelta(hours=5))
    ping = await players.move(label="Call")().aside()
    assert (ping.post.notified, "hand is over" in ping.post.preview) == ({bettor.id}, True)


async def test_nudge_on_an_outdated_seat_redraws_it(discord, bot, scene, bluff):
    await bluff.play(label="Bet")
    await bot.restart()
    await bluff.move(label="Fold")()
    assert (
        "Next hand" in (await scene.press(scene.mary, bluff.screen_of(scene.mary), "Nudge")).buttons
    )


async def test_blackjack_is_played_from_a_ping(discord, scene):
    players = await scene.table("blackjack")
    while True:
        discord.clock.advance(3 * MINUTE)
        made = await players.move()()
        await settled(discord)
        if pings := [one for one in made.followups if one.post.notified and not is_over(one)]:
            break
        players.board = made.message
    [due] = (one for one in players.members if one.id in pings[0].post.notified)
    seat = await scene.press(due, pings[0].latest, "My hand")
    assert (seat.private, "Stand" in moves_on(seat)) == (True, True)


@pytest.mark.parametrize("seconds", [0.7, 1.5])
async def test_the_next_players_upload_goes_up_beside_the_movers(discord, hearts, seconds):
    await hearts.pass_cards()
    discord.faults.upload, discord.rate_limits.are_on = seconds, True
    for _ in range(3):
        following = hearts.members[(hearts.members.index(hearts.due[0]) + 1) % 4]
        editor = editor_of(discord, hearts.seats[following])
        requests, made = editor.requests, hearts.move()()
        await eventually(lambda: editor.requests > requests)  # noqa: B023
        assert not made.shown
        assert not (await made).is_deferred
        await hearts.agree_with(made.message)


async def test_a_ping_does_not_wait_for_a_rate_limited_board(discord, scene, bluff):
    discord.rate_limits.by_token, discord.rate_limits.are_on = Window(5, 60), True
    for _ in range(5):
        discord.rate_limits.by_token.count(editor_of(discord, bluff.board).token)
    bluff.seats[scene.mary] = await scene.press(scene.mary, bluff.board.latest, "My hand")
    before = bluff.board.latest
    discord.clock.advance(2 * MINUTE)
    assert (await bluff.move(label="Bet")().aside()).post.notified == {scene.jack.id}
    assert bluff.board.latest is before


async def test_a_channel_at_its_limit_delays_a_ping_and_no_screen(discord, scene, bluff):
    discord.rate_limits.by_channel, discord.rate_limits.are_on = Window(1, 2), True
    discord.rate_limits.by_channel.count(scene.place)
    discord.clock.advance(2 * MINUTE)
    bet = await bluff.play(label="Bet")
    assert (await bet.aside()).post.notified == {scene.jack.id}
    assert 429 in bet.refusals


async def test_rematch_pings_the_others_and_keeps_the_pace(discord, scene):
    members = [scene.mary, scene.jack]
    players = await Players(discord, "hearts", members, scene.place).start(pace="Slow")
    await players.play_out()
    rematch = await discord.press(scene.jack, players.board.latest, "Rematch")
    assert (await rematch.aside()).post.notified == {scene.mary.id}
    assert "The pace is slow" in rematch.message.text
    await scene.press(scene.jack, rematch.message, "Start")
    await settled(discord)
    assert not players.board.post.deleted


async def test_accept_opens_the_accepters_seat(discord, scene):
    board = (await discord.command(scene.mary, "duel", opponent=scene.jack, bluff=True)).message
    seat = await (await discord.press(scene.jack, board, "Accept")).aside()
    assert seat.owner is scene.jack
    assert "Your hand" in seat.alt_texts[0]
