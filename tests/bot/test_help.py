import re

import pytest

from bot.features import FEATURES


@pytest.mark.parametrize(
    ("label", "heading", "next_label", "is_private"),
    [
        ("Card trick", "Think of a card, Jack", "Start", False),
        ("Duel Croupier", "Jack challenges Croupier", "Take left", False),
        ("Deal a race", "Jack's deal", "Sort", False),
        ("Daily deal", "The daily deal", "Text", True),
    ],
)
async def test_each_button_starts_its_game(club, label, heading, next_label, is_private):
    guide = await club.run(club.jack, "help")
    game = await club.press(club.jack, guide, label)
    assert heading in game.lines[0]
    assert (game.private, game.message.id == guide.message.id) == (is_private, False)
    played = await club.press(club.jack, game, next_label)
    assert played.alt or played.code


@pytest.mark.parametrize("labels", [(), ("What each command does",)])
async def test_every_command_is_clickable_and_managers_have_their_own(club, labels):
    guide = await club.press(club.jack, await club.run(club.jack, "help"), *labels)
    registered = {one.name: str(one.id) for one in await club.env.bot.tree.fetch_commands()}
    del registered["help"]
    assert dict(re.findall(r"</(\w+):(\d+)>", guide.text)) == registered
    for_all, for_managers = guide.text.split("For managers")
    assert "</projects:" in for_managers
    assert "</projects:" not in for_all


async def test_commands_are_named_when_discord_keeps_their_ids_back(club, monkeypatch):
    monkeypatch.setattr("bot.features.help._ids._ids", {})
    club.env.inject_error("GET", "/applications/*", status=403, code=50001)
    guide = await club.run(club.jack, "help")
    names = {command.name for feature in FEATURES for command in feature.commands} - {"help"}
    assert set(re.findall(r"\*\*/(\w+)\*\*", guide.text)) == names
