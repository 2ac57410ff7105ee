"""Games from before the one lobby stand as they stood, and can be played to their end."""

import json
from contextlib import closing
from datetime import timedelta
from itertools import combinations
from random import Random

import pytest
import sqlalchemy as sa

from bot.features import FEATURES
from bot.runtime.game import games_among
from bot.store import ratings, schema
from bot.store.database import Database
from bot.store.marks import Marks
from core.games.duel import Duel, Side
from core.games.hosted import Hosted
from core.games.ratings import rated, week_of
from core.games.tournament import Tournament
from core.members import Member
from tests.core.tables.playing import finished
from tests.formats.record import HERE, RECORDED_AT
from tests.formats.test_formats import restore

CODECS = {name: game.codec for name, game in games_among(FEATURES).items()}
# Tables at every stage, as format 3 stored them, with what that release made of each.
OLD_TABLES = list(map(json.loads, (HERE / "3" / "tables.jsonl").read_text("utf-8").splitlines()))
LATER = RECORDED_AT + timedelta(minutes=5)


def insert(url, table, *rows):
    with sa.create_engine(url, poolclass=sa.NullPool).begin() as old:
        old.execute(sa.Table(table, sa.MetaData(), autoload_with=old).insert(), rows)


async def migrated_games(url):
    with closing(Database(url)) as database:
        query = schema.games.select().order_by(schema.games.c.id)
        rows = await database.run(lambda db: db.execute(query).all())
    return {row.id: CODECS[row.kind].load(row.state) for row in rows}


def played_out(game):
    host = game.lobby.host
    if isinstance(game, Duel):
        game = game if game.played else game.take(game.chooser, Side.LEFT, LATER)
        return game if game.is_over else played_out(game.next_game(host))
    if isinstance(game, Tournament):
        game = game if game.played else game.start(host, LATER, 1)
        return game if game.is_over else played_out(game.next_round(host, LATER))
    return finished(game.at(LATER), Random(0))


@pytest.mark.parametrize("revision", ["1", "2", "3"])
async def test_every_game_under_way_is_played_to_its_end(database_url, revision):
    restore(revision, database_url)
    games = (await migrated_games(database_url)).values()
    unfinished = [game for game in games if isinstance(game, Hosted) and not game.is_over]
    assert len(unfinished) >= 3
    assert all(played_out(game).is_played_out for game in unfinished)


async def test_a_table_keeps_its_stage_its_turn_and_the_order_of_its_places(database_url):
    restore("3", database_url)
    place = {"step": 0, "owner_id": 1, "guild_id": 1, "channel_id": 1, "played_at": 1}
    rows = (
        {"id": number, "kind": old["kind"], "state": json.dumps(old["state"]), **place}
        for number, old in enumerate(OLD_TABLES)
    )
    insert(database_url, "games", *rows)
    games = await migrated_games(database_url)
    for number, old in enumerate(OLD_TABLES):
        table = games[number]
        assert (table.lobby.ending or table.stage) == old["stage"].replace("abandoned", "deserted")
        assert [member.id for member in table.due] == old["due"]
        removed = [Member(**one) for one in old["state"]["hosting"]["removed"]]
        assert not set(removed) & set(table.contenders)
        assert table.lobby.has_started or all(map(table.lobby.has_removed, removed))
        new = table.result.places if table.result else ()
        for (one, was), (other, others_was) in combinations(
            zip(new, old["places"], strict=True), 2
        ):
            assert (one < other, one > other) == (was < others_was, was > others_was)


async def test_format_1s_wrong_guesses_still_count(database_url):
    restore("1", database_url)
    games = (await migrated_games(database_url)).values()
    [(guesser, cards)] = [miss for game in games for miss in getattr(game, "misses", ())]
    assert (guesser.name, cards) == ("Jack", ())
    assert [game.tries for game in games if hasattr(game, "tries")] == [(((), 4),)]


async def test_this_weeks_meetings_and_todays_tries_still_count(database_url):
    def play(db):
        today = RECORDED_AT.date()
        dailies = db.execute(schema.games.select().where(schema.games.c.kind.like("daily%")))
        tries = Marks(db).count([f"{one.kind}/{today}/{one.owner_id}" for one in dailies], today)
        return tries, ratings.record(db, 6, "hearts", {winner: 1, loser: 2}, today)

    winner, loser = Member(4, "Ines"), Member(5, "Omar")
    restore("3", database_url)
    met = {"guild_id": 6, "game": "hearts", "week": week_of(RECORDED_AT.date()), "games": 3}
    pairs = ({"member_id": one, "rival_id": other, **met} for one, other in ((4, 5), (5, 4)))
    insert(database_url, "meetings", *pairs)
    with closing(Database(database_url)) as database:
        tries, changes = await database.run(play)
    assert tries == [1, 1]
    assert changes[winner].after == rated({}, {4: 1, 5: 2}, {(4, 5): 3})[4].points < 1138
