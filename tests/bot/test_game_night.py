"""Start times, Manage and lost messages, at open tables and in lobbies."""

import re
from datetime import timedelta

import pytest

from tests.bot.test_duel import forget
from tests.bot.test_privacy import everything
from tests.bot.test_ratings import rating
from tests.bot.test_tables import leave, play_out, seated, started

LOBBIES = ["hearts", "eights", "blackjack"]
everywhere = pytest.mark.parametrize("command", ["duel", *LOBBIES])


async def posted(club, command, host, *guests, **options):
    table = await club.run(host, command, **options)
    for guest in guests:
        table = await club.press(guest, table, "Join")
    return table


async def remove(club, by, table, name):
    picked = await club.choose(by, await club.press(by, table, "Manage"), name)
    return await club.confirm(by, picked, "Remove")


async def cancel(club, by, table):
    return await club.confirm(by, await club.press(by, table, "Manage"), "Cancel table")


def delete(club, shown):
    club.env.backend.delete_message(shown.message.channel.id, shown.message.id)


def has_started(shown):
    assert not shown.private, shown.text
    return "Join" not in shown.buttons


@everywhere
async def test_only_the_host_starts_before_the_time(club, command):
    now = club.env.now().timestamp()
    table = await posted(club, command, club.jack, club.ace, club.mary, starts_in=180)
    stamp = re.search(r"<t:(\d+):F>", table.text)
    assert abs(int(stamp[1]) - now - 180 * 60) < 5
    await club.wait(timedelta(minutes=179))
    early = await club.press(club.ace, table, "Start")
    assert early.is_refusal("only the host")
    assert stamp[0] in early.text
    await club.wait(timedelta(minutes=1))
    assert has_started(await club.press(club.ace, table, "Start"))


@everywhere
async def test_a_host_without_a_seat_keeps_the_table(club, command):
    table = await club.press(
        club.jack, await posted(club, command, club.jack, starts_in=9), "Leave"
    )
    for member in (club.ace, club.mary):
        table = await club.press(member, table, "Join")
    assert (await club.press(club.ace, table, "Start")).is_refusal("Any player can from")
    assert (await club.press(club.ace, table, "Manage")).is_refusal("Only the host")
    delete(club, table)
    table = await club.press(club.jack, await club.run(club.jack, command), "Resume")
    assert has_started(await club.press(club.jack, table, "Start"))


@everywhere
async def test_a_table_for_a_fortnight_hence_outlives_pruning_a_restart_and_its_host(club, command):
    table = await posted(club, command, club.jack, club.ace, club.mary, starts_in=20160)
    await forget(club, club.jack)
    await club.wait(timedelta(days=13))
    assert (await club.press(club.ace, table, "Start")).is_refusal("Any player can from")
    await club.wait(timedelta(days=1))
    await club.restart()  # which prunes
    assert has_started(await club.press(club.ace, table, "Start"))


@everywhere
async def test_a_hosts_last_press_does_not_put_off_the_start(club, command):
    table = await posted(club, command, club.jack, club.ace, club.mary, starts_in=1)
    table = await club.press(club.jack, table, "Leave")
    assert len(set(re.findall(r"<t:(\d+):", table.text))) == 1
    assert table.text.count(":F>") == 1
    await club.wait(timedelta(minutes=1))
    assert has_started(await club.press(club.ace, table, "Start"))


@everywhere
async def test_whoever_cancelled_is_told_from_a_namesake_and_can_be_forgotten(club, command):
    manager = club.member("jack", roles=[club.manager])
    table = await posted(club, command, club.jack)
    await cancel(club, manager, table)
    assert "jack (2) cancelled this table." in club.now(table).lines
    await forget(club, manager)
    assert str(manager.id) not in await club.database.run(everything)


@pytest.mark.parametrize("removals", [1, 4])
async def test_a_walkover_names_who_is_out(club, removals):
    guests = [club.member(f"Guest{letter}") for letter in "ABCDEFGHIJKLMNO"]
    table = await started(club, "duel", club.mary, *guests)
    pairs = re.findall(r"^(\w+) \S+ (\w+)$", table.text, re.MULTILINE)[:removals]
    pairs = [sorted(pair, reverse=True) for pair in pairs]  # so that Mary stays
    for _, rival in pairs:
        await remove(club, club.mary, table, rival)
    told = {f"{one} has a walkover, as {rival} is out." for one, rival in pairs}
    assert told <= set(club.now(table).lines)
    table = await club.press(club.mary, table, "Next round")
    bracket = await club.press(club.mary, table, "Bracket")
    assert told <= set((await bracket.file("bracket.txt")).decode().splitlines())
    for line in told if removals == 1 else ["4 walkovers: see bracket.txt."]:
        assert line in table.text
        assert line in bracket.text
    assert ("bracket.txt" in table.attachments) == (removals > 1)


async def test_my_games_numbers_by_round_even_after_a_bye(club):
    members = {"Mary": club.mary, "Jack": club.jack, "Ace": club.ace}
    table = await started(club, "duel", *members.values())
    lucky = members[re.search(r"1 bye: (\w+)", table.text)[1]]
    mine = await club.press(lucky, await club.press(club.mary, table, "Next round"), "My games")
    assert [line for line in mine.lines if " · " in line] == ["1 · Round 1 of 2", "2 · The final"]


async def test_later_games_do_not_hide_a_posted_table_and_a_start_time_opens_a_new_one(club):
    await posted(club, "blackjack", club.jack, starts_in=600)
    for _ in range(6):
        offer = await club.run(club.jack, "blackjack", solo=True)
        await club.confirm(club.jack, await club.press(club.jack, offer, "New table"), "Leave")
    assert "Start: <t:" in (await club.run(club.jack, "blackjack")).text
    assert "Join" in (await club.run(club.jack, "blackjack", starts_in=5)).buttons


async def test_options_that_contradict_are_refused(club):
    for command in LOBBIES:
        assert (await club.run(club.mary, command, solo=True, starts_in=5)).is_refusal("at once")
    for options in ({"starts_in": 5}, {"seats": 4}):
        refusal = await club.run(club.mary, "duel", opponent=club.jack, **options)
        assert refusal.is_refusal("for an open table")


async def test_seats_cap_an_open_table(club):
    table = await posted(club, "duel", club.mary, club.jack, seats=2)
    assert "2 of 2 seats taken" in table.lines
    assert (await club.press(club.ace, table, "Join")).is_refusal("is full")


@everywhere
async def test_a_removed_member_is_off_the_board_and_cannot_join_again(club, command):
    table = await posted(club, command, club.jack, club.ace)
    assert (await club.press(club.ace, table, "Manage")).is_refusal("Only the host")
    manage = await club.press(club.jack, table, "Manage")
    assert (manage.private, list(manage.options)) == (True, ["Ace"])
    picked = await club.choose(club.jack, manage, "Ace")
    assert picked.message.id == manage.message.id
    assert f"Ace (<@{club.ace.id}>) will be out" in picked.text
    for _ in range(2):
        mistyped = await club.fill(club.jack, await club.press(club.jack, picked, "Remove"), "no")
        assert mistyped.is_refusal("press the button again")
    assert re.search(r"Ace\b", club.now(table).text)

    manage = await remove(club, club.mary, table, "Ace")
    assert "Ace was removed." in manage.lines
    assert not re.search(r"Ace\b", club.now(table).text)
    assert (await club.press(club.ace, table, "Join")).is_refusal("You were removed")
    await club.press(club.mary, table, "Join")
    assert club.now(manage).lines == manage.lines


@everywhere
async def test_a_removed_host_has_no_powers_left(club, command):
    table = await posted(club, command, club.jack, club.ace, starts_in=60)
    manage = await club.press(club.jack, table, "Manage")
    await remove(club, club.mary, table, "Jack")
    assert (await club.press(club.jack, manage, "Cancel table")).is_refusal("Only the host")
    assert (await club.press(club.jack, table, "Start")).is_refusal("You were removed")


@everywhere
async def test_an_old_message_works_after_a_repost_and_tells_of_a_cancellation(club, command):
    old = await posted(club, command, club.jack)
    await club.wait(timedelta(hours=1))
    manage = await club.press(club.jack, old, "Manage")
    new = await club.press(club.jack, manage, "Post it again")
    assert not new.private
    assert (await club.press(club.jack, manage, "Post it again", after=0.2)).private
    await club.press(club.ace, old, "Join")
    assert re.search(r"Ace\b", club.now(new).text)

    await club.restart()
    [fresh] = (await cancel(club, club.jack, new)).follow_ups
    assert (fresh.private, "Jack cancelled this table." in fresh.text) == (False, True)
    redrawn = await club.press(club.mary, old, "Join")
    assert (redrawn.buttons, redrawn.aside) == ({}, "Jack cancelled this table.")


@pytest.mark.both_databases
@everywhere
async def test_a_manager_reaches_a_table_that_has_lost_its_message(club, command):
    delete(club, await posted(club, command, club.jack, club.ace))
    own = await club.run(club.mary, command)
    tables = await club.press(club.mary, own, "Manage", "Other tables")
    manage = await club.choose(club.mary, tables, "Jack's table")
    assert re.search(r"Ace\b", (await club.press(club.mary, manage, "Post it again")).text)


async def test_an_entrant_resumes_a_tournament_whose_message_is_gone(club):
    shown = await started(club, "duel", club.mary, club.jack, club.ace)
    delete(club, shown)
    await club.restart()
    offer = await club.run(club.jack, "duel")
    assert offer.private
    assert "1 of 256 seats taken" in (await club.press(club.jack, offer, "New table")).lines
    resumed = await club.press(club.jack, offer, "Resume")
    assert (resumed.private, resumed.lines) == (False, shown.lines)
    assert "wins the tournament!" in (await club.press(club.mary, resumed, "Next round")).text
    assert "Resume" not in (await club.run(club.ace, "duel")).buttons


@everywhere
async def test_a_lobby_that_all_have_left_is_not_offered_again(club, command):
    await club.press(club.jack, await posted(club, command, club.jack), "Leave")
    assert "Join" in (await club.run(club.jack, command)).buttons


@everywhere
@pytest.mark.parametrize("options", [{}, {"starts_in": 5}])
async def test_who_can_start_is_told_with_no_relative_time(club, command, options):
    table = await posted(club, command, club.jack, club.ace, **options)
    assert re.search(r"Jack can start. From (the start time|<t:\d+:T>), so can any", table.text)


async def test_a_host_without_a_seat_can_offer_a_rematch(club):
    table = await posted(club, "eights", club.jack, club.ace, club.mary, starts_in=9)
    table = await club.press(club.jack, await club.press(club.jack, table, "Leave"), "Start")
    await cancel(club, club.mary, table)
    assert "Join" in (await club.press(club.jack, club.now(table), "Rematch")).buttons


async def test_a_removed_players_seat_stays_with_the_computer(club):
    board = await started(club, "eights", club.jack, club.ace, club.member("Zoe"))
    seats = await seated(club, board, club.jack, club.ace)
    await leave(club, club.jack, seats[club.jack])
    assert (await club.press(club.ace, board, "Manage")).is_refusal("Only the host")
    await remove(club, club.mary, board, "Ace")
    assert "Ace 🤖" in club.now(board).text.replace("*", "")
    assert "Your hand" not in club.now(seats[club.ace]).alt
    assert all("Mary removed Ace." in club.now(one).text for one in (board, *seats.values()))
    assert (await club.press(club.ace, board, "My hand")).is_refusal("You were removed")
    assert "Resume" not in (await club.run(club.ace, "eights")).buttons


@pytest.mark.parametrize("took_part", [True, False])
async def test_a_removed_player_is_rated_by_their_cards_if_they_took_part(club, took_part):
    zoe = club.member("Zoe")
    board = await started(club, "eights", club.jack, club.ace, zoe)
    seats = await seated(club, board, club.jack, zoe)
    if took_part:
        await club.press(club.ace, board, "My hand")
    await remove(club, club.mary, board, "Ace")
    assert "resigned" not in (await play_out(club, seats)).text
    are_rated = [bool(await rating(club, one)) for one in (club.jack, zoe, club.ace)]
    assert are_rated == [True, True, took_part]


async def test_a_game_cancelled_by_a_bystander_is_not_rated(club):
    board = await started(club, "eights", club.jack, club.ace)
    seat = await club.press(club.ace, board, "My hand")
    await cancel(club, club.mary, board)
    assert "Mary cancelled this table." in club.now(seat).lines
    assert [await rating(club, one) for one in (club.jack, club.ace)] == [None, None]


async def test_leaving_a_solo_game_is_confirmed(club):
    seat = await club.run(club.mary, "hearts", solo=True)
    form = await club.press(club.mary, seat, "Leave")
    assert (await club.fill(club.mary, form, "no")).is_refusal("Nothing was changed")
    assert "Resume" in (await club.run(club.mary, "hearts")).buttons
    assert "Mary resigned" in (await club.confirm(club.mary, seat, "Leave")).text


async def test_a_bluff_challenge_lapses_after_a_day(club):
    old = await club.run(club.mary, "duel", opponent=club.jack, bluff=True)
    await club.wait(timedelta(hours=24))
    assert "Accept" in (await club.run(club.mary, "duel", opponent=club.jack, bluff=True)).buttons
    assert "lapsed unanswered" in (await club.press(club.jack, old, "Accept")).text
