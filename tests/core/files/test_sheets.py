"""Text files and workbooks, as rows of text with their looks."""

from datetime import date, timedelta

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from openpyxl.formatting.rule import CellIsRule
from openpyxl.styles import Border, Color, Font, PatternFill, Side

from core.errors import RuleError
from core.files.sheets import sheet_of_text, sheets_of
from core.files.values import Look
from tests.core.files.books import PURPOSE, ods, ods_cell, ods_row, ods_style, parts_of
from tests.core.marking.students import zipped
from tests.core.rosters import as_ods, as_xlsx

RED = PatternFill("solid", fgColor="FF0000")


def only_sheet(data, decimal_mark="."):
    (sheet,) = sheets_of(data, PURPOSE, decimal_mark)
    return sheet


@pytest.mark.parametrize(
    ("text", "delimiter", "last_row"),
    [
        ("a,b\n1,2", ",", ["1", "2"]),
        ("a\tb\r\n1,5\t2,5\r\n", "\t", ["1,5", "2,5"]),
        ("a|b\r1|2", "|", ["1", "2"]),
        ("Autumn, 2026\nName, first;GPA\nLi, Bo;3,5\nOh, Cy;2,5", ";", ["Oh, Cy", "2,5"]),
        ('Name,Days\nAl,"Mon;Tue"\nBo,Mon;Wed', ",", ["Bo", "Mon;Wed"]),
        ("sep=;\na,b\n1,2", ";", ["1,2"]),
        ("\ufeffAS\nKH\x1a", ",", ["KH"]),
    ],
)
def test_the_delimiter_is_the_one_that_makes_a_table(text, delimiter, last_row):
    sheet = sheet_of_text(text)
    assert (sheet.delimiter, sheet.rows[-1]) == (delimiter, last_row)


def test_a_quoted_line_break_stays_in_its_cell():
    sheet = sheet_of_text('sep=,\nAS,"swapped for\nKH"\n\n2C,')
    assert sheet.rows == [["AS", "swapped for\nKH"], [], ["2C", ""]]
    assert sheet.lines == [2, 4, 5]


def test_a_stray_quotation_mark_swallows_no_row():
    assert sheet_of_text('"Al,1\nBo,"2\n3"\n').rows == [['"Al', "1"], ["Bo", "2\n3"]]
    rows = sheet_of_text('Al 5",12,"3\n' * 20_000 + "Bo,1,2").rows
    assert rows == [['Al 5"', "12", '"3']] * 20_000 + [["Bo", "1", "2"]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_a_text_file_is_one_sheet(encoding):
    sheet = only_sheet("Name\tNote\nMüller\tgrün".encode(encoding))
    assert (sheet.rows, sheet.encoding) == ([["Name", "Note"], ["Müller", "grün"]], encoding)


def test_an_empty_file_has_no_rows():
    assert only_sheet(b"").rows == only_sheet(as_xlsx([])).rows == only_sheet(as_ods([])).rows == []


@pytest.mark.parametrize(
    "data",
    [b"%PDF-1.4\n", rb"{\rtf1 AS}", zipped({"word/document.xml": "<a/>"}), as_xlsx([[1]])[:-40]],
    ids=["PDF", "RTF", "Word", "cut short"],
)
def test_another_kind_of_file_is_unreadable(data):
    with pytest.raises(RuleError, match="unreadable"):
        sheets_of(data, PURPOSE)


@pytest.mark.parametrize("save", [as_xlsx, as_ods])
def test_values_are_text_from_a1(save):
    sheet = only_sheet(save([[], ["", 7, 3.5000000000000004, date(2026, 9, 1), "Zoë"]]), ",")
    assert sheet.rows == [[""] * 5, ["", "7", "3,5", "2026-09-01", "Zoë"]]
    assert (list(sheet.lines), sheet.delimiter, sheet.looks) == ([1, 2], "", {})


def test_excel_shows_ids_percentages_errors_and_formulas_with_no_result():
    def formats(sheet):
        sheet["A1"].number_format, sheet["B1"].number_format = "000", "0%"
        sheet["C1"].number_format = "0.0"
        sheet.parent.create_chartsheet().add_chart(openpyxl.chart.BarChart())

    book = as_xlsx([[7, 0.88, 3.54, "#DIV/0!", "=A1*2", True, timedelta(hours=30)]], formats)
    assert only_sheet(book).rows == [["007", "88%", "3.54", "#DIV/0!", "=A1*2", "TRUE", "30:00:00"]]


def test_a_workbook_may_hold_another_as_an_object():
    book = zipped(parts_of(as_xlsx([["Al"]])) | {"xl/embeddings/1.xlsx": as_xlsx([[1]])})
    assert only_sheet(book).rows == [["Al"]]


def test_a_cell_that_is_merged_over_rows_stands_in_each():
    rows, merged = [["UG", "a"], ["", "b"]], [["UG", "a"], ["UG", "b"]]
    assert only_sheet(as_xlsx(rows, lambda sheet: sheet.merge_cells("A1:A9"))).rows == merged
    rows[0][0] = ("UG", {"valuetype": "string", "numberrowsspanned": 9})
    assert only_sheet(as_ods(rows)).rows == merged


@pytest.mark.parametrize(
    ("how", "value", "look"),
    [
        ("fill", RED, Look(fill="FF0000")),
        ("fill", PatternFill("solid", fgColor=Color(theme=5)), Look(fill="theme 5")),
        ("fill", PatternFill("solid", fgColor=Color(indexed=3)), Look(fill="00FF00")),
        ("fill", PatternFill("solid", fgColor="FFFFFF"), None),
        ("font", Font(color="FF0000"), Look(ink="FF0000")),
        ("font", Font(color="000000"), None),
        ("font", Font(b=True, i=True), Look(bold=True, italic=True)),
        ("font", Font(u="single", strike=True), Look(underlined=True, struck=True)),
        ("font", Font(name="Arial", sz=9), Look(font="Arial 9")),
        ("comment", Comment("gone", "Ann"), Look(comment="gone")),
        ("border", Border(left=Side("thin")), None),
        (
            "value",
            CellRichText("A ", TextBlock(InlineFont(strike=True), "K")),
            Look(struck=True, is_partial=True),
        ),
        (
            "value",
            CellRichText("A", TextBlock(InlineFont(color="FF0000"), "♥")),
            Look(ink="FF0000", is_partial=True),
        ),
    ],
)
def test_an_excel_cell_has_its_look(how, value, look):
    sheet = only_sheet(as_xlsx([["AS", "KH"]], lambda sheet: setattr(sheet["B1"], how, value)))
    assert sheet.looks == ({(0, 1): look} if look else {})


def test_empty_excel_cells_keep_their_colour():
    def colour(sheet):
        sheet["C1"].fill = sheet.row_dimensions[2].fill = RED

    sheet = only_sheet(as_xlsx([["AS"], ["KH"]], colour))
    assert sheet.rows == [["AS", "", ""], ["KH", "", ""]]
    assert sheet.looks == dict.fromkeys([(0, 2), (1, 0), (1, 1), (1, 2)], Look(fill="FF0000"))


def test_excel_hides_rows_columns_and_sheets_and_has_rules():
    def hide(sheet):
        sheet.row_dimensions[2].hidden = True
        sheet.column_dimensions.group("B", "C", hidden=True)
        sheet.conditional_formatting.add("A1:A9", CellIsRule("equal", ["1"], fill=RED))
        sheet.parent.create_sheet("Old").sheet_state = "hidden"

    first, old = sheets_of(as_xlsx([[1, 2, 3, 4], [5]], hide), PURPOSE)
    assert first.looks == dict.fromkeys([(0, 1), (0, 2), (1, 0)], Look(hidden=True))
    assert (first.is_hidden, first.has_conditional_looks) == (False, True)
    assert (old.name, old.is_hidden, old.has_conditional_looks) == ("Old", True, False)


@pytest.mark.parametrize("line", ['style="solid"', 'type="single"'])
def test_an_open_document_cell_has_its_look(line):
    strike = f"style:text-line-through-{line}"
    styles = (
        ods_style("red", 'fo:background-color="#ff0000"', "table-cell")
        + ods_style("heir", 'fo:font-weight="bold" fo:color="#00ff00"', parent="red")
        + ods_style("struck", strike, family="text")
    )
    cells = [
        ods_cell("AS"),
        ods_cell("KH", "heir"),
        ods_cell('A <text:span text:style-name="struck">K</text:span>'),
        ods_cell("2C", before="<office:annotation><text:p>gone</text:p></office:annotation>"),
        ods_cell("", "red"),
    ]
    sheet = only_sheet(ods(ods_row(*cells), styles))
    assert sheet.rows == [["AS", "KH", "A K", "2C", ""]]
    assert sheet.looks == {
        (0, 1): Look(fill="FF0000", ink="00FF00", bold=True),
        (0, 2): Look(struck=True, is_partial=True),
        (0, 3): Look(comment="gone"),
        (0, 4): Look(fill="FF0000"),
    }


def test_open_document_columns_and_rows_give_their_cells_a_look():
    styles = ods_style("red", 'fo:background-color="#ff0000"', "table-cell")
    styles += ods_style("hidden", 'table:display="false"', "table", "table")
    table = (
        '<table:table-column/><table:table-column table:default-cell-style-name="red"/>'
        '<table:table-column table:visibility="collapse"/>'
        + ods_row(ods_cell("x", repeated=3))
        + ods_row(ods_cell("y"), attributes='table:visibility="filter"')
        + "<calcext:conditional-formats/>"
    )
    sheet = only_sheet(ods(table, styles, 'table:style-name="hidden"'))
    hidden = Look(hidden=True)
    assert sheet.looks == {(0, 1): Look(fill="FF0000"), (0, 2): hidden, (1, 0): hidden}
    assert (sheet.is_hidden, sheet.has_conditional_looks) == (True, True)
