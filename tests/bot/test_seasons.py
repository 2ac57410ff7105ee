import csv
import io
import json
import re
from datetime import timedelta

import pytest

from bot.store import departures, leaderboard, seasons, standings
from core.games.standings import Board, Season
from core.members import Member
from tests.bot.club import absent_from, typed
from tests.bot.test_privacy import everything
from tests.bot.test_ratings import rating, walk_out
from tests.bot.test_standings import record

pytestmark = pytest.mark.both_databases

GONE = Member(987654321098765432, "Zoë")  # who has left the server


def places(shown):
    return re.findall(r"\*\*(\w+)\*\* (.+) · (.+)", shown.text)


def names(shown):
    return [name for _, name, _ in places(shown)]


async def win(club, member, times=1):
    await record(club, club.guild.id, member, club.ace, "W" * times)


async def boards(club, *labels, season=None):
    shown = await club.run(club.mary, "leaderboard")
    shown = await club.choose(club.mary, shown, season) if season else shown
    return await club.press(club.mary, shown, *labels)


async def reset(club):
    return await club.confirm(club.mary, await boards(club), "Reset")


async def take_off(club, shown, name):
    offer = await club.press(club.mary, shown, "Remove")
    assert offer.private
    return await club.confirm(club.mary, await club.choose(club.mary, offer, name), "Remove")


async def solve_daily(club, member):
    daily = await club.run(member, "daily")
    await club.guess(member, daily, typed(absent_from(daily.alt)))


async def rows_of(shown):
    [name] = shown.attachments
    content = await shown.file(name)
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


async def test_a_closed_season_keeps_its_boards_under_its_dates(club):
    await win(club, club.jack, 2)
    assert "Season" not in (await boards(club)).text
    await reset(club)
    await club.wait(timedelta(days=3))
    for member in (club.mary, club.jack):
        await win(club, member)
        await reset(club)
    await win(club, club.jack, 5)

    present = await boards(club)
    assert "Season 4 · Since 2026-01-04" in present.text
    for season, dates, first in (
        ("Season 1", "Until 2026-01-01", ("1st", "Jack", "2 wins")),
        ("Season 2", "2026-01-01 to 2026-01-04", ("1st", "Mary", "1 win")),
        ("Season 3", "2026-01-04 to 2026-01-04", ("1st", "Jack", "1 win")),
    ):
        past = await club.choose(club.jack, present, season)
        assert past.private
        assert f"{season} · {dates}" in past.text
        assert places(past) == [first]
    past = await club.press(club.jack, past, "Titles")
    assert "Nobody was on this board." in past.text
    back = await club.choose(club.jack, past, "The present season")
    assert places(await club.press(club.jack, back, "Duel wins")) == [("1st", "Jack", "5 wins")]
    assert "Reset" not in (await boards(club, season="Season 1")).buttons


async def test_every_one_of_many_seasons_can_be_reached(club):
    def play_seasons(db):
        standings.note_names(db, club.guild.id, [GONE])
        for number in range(1, 51):
            leaderboard.set_scores(db, club.guild.id, Board.WINS, {GONE.id: number})
            seasons.close(db, club.guild.id, Season(number), club.env.now())

    await club.database.run(play_seasons, patience=30)
    shown, offered = await boards(club), []
    while True:
        offered += [label for label in shown.options if label.startswith("Season")]
        if "Earlier seasons" not in shown.options:
            break
        shown = await club.choose(club.mary, shown, "Earlier seasons")
    assert offered == [f"Season {number}" for number in range(50, 0, -1)]
    assert places(await club.choose(club.mary, shown, "Later seasons"))[0][2] == "7 wins"


async def test_a_past_season_has_the_streaks_that_ran_when_it_closed(club):
    await solve_daily(club, club.ace)
    await club.wait(timedelta(days=3))
    await solve_daily(club, club.jack)
    await reset(club)
    await club.wait(timedelta(days=1))
    await solve_daily(club, club.jack)
    assert places(await boards(club, "Daily streaks")) == [("1st", "Jack", "2 days")]
    await club.wait(timedelta(days=9))
    past = await boards(club, "Daily streaks", season="Season 1")
    assert places(past) == [("1st", "Jack", "1 day")]


async def test_a_past_season_keeps_its_ratings_and_the_next_starts_afresh(club):
    async def play_season():
        for _ in range(3):
            await walk_out(club, club.jack, club.mary)
        return places(await boards(club, "Crazy Eights"))

    first = await play_season()
    assert len(first) == 2
    await reset(club)
    assert not await rating(club, club.mary)
    assert await play_season() == first
    await walk_out(club, club.mary, club.jack)
    assert places(await boards(club, "Crazy Eights", season="Season 1")) == first


async def test_a_season_with_empty_boards_closes_like_any_other(club):
    again = await reset(club)
    assert "Mary has closed season 1." in again.result.followups[0].content
    assert list(again.options) == ["The present season", "Season 1"]


async def test_the_channel_is_told_who_closed_a_season_even_from_a_private_board(club):
    await win(club, club.jack)
    own = await club.press(club.mary, await club.run(club.jack, "leaderboard"), "Titles")
    assert own.private
    [news] = (await club.confirm(club.mary, own, "Reset")).result.followups
    assert not news.ephemeral
    assert "Mary has closed season 1." in news.content


async def test_two_managers_at_once_close_one_season(club):
    other = club.member("Olga", roles=[club.manager])
    await win(club, club.jack)
    late = await club.press(other, await boards(club), "Reset")
    await reset(club)
    await win(club, club.mary)
    assert (await club.fill(other, late, "reset")).is_refusal("closed already")
    assert names(await boards(club)) == ["Mary"]


async def test_a_member_who_has_left_is_taken_off_one_season(club):
    for is_second in (False, True):
        if is_second:
            await reset(club)
        await win(club, GONE, 3)
        await win(club, club.jack)
        title = [(GONE, Board.TITLES)]
        await club.database.run(lambda db, won=title: standings.record(db, club.guild.id, (), won))
    offer = await club.press(club.mary, await boards(club), "Remove")
    picked = await club.choose(club.mary, offer, "Zoë")
    assert picked.message.id == offer.message.id
    assert "Zoë loses their places" in picked.text
    mistyped = await club.fill(club.mary, await club.press(club.mary, picked, "Remove"), "no")
    assert mistyped.is_refusal("Nothing was changed")

    after = await take_off(club, await boards(club), "Zoë")
    assert places(after) == [("1st", "Jack", "1 win")]
    assert not names(await boards(club, "Titles"))
    again = await club.confirm(club.mary, picked, "Remove")
    assert again.is_refusal("no longer on these boards")

    past = await boards(club, season="Season 1")
    assert names(past) == ["Zoë", "Jack"]
    assert names(await take_off(club, past, "Jack")) == ["Zoë"]
    assert names(await boards(club)) == ["Jack"]
    assert "Wins: 2" in (await club.run(club.jack, "stats")).lines


async def test_the_members_to_remove_come_in_pages_and_namesakes_are_told_apart(club):
    for number in range(12):
        await win(club, Member(100 + number, "Sam"), 20 - number)
    offer = await club.press(club.mary, await boards(club), "Remove", "Next")
    assert "Sam (2) is <@111>." in offer.text
    after = await club.confirm(club.mary, await club.choose(club.mary, offer, "Sam (1)"), "Remove")
    assert places(after) == [("11th", "Sam", "9 wins")]


async def test_a_removed_rating_does_not_come_back_with_the_next_game(club):
    for _ in range(3):
        await walk_out(club, club.jack, club.mary)
    await take_off(club, await boards(club, "Crazy Eights"), "Jack")
    await walk_out(club, club.jack, club.mary)
    assert names(await boards(club, "Crazy Eights")) == ["Mary"]


async def test_only_a_manager_removes_or_exports(club):
    await win(club, club.ace)
    await win(club, club.jack)
    shown = await boards(club)
    assert not {"Remove", "Export"} & set((await club.run(club.jack, "leaderboard")).buttons)
    for label in ("Remove", "Export"):
        assert (await club.press(club.jack, shown, label)).is_refusal("Manage Server")
    for action in ("candidates", "pick", "chosen", "drop"):
        button = f"1:leaderboard:{action}:0:0:wins/0/{club.jack.id}/1"
        assert (await club.press_id(club.jack, shown, button)).is_refusal("Manage Server")


async def test_export_has_every_board_of_one_season_as_text(club):
    assert (await boards(club, "Export")).is_refusal("nobody to export")
    await win(club, GONE, 2)
    await win(club, Member(5, '=1+1,"x"'), 2)
    await solve_daily(club, club.jack)
    await reset(club)
    await win(club, club.mary)

    past = await boards(club, "Export", season="Season 1")
    assert past.private
    assert list(past.attachments) == ["season-1.csv"]
    assert await rows_of(past) == [
        ["season", "from", "until", "board", "rank", "name", "score", "mention"],
        ["1", "", "2026-01-01", "wins", "1", "Zoë", "2", "<@987654321098765432>"],
        ["1", "", "2026-01-01", "wins", "1", '\'=1+1,"x"', "2", "<@5>"],
        ["1", "", "2026-01-01", "daily", "1", "Jack", "1", f"<@{club.jack.id}>"],
    ]
    assert (await rows_of(await boards(club, "Export")))[1:] == [
        ["2", "2026-01-01", "", "wins", "1", "Mary", "1", f"<@{club.mary.id}>"]
    ]


async def test_a_name_that_looks_like_a_value_stays_text(club):
    values = ["007", "1-2", "3/4", "1e5", "-5", "$5", "12:30", "March 1", "sep-2", "True"]
    plain = ["Mary2", "May", "Truest", "R2D2"]
    for number, name in enumerate(values + plain):
        await win(club, Member(100 + number, name))
    rows = (await rows_of(await boards(club, "Export")))[1:]
    assert {row[5] for row in rows} == {*plain, *(f"'{name}" for name in values)}


async def test_a_long_export_comes_in_parts(club, monkeypatch):
    monkeypatch.setattr("bot.features.leaderboard.spreadsheet._PLACES", 2)
    for number, wins in enumerate([5, 4, 4, 2]):
        await win(club, Member(100 + number, f"P{number}"), wins)
    first = await boards(club, "Export")
    second = await club.press(club.mary, first, "Next")
    assert "places 3 to 4" in second.text
    assert "Next" not in second.buttons
    rows = [row[4:6] for part in (first, second) for row in (await rows_of(part))[1:]]
    assert rows == [["1", "P0"], ["2", "P2"], ["2", "P1"], ["4", "P3"]]


async def test_a_members_own_export_and_delete_reach_past_seasons(club):
    await club.press(club.jack, await club.run(club.jack, "settings"), "Four colours")
    for _ in range(2):
        await win(club, club.jack, 2)
        await win(club, club.mary)
        await reset(club)
    page = await club.run(club.jack, "privacy")
    data = json.loads(
        await (await club.press(club.jack, page, "Export")).file("croupier-data.json")
    )
    assert sorted((one["season"], one["score"]) for one in data["scores"]) == [(1, 2), (2, 2)]
    assert all(one["season_closed"].startswith("2026-01-01") for one in data["scores"])
    assert "language" in data["preferences"][0]

    await club.confirm(club.jack, page, "Delete")
    assert str(club.jack.id) not in await club.database.run(everything)
    assert places(await boards(club, season="Season 1")) == [("1st", "Mary", "1 win")]


async def test_a_server_that_was_left_loses_its_seasons(club):
    def leave(db):
        departures.note(db, 1, club.guild.id)
        while departures.erase_some(db, club.guild.id, before=2, batch=1):
            pass

    for _ in range(2):
        await win(club, club.jack)
        await reset(club)
    await club.database.run(leave)
    assert str(club.guild.id) not in await club.database.run(everything)
