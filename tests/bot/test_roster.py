from datetime import timedelta

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.features.fleeting import MINUTES
from bot.features.roster import waiting
from bot.store.schema import metadata
from tests.core.rosters import as_csv, rows_in

ROSTER = b"Name,Status,Hours,GPA\nAnn,,12,3.5\nBo,Graduate,0,\n"
TWICE = b"Name,Status,Hours,GPA\nAnn,UG,6,3.5\nAnn,UG,6,3.5\n"
UNCLEAR = (
    b"Name,Acad Career,Credit Hours,Python,GPA,Outstanding Coursework\n"
    b"Ann,L4,30,9,3.6,\nBo,L7,12,0,3.1,No\nCy,Guest,3,3,3,\n"
)
RIGHT = [["no", "yes"], ["yes", "yes"], ["needs status", "needs status"]]


async def drafted(club, data=UNCLEAR):
    return await club.run(club.jack, "eligible", roster=("class.csv", data))


async def verdicts_in(shown):
    header, *rows = rows_in(await shown.file("eligibility.csv"))
    return [row[header.index("Project A") :][:2] for row in rows]


async def test_a_roster_is_judged_privately_with_the_options_that_make_sense(club):
    file = ("class.csv", ROSTER)
    shown = await club.run(
        club.jack, "eligible", roster=file, project="B", status="Undergraduate Student"
    )
    assert (shown.private, shown.lines[:2]) == (True, ["2 students", "Project B"])
    rows = rows_in(await shown.file("eligibility.csv"))
    assert [row[4:] for row in rows] == [["Project B"], ["no"], ["needs course work"]]
    assert (await club.run(club.jack, "eligible", roster=file, gpa=3.0)).is_refusal("Leave those")


def test_the_command_line_writes_the_file_and_never_over_its_input(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "class.csv").write_bytes(ROSTER)
    assert CliRunner().invoke(app, ["eligible", "class.csv"]).exit_code == 0
    written = (tmp_path / "eligibility.csv").read_bytes()
    assert [row[4] for row in rows_in(written)] == ["Project A", "needs status", "yes"]
    assert CliRunner().invoke(app, ["eligible", "class.csv", "--status", "Graduate"]).exit_code == 0
    assert rows_in((tmp_path / "eligibility.csv").read_bytes())[1][4] == "yes"
    again = CliRunner().invoke(app, ["eligible", "eligibility.csv"])
    assert (again.exit_code, "roster itself" in again.output) == (1, True)


async def test_menus_lead_to_the_verdicts_and_nothing_is_stored(club):
    shown = await drafted(club)
    assert (shown.private, shown.attachments, list(shown.buttons)) == (True, {}, ["Confirm"])
    assert [shown.chosen_in(menu) for menu in ("status", "hours", "gpa", "completed")] == [
        *(["Acad Career"], ["Credit Hours"], ["GPA"], ["No"])
    ]
    shown = await club.choose_in(club.jack, shown, "hours", "Python")
    shown = await club.choose_in(club.jack, shown, "undergraduate", "L4", "L7")
    shown = await club.choose_in(club.jack, shown, "graduate", "L7")
    assert (shown.chosen_in("undergraduate"), shown.attachments) == (["L4"], {})
    assert "Left as unknown: Guest" in shown.text
    assert await verdicts_in(await club.press(club.jack, shown, "Confirm")) == RIGHT

    def rows(db):
        return [row for table in metadata.sorted_tables for row in db.execute(table.select())]

    assert "Python" not in repr(await club.database.run(rows))


async def test_a_fact_may_have_no_column_and_a_class_one_status(club):
    shown = await club.choose_in(club.jack, await drafted(club), "hours", "None of these")
    shown = await club.choose_in(club.jack, shown, "status", "All are undergraduates")
    assert shown.chosen_in("status") == ["All are undergraduates"]
    shown = await club.press(club.jack, shown, "Confirm")
    assert await verdicts_in(shown) == [["needs hours", its] for its in ("yes", "no", "no")]


async def test_any_of_100_columns_and_of_60_words_can_be_chosen(club):
    header = ["Name", "Level", *(f"Q{number}" for number in range(98))]
    rows = [["A", f"Track {number}", *[0] * 97, 12] for number in range(60)]
    shown = await drafted(club, as_csv([header, *rows]))
    for _ in range(4):
        shown = await club.choose_in(club.jack, shown, "hours", "More columns…")
    shown = await club.choose_in(club.jack, shown, "hours", "Q97")
    shown = await club.choose_in(club.jack, shown, "undergraduate", "Track 0")
    shown = await club.press(club.jack, shown, "More words", "More words")
    shown = await club.choose_in(club.jack, shown, "undergraduate", "Track 59")
    verdicts = await verdicts_in(await club.press(club.jack, shown, "Confirm"))
    assert [one for one, _ in verdicts] == ["yes", *["needs status"] * 58, "yes"]


async def test_tables_with_other_headings_are_chosen_from_a_menu(club):
    shown = await drafted(club, ROSTER + b"\nName,Level,GPA\nCy,UG,4\n")
    both = [one["label"] for one in shown.menu("tables")["options"]]
    assert (both, shown.chosen_in("tables")) == (
        ["Row 1: 2 students", "Row 5: 1 student"],
        both,
    )
    shown = await club.choose_in(club.jack, shown, "tables", both[1])
    shown = await club.press(club.jack, shown, "Confirm")
    assert await verdicts_in(shown) == [["needs hours", "yes"]]
    assert "Tables left out (2 students)" in shown.text


async def test_a_student_on_two_rows_is_named_before_any_verdict(club):
    shown = await drafted(club, TWICE)
    assert (shown.attachments, '"Ann" (row 3)' in shown.text) == ({}, True)
    assert '"Ann" (row 3)' in (await club.press(club.jack, shown, "Confirm")).text


def test_on_the_command_line_a_student_on_two_rows_needs_yes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "class.csv").write_bytes(TWICE)
    runs = [CliRunner().invoke(app, ["eligible", "class.csv", *more]) for more in ([], ["--yes"])]
    assert [(run.exit_code, "(row 3)" in run.output) for run in runs] == [(1, True), (0, True)]


async def test_a_second_confirm_changes_nothing_and_says_why(club):
    shown = await drafted(club)
    stored = club.env.backend.get_message(shown.message.channel.id, shown.message.id)
    components = stored.components
    assert (await club.press(club.jack, shown, "Confirm")).attachments
    stored.components = components  # as a phone that has not redrawn it yet
    assert (await club.press(club.jack, shown, "Confirm", after=0)).is_refusal("confirmed this")


@pytest.mark.parametrize("cause", ["time", "restart"])
async def test_a_draft_that_is_gone_says_what_to_do(club, cause):
    shown = await drafted(club)
    if cause == "time":
        await club.wait(timedelta(minutes=MINUTES + 1))
    else:
        waiting._drafts._values.clear()
    shown = await club.press(club.jack, shown, "Confirm")
    assert ("send it again" in shown.text, shown.buttons, shown.attachments) == (True, {}, {})


def test_on_the_command_line_options_stand_in_for_the_menus(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "class.csv").write_bytes(UNCLEAR)
    output = tmp_path / "eligibility.csv"

    def run(*options):
        return CliRunner().invoke(app, ["eligible", "class.csv", *options])

    asked = run()
    assert (asked.exit_code, output.exists()) == (1, False)
    assert "--hours-column 'Credit Hours'" in asked.output
    assert "--completed No" in asked.output
    assert "No filled column is called" in run("--gpa-column", "CGPA").output
    assert "is not in the status column" in run("--graduate", "L8").output
    options = ["--hours-column", "python", "--undergraduate", "L4", "--graduate", "L7"]
    assert (run(*options).exit_code, output.exists()) == (1, False)
    assert run(*options, "--yes").exit_code == 0
    assert [row[6:8] for row in rows_in(output.read_bytes())[1:]] == RIGHT
    options += ["--status-column", "2", "--coursework-column", "6", "--completed", "No"]
    assert run(*options, "--graduate", "Guest").exit_code == 0
