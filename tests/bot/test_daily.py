from datetime import timedelta

import pytest

from tests.bot.club import absent_from, cards_in, typed

DAY = timedelta(days=1)


async def solve(club, member, channel=None):
    shown = await club.run(member, "daily", channel=channel)
    return await club.guess(member, shown, typed(absent_from(shown.alt)))


async def board(club, member, channel=None):
    shown = await club.run(member, "leaderboard", channel=channel)
    return (await club.press(member, shown, "Daily streaks")).text


async def test_everyone_gets_one_deal_a_day_and_the_clock_survives(club):
    first = await club.run(club.mary, "daily")
    assert first.private
    assert (await club.run(club.jack, "daily")).alt == first.alt
    missing = absent_from(first.alt)
    wrong = await club.guess(club.mary, first, typed(missing[:3] + cards_in(first.alt)[:1]))
    assert "Guess 1: 3 of 4 right" in wrong.text

    await club.wait(timedelta(seconds=65))
    await club.restart()
    there, mary_there = club.elsewhere(club.mary)
    solved = await solve(club, mary_there, there)
    assert "You solved it in 1 min 5 s!" in solved.lines
    assert (await club.press(club.mary, wrong, "Guess")).text == solved.text
    assert (await club.run(club.mary, "daily")).text == solved.text

    shared = await club.press(mary_there, solved, "Share")
    assert not shared.private
    assert "Mary solved it in 1 min 5 s!" in shared.lines
    assert not shared.attachments
    assert not any(suit in repr(shared.parts) for suit in ("Spade", "Heart", "Club", "Diamond"))
    assert list(shared.buttons) == ["Play today's deal"]

    assert (await club.press(mary_there, solved, "Share")).is_refusal("just shared")

    await club.wait(DAY)
    assert not (await club.press(mary_there, solved, "Share")).private
    assert (await club.press(mary_there, shared, "Play today's deal")).alt != first.alt


async def test_streaks_across_midnight_and_a_missed_day(club):
    await club.wait(DAY - timedelta(seconds=1))
    assert "Streak: 1 day" in (await solve(club, club.mary)).lines
    await club.wait(timedelta(seconds=1))
    assert "Streak: 2 days" in (await solve(club, club.mary)).lines
    await club.wait(2 * DAY - timedelta(seconds=1))
    assert "Mary · 2 days" in await board(club, club.jack)
    await club.wait(timedelta(seconds=2))
    assert "Nobody" in await board(club, club.jack)
    assert "Streak: 1 day" in (await solve(club, club.mary)).lines
    assert "Daily streak: 1 (best 2)" in (await club.run(club.mary, "stats")).lines


@pytest.mark.parametrize(("hours", "days"), [(26, 2), (47.99, 2), (48.01, 1)])
async def test_a_streak_goes_on_for_48_hours_though_a_utc_day_is_missed(club, hours, days):
    await club.wait(timedelta(hours=23))  # 18:00 at UTC-5
    await solve(club, club.mary)
    await club.wait(timedelta(hours=hours))
    assert ("Mary · 1 day" in await board(club, club.jack)) == (days == 2)
    assert f"Daily streak: {days - 1} (best 1)" in (await club.run(club.mary, "stats")).lines
    assert f"Streak: {days} day" in (await solve(club, club.mary)).text


async def test_a_deal_opened_before_midnight_counts_for_its_own_day(club):
    await solve(club, club.mary)
    await club.wait(2 * DAY - timedelta(minutes=1))
    late = await club.run(club.mary, "daily")
    abandoned = await club.run(club.jack, "daily")
    await club.wait(timedelta(minutes=5))
    assert (await club.run(club.mary, "daily")).alt == late.alt
    assert (
        "Streak: 2 days" in (await club.guess(club.mary, late, typed(absent_from(late.alt)))).lines
    )
    assert "Streak: 3 days" in (await solve(club, club.mary)).lines
    await club.wait(timedelta(hours=1))
    assert (await club.press(club.jack, abandoned, "Guess")).is_refusal("is closed")


async def test_three_wrong_guesses_end_the_day_and_the_streak(club):
    await solve(club, club.mary)
    await club.wait(DAY)
    shown = await club.run(club.mary, "daily")
    tries = [cards_in(shown.alt)[first : first + 4] for first in range(3)]
    assert (await club.guess(club.mary, shown, "AS")).is_refusal("That is 1 card.")
    for number, wrong in enumerate(tries):
        if number:
            again = await club.guess(club.mary, shown, typed(reversed(tries[0])))
            assert again.is_refusal("tried those four already")
        shown = await club.guess(club.mary, shown, typed(wrong))
        assert [cards for line in shown.lines if (cards := cards_in(line))] == tries[: number + 1]
    assert {"You did not solve it", "Streak: 0 days"} <= set(shown.lines)
    assert "Nobody" in await board(club, club.mary)


async def test_a_streak_stands_only_on_the_boards_where_it_was_played(club):
    there, mary_there = club.elsewhere(club.mary)
    await solve(club, club.mary)
    assert "Nobody" in await board(club, mary_there, there)
    await club.wait(DAY)
    await solve(club, mary_there, there)
    assert "Mary · 2 days" in await board(club, club.mary)
    assert "Mary · 2 days" in await board(club, mary_there, there)
