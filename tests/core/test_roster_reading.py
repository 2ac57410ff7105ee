"""Rosters that invite a wrong verdict."""

import pytest

from core.eligibility.roster import summary
from core.eligibility.roster.draft import propose
from core.eligibility.roster.headings import Role
from core.eligibility.roster.verdicts import judge
from core.eligibility.rules import CLASSIC_PROJECTS, Status
from core.language import ENGLISH
from tests.core.rosters import as_csv, as_ods, as_xlsx, rows_in
from tests.core.test_roster import HEAD, confirmed, drafted, judged, verdicts

UG, GRAD = Status


def told(data):
    result = judge(drafted(data))
    return "\n".join(map(ENGLISH.text, [*summary.first_faults(result), *summary.warnings(result)]))


def choosing(draft, role, label):
    return draft.with_column(role, next(one for one in draft.offered if one.label == label))


def label_of(draft, role):
    return draft.columns[role].label if role in draft.columns else None


def with_gpas(heading, marks):
    return as_csv(
        [["Name", "Status", heading], *([f"A{at}", "UG", mark] for at, mark in enumerate(marks))]
    )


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
        "Name,UG/PG,GPA\nA,UG,3\nB,PG,3",
        "Name,Status,Level,GPA\nA,Enrolled,UGRD,3\nB,Enrolled,GRAD,3",
        "Name,Graduate?,GPA\nA,No,3\nB,Yes,3",
        "Name,Undergraduate,GPA\nA,TRUE,3\nB,FALSE,3",
    ],
)
def test_a_column_that_names_the_level_decides(text, usual):
    draft = drafted(text, usual)
    assert (draft.statuses(), Role.STATUS in draft.doubts()) == ([UG, GRAD], False)


@pytest.mark.parametrize(
    ("heading", "cell"), [("Year", "1"), ("Year", "2nd year"), ("Class", "B"), ("Course", "MA 101")]
)
def test_a_year_a_section_or_a_course_is_no_status(heading, cell):
    text = f"Name,{heading},GPA\nA,{cell},3"
    assert (drafted(text).is_plain(), drafted(text).statuses()) == (False, [None])
    assert [drafted(text, usual).statuses() for usual in Status] == [[UG], [GRAD]]


@pytest.mark.parametrize("usual", [None, *Status])
@pytest.mark.parametrize(
    "columns",
    [
        ["Acad Career", "UGRD", "GRAD"],
        ["Degree", "BSCS", "MSCS"],
        ["Cohort", "BSc Robotics", "MSc Robotics"],
        ["Degree,Applying for", "None,BSc", "BSc,MSc"],
        ["Year,Program", "Senior,BSc Robotics", "1,MSc Robotics"],
    ],
)
def test_a_status_that_is_only_likely_is_proposed_whatever_the_option_says(columns, usual):
    draft = drafted("Name,{},GPA\nA,{},3\nB,{},3".format(*columns), usual)
    assert (draft.is_plain(), draft.statuses()) == (False, [UG, GRAD])


@pytest.mark.parametrize("cell", ["Non-graduate", "Pre-MSc", "L7 (MSc)", "Graduates › Auditors"])
def test_a_status_among_unknown_words_gets_no_meaning(cell):
    draft = drafted(f"Name,Status,GPA\nA,UG,3\nB,{cell},3")
    assert (draft.is_plain(), draft.statuses()) == (False, [UG, None])


def test_level_7_is_not_the_seventh_year_of_a_french_licence():
    assert drafted("Name,Level,GPA\nA,L3,3\nB,L7,3").statuses() == [UG, None]


def test_a_status_word_has_the_meaning_that_the_teacher_gives_it_or_none():
    draft = drafted("Name,Level,Hours,GPA\nA,300,3,3\nB,800,3,3\nC,Audit,3,3\nD,PhD,3,3")
    words = draft.asked(Role.STATUS)
    assert (draft.is_plain(), words) == (False, ["300", "800", "Audit"])
    draft = draft.with_words(Role.STATUS, False, ["300", "800"], words)
    assert draft.with_words(Role.STATUS, True, ["800"], words).statuses() == [UG, GRAD, None, GRAD]
    assert draft.with_words(Role.STATUS, False, [], words).statuses() == [None, None, None, GRAD]
    assert not drafted("Name,Level,GPA\nA,300,3\nB,800,3", UG).is_plain()


def test_headings_in_another_language_are_chosen_from_the_menus():
    draft = drafted("Lista\nImię;Stopień;Godziny;Średnia\nAla;I;12;3,4\nOla;I;9;3,6", UG)
    assert draft.doubts() == [Role.HOURS, Role.GPA]
    draft = choosing(choosing(draft, Role.HOURS, "Godziny"), Role.GPA, "Średnia")
    assert confirmed(draft) == ["yes,no", "no,yes"]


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
    assert set(confirmed(drafted(data))) == {"needs hours,needs GPA"}
    assert "GPA" in told(data)


@pytest.mark.parametrize("heading", ["GPA", "GPA (out of 5)", "GPA 2026/27", "GPA (1022)"])
def test_one_slip_among_many_gpas_spoils_only_its_row(heading):
    cells = verdicts(with_gpas(heading, ["4.8"] * 10 + ["6.3"]))
    assert cells == ["needs hours,yes"] * 10 + ["needs hours,needs GPA"]


@pytest.mark.parametrize(
    ("headings", "cells", "role", "proposed"),
    [
        ("Hours Earned", "12", Role.HOURS, "Hours Earned"),
        ("Credit Hours", "12", Role.HOURS, "Credit Hours"),
        ("Hours Earned", "69", Role.HOURS, None),
        ("Hours", "69", Role.HOURS, None),
        ("Hours absent", "12", Role.HOURS, None),
        ("Programming hours remaining", "12", Role.HOURS, None),
        ("Credits,CS credits", "30,12", Role.HOURS, "CS credits"),
        ("Hours,Coding experience (hrs)", "3,12", Role.HOURS, "Hours"),
        ("Python", "12", Role.HOURS, None),
        ("GPA,CGPA", "3,4", Role.GPA, "CGPA"),
        ("HS GPA,College GPA", "3,4", Role.GPA, "College GPA"),
        ("Average", "4", Role.GPA, "Average"),
    ],
)
def test_a_heading_that_could_mean_two_things_is_asked_about(headings, cells, role, proposed):
    draft = drafted(f"Name,Status,{headings}\nA,UG,{cells}")
    assert (role in draft.doubts(), label_of(draft, role)) == (True, proposed)


def test_an_explicit_heading_is_used_at_once_beside_vague_ones():
    text = "Name,Status,Units Taken,CS Prog Hrs,Term GPA,Cum GPA\nA,UG,3,12,3,4"
    assert verdicts(text) == ["yes,yes"]


def test_only_what_a_verdict_needs_is_asked_about():
    text = "Name,Status,Credits,GPA,Coursework mark\nA,UG,3,4,65"
    assert drafted(text).doubts() == [Role.HOURS]
    assert drafted(text, projects=CLASSIC_PROJECTS[1:]).is_plain()


@pytest.mark.parametrize(
    ("heading", "done", "undone"),
    [
        ("Outstanding Coursework", "No", "Yes"),
        ("Travaux non terminés", "non", "oui"),
        ("Course work", "x", "no"),
        ("Course work", "✓", "x"),
    ],
)
def test_course_work_that_could_be_read_either_way_is_proposed(heading, done, undone):
    draft = drafted(f"Name,Status,{heading}\nA,Grad,{done}\nB,Grad,{undone}")
    assert (draft.is_plain(), confirmed(draft)) == (False, ["yes,yes", "yes,no"])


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
    text = HEAD + "".join(f"Al{at},UG,1,3,no\n" for at in range(20)) + f"{name},UG,1,3,no"
    read = rows_in(judged(text.encode(encoding)).file)[-1][0]
    assert f"as in: {read}. If they look wrong, save it as CSV UTF-8" in told(text.encode(encoding))
    assert not told(text) + told(text.encode("utf-16"))


def test_headings_in_an_unknown_code_page_are_asked_about_with_a_hint():
    data = "ФИО;Статус;Часы\nИванов Иван;бакалавр;12".encode("koi8_r")
    assert not drafted(data).is_plain()
    assert "CSV UTF-8" in told(data)


def test_a_made_up_student_and_a_footer_are_left_out_but_a_bare_name_is_not():
    text = HEAD + 'Al,UG,1,3,no\n"Student, Test",,,,\nEve Page\nPrepared by K. Lee'
    assert [row.number for row in judged(text).draft.book.left_out] == [3, 5]


@pytest.mark.parametrize("row", ["Graduate average,Graduate,9,3.5,", "Promedio del grupo,,9,3,"])
def test_a_row_that_sums_up_a_group_is_no_student(row):
    assert [row.number for row in judged(f"{HEAD}Sum Ma,MA,1,3,no\n{row}").draft.book.left_out] == [
        3
    ]


@pytest.mark.parametrize(
    ("text", "students"),
    [
        ("Name,Hours,GPA\nAl,1,3\nMean,12,4", 2),
        ("Last name,First name,Status,GPA\nMean,Sok,,4\nLi,Al,UG,3", 2),
        ("ID,Name,Hours,GPA\n1,Al,1,3\n2,Mean,12,4", 2),
        ("ID,Name,Hours,GPA\n1,Al,1,3\n,Mean,1,3\n,Max,1,3", 1),
        ("Name,Status,GPA\nAl,UG,3\nMean,,3", 1),
    ],
)
def test_mean_is_a_student_unless_it_is_at_the_foot_and_lacks_what_students_have(text, students):
    assert len(drafted(text, UG).table.rows) == students


@pytest.mark.parametrize(
    ("above", "doubts"),
    [
        (",,Remaining,Target", [Role.HOURS, Role.GPA]),
        ("Student,,,High school", [Role.GPA]),
        (",,Programming,Cumulative", []),
        ("Class roster,6,,", []),
        ("Teacher,,Lee,\n", []),
    ],
)
def test_a_word_just_above_a_heading_is_part_of_it(above, doubts):
    assert drafted(f"{above}\nName,Status,Hours,GPA\nA,UG,12,4").doubts() == doubts


@pytest.mark.parametrize(
    "text",
    [
        HEAD.replace("Status,", "") + "Undergraduates\nA,12,3,\n\nGraduates (1),,,\nB,0,3,yes",
        HEAD.replace("Status,", "") + "Level:,UG\nA,12,3,\nTotal,12,,\nLevel:,PhD\nB,0,3,yes",
        "UNDERGRADUATES\nName,Hours,GPA\nA,12,3\n\nGRADUATES\nName,Course work\nB,yes",
    ],
)
def test_a_row_may_give_the_status_of_those_below_it(text):
    assert verdicts(text) == ["yes,no", "yes,yes"]
    assert confirmed(drafted(judged(text).file)) == ["yes,no", "yes,yes"]


def test_a_title_with_a_remark_beside_it_still_ends_the_section_above():
    text = "Name,GPA\nUndergraduates\nA,3\nGraduates\nB,3\nUndergraduates,joined late\nC,3"
    assert (drafted(text).is_plain(), drafted(text).statuses()[-1]) == (False, None)


def test_students_called_ma_and_junior_begin_no_section():
    text = "Name,GPA\nUndergraduates\nMa,3\nAl,4\nGraduates\nJunior,3\nBo,4"
    assert drafted(text).statuses() == [UG, UG, GRAD, GRAD]


def test_a_section_with_an_unknown_title_is_asked_about():
    draft = drafted("Name,Hours,GPA\nUndergraduates\nA,1,3\nGraduates\nB,1,3\nStaff\nC,1,3")
    assert (draft.is_plain(), draft.asked(Role.STATUS)) == (False, ["Graduates › Staff"])
    assert draft.statuses() == [UG, GRAD, None, None]


def test_seniors_after_graduates_are_undergraduates():
    assert judged("Name,GPA\nGraduate students\nA,3\nSeniors\nB,3").draft.statuses() == [GRAD, UG]


@pytest.mark.parametrize("usual", [None, UG])
@pytest.mark.parametrize(
    ("text", "students"),
    [
        ("Graduate Teaching Assistant: Pat Lee\nName,GPA\nA,3", 1),
        ("Name,GPA\nA,3\nRavi Master\nB,3\nTom Senior\nC,3", 5),
        ("Name,GPA\nA,3\nUndergraduates (1)\nB,3\nGraduates (1)", 2),
        ("Undergraduates: 1\nGraduates: 1\nName,GPA\nA,3\nB,3", 2),
    ],
)
def test_a_row_that_only_mentions_a_status_gives_it_to_nobody(text, students, usual):
    draft = drafted(text, usual)
    assert (draft.is_plain(), draft.statuses()) == (False, [usual] * students)


def test_a_lone_cell_that_is_counted_as_a_student_is_named():
    lines = summary.how_read(drafted(HEAD + "A,UG,1,3,\nLate additions\nB,UG,1,3,"))
    assert 'may be titles: "Late additions" (row 3)' in ENGLISH.text(lines[-1])


def test_a_table_above_one_with_more_headings_is_read():
    text = (
        "Undergraduates\nName,Hours,GPA\nA,12,3\n\nGraduates\nName,Hours,GPA,Course work\nB,0,3,yes"
    )
    assert verdicts(text) == ["yes,no", "yes,yes"]


def test_tables_with_statuses_are_all_proposed_and_one_left_out_is_named():
    draft = drafted(f"Name,Status,GPA\nA,UG,3\nB,UG,3\n{HEAD}C,PG,3,3,yes")
    assert (draft.is_plain(), draft.chosen_tables) == (False, [0, 1])
    warnings = summary.warnings(judge(propose(draft.book, CLASSIC_PROJECTS, None, [1])))
    assert list(map(ENGLISH.text, warnings)) == ["Tables left out (2 students): Row 1: 2 students"]


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        (HEAD + "Ann,UG,6,3,\nBo,UG,6,3,\nann,UG,6,3,", 'counted alone: "ann" (row 4)'),
        ("Pupil,Status,GPA\nAnn,UG,3\nAnn,UG,4", 'counted alone: "Ann" (row 3)'),
        ("Name,Status,GPA,,Name,Course work\nA,UG,3,,B,yes", '"Name" stands twice'),
        (f"Ann,UG,12,3,no\n\n{HEAD}Bo,UG,6,3,", 'no verdict: "Ann" (row 1)'),
    ],
)
def test_students_who_may_be_missed_or_counted_twice_wait_for_confirm(text, remark):
    assert (drafted(text).is_plain(), remark in told(text)) == (False, True)


def test_a_sheet_of_students_with_no_headings_waits_for_confirm():
    book = book_of({"Class": [HEAD.split(","), ["A", "UG", 3, 4]], "Late": [["Bo", "UG", 3, 4]]})
    assert (drafted(book).is_plain(), '"Bo" (Late, row 1)' in told(book)) == (False, True)


def test_no_table_is_left_out_at_once():
    first, other = [["Name", "GPA"], ["A", 3]], [["CS 101"], ["Name", "Hours"], ["C", 3]]
    sheets = {"UG": [HEAD.split(","), ["B", "UG", 3, 4]], "Grad": first + other}
    assert drafted(book_of(sheets)).book.has_doubtful_tables


def test_a_sheet_called_master_may_list_everyone():
    head, ann, cy = ["Name", "GPA"], ["Ann", 3], ["Cy", 3]
    draft = drafted(book_of({"Master": [head, ann, cy], "UG": [head, ann], "Grad": [head, cy]}))
    assert (draft.book.has_doubtful_tables, draft.statuses()) == (True, [None, None, UG, GRAD])
    assert propose(draft.book, CLASSIC_PROJECTS, None, [1, 2]).statuses() == [UG, GRAD]
    assert not drafted(book_of({"Master": [head, cy], "UG": [head, ann]})).is_plain()


def test_a_status_column_is_preferred_to_a_sheet_called_master_list():
    head, ann = ["Name", "Status", "GPA"], ["Ann", "UG", 3]
    sheets = {"Master List": [head, ann, ["Bo", None, 3]], "Undergrad": [head, ann]}
    assert label_of(drafted(book_of(sheets)), Role.STATUS) == "Status"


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
    assert confirmed(drafted(save(rows))) == [verdict]


def test_sheets_are_joined_by_their_headings():
    one = [["Name", "Status", "Hours", "GPA"], ["A", "UG", 12, 3]]
    other = [["GPA", None, "hours", "Status", "Name"], [4, "late", 2, "UG", "B"]]
    book = book_of({"Mon": one, "Tue": other})
    assert rows_in(judged(book).file)[1:] == [
        ["3", "", "12", "UG", "A", "yes", "no", "Mon"],
        ["4", "late", "2", "UG", "B", "no", "yes", "Tue"],
    ]


def test_sheets_with_other_headings_are_chosen_from_a_menu():
    absences = [["Name", "Hours"], ["A", 30]]
    draft = drafted(book_of({"Away": absences, "Class": [HEAD.split(","), ["A", "UG", 3, 4]]}))
    assert (draft.is_plain(), draft.chosen_tables, confirmed(draft)) == (False, [1], ["no,yes"])
    assert len(propose(draft.book, CLASSIC_PROJECTS, None, [0, 1]).table.rows) == 2


def test_sheets_that_are_named_for_both_levels_give_the_status():
    rows = [["Name", "Hours", "GPA"], ["A", 0, 3]]
    others = [["Name", "CGPA", "Course work"], ["B", 3, "yes"]]
    assert verdicts(book_of({"Undergrad": rows, "Grad": others})) == ["no,no", "yes,yes"]
    assert not drafted(book_of({"F": rows, "G": rows})).is_plain()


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
    file = judge(drafted("Name,Status,Hours,Project A,fault\nA,UG,many,team 1,late")).file
    assert rows_in(file)[0][3:] == [
        *("Project A", "fault", "Project A (Croupier)", "Project B", "fault (Croupier)")
    ]
    assert judge(drafted(file)).file == file


@pytest.mark.parametrize(
    ("others", "verdict"),
    [(["0", "1"], "yes"), (["0", "3", "8"], "needs course work"), (["78"], "needs course work")],
)
def test_a_one_among_counts_or_marks_is_not_completed_course_work(others, verdict):
    text = HEAD + "".join(f"A,G,40,3.9,{cell}\n" for cell in ("1", *others))
    assert confirmed(drafted(text))[0] == f"yes,{verdict}"


@pytest.mark.parametrize("shifted", ["Ray, Bob,UG,8,2.9,0", "Bob,UG,8,2,9,0", "Bob,UG,8,2,9,"])
def test_a_shifted_row_takes_no_verdict_from_the_others(shifted):
    text = HEAD + f"Ann,UG,30,3.75,no\nCy,G,9,3.2,yes\n{shifted}"
    assert confirmed(drafted(text))[:2] == ["yes,yes", "yes,yes"]
    assert told(text).startswith("Row 4: Its cells do not line up")
