"""`croupier doctor`."""

import pytest
import sqlalchemy as sa

from tests.wire.process import DOCTOR
from tests.wire.storage import Storage
from tests.wire.world import APP


def to_fix(doctor):
    return [line for line in doctor.log.splitlines() if line.startswith("FIX")]


@pytest.mark.unforked
async def test_a_running_installation_is_found_healthy_and_left_alone(discord, new_bot, bot, url):
    doctor = new_bot(DOCTOR, DATABASE_URL=url)
    assert await doctor.run() == 0
    assert all(line.startswith("ok") for line in doctor.log.splitlines())
    assert f"client_id={APP.id}" in doctor.log
    assert (discord.gateway.identifies, discord.application.command_writes) == (1, 1)


async def test_a_first_run_needs_no_fix_and_no_database_is_made(discord, new_bot):
    del discord.application.settings["integration_types_config"]["1"]
    doctor = new_bot(DOCTOR)
    assert await doctor.run() == 0
    for note in ("will be set up at start", "User Install is off", "not all registered"):
        assert note in doctor.log
    assert not doctor.database.exists()


async def test_portal_settings_that_break_the_bot_are_named(discord, new_bot):
    discord.application.settings |= {
        "interactions_endpoint_url": "https://example.invalid/",
        "bot_require_code_grant": True,
    }
    doctor = new_bot(DOCTOR)
    assert await doctor.run() == 1
    endpoint, code_grant = to_fix(doctor)
    assert "Interactions Endpoint URL" in endpoint
    assert "Code Grant" in code_grant


async def test_a_bot_that_anyone_can_invite_is_noted(discord, new_bot):
    discord.application.settings["bot_public"] = True
    doctor = new_bot(DOCTOR)
    assert await doctor.run() == 0
    assert "note Public Bot is on" in doctor.log


async def test_an_empty_database_is_tried_and_left_empty(new_bot, postgres_url):
    assert await new_bot(DOCTOR, DATABASE_URL=postgres_url).run() == 0
    with Storage(postgres_url).transaction() as db:
        assert sa.inspect(db).get_table_names() == []


async def test_a_wrong_token_and_a_stopped_database_are_both_named(new_bot, postgres, postgres_url):
    postgres.stop()
    doctor = new_bot(DOCTOR, DISCORD_TOKEN="a.wrong.token", DATABASE_URL=postgres_url)
    assert await doctor.run() == 1
    database, token = to_fix(doctor)
    assert "DATABASE_URL" in database
    assert "rejected the token" in token
    assert postgres.password not in doctor.log
    assert "a.wrong.token" not in doctor.log


async def test_a_file_that_is_no_database_is_named(new_bot):
    doctor = new_bot(DOCTOR)
    doctor.database.write_text("A shopping list. " * 100)
    assert await doctor.run() == 1
    [fix] = to_fix(doctor)
    assert "not a database" in fix
