import random
from datetime import UTC, datetime

import sqlalchemy as sa

from bot.store import leaderboard, privacy
from bot.store.schema import census, scores
from core.games.daily import Streak
from core.games.standings import Board

NOW = datetime(2070, 1, 2, tzinfo=UTC)
SERVERS, MEMBERS = (1, 2), range(10, 22)


async def test_every_rank_is_one_more_than_the_members_ahead_whatever_happens(database):
    chance = random.Random(3)

    def change(db):
        server, member = chance.choice(SERVERS), chance.choice(MEMBERS)
        streak = Streak(
            chance.randrange(4), 9, NOW.date(), int(NOW.timestamp()) + chance.randint(-1, 1)
        )
        changes = {
            lambda: leaderboard.add_points(
                db, server, Board.WINS, chance.choices(MEMBERS, k=3)
            ): 10,
            lambda: leaderboard.enter_streak(db, server, member, streak): 10,
            lambda: leaderboard.update_streak(db, member, streak): 10,
            lambda: privacy.erase_some(db, member, house_id=1, codecs={}): 2,
            lambda: leaderboard.reset(db, server): 0.5,
        }
        chance.choices(list(changes), changes.values())[0]()
        live = db.execute(
            sa.select(scores).where(scores.c.score > 0, scores.c.good_until >= int(NOW.timestamp()))
        ).all()
        for row in live:
            rivals = (one for one in live if (one.guild_id, one.board) == (row.guild_id, row.board))
            place = leaderboard.place_of(db, row.guild_id, Board(row.board), NOW, row.member_id)
            assert place.rank == 1 + sum(one.score > row.score for one in rivals)
        assert all(members > 0 for members in db.scalars(sa.select(census.c.members)))
        return len(live)

    assert sum([await database.run(change, patience=30) for _ in range(150)]) > 1000
