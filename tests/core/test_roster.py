from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.styles import Font

from bot.features.eligible import Enquiry, _next_step
from bot.ui.screen import Form
from core.eligibility.projects import key_of
from core.eligibility.roster.draft import propose
from core.eligibility.roster.tables import book_of
from core.eligibility.roster.verdicts import judge, without_verdicts
from core.eligibility.rules import CLASSIC_PROJECTS, Condition, Fact, Project, Rule, Status
from core.errors import RuleError
from core.language import ENGLISH
from tests.core.rosters import as_csv, as_ods, as_xlsx, roster, rows_in

HEAD = "Name,Status,Hours,GPA,Course work\n"


def drafted(data, usual=None, projects=CLASSIC_PROJECTS):
    book = book_of(data.encode() if isinstance(data, str) else data)
    return propose(without_verdicts(book, projects, ENGLISH), projects, usual)


def judged(data):
    """Of a roster that needs no confirming."""
    draft = drafted(data)
    assert draft.is_plain()
    return judge(draft)


def confirmed(draft):
    header, *rows = rows_in(judge(draft).file, draft.book.delimiter)
    return [",".join(row[header.index("Project A") :][:2]) for row in rows]


def verdicts(data):
    return confirmed(judged(data).draft)


@pytest.mark.parametrize("save", [as_csv, as_xlsx, as_ods])
def test_own_columns_are_unchanged_and_the_file_can_be_sent_again(save):
    file = judged(save(roster(30))).file
    assert [row[:-2] for row in rows_in(file)] == rows_in(as_csv(roster(30)))
    assert judged(file).file == file


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("sep=;\nClass list\n\nName;Level;Hours;CGPA\nA;UG;11;3,6\nAverage;;11;3,6", "utf-8"),
        ("Name\tYear\tHours\tGPA\nA\tJunior\t11\t3.6\nName\tYear\tHours\tGPA", "utf-16"),
        ("Nombre;Nivel;Horas;Promedio\nJosé;Pregrado;11;3,6", "cp1252"),
        ("Nome;Nível;Horas;Média geral\nJoão;Graduação;11;3,6", "cp1252"),
        ("Nom;Niveau;Heures;Moyenne\nZoé;Licence;11;3,6", "cp1252"),
        ("Name;Abschluss;Stunden;GPA\nJörg;Bachelor;11;3,6", "cp1252"),
        ("ФИО;Статус;Часы;Средний балл\nИван;бакалавр;11;3,6", "cp1251"),
        ("氏名,区分,時間数,GPA\n田中,学部生,11,3.6", "cp932"),
        (HEAD + '"A\nB",Senior,11,"3,6",N/A', "utf-8"),
    ],
)
def test_a_roster_is_read_as_teachers_save_it(text, encoding):
    assert verdicts(text.encode(encoding)) == ["no,yes"]


@pytest.mark.parametrize("gpa", ["3,6", "3,1,", "3-Jun,", "35,"])
def test_a_faulty_row_is_reported_and_the_rest_go_on(gpa):
    _, faulty, sound = rows_in(judge(drafted(f"{HEAD}A,UG,12,{gpa}\nB,Grad,0,3.2,✓")).file)
    assert (faulty[6], bool(faulty[7]), sound[5:]) == ("needs GPA", True, ["yes", "yes", ""])


def test_a_workbook_is_read_as_it_is_shown():
    def change(sheet):
        sheet["A2"].number_format = "000"
        sheet.merge_cells("B2:B3")
        hidden = sheet.parent.copy_worksheet(sheet)
        hidden.sheet_state = "hidden"

    book = as_xlsx([["ID", "Level", "GPA"], [7, "UG", 3.6], [8, None, "=C2"]], change)
    assert [row[:5] for row in rows_in(judged(book).file)[1:]] == [
        ["007", "UG", "3.6", "needs hours", "yes"],
        ["8", "UG", "'=C2", "needs hours", "needs GPA"],
    ]


def test_a_student_who_is_struck_out_or_hidden_is_judged_and_named():
    def change(sheet):
        sheet["A2"].font = Font(strike=True)
        sheet.row_dimensions[4].hidden = True
        sheet.column_dimensions["C"].hidden = True

    rows = [["Name", "Level", "GPA"], ["Al", "UG", 3.6], ["Bo", "UG", 3.1], ["Cy", "UG", 2]]
    result = judged(as_xlsx(rows, change))
    assert len(result.students) == 3
    assert list(map(ENGLISH.text, result.draft.book.remarks)) == [
        "Struck out or hidden, but read like the rest: Al, Cy"
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("Al,UG,12,3.6\nBo,Grad,0,3.1", "no row of headings"),
        (as_xlsx([["Name", "GPA"]], lambda sheet: sheet.cell(9999, 51, 1)), "250,000 cells"),
        ("", "no row of headings"),
        (HEAD + "A,UG,1,3,no\n" * 10_001, "10,000 rows"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(64), r"not read \.xls"),
    ],
    ids=range(5),
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(RuleError, match=cause):
        judged(data)


NUMBERS = st.sampled_from(["0", "3", "3.5", "3.51"]).map(Decimal)
CONDITIONS = st.builds(
    Condition, st.sampled_from([Fact.HOURS, Fact.GPA]), NUMBERS, st.booleans()
) | st.just(Condition(Fact.COURSEWORK))
RULES = st.builds(Rule, st.lists(CONDITIONS, unique_by=lambda c: c.fact).map(tuple), st.booleans())
ANSWERS = st.fixed_dictionaries(
    {},
    optional={Fact.HOURS: NUMBERS, Fact.GPA: NUMBERS, Fact.COURSEWORK: st.booleans().map(Decimal)},
)


@settings(deadline=None)
@given(RULES, RULES, st.sampled_from(Status), ANSWERS)
def test_a_roster_agrees_with_what_the_student_is_told(undergraduate, graduate, status, answers):
    project = Project("P", undergraduate, graduate)
    row = ",".join(["A", status, *(str(answers.get(fact, "")) for fact in Fact)])
    cell = rows_in(judge(drafted(HEAD + row, projects=[project])).file)[1][-1]
    told = _next_step(Enquiry(status, key_of(project), answers), [project])
    if isinstance(told, Form):
        assert cell.lower() == "needs " + told.arg.partition("/")[0]
    else:
        meanings = {
            "You qualify for P.": "yes",
            "You do not qualify for P.": "no",
            "Have you completed your course work?": "needs course work",
        }
        assert cell == meanings[ENGLISH.text(told.blocks[0].lines[0])]
