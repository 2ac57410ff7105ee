"""The example in docs/architecture.md is a whole game."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from bot import client
from bot.runtime import game, replies, turn
from bot.ui import screen
from core import cards, classic, draws

PAGE = (Path(__file__).parents[2] / "docs" / "architecture.md").read_text(encoding="utf-8")


async def test_the_example_plays_across_a_restart(club, monkeypatch):
    names = {"dataclass": dataclass, "replace": replace, "classic": classic}
    for module in (cards, draws, screen, replies, turn, game):
        names |= vars(module)
    exec(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1], names)
    monkeypatch.setattr(client, "FEATURES", (*client.FEATURES, names["piles"]))
    await club.restart()
    shown = await club.press(club.jack, await club.run(club.mary, "pile"), "Turn")
    await club.restart()
    later = await club.press(club.ace, shown, "Turn")
    assert later.code[0][:-1] == shown.code[0]
