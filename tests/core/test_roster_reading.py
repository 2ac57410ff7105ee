"""Rosters that invite a wrong verdict."""

import pytest

from core.eligibility.roster import summary
from core.eligibility.roster.verdicts import judge_roster
from core.eligibility.rules import CLASSIC_PROJECTS, Status
from core.errors import RuleError
from core.language import ENGLISH
from tests.core.rosters import as_csv, as_ods, as_xlsx, rows_in
from tests.core.test_roster import HEAD, judged, verdicts


def told(data):
    result = judged(data)
    lines = [*summary.first_faults(result.roster), *summary.warnings(result)]
    return "\n".join(map(ENGLISH.text, lines))


def statuses(text, usual=None):
    result = judge_roster(text.encode(), CLASSIC_PROJECTS, usual_status=usual)
    return [student.status for student in result.roster.students]


def with_gpas(heading, marks):
    return as_csv([["Name", "Status", heading], *(["A", "UG", mark] for mark in marks)])


def book_of(sheets):
    def fill(first):
        for name, rows in sheets.items():
            sheet = first.parent.create_sheet(name)
            for row in rows:
                sheet.append(row)

    return as_xlsx([], fill)


@pytest.mark.parametrize("usual", [None, *Status])
@pytest.mark.parametrize(
    "text",
    [
        "Name,Year,Program,GPA\nA,2,BSc CS,3\nB,1,MSc Data Science,3",
        "Name,Year,Course,GPA\nA,2,BSc (Hons) Physics,3\nB,1,PhD CS,3",
        "Name,Graduate?,GPA\nA,No,3\nB,Yes,3",
        "Name,Undergraduate,GPA\nA,TRUE,3\nB,FALSE,3",
    ],
)
def test_a_column_that_names_the_level_decides(text, usual):
    assert statuses(text, usual) == [Status.UNDERGRADUATE, Status.GRADUATE]


@pytest.mark.parametrize(
    ("heading", "cell"), [("Year", "1"), ("Year", "2nd year"), ("Class", "B"), ("Course", "MA 101")]
)
def test_a_year_a_section_or_a_course_is_no_status(heading, cell):
    text = f"Name,{heading},GPA\nA,{cell},3"
    with pytest.raises(RuleError, match="status option"):
        statuses(text)
    assert [statuses(text, usual) for usual in Status] == [[usual] for usual in Status]


@pytest.mark.parametrize("heading", ["Program", "Cohort", "Previous degree"])
def test_the_status_option_does_not_overrule_a_column_that_is_unclear(heading):
    text = f"Name,{heading},GPA\nA,BSc Robotics,3\n"
    assert statuses(text, Status.UNDERGRADUATE) == [Status.UNDERGRADUATE]
    with pytest.raises(RuleError, match=f'a graduate from "{heading}"'):
        statuses(text + "B,MSc Robotics,3", Status.UNDERGRADUATE)
    mixed = f"Name,Year,{heading},GPA\nA,Senior,BSc Robotics,3\nB,1,MSc Robotics,3"
    with pytest.raises(RuleError, match=f'a graduate from "{heading}"'):
        statuses(mixed, Status.UNDERGRADUATE)


@pytest.mark.parametrize(
    ("heading", "marks"),
    [
        ("GPA", ["4.0", "5", "6.5"]),
        ("GPA", ["4.0"] * 30 + ["6", "6"]),
        ("GPA", ["4.0"] * 30 + ["4/7"]),
        ("GPA", ["4.0", "4 out of 10"]),
        ("GPA", ["4.0", "88%"]),
        ("GPA", ["0.9", "0.75"]),
        ("GPA (7-point scale)", ["4.0"]),
        ("GPA out of 10", ["4.0"]),
        ("Notendurchschnitt", ["1,0", "3,7"]),
        ("Note", ["1,0", "3,7"]),
        ("Note gesamt", ["1,0", "3,7"]),
        ("Target GPA", ["4.0"]),
        ("High school GPA", ["4.0"]),
        ("First semester GPA", ["4.0"]),
        ("Final grade", ["4.0"]),
    ],
)
def test_marks_that_may_not_be_the_gpa_give_no_verdict(heading, marks):
    data = with_gpas(heading, marks)
    assert set(verdicts(data)) == {"needs hours,needs GPA"}
    assert told(data).count("\n") >= 1  # a cause, besides the missing hours


@pytest.mark.parametrize("heading", ["GPA", "GPA (out of 5)", "GPA 2026/27", "GPA (1022)"])
def test_one_slip_among_many_gpas_spoils_only_its_row(heading):
    cells = verdicts(with_gpas(heading, ["4.8"] * 10 + ["6.3"]))
    assert cells == ["needs hours,yes"] * 10 + ["needs hours,needs GPA"]


@pytest.mark.parametrize("heading", ["Total credit hours", "Total hours", "Hours to complete"])
def test_other_hours_give_no_verdict(heading):
    assert verdicts(f"Name,Status,{heading},GPA\nA,UG,90,4") == ["needs hours,yes"]


@pytest.mark.parametrize("heading", ["No course work", "Travaux non terminés", "Course work to do"])
def test_a_heading_that_is_turned_round_gives_no_verdict(heading):
    assert verdicts(f"Name,Status,{heading}\nA,Grad,yes") == ["yes,needs course work"]


def test_credits_decide_only_with_a_caution():
    assert '"Credits" for hours of programming' in told("Name,Status,Credits,GPA\nA,UG,12,4")
    assert not told("Name,Status,Total programming credits,GPA\nA,UG,12,4")


@pytest.mark.parametrize(
    "header",
    [
        "What is your name?,Are you an undergraduate or a graduate student?,"
        "How many hours of programming have you taken?,What is your GPA?,"
        "Have you finished your course work?",
        "First name,Level,Quiz: Hours (Real),GPA (Real),Assignment: Course work (Real)",
        "Name,Status [Total Pts: 0 Text] |1,Hours [Total Pts: 40 Score] |2,"
        "GPA [Total Pts: 4 Score] |125,Course work [Total Pts: 1 Complete/Incomplete] |126",
        "Name,Status Text Grade <Text>,Hours Points Grade <Numeric MaxPoints:40>,"
        "GPA Points Grade <Numeric MaxPoints:4>,Course work Text Grade <Text>",
    ],
)
def test_headings_from_forms_and_learning_platforms_are_read(header):
    assert verdicts(header + "\nA,UG,12,3.6,\nB,Grad,0,3,no") == ["yes,yes", "yes,no"]


@pytest.mark.parametrize("encoding", ["cp1250", "cp1251", "cp1253", "cp1254", "cp932", "mac_roman"])
def test_guessed_letters_are_shown_as_they_were_read(encoding):
    name = {"cp1251": "Иван", "cp1253": "Νίκος", "cp932": "田中"}.get(encoding, "Jürgen Çelik")
    text = HEAD + "Al,UG,1,3,no\n" * 20 + f"{name},UG,1,3,no"
    read = rows_in(judged(text.encode(encoding)).file)[-1][0]
    assert f"as in: {read}. If they look wrong, save it as CSV UTF-8" in told(text.encode(encoding))
    assert not told(text) + told(text.encode("utf-16"))


def test_headings_in_an_unknown_code_page_are_refused_with_a_hint():
    with pytest.raises(RuleError, match="CSV UTF-8"):
        judged("ФИО;Статус;Часы\nИванов Иван;бакалавр;12".encode("koi8_r"))


def test_a_made_up_student_and_a_footer_are_left_out_but_a_bare_name_is_not():
    text = HEAD + 'Al,UG,1,3,no\n"Student, Test",,,,\nEve Page\nPrepared by K. Lee'
    assert [row.number for row in judged(text).roster.left_out] == [3, 5]


@pytest.mark.parametrize("row", ["Graduate average,Graduate,9,3.5,", "Promedio del grupo,,9,3,"])
def test_a_row_that_sums_up_a_group_is_no_student(row):
    assert [row.number for row in judged(f"{HEAD}Sum Ma,MA,1,3,no\n{row}").roster.left_out] == [3]


@pytest.mark.parametrize(
    ("above", "verdict"),
    [
        (",,Remaining,Target", "needs hours,needs GPA"),
        ("Student,,,High school", "yes,needs GPA"),
        (",,Programming,Cumulative", "yes,yes"),
        (",,Class roster,", "yes,yes"),
        (",,Spring 2027,", "yes,yes"),
        ("Teacher,,Lee,", "yes,yes"),
    ],
)
def test_a_word_above_a_heading_is_part_of_it_unless_it_is_a_title(above, verdict):
    assert verdicts(f"{above}\nName,Status,Hours,GPA\nA,UG,12,4") == [verdict]


def test_a_stray_quotation_mark_swallows_no_student():
    text = HEAD + '"Al,UG,12,3,\nBo "B" Li,UG,0,4,\n"Cy" Oh,UG,12,4,\nDi",UG,0,3,\n'
    assert verdicts(text) == ["yes,no", "no,yes", "yes,yes", "no,no"]


def merged(rows):
    return as_xlsx(rows, lambda sheet: [*map(sheet.merge_cells, ["A1:A2", "B1:B2", "C1:D1"])])


@pytest.mark.parametrize("save", [as_csv, merged])
@pytest.mark.parametrize(
    ("upper", "lower", "row", "verdict"),
    [
        (["Hours", None, "GPA"], ["Math", "Programming", None], [30, 2, 4], "no,yes"),
        (["Results", None], ["Hours", "GPA"], [2, 4], "no,yes"),
        (["High school", None], ["Hours", "GPA"], [2, 4], "needs hours,needs GPA"),
    ],
)
def test_a_header_of_two_rows_is_read_as_one(save, upper, lower, row, verdict):
    rows = [["Name", "Status", *upper], [None, None, *lower], ["A", "UG", *row]]
    assert verdicts(save(rows)) == [verdict]


def test_sheets_are_joined_by_their_headings():
    one = [["Name", "Status", "Hours", "GPA"], ["A", "UG", 12, 3]]
    other = [["GPA", None, "hours", "Status", "Name"], [4, "late", 2, "UG", "B"]]
    book = book_of({"Mon": one, "Tue": other})
    assert rows_in(judged(book).file)[1:] == [
        ["3", "", "12", "UG", "A", "yes", "no", "Mon"],
        ["4", "late", "2", "UG", "B", "no", "yes", "Tue"],
    ]
    with pytest.raises(RuleError, match="headings differ: Mon, Tue"):
        judged(book_of({"Mon": one, "Tue": [row[:3] for row in one]}))


def test_sheets_that_are_named_for_both_levels_give_the_status():
    rows = [["Name", "Hours", "GPA", "Course work"], ["A", 0, 3, "yes"]]
    assert verdicts(book_of({"Undergraduates": rows, "Graduates": rows})) == ["no,no", "yes,yes"]
    with pytest.raises(RuleError, match="who is a graduate"):
        judged(book_of({"F": rows, "G": rows}))


def test_an_ods_file_is_read_with_its_merges_and_formats():
    padded = ("007", {"valuetype": "float", "value": 7})
    level = ("UG", {"valuetype": "string", "numberrowsspanned": 2})
    rounded = ("3.5", {"valuetype": "float", "value": 3.54})
    percent = ("50%", {"valuetype": "percentage", "value": 0.5})
    rows = [["ID", "Level", "Hours", "GPA"], [padded, level, 12, rounded], [8, "", percent, 3]]
    assert [row[:6] for row in rows_in(judged(as_ods(rows)).file)[1:]] == [
        ["007", "UG", "12", "3.54", "yes", "yes"],
        ["8", "UG", "50%", "3", "needs hours", "no"],
    ]


def test_no_heading_is_doubled_even_when_the_file_is_sent_again():
    file = judged("Name,Status,Hours,Project A,fault\nA,UG,many,team 1,late").file
    assert rows_in(file)[0][3:] == [
        *("Project A", "fault", "Project A (Croupier)", "Project B", "fault (Croupier)")
    ]
    assert judged(file).file == file


@pytest.mark.parametrize(
    ("others", "verdict"),
    [(["0", "1"], "yes"), (["0", "3", "8"], "needs course work"), (["78"], "needs course work")],
)
def test_a_one_among_counts_or_marks_is_not_completed_course_work(others, verdict):
    text = HEAD + "".join(f"A,G,40,3.9,{cell}\n" for cell in ("1", *others))
    assert verdicts(text)[0] == f"yes,{verdict}"


@pytest.mark.parametrize("shifted", ["Ray, Bob,UG,8,2.9,0", "Bob,UG,8,2,9,0", "Bob,UG,8,2,9,"])
def test_a_shifted_row_takes_no_verdict_from_the_others(shifted):
    text = HEAD + f"Ann,UG,30,3.75,0\nCy,G,9,3.2,1\n{shifted}"
    assert verdicts(text)[:2] == ["yes,yes", "yes,yes"]
    assert told(text).startswith("Row 4: Its cells do not line up")
