"""Ways in which members could bend a result, tried as they would."""

import json
import re
from datetime import timedelta

import pytest
import sqlalchemy as sa

from bot.store import marks
from bot.store.schema import games
from bot.store.schema import marks as marks_table
from core.games.daily import day_of
from tests.bot.test_duel import forget
from tests.bot.test_game_night import cancel, posted, remove
from tests.bot.test_ratings import board, rating, walk_out
from tests.bot.test_seasons import boards, places, reset
from tests.bot.test_tables import leave, move, play_for_them, play_out, seated, started


def ranking(shown):
    return re.findall(r"^\*\*(\d)\w\w\*\* \S+ ([\w ]+\w)", shown.text, re.MULTILINE)


async def record(club, member):
    found = re.search(r"(\d+) won of (\d+)", (await club.run(member, "stats")).text)
    return found and (int(found[1]), int(found[2]))


async def test_playing_for_the_leader_and_then_leaving_is_a_loss(club):
    table = await started(club, "eights", club.jack, club.ace)
    seats = await seated(club, table, club.jack, club.ace)
    await play_for_them(club, club.jack, seats[club.jack])
    form = await club.press(club.jack, club.now(seats[club.jack]), "Leave")
    assert "you place last, and the computer finishes the game at once" in str(form.form)
    ending = await club.fill(club.jack, form, "leave")

    assert ranking(ending) == [("1", "Ace"), ("2", "Jack")]
    assert ranking(club.now(table)) == ranking(ending)
    assert {
        "Ace wins the game!",
        "-# Ace's rating: 1,000 → 1,138",
        "-# Jack resigned, and so places last.",
        "-# Jack's rating: 1,000 → 927",
    } <= set(ending.lines)
    assert [await rating(club, one) for one in (club.ace, club.jack)] == [1138, 927]
    assert [await record(club, one) for one in (club.ace, club.jack)] == [(1, 1), (0, 1)]


async def test_a_challenger_who_never_saw_a_card_is_not_counted(club):
    table = await club.run(club.ace, "duel", opponent=club.jack, bluff=True)
    await club.wait(timedelta(hours=9))
    accepted = await club.press(club.jack, table, "Accept")
    seat = next(one for one in accepted.follow_ups if one.private)
    ending = await leave(club, club.jack, await play_for_them(club, club.jack, seat))
    assert {
        "Ace's seat wins the game!",
        "-# Ace took no part, and is not counted.",
        "-# Not rated: that needs two members who take part.",
    } <= set(ending.lines)
    assert [await rating(club, one) for one in (club.ace, club.jack)] == [None, None]
    assert [await record(club, one) for one in (club.ace, club.jack)] == [None, (0, 1)]


async def test_a_member_cannot_watch_their_seat_and_come_in_only_if_it_leads(club):
    table = await club.run(club.ace, "duel", opponent=club.jack, bluff=True)
    accepted = await club.press(club.jack, table, "Accept")
    seat = next(one for one in accepted.follow_ups if one.private)
    await play_for_them(club, club.jack, seat)
    while "hand 9 of 10" not in club.now(seat).text:
        await move(club, club.jack, club.now(seat))
    late = await club.press(club.ace, club.now(table), "My hand")
    assert "-# Ace came too late to be counted." in late.lines
    await play_out(club, {club.jack: seat, club.ace: late})
    assert "-# Ace came too late to be counted." in club.now(table).lines
    assert "Ace wins" not in club.now(table).text
    assert [await rating(club, one) for one in (club.ace, club.jack)] == [None, None]
    assert await record(club, club.ace) is None


async def test_the_others_see_who_has_resigned(club):
    table = await started(club, "eights", club.jack, club.ace)
    seats = await seated(club, table, club.jack, club.ace)
    await leave(club, club.jack, club.now(seats[club.jack]))
    news = "-# Jack has resigned, and places last unless they return."
    assert all(news in club.now(one).lines for one in (table, *seats.values()))
    assert news not in (await club.press(club.jack, club.now(table), "My hand")).lines


@pytest.mark.both_databases
async def test_when_the_last_member_deletes_their_data_each_game_is_finished_at_once(club):
    tables = [await started(club, game, club.jack, club.ace) for game in ("eights", "hearts")]
    for table in tables:
        seats = await seated(club, table, club.jack, club.ace)
        await leave(club, club.jack, club.now(seats[club.jack]))
    await forget(club, club.ace)
    stats = (await club.run(club.jack, "stats")).text
    assert (stats.count("0 won of 1"), stats.count("rating 927")) == (2, 2)
    for table in tables:
        ending = await club.press(club.jack, club.now(table), "My hand")
        assert "-# Jack resigned, and so places last." in ending.lines
    assert (await club.run(club.jack, "stats")).text == stats


async def test_in_blackjack_croupier_takes_a_place(club):
    seat = await club.run(club.jack, "blackjack", solo=True)
    ending = await leave(club, club.jack, seat)
    assert "Croupier wins the game!" in ending.lines
    assert re.search(r"^\*\*2nd\*\* \S+ Jack 🤖 · −?\d+ points in all$", ending.text, re.MULTILINE)


async def test_a_lobby_started_a_day_early_rates_nobody_who_was_not_there(club):
    guests = [club.member(f"Guest{letter}") for letter in "ABCDEF"]
    table = await posted(club, "eights", club.jack, *guests, starts_in=1440)
    seat = next(
        one for one in (await club.press(club.jack, table, "Start")).follow_ups if one.private
    )
    while "Verify" not in club.now(seat).buttons:
        if not await move(club, club.jack, club.now(seat)):
            await play_for_them(club, club.jack, seat)
    assert club.now(seat).text.count("took no part") == 6
    assert not any([await rating(club, one) for one in (club.jack, *guests)])
    assert not any([await record(club, one) for one in guests])


@pytest.mark.parametrize("command", ["duel", "eights"])
@pytest.mark.parametrize("is_seated", [True, False])
async def test_after_the_start_a_host_neither_removes_nor_cancels(club, command, is_seated):
    guests = [club.member(f"Guest{letter}") for letter in "ABCDE"]
    table = await posted(club, command, club.jack, *guests)
    if not is_seated:
        await club.press(club.jack, table, "Leave")
    picked = await club.choose(club.jack, await club.press(club.jack, table, "Manage"), "GuestA")
    removal = await club.press(club.jack, picked, "Remove")
    cancelling = await club.press(club.jack, picked, "Cancel table")
    table = await club.press(club.jack, table, "Start")

    for form, word in ((removal, "remove"), (cancelling, "cancel")):
        assert (await club.fill(club.jack, form, word)).is_refusal("need the Manage Server")
    manage = await club.press(club.jack, table, "Manage")
    assert (list(manage.buttons), manage.options) == (["Post it again"], {})

    manage = await club.press(club.mary, table, "Manage")
    name = next(iter(manage.options))
    await remove(club, club.mary, table, name)
    assert f"-# Mary removed {name}." in club.now(table).lines
    await cancel(club, club.mary, table)
    assert "Mary cancelled this table." in club.now(table).lines


@pytest.mark.parametrize("deletes", ["after the game", "before its end"])
async def test_a_friend_who_deletes_their_data_is_still_a_repeated_rival(club, deletes):
    for _ in range(7):
        table = await started(club, "eights", club.jack, club.ace)
        seats = await seated(club, table, club.jack, club.ace)
        await leave(club, club.ace, seats.pop(club.ace))
        if deletes == "before its end":
            await forget(club, club.ace)
        await play_out(club, seats)
        await forget(club, club.ace)
    for number in range(4):
        await walk_out(club, club.member(f"Guest{number}"), club.mary)
    assert 1138 < await rating(club, club.jack) < await rating(club, club.mary)


@pytest.mark.parametrize("command", ["duel", "hearts"])
async def test_delete_lifts_no_removal_and_its_mark_goes_with_the_game(club, command):
    def stored_ids(db):
        return set(re.findall(r'"id":(-\d+)', "".join(db.scalars(sa.select(games.c.state)))))

    table = await posted(club, command, club.jack, club.ace)
    await remove(club, club.jack, table, "Ace")
    await forget(club, club.ace)
    assert (await club.press(club.ace, table, "Join")).is_refusal("You were removed")
    marked = await club.database.run(stored_ids)
    await cancel(club, club.jack, table)
    assert marked
    assert not marked & await club.database.run(stored_ids)


@pytest.mark.both_databases
@pytest.mark.parametrize("options", [{}, {"game": "hearts"}])
async def test_delete_gives_no_second_try_at_the_days_game(club, options):
    def marks_after_pruning(db):
        marks.prune(db, day_of(club.env.now()))
        return db.scalar(sa.select(sa.func.count()).select_from(marks_table))

    assert (await club.run(club.ace, "daily", **options)).alt
    await forget(club, club.ace)
    assert (await club.run(club.ace, "daily", **options)).is_refusal("You have had today's try")
    assert await club.database.run(marks_after_pruning) == 1
    await club.wait(timedelta(days=1))
    assert await club.database.run(marks_after_pruning) == 0
    assert (await club.run(club.ace, "daily", **options)).alt


async def test_a_bluff_duel_is_won_once_and_a_level_one_by_nobody(club):
    table = await club.run(club.jack, "duel", opponent=club.ace, bluff=True)
    seats = await seated(club, await club.press(club.ace, table, "Accept"), club.jack, club.ace)
    while "Verify" not in club.now(table).buttons:
        assert "wins the game" not in club.now(table).text
        for member, seat in seats.items():
            # Each opener bets and the other folds, so ten hands end level.
            for label in {"Bet", "Fold", "Next hand"} & club.now(seat).buttons.keys():
                await club.press(member, club.now(seat), label)
    ending = club.now(table)
    assert "The game is a draw." in ending.lines
    assert "wins the game" not in ending.text
    assert ranking(ending) == [("1", "Jack"), ("1", "Ace")]
    assert [await record(club, one) for one in seats] == [(0, 1), (0, 1)]


async def test_a_showdown_does_not_say_that_the_game_is_won(club):
    seat = await club.run(club.mary, "duel", opponent=club.croupier, bluff=True)
    texts = []
    while "Verify" not in seat.buttons:
        texts.append(seat.text + seat.alt)
        seat = await move(club, club.mary, seat)
    assert any("Showdown" in text for text in texts)
    assert not any("the game" in text for text in texts)
    assert (seat.text + seat.alt).count("the game!") + seat.text.count("is a draw") == 1


@pytest.mark.both_databases
async def test_a_season_with_only_a_few_rated_games_is_kept(club):
    await walk_out(club, club.jack, club.mary)
    assert "Nobody" in (await board(club)).text
    await reset(club)
    kept = await boards(club, "Crazy Eights", season="Season 1")
    assert places(kept) == [("1st", "Mary", "1,138"), ("2nd", "Jack", "927")]
    assert "Nobody" in (await board(club)).text


async def test_export_shows_no_hand_to_a_member_who_has_not_taken_part(club):
    async def own_game():
        shown = await club.press(club.ace, await club.run(club.ace, "privacy"), "Export")
        return json.loads(await shown.file("croupier-data.json"))["games"][0]

    table = await started(club, "eights", club.jack, club.ace)
    assert (await own_game())["your_hand"] == []
    await club.press(club.ace, table, "My hand")
    assert len((await own_game())["your_hand"]) >= 7


async def test_a_first_look_at_ones_hand_posts_nothing_in_the_channel(club):
    table = await started(club, "hearts", club.jack, club.ace)
    await club.restart()
    seat = await club.press(club.ace, table, "My hand")
    assert (len(seat.options), seat.follow_ups) == (13, [])
