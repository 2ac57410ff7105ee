import json
import re
from datetime import UTC, datetime, timedelta

import pytest

from bot.store import departures, schema
from core.games.daily_hearts import DailyHand
from core.games.tables.game import Level
from core.members import Member, members_in
from tests.bot.club import Shown, cards_in
from tests.bot.test_privacy import everything
from tests.bot.test_tables import CARD, move

NOON = datetime(2027, 1, 2, 12, tzinfo=UTC)


async def hand(club, member, channel=None):
    return await club.run(member, "daily", channel=channel, game="hearts")


async def finish(club, member, seat):
    while "Share" not in seat.buttons:
        assert seat.private
        assert {label for label in seat.buttons if not CARD.fullmatch(label)} == {"Text", "Rules"}
        seat = await move(club, member, seat)
        assert not seat.follow_ups
    return seat


def points(result):
    return int(re.search(r"You took (\d+)", result.text)[1])


def test_the_deal_follows_from_the_installations_secret_and_the_day():
    def dealt(secret, member_id, now):
        return DailyHand.for_today(secret, Member(member_id, "Mary"), now).position

    assert dealt("a", 1, NOON) == dealt("a", 2, NOON + timedelta(hours=11))
    assert dealt("b", 1, NOON) != dealt("a", 1, NOON) != dealt("a", 1, NOON + timedelta(hours=12))


def test_each_member_has_the_days_hand_in_their_own_name_and_on_their_own_clock():
    for member, now in ((Member(7, "Mary"), NOON), (Member(8, "Jack"), NOON + timedelta(hours=1))):
        table = DailyHand.for_today("a", member, now)
        assert (set(members_in(table)), table.due, table.since) == ({member}, [member], now)


@pytest.mark.parametrize("secret", "abcde")
def test_whoever_plays_as_expert_does_gets_experts_result(secret):
    mary = Member(1, "Mary")
    table = DailyHand.for_today(secret, mary, NOON)
    while not table.is_over:
        choice = table.rules.choose(table.seen_by(mary).game, Level.EXPERT, 0.5)
        table = table.play(mary, choice, NOON)
    assert table.points == table.experts_points


async def test_everyone_has_one_try_at_the_same_hand(club):
    first = await hand(club, club.mary)
    assert "The aim" in (await club.press(club.mary, first, "Rules")).lines
    begun = await move(club, club.mary, first)
    await club.restart()
    assert (await hand(club, club.jack)).alt == first.alt
    resumed = await hand(club, club.mary)
    assert resumed.alt == begun.alt != first.alt
    marys = await finish(club, club.mary, resumed)
    assert "In the same seat, Expert took" in marys.text
    assert list(marys.buttons) == ["Share", "Review"]
    assert (await hand(club, club.mary)).text == marys.text
    assert (await move(club, club.mary, club.now(begun))).text == marys.text

    jacks = await finish(club, club.jack, await hand(club, club.jack))
    assert f"**1st** Mary · {points(marys)} point" in jacks.text
    assert f"**1st** Jack · {points(marys)} point" in jacks.text
    assert "You are 1st of 2 players so far." in jacks.text
    assert "won of" not in (await club.run(club.mary, "stats")).text
    await club.wait(timedelta(days=1))
    assert cards_in((await hand(club, club.mary)).alt) not in ([], cards_in(first.alt))


async def test_a_result_shows_only_in_the_servers_where_its_member_looked(club):
    there, mary_there, jack_there = club.elsewhere(club.mary, club.jack)
    await finish(club, club.mary, await hand(club, club.mary))
    jacks = await finish(club, jack_there, await hand(club, jack_there, there))
    assert "Mary" not in jacks.text
    assert "of 2 players" in (await hand(club, mary_there, there)).text
    alone = Shown(await club.mary.user.slash("daily", game="hearts"))
    assert points(alone) == points(jacks)
    assert "Jack" not in alone.text


async def test_share_spoils_nothing_and_leads_to_the_pressers_own_hand(club):
    first = await hand(club, club.mary)
    result = await finish(club, club.mary, first)
    post = await club.press(club.mary, result, "Share")
    assert not any([post.private, post.attachments, CARD.search(post.text), cards_in(post.text)])
    lead = int(re.search(r"Expert took (\d+)", result.text)[1]) - points(result)
    verdicts = ["Mary did as well as", "Mary did better", "Expert did better"]
    assert verdicts[(lead > 0) - (lead < 0)] in post.text
    assert "point" not in post.text
    jacks = await club.press(club.jack, post, "Play today's hand")
    assert jacks.private
    assert jacks.alt == first.alt


@pytest.mark.parametrize("action", ["verify", "rematch", "leave", "idle", "hint", "review"])
async def test_the_buttons_of_other_tables_do_nothing_here(club, action):
    seat = await hand(club, club.mary)
    button = seat.buttons["Rules"].replace("rules", action)
    assert (await club.press_id(club.mary, seat, button)).is_refusal("do not know that button")


async def test_export_delete_and_a_servers_departure_cover_results(club):
    def leave(db):
        departures.note(db, 1, club.guild.id)
        while departures.erase_some(db, club.guild.id, before=2, batch=10):
            pass
        return db.execute(schema.daily_results.select()).all()

    for member in (club.mary, club.jack):
        result = await finish(club, member, await hand(club, member))
    page = await club.run(club.jack, "privacy")
    text = await (await club.press(club.jack, page, "Export")).file("croupier-data.json")
    assert [row["points"] for row in json.loads(text)["daily_results"]] == [points(result)]
    assert not re.search(b"[0-9a-f]{64}", text)
    await club.confirm(club.jack, page, "Delete")
    assert str(club.jack.id) not in await club.database.run(everything)
    assert "of 1 player so far" in (await hand(club, club.mary)).text
    assert not await club.database.run(leave)
