import json
import re
from datetime import timedelta

import pytest
import sqlalchemy as sa

from bot.store import dialects
from bot.store.schema import metadata
from tests.bot.club import absent_from, cards_in, typed

pytestmark = pytest.mark.both_databases


def everything(db):
    return repr([db.execute(sa.select(table)).all() for table in metadata.tables.values()])


async def play_everything(club, member):
    """Leave a trace in every table, and return the games that others can go on with."""
    await club.press(member, await club.run(member, "settings"), "Four colours")
    await club.run(member, "missing", cards="AS KH")
    await club.press(member, await club.run(member, "trick"), "Start", "Column 1")
    daily = await club.run(member, "daily")
    await club.guess(member, daily, typed(absent_from(daily.alt)))
    race = await club.run(club.jack, "deal")
    await club.guess(member, race, typed(cards_in(race.alt)[:4]))
    series = await club.press(
        member, await club.run(club.jack, "duel", opponent=member, best_of=7), "Take left"
    )
    await club.run(club.ace, "duel", opponent=member)
    table = await club.run(member, "duel")
    for other in (club.jack, club.ace):
        await club.press(other, table, "Join")
    return race, series, await club.press(member, table, "Start")


async def test_export_has_the_members_own_data_and_nothing_else(club):
    await play_everything(club, club.mary)
    shown = await club.press(club.mary, await club.run(club.mary, "privacy"), "Export")
    text = (await shown.file("croupier-data.json")).decode()
    data = json.loads(text)
    assert shown.private
    assert data["preferences"][0]["four_colour"] is True
    assert data["streaks"][0]["days"] == 1
    assert [game["kind"] for game in data["games"]] == [
        "missing",
        "trick",
        "daily",
        "deal",
        "duel",
        "duel",
        "tournament",
    ]
    assert data["games"][0]["cards"] == {"Spade A": 1, "Heart K": 1}
    assert len(data["games"][4]["games"]) == 1
    lapses = {score["board"]: score["good_until"] for score in data["scores"]}
    assert lapses.pop("daily") == data["streaks"][0]["good_until"]
    assert data["streaks"][0]["good_until"].startswith("2026-01-03 00:00:")
    assert not any(lapses.values())
    assert not re.search("[0-9a-f]{64}", text)
    for other in (club.jack, club.ace):
        assert str(other.id) not in text
        assert f'"{other.name}"' not in text


async def test_export_has_the_name_of_a_member_who_was_only_challenged(club):
    await club.run(club.mary, "duel", opponent=club.jack)
    shown = await club.press(club.jack, await club.run(club.jack, "privacy"), "Export")
    [game] = json.loads(await shown.file("croupier-data.json"))["games"]
    assert game["your_names"] == ["Jack"]


async def test_delete_leaves_no_trace_and_other_members_games_go_on(club, database_url):
    leaver = club.member("Zebulon")
    race, series, table = await play_everything(club, leaver)
    totals = (await club.run(club.jack, "stats")).text.split("**Head to head")[0]
    assert "Zebulon" in await club.database.run(everything)

    page = await club.run(leaver, "privacy")
    for form in (
        await club.press(leaver, page, "Delete"),
        await club.press(leaver, page, "Delete", after=0.4),
    ):
        assert (await club.fill(leaver, form, "no")).is_refusal("Nothing was changed")
    assert "Zebulon" in await club.database.run(everything)
    form = await club.press(leaver, page, "Delete")
    assert "Your id and name are gone" in (await club.fill(leaver, form, "Delete ")).text

    if file := dialects.file_of(dialects.create_engine(database_url)):
        on_disk = b"".join(part.read_bytes() for part in file.parent.glob(f"{file.name}*"))
        assert b"Zebulon" not in on_disk
        assert leaver.id.to_bytes(8) not in on_disk
    assert (await club.run(club.jack, "stats")).text.startswith(totals.rstrip())
    assert (
        "Ace wins the race" in (await club.guess(club.ace, race, typed(absent_from(race.alt)))).text
    )
    series = await club.press(club.jack, series, "Next game")
    assert "Jack against A former member, best of 7" in series.lines
    await club.wait(timedelta(minutes=2))
    assert "wins the tournament!" in (await club.press(club.ace, table, "Next round")).text

    stored = await club.database.run(everything)
    assert "Zebulon" not in stored
    assert str(leaver.id) not in stored


async def test_many_games_are_exported_and_deleted_in_batches(club, monkeypatch):
    monkeypatch.setattr("bot.store.privacy.BATCH", 2)
    for _ in range(3):
        await club.run(club.mary, "deal")
        await club.run(club.jack, "duel", opponent=club.mary)
    shown = await club.run(club.mary, "privacy")
    exported = await (await club.press(club.mary, shown, "Export")).file("croupier-data.json")
    assert len(json.loads(exported)["games"]) == 6
    await club.confirm(club.mary, shown, "Delete")
    assert str(club.mary.id) not in await club.database.run(everything)


async def test_delete_frees_a_seat_and_takes_duels_against_croupier_with_it(club):
    table = await club.press(club.ace, await club.run(club.jack, "duel"), "Join")
    duel = await club.run(club.ace, "duel", opponent=club.croupier)
    await club.confirm(club.ace, await club.run(club.ace, "privacy"), "Delete")
    assert (await club.press(club.jack, duel, "Text")).is_refusal("no longer kept")
    assert (await club.press(club.jack, table, "Start")).is_refusal("at least two")
    assert "Jack, Mary" in (await club.press(club.mary, table, "Join")).lines
