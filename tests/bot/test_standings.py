import pytest

from bot.store import standings
from core.cards import Card, Rank, Suit
from core.games.duel import Showdown
from core.members import Member
from tests.bot.club import Shown

pytestmark = pytest.mark.both_databases

ACE, KING, OTHER_KING = (
    Card(Rank.ACE, Suit.CLUBS),
    Card(Rank.KING, Suit.CLUBS),
    Card(Rank.KING, Suit.HEARTS),
)
CARDS = {"W": (ACE, KING), "L": (KING, ACE), "D": (KING, OTHER_KING), "V": (KING, KING)}


async def record(club, guild_id, one, other, results):
    pair = Member(one.id, one.name), Member(other.id, other.name)
    games = [Showdown("", *pair, *CARDS[result]) for result in results]
    await club.database.run(lambda db: standings.record(db, guild_id, games))


async def test_stats_count_this_server_and_outside_one_all_of_the_callers_own(club):
    there, mary_there = club.elsewhere(club.mary)
    await record(club, club.guild.id, club.mary, club.jack, "WDWLLW")
    await record(club, mary_there.guild.id, club.mary, club.ace, "WWWV")

    mine = await club.run(club.mary, "stats")
    assert "Wins: 3\nLosses: 2\nDraws: 1\nVoid: 0" in mine.text
    assert "Winning streak: 1 (best 2)" in mine.lines
    assert "Luck: +0.8. The odds give 2.2 wins in 6 games." in mine.text
    assert "Ace" not in mine.text
    jacks = await club.run(club.mary, "stats", member=club.jack)
    assert "Against Mary: 2 won, 3 lost, 1 drawn, 0 void" in jacks.lines
    assert "Wins: 0\nLosses: 0" in (await club.run(club.mary, "stats", member=club.ace)).text
    assert "Jack" not in (await club.run(mary_there, "leaderboard", channel=there)).text

    everywhere = Shown(await club.mary.user.slash("stats"))
    assert everywhere.private
    assert "Wins: 6\nLosses: 2\nDraws: 1\nVoid: 1" in everywhere.text
    assert Shown(await club.mary.user.slash("stats", member=club.croupier.user)).is_refusal(
        "only your own"
    )


async def test_the_leaderboard_has_pages_shared_ranks_and_the_callers_place(club):
    for number, wins in enumerate([9, 8, 8, 7, 6, 5, 4, 4, 3, 3, 3, 2], 100):
        await record(club, club.guild.id, Member(number, f"P{number}"), club.ace, "W" * wins)
    await record(club, club.guild.id, club.jack, club.ace, "W")

    first = await club.run(club.jack, "leaderboard")
    second = await club.press(club.ace, first, "Next")
    ranks = [
        line.split("**")[1]
        for page in (first, second)
        for line in page.text.splitlines()
        if "·" in line
    ]
    assert " ".join(ranks) == "1st 2nd 2nd 4th 5th 6th 7th 7th 9th 9th 9th 12th 13th"
    assert "Jack is 13th (1 win)." in first.text
    assert second.private
    assert "Ace is not on it yet." in second.text
    assert (await club.press(club.jack, first, "Next")).message.id == first.message.id
    assert "Reset" not in first.buttons


async def test_a_renamed_member_has_one_name_on_the_board(club):
    await record(club, club.guild.id, Member(club.jack.id, "Jonathan"), club.ace, "W")
    for viewer in (club.jack, club.ace):
        board = await club.run(viewer, "leaderboard")
        assert "Jack · 1 win" in board.text
        assert "Jonathan" not in board.text


async def test_namesakes_can_tell_their_places_apart(club):
    first, second = club.member("Sam"), club.member("Sam")
    await record(club, club.guild.id, first, second, "WWL")
    board = await club.run(second, "leaderboard")
    assert "Sam (1) · 2 wins" in board.text
    assert "Sam (2) is 2nd (1 win)." in board.text
    stats = await club.run(second, "stats")
    assert "Sam (2)'s record in this server" in stats.lines
    assert "Against Sam (1): 1 won, 2 lost, 0 drawn, 0 void" in stats.lines
    for shown in (board, stats):
        assert shown.text.count(f"Sam (1) is <@{first.id}>.") == 1
        assert shown.text.count(f"Sam (2) is <@{second.id}>.") == 1


async def test_only_a_manager_resets_the_board_and_only_here(club):
    there, mary_there = club.elsewhere(club.mary)
    for guild_id in (club.guild.id, mary_there.guild.id):
        await record(club, guild_id, club.mary, club.jack, "W")
    shown = await club.run(club.mary, "leaderboard")
    assert (await club.press(club.jack, shown, "Reset")).is_refusal("Manage Server")
    form = await club.press(club.mary, shown, "Reset")
    assert (await club.fill(club.mary, form, "keep")).is_refusal("Nothing was changed")
    outdated = await club.press_id(club.mary, shown, "1:leaderboard:clear:0:0:")
    assert outdated.is_refusal("I do not know that button")
    assert "1 win" in (await club.run(club.mary, "leaderboard")).text
    redrawn = await club.confirm(club.mary, shown, "Reset")
    assert redrawn.message.id == shown.message.id
    assert "Nobody" in redrawn.text
    assert "Nobody" in (await club.run(club.mary, "leaderboard")).text
    assert "1 win" in (await club.run(mary_there, "leaderboard", channel=there)).text
    assert "Wins: 1" in (await club.run(club.mary, "stats")).lines
