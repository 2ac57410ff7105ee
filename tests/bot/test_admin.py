"""What a host types, and mistypes: backups, erasures and settings."""

import os
import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa

from bot.host.errors import SettingError
from bot.host.settings import Settings
from bot.store import dialects
from bot.store.backup import back_up
from bot.store.database import Database
from tests.bot.test_cli import croupier, folder  # noqa: F401
from tests.wire.storage import Storage


@pytest.fixture
def installed(database_url, request, monkeypatch):
    Database(database_url).close()
    monkeypatch.setenv("DATABASE_URL", database_url)
    if database_url.startswith("postgres"):
        binaries = request.getfixturevalue("postgres").binaries
        monkeypatch.setenv("PATH", str(binaries), prepend=os.pathsep)


def assert_not_replaced(file):
    before = file.read_bytes()
    result = croupier("backup", str(file))
    assert (result.exit_code, file.read_bytes()) == (1, before)
    assert "not a backup of Croupier's" in result.stderr


@pytest.mark.parametrize("tables", [[], ["grades"], ["alembic_version", "games"]])
def test_a_backup_leaves_another_programs_database(installed, tmp_path, tables):
    with closing(sqlite3.connect(tmp_path / "grades.db")) as db:
        for table in tables:
            db.execute(f"CREATE TABLE {table} (id INTEGER)")
    assert_not_replaced(tmp_path / "grades.db")


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_a_backup_leaves_another_programs_dump(installed, postgres, tmp_path):
    other = postgres.new_database()
    with Storage(other).transaction() as db:
        db.exec_driver_sql("CREATE TABLE games (id INTEGER)")
    assert_not_replaced(back_up(dialects.create_engine(other), tmp_path / "grades.dump"))


def test_a_backup_replaces_an_earlier_one(installed, tmp_path):
    file = tmp_path / "night #1?.bak" if os.name == "posix" else tmp_path / "night.bak"
    assert croupier("backup", file.name).exit_code == 0
    first = file.stat().st_ino
    assert croupier("backup", file.name).exit_code == 0
    assert file.stat().st_ino != first


@pytest.mark.parametrize("name", ["backups", "backups/", "backups.d/"])
def test_a_slash_or_no_suffix_means_a_folder(installed, tmp_path, name):
    assert croupier("backup", name).exit_code == 0
    [written] = (tmp_path / name).iterdir()
    assert written.name.startswith("croupier-")


def test_a_file_in_the_place_of_the_folder_stays(installed, tmp_path):
    (tmp_path / "backups").write_text("Mine.")
    result = croupier("backup", "backups/")
    assert (result.exit_code, (tmp_path / "backups").read_text()) == (1, "Mine.")
    assert "means a folder" in result.stderr


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_erase_on_a_read_only_server_does_not_advise_trying_again(installed, database_url):
    name = sa.make_url(database_url).database
    with Storage(database_url).transaction() as db:
        db.exec_driver_sql(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    result = croupier("erase", "7", "--yes")
    assert result.exit_code == 1
    assert "may write" in result.stderr
    assert "again" not in result.stderr


def test_doctor_reports_a_broken_env_file_as_it_does_any_fault(tmp_path):
    (tmp_path / ".env").write_text("DATABASE_URL\n")
    result = croupier("doctor")
    assert result.exit_code == 1
    assert result.stdout.startswith("FIX  Correct line 1 of .env")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("DATABSE_URL=hunter2", "DATABSE_URL in .env .* write DATABASE_URL"),
        ("DATABASE_URL=sqlite:///a.db\nDATABASE_URI=hunter2", "write DATABASE_URL"),
        ("SHRAD_IDS=1", "write SHARD_IDS"),
        ("DATABASE_URL=hunter2\nDATABASE_URL=", "DATABASE_URL is given twice"),
        ("discord_token=hunter2\nDISCORD_TOKEN=b", "DISCORD_TOKEN is given twice"),
    ],
)
def test_a_misspelt_or_repeated_setting_stops_the_start(tmp_path, text, words):
    (tmp_path / ".env").write_text(text)
    with pytest.raises(SettingError, match=words) as refusal:
        Settings.load()
    assert "hunter2" not in str(refusal.value)


def test_a_near_miss_in_the_environment_counts_only_beside_a_default(monkeypatch):
    monkeypatch.setenv("DATABSE_URL", "sqlite:///other.db")
    with pytest.raises(SettingError, match="DATABSE_URL in the environment"):
        Settings.load()
    monkeypatch.setenv("DATABASE_URL", "sqlite:///club.db")
    assert Settings.load().database_url == "sqlite:///club.db"


def test_other_names_equal_repeats_and_overrides_are_no_fault(tmp_path, monkeypatch):
    lines = [
        "DATABASE_USER=a",
        "METRICS_PATH=b",
        "SHARD_COUNT=2",
        "SHARD_COUNT=2",
        "METRICS_PORT=1",
    ]
    (tmp_path / ".env").write_text("\n".join(lines))
    monkeypatch.setenv("METRICS_PORT", "2")
    settings = Settings.load()
    assert (settings.shard_count, settings.metrics_port) == (2, 2)


@pytest.mark.parametrize("typed", ["Mary", "@Mary", "0", "9" * 19])
def test_erase_says_where_to_find_an_id(typed):
    result = croupier("erase", typed)
    assert result.exit_code == 2
    assert "Copy User ID" in result.stderr
