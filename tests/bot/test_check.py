import os
import pty
import subprocess
import sys

import discord
import pytest
import simcord.interactions
from typer.testing import CliRunner

from bot.cli import app
from tests.bot.test_cli import croupier, folder  # noqa: F401
from tests.core.marking.students import PICTURE, class_archive, zipped
from tests.core.marking.test_outputs import WIN, deal
from tests.core.marking.test_submissions import REPORT
from tests.core.rosters import rows_in

LOSS = WIN.replace("Jack wins", "Mary wins")


async def test_one_output_gets_its_mark_in_private(club):
    right = await club.run(club.mary, "check", file=("ann.txt", WIN.encode()))
    assert (right.private, right.lines[0], right.attachments) == (True, "✅ Correct", {})
    wrong = await club.run(club.mary, "check", file=("ann.txt", LOSS.encode()))
    assert (wrong.lines[0], wrong.lines[2]) == ("❌ Wrong", "> Mary wins the game!")
    assert "Line 3" in wrong.text
    assert '"Jack wins the game!"' in wrong.text
    unread = await club.run(club.mary, "check", file=("ann.png", PICTURE))
    assert unread.lines[0] == "❔ Not checked"


async def test_a_class_gets_counts_the_first_few_and_the_file(club):
    data, expected = class_archive(60)
    shown = await club.run(club.mary, "check", file=("class.zip", data))
    assert shown.private
    assert "Wrong · **6**" in shown.text
    assert "Not checked · **2**" in shown.text
    assert "5 more are not Correct." in shown.text
    assert (shown.text.count("/output.txt"), shown.text.count("assignsubmission")) == (3, 0)
    assert len((await shown.file("results.csv")).splitlines()) == len(expected) + 1


async def test_where_no_file_may_be_attached_the_rest_are_listed(club):
    barred = discord.PermissionOverwrite(attach_files=False)
    channel = club.guild.create_text_channel("plain", overwrites={club.guild.default_role: barred})
    data = zipped({f"@everyone {number}.txt": LOSS for number in range(300)})
    shown = await club.run(club.mary, "check", channel, file=("class.zip", data))
    assert not shown.attachments
    assert shown.text.count("❌") > 40
    assert "Attach Files" in shown.text
    assert "@everyone" not in shown.text


async def test_a_refusal_is_private(club):
    shown = await club.run(club.mary, "check", file=("class.zip", zipped({"a.zip": ""})))
    assert shown.is_refusal("another ZIP")


@pytest.fixture
def lab(folder):  # noqa: F811
    files = {
        "ann/out.txt": deal().encode(),
        "ann/missingCards.txt": REPORT.encode(),
        "bob/work.zip": zipped({"out.txt": LOSS}),
        "cy/shot.png": PICTURE,
        "di/work.zip": b"PK",
    }
    for name, data in files.items():
        (folder / ".lab" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / ".lab" / name).write_bytes(data)
    (folder / ".lab/ed").mkdir()
    return folder / ".lab"


def test_the_command_takes_a_folder_with_zips_in_it(lab):
    result = croupier("check", ".lab")
    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout.splitlines() == [
        '.lab/bob/work.zip/out.txt:3: Wrong (duel). These two cards give "Jack wins the game!"',
        ".lab/cy/: Not checked. I found no output as plain text, only shot.png.",
        ".lab/di/work.zip: Not checked. That ZIP is damaged or incomplete. Download it again.",
        ".lab/ed/: Not checked. This folder is empty.",
        "Correct: 2. Wrong: 1. Not checked: 3.",
        "Wrote results.csv.",
    ]
    assert len((lab.parent / "results.csv").read_bytes().splitlines()) == 7


def test_one_output_writes_a_file_only_when_asked(lab):
    assert croupier("check", ".lab/ann/out.txt").stdout == ".lab/ann/out.txt: Correct (deal).\n"
    assert not (lab.parent / "results.csv").exists()
    croupier("check", ".lab/ann/out.txt", "-o", "ann.csv")
    assert b"deal,Correct" in (lab.parent / "ann.csv").read_bytes()


def test_a_file_that_is_named_twice_counts_once(lab):
    result = croupier("check", ".lab/ann/missingCards.txt", ".lab/ann/out.txt", ".lab/ann")
    assert "Correct: 2. Wrong: 0. Not checked: 0." in result.stdout


@pytest.mark.parametrize("source", [".lab", ".lab/ann/out.txt"])
def test_no_input_is_overwritten(lab, source):
    result = croupier("check", source, "--output", str(lab / "ann/out.txt"))
    assert (result.exit_code, (lab / "ann/out.txt").read_text()) == (1, deal())
    assert "one of the files to check" in result.stderr


def test_a_second_run_passes_over_its_own_results(lab):
    first, second = (croupier("check", ".lab", "-o", ".lab/results.csv") for _ in range(2))
    assert (second.exit_code, second.stdout) == (0, first.stdout)


@pytest.mark.parametrize(
    ("source", "cause"),
    [("nothing", "does not exist"), (".lab/di/work.zip", "damaged"), (".lab/ed", "no files")],
)
def test_what_cannot_be_marked_exits_with_1(lab, source, cause):
    result = croupier("check", source)
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr


def test_a_terminal_is_shown_progress(lab):
    screen, terminal = pty.openpty()
    command = [sys.executable, "-c", "from bot.cli import app; app()", "check", ".lab"]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=terminal, env=environment, check=True)
    os.close(terminal)
    with os.fdopen(screen, "rb", buffering=0) as shown:
        assert b"100%" in shown.read(4096)


async def test_results_have_semicolons_where_excel_expects_them(club, monkeypatch):
    base_payload = simcord.interactions.base_payload

    def in_german(backend, **who):
        record, payload = base_payload(backend, **who)
        return record, payload | {"locale": "de"}

    monkeypatch.setattr(simcord.interactions, "base_payload", in_german)
    shown = await club.run(club.jack, "check", file=("a.zip", zipped({"a.txt": WIN, "b.txt": WIN})))
    assert rows_in(await shown.file("results.csv"), ";")[1] == ["a.txt", "duel", "Correct", "", ""]


def test_german_results_of_an_earlier_run_are_replaced(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_NUMERIC", "de_DE.UTF-8")
    for name in ("a.txt", "b.txt"):
        (tmp_path / name).write_text(WIN)
    assert [CliRunner().invoke(app, ["check", "."]).exit_code for _ in range(2)] == [0, 0]
    rows = rows_in((tmp_path / "results.csv").read_bytes(), ";")
    assert [row[0] for row in rows] == ["file", "a.txt", "b.txt"]
