"""A small workbook cannot take much memory, and its refusal names the limit that it passed."""

import io
import pickle
import subprocess
import sys
import zipfile

import pytest
from openpyxl.comments import Comment
from openpyxl.styles import Font

from core.errors import RuleError
from core.files.sheets import sheets_of
from tests.core.files.books import PURPOSE, edited, ods, ods_cell, ods_row, ods_style, parts_of
from tests.core.marking.students import zipped
from tests.core.rosters import as_xlsx

SHEET, WHOLE_SHEET = "xl/worksheets/sheet1.xml", b'"A1:XFD1048576"'
CELLS, TEXT, UNPACKED = "100,000 cells", "1,048,576 characters", "1 MiB"
FORMATTING, UNREADABLE = "too much formatting", "unreadable"


def with_cells(*places):
    return as_xlsx([], lambda sheet: [sheet.__setitem__(place, 1) for place in places])


def with_rows(xml):
    return edited(with_cells(), SHEET, b"<sheetData>", b"<sheetData>" + xml.encode())


def after_the_cells(xml):
    return edited(with_cells("A1"), SHEET, b"</sheetData>", b"</sheetData>" + xml)


def one_sheet_under_many_names():
    relationships = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    twin = '<sheet xmlns:q="{0}" name="B{1}" sheetId="{1}" q:id="rId1"/>'
    twins = "".join(twin.format(relationships, number) for number in range(2, 1000)).encode()
    book = with_rows("<row>" + '<c t="n" s="0" a="" b="" d="" e=""/>' * 10_000 + "</row>")
    return edited(book, "xl/workbook.xml", b"</sheets>", twins + b"</sheets>")


def one_long_text_in_many_cells():
    book = with_rows('<row><c t="s"><v>0</v></c></row>' * 10_000)
    namespace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    texts = f'<sst xmlns="{namespace}"><si><t>{"x" * 500_000}</t></si></sst>'
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    listed = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/></Types>'
    book = edited(book, "[Content_Types].xml", b"</Types>", listed.encode())
    return zipped(parts_of(book) | {"xl/sharedStrings.xml": texts})


def a_comment_on_every_cell():
    book = as_xlsx([[1]], lambda sheet: setattr(sheet["A1"], "comment", Comment("a", "b")))
    return edited(book, "xl/comments/comment1.xml", b'"A1"', WHOLE_SHEET)


def padded(size, claimed=None, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO(with_cells("A1"))
    with zipfile.ZipFile(file, "a", method) as archive:
        archive.writestr("padding", bytes(size))
        archive.getinfo("padding").file_size = claimed or size
    return file.getvalue()


def entities():
    nested = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    book = with_rows('<row><c t="inlineStr"><is><t>&e10;</t></is></c></row>')
    return edited(book, SHEET, b"<w", f'<!DOCTYPE w [<!ENTITY e0 "x">{nested}]><w'.encode())


def refused_books():
    merge = b"<mergeCells><mergeCell ref=%s/></mergeCells>" % WHOLE_SHEET
    link = b'<hyperlinks><hyperlink location="A1" ref=%s/></hyperlinks>' % WHOLE_SHEET
    far_rows = "".join(f'<row><c r="XFD{row}"/></row>' for row in range(1, 20_000))
    gap = ods_row(ods_cell(), repeated=1_000_000)
    return {
        "the last cell": (with_cells("A1", "XFD1048576"), CELLS),
        "9,999 by 51": (with_cells("A1", "AY9999"), CELLS),
        "empty cells": (with_rows("<row>" + "<c/>" * 200_000 + "</row>"), CELLS),
        "a merged sheet": (after_the_cells(merge), CELLS),
        "a linked sheet": (after_the_cells(link), CELLS),
        "a commented sheet": (a_comment_on_every_cell(), CELLS),
        "formats far away": (with_rows(far_rows), FORMATTING),
        "many names": (one_sheet_under_many_names(), FORMATTING),
        "many extras": (after_the_cells(b"<x/>" * 200_000), FORMATTING),
        "a shared text": (one_long_text_in_many_cells(), TEXT),
        "padding": (padded(2 << 20), UNPACKED),
        "a false size": (padded(200 << 20, 10), UNREADABLE),
        "another method": (padded(1 << 20, 10, zipfile.ZIP_BZIP2), UNREADABLE),
        "entities": (entities(), UNREADABLE),
        "a row past the last": (with_rows('<row r="999999999999"><c/></row>'), UNREADABLE),
        "repeated cells": (ods(ods_row(ods_cell("x", repeated=9999), repeated=10**9)), CELLS),
        "a gap": (ods(gap + ods_row(ods_cell("x"))), CELLS),
        "repeated text": (ods(ods_row(ods_cell("x" * 9999), repeated=9999)), TEXT),
        "counted spaces": (ods(ods_row(ods_cell('x<text:s text:c="9999999999"/>'))), TEXT),
    }


_UNDER_A_CAP = """
import pickle, resource, sys
import odfdo, openpyxl, psutil
from core.errors import RuleError
from core.files.sheets import sheets_of

purpose, books = pickle.load(sys.stdin.buffer)
cap = psutil.Process().memory_info().vms + (150 << 20)
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
for book in books:
    try:
        sheets_of(book, purpose)
        print("read")
    except RuleError as error:
        print("out of memory" if isinstance(error.__cause__, MemoryError) else repr(str(error)))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux caps a process's memory.")
def test_each_limit_holds_under_a_memory_cap_and_is_named():
    books = refused_books()
    given = pickle.dumps((PURPOSE, [book for book, _ in books.values()]))
    run = subprocess.run([sys.executable, "-c", _UNDER_A_CAP], input=given, capture_output=True)
    answers = dict(zip(books, run.stdout.decode().splitlines(), strict=True))
    assert {case: said for case, said in answers.items() if books[case][1] not in said} == {}


def test_a_limit_is_followed_by_the_purposes_advice():
    with pytest.raises(RuleError, match=r"200,000 lines\.\ntoo large"):
        sheets_of(b"a\n" * 200_001, PURPOSE)


def test_formatting_far_from_the_table_is_no_reason_to_refuse_it():
    book = as_xlsx([["Al"]], lambda sheet: setattr(sheet["XFD1048576"], "font", Font(bold=True)))
    assert sheets_of(book, PURPOSE)[0].rows == [["Al"]]


def test_a_sheet_that_is_coloured_to_its_edges_keeps_the_colour_near_its_text():
    red, rest = ods_style("red", 'fo:background-color="#ff0000"', "table-cell"), 16_383
    first = ods_row(ods_cell("Al"), ods_cell("", "red", rest))
    book = ods(first + ods_row(ods_cell("", "red", rest), repeated=1_048_575), red)
    (sheet,) = sheets_of(book, PURPOSE)
    assert (len(sheet.rows), len(sheet.rows[0]), sheet.looks[14, 14].fill) == (15, 15, "FF0000")
