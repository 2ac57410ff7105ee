import asyncio
import random
import threading
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
import sqlalchemy as sa

from bot.store import dialects, leaderboard, privacy, ratings, seasons, standings
from bot.store.database import Database
from bot.store.rankings import Ranking
from bot.store.schema import CENSUS_STEP, census, scores
from core.games.daily import Streak
from core.games.standings import Board
from core.members import Member

START = datetime(2070, 1, 2, tzinfo=UTC)
SERVERS, MEMBERS = (1, 2), range(10, 22)
# Around the present second, and around the census's next step.
LAPSES = (-CENSUS_STEP, -1, 0, 1, CENSUS_STEP // 4, CENSUS_STEP // 2, CENSUS_STEP, 9 * CENSUS_STEP)


def close_season(db, server, now):
    dialects.lock(db, server)
    ratings.fill_empty_boards(db, server)
    seasons.close(db, server, closing := seasons.present(db, server), now)
    return seasons.find(db, server, closing.number)


def check_ranks(db, server, season, now):
    """Returns how many were checked."""
    second, checked = (season.closed_at or now).timestamp(), 0
    for board in (Board.WINS, Board.DAILY):
        rows = db.execute(
            sa.select(scores).filter_by(guild_id=server, season=season.number, board=board.value)
        )
        live = {row.member_id: row.score for row in rows if row.score and row.good_until >= second}
        ranks = {one: 1 + sum(other > live[one] for other in live.values()) for one in live}
        ranking = Ranking(db, server, season, board, now)
        assert {one: ranking.place_of(one).rank for one in live} == ranks
        paged = ranking.page(0, 3) + ranking.page(3, 20)
        assert {place.member.id: place.rank for place in paged} == ranks
        checked += len(live)
    return checked


async def test_every_rank_is_one_more_than_the_members_ahead_whatever_happens(database):
    chance = random.Random(3)

    def change(db, now):
        server, member = chance.choice(SERVERS), chance.choice(MEMBERS)
        lapse = int(now.timestamp()) + chance.choice(LAPSES)
        streak = Streak(chance.randrange(4), 9, now.date(), lapse)
        number = chance.randint(1, seasons.present(db, server).number)
        changes = {
            lambda: leaderboard.add_points(
                db, server, [(one, Board.WINS) for one in chance.choices(MEMBERS, k=3)]
            ): 10,
            lambda: leaderboard.enter_streak(db, server, member, streak): 20,
            lambda: leaderboard.update_streak(db, member, streak): 10,
            lambda: leaderboard.take_off(db, server, number, member): 2,
            lambda: leaderboard.erase_some(db, server, batch=2): 1,
            lambda: privacy.erase_some(db, member, house_id=1, kinds={}, now=None): 2,
            lambda: close_season(db, server, now): 3,
        }
        chance.choices(list(changes), changes.values())[0]()
        assert all(members > 0 for members in db.scalars(sa.select(census.c.members)))
        now_and_then = {seasons.present(db, server), seasons.find(db, server, number)}
        return sum(check_ranks(db, server, season, now) for season in now_and_then)

    checked = 0
    for step in range(150):
        now = START + timedelta(seconds=step * CENSUS_STEP // 32)
        checked += await database.run(lambda db, now=now: change(db, now), patience=30)
    assert checked > 1000
    assert (
        await database.run(lambda db: sum(seasons.present(db, one).number for one in SERVERS)) > 4
    )


async def test_points_for_two_boards_leave_each_members_other_board_alone(database):
    def play(db):
        one, other = MEMBERS[:2]
        leaderboard.add_points(db, 1, [(one, Board.TITLES), (other, Board.WINS)])
        leaderboard.add_points(db, 1, [(one, Board.WINS), (other, Board.TITLES)] * 2)
        season = seasons.present(db, 1)
        rankings = [Ranking(db, 1, season, board, START) for board in (Board.WINS, Board.TITLES)]
        places = [ranking.place_of(member) for ranking in rankings for member in (one, other)]
        return [(place.rank, place.score) for place in places]

    assert await database.run(play) == [(1, 2), (2, 1), (2, 1), (1, 2)]


async def test_a_win_during_a_reset_counts_once_and_never_changes_a_closed_season(database):
    def wins_in(db, season):
        return sum(place.score for place in Ranking(db, 1, season, Board.WINS, START).page(0, 9))

    def win(db):
        leaderboard.add_points(db, 1, [(one, Board.WINS) for one in MEMBERS[:2]])

    def reset(db):
        closed = close_season(db, 1, START)
        return closed, wins_in(db, closed)

    def check(db):
        assert {season: wins_in(db, season) for season in finals} == finals
        assert sum(finals.values()) + wins_in(db, seasons.present(db, 1)) == 2 * jobs.count(win)

    jobs = [win, win, win, reset] * 15
    results = await asyncio.gather(*(database.run(job, patience=30) for job in jobs))
    finals = dict(filter(None, results))
    assert len(finals) > 1
    await database.run(check)


@pytest.mark.parametrize(
    "manage",
    [
        lambda db: leaderboard.take_off(db, 1, 1, MEMBERS[0]),
        lambda db: close_season(db, 1, START),
    ],
    ids=["remove", "reset"],
)
async def test_a_manager_and_a_member_who_deletes_their_data_do_not_deadlock(postgres_url, manage):
    one, other = (Member(number, "Sam") for number in MEMBERS[:2])
    has_server, attempts = threading.Event(), []

    def play(db):
        ratings.record(db, 1, "hearts", {one: 1, other: 2}, START.date())
        standings.enter_daily(db, 1, one, Streak())

    def manage_once_the_member_waits(db):
        attempts.append("manager")
        dialects.lock(db, 1)
        has_server.set()
        waiting = sa.text("SELECT count(*) FROM pg_locks WHERE NOT granted")
        for _ in range(500):
            if db.scalar(waiting):
                break
            time.sleep(0.01)
        manage(db)

    def delete(db):
        attempts.append("member")
        has_server.wait(5)
        return privacy.erase_some(db, one.id, house_id=1, kinds={}, now=None)

    with closing(Database(postgres_url)) as database:
        await database.run(play, patience=30)
        jobs = (manage_once_the_member_waits, delete)
        await asyncio.gather(*(database.run(job, patience=30) for job in jobs))
        assert not any((await database.run(lambda db: privacy.own_rows(db, one.id))).values())
    assert sorted(attempts) == ["manager", "member"]  # The loser of a deadlock runs twice.
