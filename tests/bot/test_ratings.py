import json
import re
from datetime import timedelta

import pytest

from bot.store import departures
from tests.bot.test_privacy import everything
from tests.bot.test_tables import leave, play_for_them, play_out, seated, started

pytestmark = pytest.mark.both_databases


async def rating(club, member, channel=None):
    found = re.search(r"rating ([\d,]+)", (await club.run(member, "stats", channel=channel)).text)
    return found and int(found[1].replace(",", ""))


async def board(club, name="Crazy Eights"):
    return await club.press(club.mary, await club.run(club.mary, "leaderboard"), name)


async def walk_out(club, loser, winner):
    """The loser has the computer play for the winner, and resigns, which ends the game at once."""
    seats = await seated(club, await started(club, "eights", loser, winner), loser, winner)
    await play_for_them(club, loser, seats[loser])
    await leave(club, loser, seats[loser])


async def test_a_finished_game_rates_its_members_by_their_places(club):
    table = await club.run(club.mary, "duel", opponent=club.jack, bluff=True)
    seats = await seated(club, await club.press(club.jack, table, "Accept"), club.mary, club.jack)
    ending = await play_out(club, seats)
    won = {one: f"### {one.name} wins the game!" in ending.text for one in seats}
    for member in seats:
        assert (await rating(club, member) > 1000) == won[member]
    there, mary_there = club.elsewhere(club.mary)
    assert not await rating(club, mary_there, there)


async def test_a_seat_that_was_left_places_last(club):
    table = await started(club, "hearts", club.mary, club.jack, length="one")
    seats = await seated(club, table, club.mary, club.jack)
    await leave(club, club.jack, seats.pop(club.jack))
    await play_out(club, seats)
    assert await rating(club, club.mary) > 1000 > await rating(club, club.jack)


@pytest.mark.parametrize("command", ["eights", "blackjack"])
async def test_blackjack_and_a_game_against_computers_are_not_rated(club, command):
    members = [club.mary, club.jack][: 1 + (command == "blackjack")]
    table = await started(club, command, *members)
    for member in members:
        seat = club.now(table) if members[1:] else await club.press(member, table, "My hand")
        await leave(club, member, seat)
    assert ("never rated" if members[1:] else "needs two members") in club.now(table).text
    assert not await rating(club, club.mary)


async def test_walking_out_loses_and_the_board_waits_for_three_games(club):
    for _ in range(3):
        assert "Nobody" in (await board(club)).text
        await walk_out(club, club.jack, club.mary)
    mary, jack = await rating(club, club.mary), await rating(club, club.jack)
    assert mary > 1000 > jack
    shown = await board(club)
    assert f"**1st** Mary · {mary:,}\n**2nd** Jack · {jack:,}" in shown.text
    assert f"Mary is 1st ({mary:,})." in shown.text
    assert "Nobody" in (await board(club, "Hearts")).text


async def test_the_same_opponent_counts_for_less_until_the_next_week(club):
    ratings = []
    for days in (0, 0, 7):
        await club.wait(timedelta(days=days))
        await walk_out(club, club.jack, club.mary)
        ratings.append(await rating(club, club.mary))
    first, second, third = ratings
    assert second - first < (first - 1000) / 2 < third - second


async def test_export_and_delete_cover_ratings(club):
    for _ in range(3):
        await walk_out(club, club.jack, club.mary)
    page = await club.run(club.jack, "privacy")
    text = await (await club.press(club.jack, page, "Export")).file("croupier-data.json")
    data = json.loads(text)
    assert [(row["game"], row["games"]) for row in data["ratings"]] == [("eights", 3)]
    assert str(club.mary.id).encode() not in text
    await club.confirm(club.jack, page, "Delete")
    assert str(club.jack.id) not in await club.database.run(everything)
    assert re.findall(r"\w+(?= ·)", (await board(club)).text) == ["Mary"]


async def test_reset_starts_the_ratings_again(club):
    await walk_out(club, club.jack, club.mary)
    first = await rating(club, club.mary)
    await club.confirm(club.mary, await board(club), "Reset")
    assert not await rating(club, club.mary)
    await walk_out(club, club.jack, club.mary)
    assert await rating(club, club.mary) == first


async def test_ratings_go_with_a_server_that_was_left(club):
    def leave(db):
        departures.note(db, 1, club.guild.id)
        while departures.erase_some(db, club.guild.id, before=2, batch=10):
            pass

    await walk_out(club, club.jack, club.mary)
    await club.database.run(leave)
    assert not await rating(club, club.mary)
