import os
import stat
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.host.errors import SettingError
from bot.host.settings import Settings
from bot.store.database import Database
from core.cards import STANDARD_DECK
from tests.bot.test_missing import PACK, REPORT_FILE, SAMPLE
from tests.bot.test_missing_photos import SAMPLE_FILE, halves_of_the_sample, needs_photos


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
    return tmp_path


def croupier(*arguments):
    return CliRunner().invoke(app, arguments)


def process(*arguments, before="", **how):
    code = f"{before}\nfrom bot.cli import app; app()"
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.run(command, capture_output=True, text=True, env=environment, **how)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_missing_prints_the_report_and_writes_the_file(folder, encoding):
    (folder / "20-Arid-7.txt").write_bytes(
        f"Café deck\n{PACK}".replace("\n", "\r\n").encode(encoding)
    )
    result = croupier("missing", "20-Arid-7.txt")
    assert (result.exit_code, result.stdout.splitlines()[:5]) == (0, SAMPLE)
    assert "Read 48 cards." in result.stdout
    assert 'Line 1: I passed over "Café deck".' in result.stdout
    assert (folder / "missingCards.txt").read_bytes() == REPORT_FILE


def test_missing_takes_standard_input_and_options_without_importing_discord(folder):
    options = ["--deck", "euchre", "--packs", "2", "--name", "Club box", "-o", "out.txt"]
    result = process(
        "missing", "-", *options, input="9S 9S", before="import sys; sys.modules['discord'] = None"
    )
    assert result.stdout.splitlines()[:2] == ["The Missing Cards of Club box:", "Card1: Spade 10"]
    assert len((folder / "out.txt").read_text().splitlines()) == 46


def test_missing_never_overwrites_its_input(folder):
    own = folder / "missingCards.txt"
    own.write_bytes(REPORT_FILE)
    os.link(own, folder / "link.txt")
    with own.open() as redirected:
        results = [
            process("missing", name, stdin=redirected) for name in (own.name, "link.txt", "-")
        ]
    assert {(result.returncode, "--output" in result.stderr) for result in results} == {(1, True)}
    assert own.read_bytes() == REPORT_FILE


def test_missing_prints_a_draft_and_yes_or_held_confirms_it(folder):
    (folder / "box.txt").write_text("AS 2S\nDog ate: 4S\nCat has: 5S")
    for wrong in ([], ["--held", "5"], ["--held", "dog"]):
        asked = croupier("missing", "box.txt", *wrong)
        assert (asked.exit_code, asked.stdout) == (1, "")
        assert "1. [x] No mark · 2 cards: A♠ 2♠\n2. [ ] Dog ate: · 1 card: 4♠" in asked.stderr
    assert not (folder / "missingCards.txt").exists()
    assert "Read 2 cards." in croupier("missing", "box.txt", "--yes").stdout
    assert "Read 3 cards." in croupier("missing", "box.txt", "--held", "1,3").stdout
    assert "Read 0 cards." in croupier("missing", "box.txt", "--held", "none").stdout


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(
    ("typed", "outcome"),
    [
        (b"what\ny\n", "Read 2 cards."),
        (b"1,2\n", "Read 3 cards."),
        (b"KH QH\nyes\n", "Read 4 cards."),
        (b"n\n", ""),
    ],
)
def test_missing_asks_on_a_terminal_until_it_understands(folder, typed, outcome):
    (folder / "box.txt").write_text("AS 2S\nDog ate: 4S")
    keyboard, terminal = os.openpty()
    os.write(keyboard, typed)
    result = process("missing", "box.txt", stdin=terminal)
    os.close(keyboard), os.close(terminal)
    assert "Which of these are in the deck?" in result.stderr
    assert outcome in result.stdout
    assert (folder / "missingCards.txt").exists() == (result.returncode == 0) == bool(outcome)


@needs_photos
def test_missing_counts_several_photos_of_one_deck_as_a_draft(folder):
    halves = halves_of_the_sample()
    for name, photo in zip(("top.jpg", "bottom.txt"), halves, strict=True):
        (folder / name).write_bytes(photo)
    draft = croupier("missing", "top.jpg", "bottom.txt")
    assert (draft.exit_code, draft.stdout) == (1, "")
    assert "4♠ Q♥ 9♣" in draft.stderr
    assert croupier("missing", "top.jpg", "bottom.txt", "--yes").exit_code == 0
    assert (folder / "missingCards.txt").read_bytes() == SAMPLE_FILE
    (folder / "list.txt").write_text("AS")
    assert "list.txt is not a photo" in croupier("missing", "top.jpg", "list.txt").stderr


def test_closed_standard_input_gets_a_sentence():
    result = process("missing", "-", before="import sys; sys.stdin = None")
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "Standard input is closed" in result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on a file's size")
def test_a_full_disk_leaves_the_old_output_whole(folder):
    (folder / "box.txt").write_text("AS")
    (folder / "missingCards.txt").write_bytes(REPORT_FILE)
    full = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))"
    result = process(
        "missing", "box.txt", before=f"import sys; sys.dont_write_bytecode = True; {full}"
    )
    assert "cannot be written" in result.stderr
    assert (folder / "missingCards.txt").read_bytes() == REPORT_FILE
    assert len(list(folder.iterdir())) == 2


def test_a_whole_deck_writes_no_file(folder):
    (folder / "deck.txt").write_text(", ".join(map(str, STANDARD_DECK)))
    assert croupier("missing", "deck.txt").stdout.startswith("No cards are missing.\n")
    assert not (folder / "missingCards.txt").exists()


@pytest.mark.parametrize(
    ("content", "arguments", "cause"),
    [
        (b"AS", ["absent.txt"], "cannot be read"),
        (b"AS", ["list.txt", "-o", "no/such/folder.txt"], "cannot be written"),
        (b"Spade 2\nSpde 4\n", ["list.txt"], "Line 2"),
        (b"AS " * 400_000, ["list.txt"], "1 MiB"),
    ],
    ids=["absent", "unwritable", "misspelt", "large"],
)
def test_missing_refuses_with_the_cause(folder, content, arguments, cause):
    (folder / "list.txt").write_bytes(content)
    result = croupier("missing", *arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr
    assert not (folder / "missingCards.txt").exists()


def test_the_demo_without_its_extra_says_what_to_install():
    result = process("demo", before="import sys; sys.modules['simcord'] = None")
    assert (result.returncode, len(result.stderr.splitlines())) == (78, 1)
    assert ".[demo,photos]" in result.stderr


def test_settings_come_from_an_env_file_as_notepad_saves_it(folder):
    lines = ['DISCORD_TOKEN = "a.b.c" ', "DATABASE_URL=", "SHARD_COUNT=4", "SHARD_IDS=1, 3", "X=1"]
    text = "\r\n".join(lines)
    (folder / ".env").write_bytes(text.encode("utf-8-sig"))
    settings = Settings.load()
    assert (settings.token(), settings.shard_ids) == ("a.b.c", [1, 3])
    assert settings.database_url.endswith("croupier.db")
    assert "a.b.c" not in repr(settings)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "Set DISCORD_TOKEN"),
        (b"DISCORD_TOKEN=Bot a.b.c", "not a bot token"),
        (b"SHARD_COUNT=two", "SHARD_COUNT"),
        (b"SHARD_IDS=0", "needs SHARD_COUNT"),
    ],
)
def test_faulty_settings_are_named(folder, content, cause):
    (folder / ".env").write_bytes(content)
    with pytest.raises(SettingError, match=cause):
        Settings.load().token()


@pytest.mark.parametrize("url", ["croupier.db", "mysql://user:hunter2@host/name", "sqlite://"])
def test_a_faulty_database_url_is_named_without_its_password(url):
    with pytest.raises(SettingError, match="DATABASE_URL") as refusal:
        Database(url)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("save", [True, False])
def test_on_a_terminal_the_token_is_asked_for_and_may_be_saved(folder, monkeypatch, save):
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr("typer.prompt", lambda *_, **__: " a.b.c ")
    monkeypatch.setattr("typer.confirm", lambda *_, **__: save)
    env = folder / ".env"
    env.write_text("DISCORD_TOKEN=\nSHARD_COUNT=2")
    assert Settings.load().token(may_ask=True) == "a.b.c"
    assert env.read_text() == f"DISCORD_TOKEN={'a.b.c' if save else ''}\nSHARD_COUNT=2"
    if save and os.name == "posix":
        assert stat.S_IMODE(env.stat().st_mode) == 0o600
