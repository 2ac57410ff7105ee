"""On PostgreSQL, moves that wait for one game must not take their locks out of order."""

import asyncio
import threading
from contextlib import closing

from bot.store import dialects
from bot.store.database import Database

MARY, JACK, GAME, OTHER_GAME = 11, 12, 21, 22


async def test_two_members_at_two_tables_do_not_deadlock(postgres_url):
    """Each move locks its member and then its game, while the other table is busy too."""
    attempts, both_have_a_member = [], threading.Barrier(2, timeout=1)

    def move(member, game, *, is_first):
        def work(db):
            attempts.append((member, game))
            dialects.lock(db, member)
            dialects.lock(db, game)
            if is_first and attempts.count((member, game)) == 1:
                both_have_a_member.wait()

        return database.run(work, patience=30, game_id=game)

    with closing(Database(postgres_url)) as database:
        await asyncio.gather(
            move(MARY, GAME, is_first=True),
            move(JACK, OTHER_GAME, is_first=True),
            move(JACK, GAME, is_first=False),
            move(MARY, OTHER_GAME, is_first=False),
        )
    assert len(attempts) == 4  # The loser of a deadlock runs twice.
