"""Wherever Discord offers the commands, the games work."""

import asyncio

import pytest

from bot.store import schema
from tests.wire import accounts
from tests.wire.moves import ALONE, ANYWHERE, EVERY_GAME, Moves, Scene
from tests.wire.reading import is_refusal
from tests.wire.tables import GAMES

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


@pytest.mark.parametrize("place", ["a user install", "a thread", "the bot's DM"])
async def test_every_table_is_played_to_its_end_with_no_request_refused(
    discord, bot, storage, place
):
    """In a user install, Discord refuses an interaction's sixth follow-up."""
    discord.record = False  # Other tests hold these screens against the schema.
    is_solo = place == "the bot's DM"

    async def play(game):
        players = await Scene(discord, storage, PLACES[place][0]).table(game, solo=is_solo)
        await players.play_out()

    await asyncio.gather(*map(play, GAMES))
    assert not any(one.refusals for one in discord.interactions.values())
    records = storage.rows(schema.table_records)
    assert sorted(row.game for row in records) == sorted(GAMES * (1 if is_solo else 2))
    assert accounts.discrepancies(storage) == []


async def test_without_attach_files_the_games_are_played_in_text(discord, bot, storage):
    moves = await Moves.ready(
        discord, storage, where=lambda discord, *_: discord.server_channel(attach_files=False)
    )
    made = await moves.assert_they_work()
    assert not any(message.files for one in discord.interactions.values() for message in one.shown)
    assert any("A moderator can give me Attach Files" in one.message.text for one in made)


@pytest.mark.parametrize(
    ("lacks", "named"),
    [("use_external_apps", "Use External Apps"), ("send_messages", "Send Messages")],
)
async def test_a_challenge_that_discord_would_hide_is_refused(discord, bot, storage, lacks, named):
    mary, jack = discord.member("Mary", **{lacks: False}), discord.member("Jack")
    visited = discord.server_channel(has_bot=False)
    for options in ({"opponent": jack}, {}):
        refused = (await discord.command(mary, "duel", place=visited, **options)).message
        assert is_refusal(refused)
        assert named in refused.text
    assert storage.games("duel") == storage.games("tournament") == []
    assert not (await discord.command(mary, "duel", opponent=jack)).message.private
