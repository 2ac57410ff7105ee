"""What differs between hosts' machines: their .env, certificates, locks and wheels."""

import shutil
import ssl
import subprocess
import sys
from pathlib import Path

import aiohttp
import pytest
from aiohttp import test_utils, web

from bot.host import machine
from bot.host.errors import SettingError, StartupError
from bot.host.settings import Settings
from bot.service.run import explain_failures

REPOSITORY = Path(__file__).parents[1]


@pytest.fixture
def env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
    return tmp_path / ".env"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('# Mine\n\nSHARD_COUNT=1\n\nDATABASE_URL="sqlite:///club.db\n', "line 5 of .env"),
        ("DATABASE_URL='sqlite:///club.db\nOTHER=it'\n", "line 1 of .env"),
        ("DATABASE_URL:sqlite:///club.db\n", "line 1 of .env"),
        ('DATABASE_URL=sqlite:///club.db"\n', "DATABASE_URL .* stray quote"),
        ('METRICS_HOST=" "\n', "METRICS_HOST .* only spaces"),
    ],
)
def test_a_half_written_setting_stops_the_start(env_file, text, words):
    env_file.write_text(text)
    with pytest.raises(SettingError, match=words):
        Settings.load()


@pytest.mark.parametrize(
    "content",
    [
        "SHARD_COUNT=2\r\n".encode("utf-16"),
        "SHARD_COUNT=2".encode("utf-16-le"),
        b"DISCORD_TOKEN=a\r\n" + "SHARD_COUNT=2\r\n".encode("utf-16-le"),
        "# Café\r\n".encode("cp1252"),
    ],
    ids=["UTF-16", "UTF-16 without a mark", "UTF-16 appended", "ANSI"],
)
def test_an_env_file_in_another_encoding_is_to_be_saved_as_utf_8(env_file, content):
    env_file.write_bytes(content)
    with pytest.raises(SettingError, match=r"Save \.env as UTF-8"):
        Settings.load()


def test_a_dollar_sign_in_a_password_is_kept(env_file):
    env_file.write_text("DATABASE_URL=postgresql://club:a${b}c@db/cards\n")
    assert Settings.load().database_url == "postgresql://club:a${b}c@db/cards"


def test_an_empty_value_gives_way_to_one_that_is_filled_in(env_file, monkeypatch):
    env_file.write_text("SHARD_COUNT=\nMETRICS_PORT=9100\nexport SHARD_COUNT = '2'  # mine\n")
    monkeypatch.setenv("METRICS_PORT", "")
    settings = Settings.load()
    assert (settings.shard_count, settings.metrics_port) == (2, 9100)


def test_a_virtual_environment_may_be_called_env(env_file):
    env_file.mkdir()
    assert Settings.load().shard_count is None


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_the_example_settings_mean_the_defaults(env_file, newline):
    env_file.write_text((REPOSITORY / ".env.example").read_text(), newline=newline)
    assert Settings.load() == Settings(_env_file=None)
    assert Settings.load().metrics_host == "127.0.0.1"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has a store of its own")
def test_a_python_without_root_certificates_gets_some(tmp_path, monkeypatch):
    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.setenv(name, str(tmp_path / "absent"))
    assert ssl.create_default_context().get_ca_certs() == []
    assert len(machine.trusted_roots().get_ca_certs()) > 50


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
async def test_an_untrusted_certificate_is_not_blamed_on_the_network(tmp_path):
    self_sign = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout key -out cert"
    subprocess.run(self_sign.split(), cwd=tmp_path, check=True)  # noqa: ASYNC221
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    server = test_utils.TestServer(web.Application())
    await server.start_server(ssl=context)
    async with server, aiohttp.ClientSession(connector=machine.connector()) as session:
        with (
            pytest.raises(StartupError, match="certificate cannot be verified"),
            explain_failures(),
        ):
            await session.get(server.make_url("/"))


@pytest.mark.parametrize("platform", sorted({sys.platform, "darwin"}))
def test_a_shard_has_one_process_at_a_time(tmp_path, monkeypatch, platform):
    monkeypatch.setattr(sys, "platform", platform)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    token = str(tmp_path)
    with machine.instance_lock(token, [0, 1]), machine.instance_lock(token, [2]):
        second = machine.instance_lock(token, [1])
        with pytest.raises(StartupError, match="already running"), second:
            pass
    with machine.instance_lock(token, [1]):
        pass


def test_pictures_are_made_without_isal():
    script = (
        "import io, sys; sys.modules['isal'] = None\n"
        "from PIL import Image; from bot.art import png\n"
        "print(Image.open(io.BytesIO(png.encode(bytes([0, 7, 9]), 2, 1))).tobytes().hex())"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", script], cwd=REPOSITORY).strip() == b"0709"
    )


def test_a_start_loads_no_word_lists_and_no_large_library_that_few_commands_need():
    script = "import sys, bot.service.run; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=REPOSITORY, text=True)
    slow = {"core.reading.vocabulary", "core.eligibility.roster.words", "chardet", "numpy"}
    assert {*slow, "bot.service.client"} & set(loaded.split()) == {"bot.service.client"}


@pytest.mark.skipif(not (REPOSITORY / ".git").exists(), reason="needs a git checkout")
def test_a_windows_checkout_leaves_the_scripts_their_line_ends(tmp_path):
    check_out = ["git", "-c", "core.autocrlf=true", "checkout-index", f"--prefix={tmp_path}/"]
    subprocess.run([*check_out, "deploy/keep-running"], cwd=REPOSITORY, check=True)
    assert b"\r" not in (tmp_path / "deploy" / "keep-running").read_bytes()
