import csv
import io
import zipfile

import pytest

from core.errors import RuleError
from core.language import ENGLISH
from core.marking import mark_upload, results_file
from tests.core.marking.students import PICTURE, SHORT, SOURCE, class_archive, numbered, zipped
from tests.core.marking.test_outputs import GONE, WIN, deal

REPORT = "\n".join(numbered(GONE, " "))
OTHER_DEAL, OTHER_REPORT = deal(SHORT[4:], SHORT[:4]), "\n".join(numbered(SHORT[:4], " "))
OK, WRONG, UNCHECKED = "Correct", "Wrong", "Not checked"


def results(data):
    return {row.file: row.mark.result for row in mark_upload("class.zip", data)}


def test_a_whole_class_from_moodle():
    data, expected = class_archive()
    assert results(data) == expected
    assert set(expected.values()) == {OK, WRONG, UNCHECKED}


LAYOUTS = {
    "folders": {
        "Lab/ann/out.txt": (WIN, OK),
        "Lab/ann/main.cpp": (SOURCE, None),
        "Lab/ann/README.txt": (WIN, None),
        "Lab/ann/pictures/1.png": (PICTURE, None),
        "Lab/ann/CMakeLists.txt": ("project(a)", None),
        "Lab/ann/second.txt": ("Segmentation fault", UNCHECKED),
        "Lab/bob/src/main.cpp": (SOURCE, None),
        "Lab/bob/report.docx": (zipped({"a": "b"}), None),
        "Lab/bob/": ("", UNCHECKED),
        "Lab/cy/": ("", UNCHECKED),
        "Lab/di/.DS_Store": (bytes(9), None),
        "Lab/di/": (None, UNCHECKED),
        "Lab/ed/src/main.cpp": (SOURCE, None),
        "Lab/ed/runs/typescript": (WIN, OK),
        "__MACOSX/Lab/._ann.zip": (bytes(9), None),
    },
    "sections": {
        "A/ann/out.txt": (WIN, OK),
        "A/bob/shot.png": (PICTURE, None),
        "A/bob/": (None, UNCHECKED),
        "grades.xlsx": (bytes(9), UNCHECKED),
    },
    "a whole section with no output": {
        "A/ann/out.txt": (WIN, OK),
        "B/bob/shot.png": (PICTURE, None),
        "B/cy/shot.png": (PICTURE, None),
        "B/": (None, UNCHECKED),
    },
    "a class beside another file": {
        "late.txt": (WIN, OK),
        "Lab/model.txt": (WIN, OK),
        "Lab/ann/out.txt": (WIN, OK),
        "Lab/bob/out.txt": (WIN, OK),
        "Lab/cy/shot.png": (PICTURE, None),
        "Lab/cy/": (None, UNCHECKED),
        **{f"Flat/{number}.txt": (WIN, OK) for number in range(6)},
        "Flat/di.png": (PICTURE, UNCHECKED),
    },
    "no output at all": {"Lab/ann/": ("", UNCHECKED), "Lab/bob/": ("", UNCHECKED)},
    "Canvas": {
        "leeann_11_901_output.txt": (deal(), OK),
        "leeann_11_902_missingCards.txt": (REPORT, OK),
        "leeann_11_903_main.cpp": (SOURCE, None),
        "raybob_LATE_12_904_output-1.txt": (OTHER_DEAL, OK),
        "raybob_LATE_12_905_missingCards-1.txt": (REPORT, WRONG),
        "oncy_13_906_shot.png": (PICTURE, UNCHECKED),
        "wudi_14_907_missingCards.txt": (REPORT, UNCHECKED),
    },
    "Google Classroom": {
        "Lab/Ann - output.txt": (deal(), OK),
        "Lab/Ann - missingCards.txt": (OTHER_REPORT, WRONG),
        "Lab/output(1).txt": (OTHER_DEAL, OK),
        "Lab/missingCards(1).txt": (OTHER_REPORT, OK),
        "Lab/missingCards(2).txt": ("\n".join(numbered(SHORT[-4:], " ")), UNCHECKED),
        "Lab/Cy - report.pdf": (b"%PDF", UNCHECKED),
        "Lab/Di - main.cpp": (SOURCE, UNCHECKED),
    },
    "a flat ZIP": {
        "output.txt": (WIN, OK),
        "output.pdf": (b"%PDF", UNCHECKED),
        "output.png": (PICTURE, UNCHECKED),
        "duel.txt": (WIN, OK),
        "duel.cpp": (SOURCE, UNCHECKED),
        "ann.txt": (WIN, OK),
        "ann.cpp": (SOURCE, None),
    },
    "one output in a class": {"Al - out.txt": (WIN, OK), "Di - main.cpp": (SOURCE, UNCHECKED)},
    "one student": {"out.txt": (WIN, OK), "main.cpp": (SOURCE, None)},
    "missingCards.txt": {
        "ann/out.txt": (f"{OTHER_DEAL}\n{deal()}", OK),
        "ann/missingCards.txt": (REPORT, OK),
        "bob/out.txt": (deal(), OK),
        "bob/MissingCards.TXT": (REPORT.replace("Heart J", "Heart Q"), WRONG),
        "cy/missingCards.txt": (REPORT, UNCHECKED),
        "di/out.txt": (deal(), OK),
        "di/missingCards.txt": ("", WRONG),
        "gil/out.txt": (deal(), OK),
        "gil/missingCards.txt": ("\n".join(REPORT.split("\n")[:3]), WRONG),
        "hal/out.txt": (deal(), OK),
        "hal/missingCards.txt": (REPORT.replace("Card4", "\nand last"), UNCHECKED),
        "ida/missingCards.txt": ("", UNCHECKED),
        "jo/out.txt": (deal(), OK),
        "jo/missingCards.txt": (f"{REPORT}\nand Spade 2", UNCHECKED),
        "ed/missingCards.txt": (deal(), OK),
        "flo/out.txt": (deal(), OK),
        "flo/missing.txt": (REPORT, UNCHECKED),
    },
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_output_and_each_student_without_one_has_a_row(layout):
    files = LAYOUTS[layout]
    data = zipped({path: content for path, (content, _) in files.items() if content is not None})
    assert results(data) == {path: result for path, (_, result) in files.items() if result}


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_names_that_do_not_say_their_encoding(encoding):
    name = "Zoë\\out.txt".encode(encoding)
    stand_in = "x" * len(name)
    assert results(zipped({stand_in: WIN}).replace(stand_in.encode(), name)) == {"Zoë/out.txt": OK}


def test_a_damaged_file_has_its_own_row():
    data = zipped({"a/out": WIN, "a/two.txt": WIN.lower()}, zipfile.ZIP_STORED)
    assert results(data.replace(b"mary", b"mery")) == {"a/out": OK, "a/two.txt": UNCHECKED}


def encrypted():
    data = bytearray(zipped({"a.txt": WIN}))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


REFUSALS = {
    "over 300 outputs": lambda: zipped({f"{number}.txt": WIN for number in range(301)}),
    "over 10,000 files": lambda: zipped({f"{number}.o": "" for number in range(10_001)}),
    "unpacks to over 100 MiB": lambda: zipped({"a.txt": bytes(101 << 20)}),
    "over 8 MiB of text": lambda: zipped({f"{n}.log": "word " * 50_000 for n in range(40)}),
    "over 25 MiB": lambda: bytes(26 << 20),
    "another ZIP, ann/work.zip": lambda: zipped({"ann/work.zip": zipped({"a.txt": WIN})}),
    "encrypted": encrypted,
    "damaged": lambda: zipped({"a.txt": WIN})[:-30],
    "no files": lambda: zipped({".DS_Store": ""}),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_refusals_name_their_cause(cause):
    with pytest.raises(RuleError, match=cause):
        results(REFUSALS[cause]())


def test_the_results_open_in_a_spreadsheet_as_text():
    data = zipped({"=Zoë.txt": WIN.replace("Jack wins", "Mary wins"), "b.txt": WIN})
    content = results_file(mark_upload("class.zip", data), ENGLISH)
    assert list(csv.reader(io.StringIO(content.decode("utf-8-sig")))) == [
        ["file", "program", "result", "line", "detail"],
        ["'=Zoë.txt", "duel", "Wrong", "3", 'These two cards give "Jack wins the game!"'],
        ["b.txt", "duel", "Correct", "", ""],
    ]


@pytest.mark.parametrize(
    ("files", "limit"),
    [
        ({f"missingCards{number}.txt": REPORT for number in range(301)}, "300 outputs"),
        ({f"{number}.txt": " " * 250_000 for number in range(34)}, "8 MiB of text"),
    ],
    ids=["reports", "blank files"],
)
def test_what_is_no_run_counts_towards_the_limits_too(files, limit):
    with pytest.raises(RuleError, match=limit):
        results(zipped(files))
