"""What a host meets when starting the bot."""

import asyncio
import stat

import pytest
import sqlalchemy as sa

from bot.store import schema
from tests.wire.faults import Fault
from tests.wire.reading import dealt_cards
from tests.wire.storage import Storage
from tests.wire.waiting import caught_up, eventually
from tests.wire.world import APP

DO_NOT_RESTART = 78


def sentences(bot):
    return [line for line in bot.log.splitlines() if " INFO " not in line]


async def registration_noted(storage):
    await eventually(lambda: dict(storage.rows(schema.installation)).get("commands"))


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"DISCORD_TOKEN": None}, "Set DISCORD_TOKEN"),
        ({"DISCORD_TOKEN": "a.wrong.token"}, "Discord rejected the token"),
        ({"DATABASE_URL": "mysql://ann:hunter2@127.0.0.1/cards"}, "Set DATABASE_URL"),
        ({"DATABASE_URL": "postgresql://ann:a@hunter2@127.0.0.1/cards"}, "%40"),
        ({"DATABASE_URL": "sqlite://data/x.db"}, "three slashes"),
        ({"DATABASE_URL": "sqlite:///~nouser/x.db"}, "no user's home"),
        ({"METRICS_HOST": " "}, "Correct METRICS_HOST"),
        ({"SHARD_IDS": 1}, "SHARD_IDS needs SHARD_COUNT"),
    ],
)
async def test_a_bad_setting_gives_one_sentence_and_a_failing_status(new_bot, settings, words):
    bot = new_bot(**settings)
    assert await bot.run() == DO_NOT_RESTART
    [sentence] = sentences(bot)
    assert words in sentence
    assert "a.wrong.token" not in bot.log
    assert "hunter2" not in bot.log


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
async def test_a_database_that_is_not_utf_8_is_refused(new_bot, postgres, encoding):
    bot = new_bot(DATABASE_URL=postgres.new_database("-E", encoding, "-T", "template0"))
    assert await bot.run() == DO_NOT_RESTART
    [sentence] = sentences(bot)
    assert "not UTF-8" in sentence


async def test_a_second_process_on_one_token_is_turned_away_before_it_logs_in(
    discord, new_bot, bot
):
    twin = new_bot()
    assert await twin.run() == 1
    [sentence] = sentences(twin)
    assert "already running with this token" in sentence
    assert discord.gateway.identifies == 1
    await bot.kill()
    await twin.start()


@pytest.mark.parametrize("may_raise_it", [True, False])
async def test_a_rush_is_answered_with_few_descriptors(discord, new_bot, may_raise_it):
    discord.deadline = 30
    entry = "as_on_macos" if may_raise_it else "with_a_low_ceiling"
    await new_bot((f"tests.wire.descriptors:{entry}", "run")).start()
    discord.faults.delay = 1  # so that the answers are all under way together
    members = [discord.member(f"Member {number}") for number in range(400)]
    rush = [discord.command(member, "help").suffer(Fault.DELAY) for member in members]
    assert sum(one.answered for one in await asyncio.gather(*rush)) == 400


async def test_a_token_that_is_reset_under_the_running_bot_stops_it_for_good(discord, bot):
    old_token, discord.token = discord.token, "the.new.token"
    discord.gateway.drop()
    assert await bot.wait() == DO_NOT_RESTART
    assert "check DISCORD_TOKEN" in sentences(bot)[-1]
    assert old_token not in bot.log


@pytest.mark.unforked
async def test_the_invite_link_is_logged_and_only_the_owner_can_read_the_database(
    discord, bot, storage
):
    await caught_up(discord)
    assert f"https://discord.com/oauth2/authorize?client_id={APP.id}" in bot.log
    files = storage.file.parent.glob("croupier.db*")
    modes = {file.suffix: stat.S_IMODE(file.stat().st_mode) for file in files}
    assert modes == {".db": 0o600, ".db-wal": 0o600, ".db-shm": 0o600}


@pytest.mark.unforked
async def test_commands_are_registered_only_when_they_change_or_are_gone(discord, bot, storage):
    application = discord.application
    assert application.commands["deal"]["integration_types"] == [0, 1]
    await registration_noted(storage)
    await bot.restart()
    await caught_up(discord)
    assert await bot.terminate() == 0
    assert application.command_writes == 1

    del application.settings["integration_types_config"]["1"]  # User Install is switched off.
    await bot.start()
    await eventually(lambda: application.command_writes == 2)
    assert {tuple(one["integration_types"]) for one in application.commands.values()} == {(0,)}
    await registration_noted(storage)
    await bot.terminate()

    application.commands.clear()  # as other software with the same token would
    await bot.start()
    assert application.command_writes == 3


async def test_two_processes_that_start_together_migrate_and_register_once(
    discord, new_bot, database_url
):
    places = [discord.home, discord.server_channel()]
    bots = [new_bot(DATABASE_URL=database_url, SHARD_COUNT=2, SHARD_IDS=shard) for shard in (0, 1)]
    await asyncio.gather(*(bot.start() for bot in bots))
    await registration_noted(Storage(database_url))

    # The migration draws the secret of the daily deal, so a second one would show here.
    dailies = [await discord.command(discord.member("Ann"), "daily", place=one) for one in places]
    assert dealt_cards(dailies[0].message) == dealt_cards(dailies[1].message)
    assert await asyncio.gather(*(bot.terminate() for bot in bots)) == [0, 0]
    assert discord.application.command_writes == 1
    assert [sentences(bot) for bot in bots] == [[], []]


async def test_a_database_from_a_newer_release_is_refused_untouched(new_bot, bot, storage, scene):
    await scene.open("deal")
    await bot.terminate()
    with storage.transaction() as db:
        db.exec_driver_sql("UPDATE alembic_version SET version_num = '999'")
    before = storage.file.read_bytes()

    older_release = new_bot(DATABASE_URL=storage.url)
    assert await older_release.run() == DO_NOT_RESTART

    [sentence] = sentences(older_release)
    assert "from a newer release" in sentence
    assert storage.file.read_bytes() == before


async def test_the_log_names_the_database_and_not_its_password(new_bot, database_url):
    bot = await new_bot(DATABASE_URL=database_url).start()
    address = sa.make_url(database_url)
    assert f"Opened the database {address.database}" in bot.log
    assert not address.password or address.password not in bot.log
