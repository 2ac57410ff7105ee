"""The table game in docs/architecture.md is entered in one place, and gets all that a table has."""

import json
import re
from dataclasses import dataclass, replace

import pytest

from bot.features.tables import description, game, parts
from bot.runtime import incoming, replies, request
from bot.ui import screen
from core import errors, messages
from core.cards import draws
from core.games.tables import codes, table, view
from core.games.tables import game as rules
from tests import verifier
from tests.bot.test_new_game import PAGE, delete, serve, stored
from tests.bot.test_results import ranking
from tests.bot.test_tables import seated, started


@pytest.fixture
async def club(club, monkeypatch):
    names = {"dataclass": dataclass, "replace": replace}
    for module in (draws, codes, rules, table, view, errors, messages, screen, replies, request):
        names |= vars(module)
    for module in (incoming, parts, description, game):
        names |= vars(module)
    exec(re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)[1], names)
    await serve(club, monkeypatch, names["high"])
    return club


async def play(club):
    board = await started(club, "high", club.mary, club.jack)
    seats = await seated(club, board, club.mary, club.jack)
    while "Verify" not in club.now(board).buttons:
        member = next(one for one, seat in seats.items() if "Show" in club.now(seat).buttons)
        await club.press(member, club.now(seats[member]), "Show")
    return club.now(board)


async def test_it_has_a_lobby_a_result_and_verify(club):
    lobby = await club.run(club.ace, "high")
    assert list(lobby.buttons) == ["Join", "Leave", "Start", "Rules", "Manage"]
    assert "Resume" in (await club.run(club.ace, "high")).buttons
    ending = await play(club)
    assert f"{ranking(ending)[0][1]} wins the game!" in ending.lines
    proof = await club.press(club.ace, ending, "Verify")
    assert re.findall("[0-9a-f]{64}", ending.text)[0] in proof.text
    assert all(card in proof.text for card in re.findall("· (.+[♠♥♣♦])", ending.text))
    file = await proof.file("proof.txt")
    assert verifier.run(file) == verifier.promised(file) != ""


async def test_it_is_rated_and_has_its_place_in_stats_the_boards_and_help(club):
    for _ in range(3):
        ending = await play(club)
    points = re.search(r"Mary's rating: \S+ → (\S+)", ending.text)[1]
    stats = await club.run(club.mary, "stats")
    assert re.search(r"High card: \d won of 3", stats.text)
    assert f"High card: rating {points}" in stats.lines
    board = await club.press(club.mary, await club.run(club.mary, "leaderboard"), "High card")
    assert f"Mary · {points}" in board.text
    guide = await club.run(club.ace, "help")
    assert "/high" in guide.text
    assert "Show" in (await club.press(club.ace, guide, "High card")).buttons


async def test_export_and_delete_cover_it(club):
    ending = await play(club)
    shown = await club.press(club.jack, await club.run(club.jack, "privacy"), "Export")
    data = json.loads(await shown.file("croupier-data.json"))
    assert [(one["kind"], one["your_moves"]) for one in data["games"]] == [("high", ["show"])]
    assert [one["game"] for one in data["ratings"] + data["table_records"]] == ["high"] * 2
    await delete(club, club.jack)
    assert not re.search(f"Jack|{club.jack.id}", await stored(club))
    assert "A former member" in (await club.press(club.mary, ending, "Verify")).text
