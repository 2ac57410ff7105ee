"""Encodings, binary files and limits."""

import io
import json
import zipfile

import openpyxl
import pytest
from odf import opendocument, table
from odf import text as odf_text

from core.cards import STANDARD_DECK
from core.errors import RuleError
from core.files import MAX_BYTES, check_size, decoded
from core.reading.reader import read_text
from tests.benchmarks.card_lists import CASES
from tests.core.reading.hands import codes, groups, read_file, refusal, report_on
from tests.core.reading.notations import NOTATIONS

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


def cards_in(data):
    return read_file(data).cards


@pytest.mark.parametrize("size", [4, 48])
@pytest.mark.parametrize(
    ("notation", "encoding"),
    [
        *(
            (name, encoding)
            for name in ("names", "signs", "Russian", "CSV", "coloured")
            for encoding in UNICODE
        ),
        *((name, "cp1252") for name in ("French", "German", "Spanish")),
        ("Russian", "cp1251"),
        ("Russian", "cp866"),
        ("Polish", "cp1250"),
        ("Chinese", "gbk"),
        ("Korean", "cp949"),
    ],
)
def test_a_file_is_read_in_its_encoding(notation, encoding, size):
    hand = [STANDARD_DECK[(11 + at * 15) % 52] for at in range(size)]
    assert read_file(NOTATIONS[notation].write(hand).encode(encoding)).cards == hand


def test_names_are_read_in_shift_jis():
    roster = "name,gpa\r\n山田 太郎,3.1\r\n高橋 さくら,2.8\r\n"
    assert decoded(roster.encode("cp932")) == roster


@pytest.mark.parametrize("size", [1, 4, 48])
def test_cards_in_shift_jis_are_never_misread(size):
    hand = list(STANDARD_DECK[:size])
    assert report_on(NOTATIONS["Japanese"].write(hand).encode("cp932")) in (hand, None)


def test_utf_16_needs_no_nul_bytes():
    assert codes(cards_in("Т♠Д♥".encode("utf-16"))) == "AS QH"


def test_suit_signs_that_were_lost_in_saving_give_no_report():
    assert report_on("A♠ K♥ QD".encode("cp1252", errors="replace")) is None


def broken_workbook() -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("xl/workbook.xml", "<c>AS</c>")
    return file.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        b"GIF89a\x01\x00\x01\x00\x80\x00\x00 AS KH",
        b"%PDF-1.4\n(AS KH) Tj\n",
        b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(64),
        broken_workbook(),
        rb"{\rtf1\ansi{\fonttbl Helvetica;} AS KH\par}",
    ],
    ids=["GIF", "PDF", "Word", "workbook", "RTF"],
)
def test_a_binary_file_is_refused_with_what_to_send(data):
    with pytest.raises(RuleError, match=r"\.txt or \.csv"):
        read_file(data)


def test_an_empty_file_has_no_cards():
    with pytest.raises(RuleError, match="no cards"):
        read_file(b"")


def test_the_size_limit_is_one_mebibyte():
    check_size(MAX_BYTES)
    assert codes(cards_in(b"Spade 2".ljust(MAX_BYTES))) == "2S"
    with pytest.raises(RuleError, match="1 MiB"):
        read_file(b" " * (MAX_BYTES + 1))


@pytest.mark.parametrize("text", ['{"a":' * 10_000, '["AS",' * 30, '["]",' * 5000])
def test_deep_json_is_refused(text):
    assert "nested" in refusal(text)


@pytest.mark.parametrize("name", NOTATIONS)
def test_eight_packs_are_within_every_limit(name):
    assert report_on(NOTATIONS[name].write(STANDARD_DECK * 8)) == list(STANDARD_DECK * 8)


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("AS\n" * 10_001, "10,000 lines"),
        ("AS " * 35_001, "35,000 words"),
        ("\ufdfa" * 12_000, "35,000 words"),
        ("16x AS\n" * 4000, "35,000 cards"),
        (json.dumps([{"card": "AS"} | {f"f{n}": "?" for n in range(130)}]), "120 columns"),
        ("card" + ",note" * 130 + "\nAS" + "," * 130, "120 columns"),
    ],
    ids=range(6),
)
def test_a_list_past_a_limit_is_refused(text, limit):
    assert limit in refusal(text)


def test_entities_and_aliases_are_never_expanded():
    xml = '<!DOCTYPE d [<!ENTITY a "AS AS"><!ENTITY b "&a;&a;">]><d><card>&b;</card></d>'
    for text in (xml, "a: &x\n  - card: AS\nb:\n  - c: *x\n  - d: *x"):
        assert report_on(text) is None
        assert len(read_text(text).cards) <= 2


def xlsx(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, cells in sheets.items():
        sheet = book.create_sheet(name)
        for place, value in cells.items():
            sheet[place] = value
    book.save(file)
    return file.getvalue()


def ods(rows, gap=0):
    book, sheet, file = opendocument.OpenDocumentSpreadsheet(), table.Table(name="A"), io.BytesIO()
    for row in rows:
        sheet.addElement(line := table.TableRow())
        for value in row:
            line.addElement(cell := table.TableCell(valuetype="string"))
            cell.addElement(odf_text.P(text=value))
        if gap:
            sheet.addElement(blank := table.TableRow(numberrowsrepeated=gap))
            blank.addElement(table.TableCell(numbercolumnsrepeated=1024))
    book.spreadsheet.addElement(sheet)
    book.write(file)
    return file.getvalue()


def test_a_workbook_is_read_as_a_table():
    cells = {"B1": "Club box", "B3": "Suit", "C3": "Rank", "D3": "Have"}
    cells |= {"B4": "Spades", "C4": 7, "D4": True, "B5": "Hearts", "C5": "K", "D5": False}
    assert codes(cards_in(xlsx(Cards=cells))) == "7S"
    assert codes(cards_in(ods([["", "A", "2"], ["Clubs", "✓", "✗"]]))) == "AC"
    assert codes(cards_in(ods([["AS", "KH"]], gap=1_000_000))) == "AS KH"


@pytest.mark.parametrize("name", ["Missing", "To replace", "Fehlende Karten"])
def test_a_lone_sheets_name_may_say_that_its_cards_are_gone(name):
    assert any("Every other card" in group for group in groups(xlsx(**{name: {"A1": "AS"}})))


def test_each_sheet_is_a_group():
    book = xlsx(Sheet1={"A1": "AS"}, Sheet2={"A1": "KH"})
    assert groups(book).items() >= {"✓ Sheet1": "AS", "✓ Sheet2": "KH"}.items()


def test_a_workbook_that_would_unpack_large_is_refused():
    padded = io.BytesIO(xlsx(Cards={"A1": "AS"}))
    with zipfile.ZipFile(padded, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding", bytes(5 << 20))
    far = xlsx(Cards={"A1": "AS", "XFD1048576": "KH"})
    for book in (padded.getvalue(), far, ods([["AS"], ["KH"]], gap=1_000_000)):
        with pytest.raises(RuleError, match="Copy the cards into a new workbook"):
            read_file(book)


def test_json_that_is_cut_short_gets_no_report():
    assert report_on(json.dumps(["AS", "KH", "QD"])[:-6]) is None


@pytest.mark.parametrize("name", [name for name in CASES if name.startswith("48")])
def test_the_benchmark_times_a_whole_reading(name):
    assert len(CASES[name]().cards) == 48


def test_the_benchmark_times_a_large_reading_and_a_refusal():
    assert len(CASES["1 MiB, CSV"]().cards) > 5000
    assert "10,000 lines" in str(CASES["1 MiB, refused as past the limits"]())
