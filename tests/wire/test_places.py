"""Wherever Discord offers the commands, the games work."""

import pytest

from tests.wire.moves import ALONE, ANYWHERE, EVERY_GAME, Moves

PLACES = {
    "a user install": (lambda discord, *_: discord.server_channel(has_bot=False), EVERY_GAME),
    "a thread": (lambda discord, *_: discord.thread(discord.server_channel()), EVERY_GAME),
    "the bot's DM": (lambda discord, mary, _: discord.bot_dm(mary), ALONE),
    "a group DM": (lambda discord, *members: discord.group_dm(*members), ANYWHERE),
}


@pytest.mark.parametrize(("where", "games"), PLACES.values(), ids=PLACES)
async def test_the_games_are_played_with_pictures(discord, bot, storage, where, games):
    moves = await Moves.ready(discord, storage, games, where=where)
    made = await moves.assert_they_work()
    assert any(one.message.alt_texts for one in made)


async def test_without_attach_files_the_games_are_played_in_text(discord, bot, storage):
    moves = await Moves.ready(
        discord, storage, where=lambda discord, *_: discord.server_channel(attach_files=False)
    )
    made = await moves.assert_they_work()
    assert not any(message.files for one in discord.interactions.values() for message in one.shown)
    assert any("A moderator can give me Attach Files" in one.message.text for one in made)
