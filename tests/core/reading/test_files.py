"""Encodings, binary files and limits."""

import io
import json
import zipfile

import pytest

from core.cards import STANDARD_DECK
from core.errors import RuleError
from core.reading import MAX_BYTES, check_size, read_file, read_text
from tests.benchmarks.card_lists import CASES
from tests.core.reading.hands import codes, refusal
from tests.core.reading.notations import NOTATIONS

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize("size", [4, 48])
@pytest.mark.parametrize(
    ("notation", "encoding"),
    [
        *(
            (name, encoding)
            for name in ("names", "signs", "Russian", "CSV")
            for encoding in UNICODE
        ),
        *((name, "cp1252") for name in ("French", "German", "Spanish")),
        ("Russian", "cp1251"),
    ],
)
def test_a_file_is_read_in_its_encoding(notation, encoding, size):
    hand = tuple(STANDARD_DECK[(11 + at * 15) % 52] for at in range(size))
    assert read_file(NOTATIONS[notation].write(hand).encode(encoding)).cards == hand


def test_utf_16_needs_no_nul_bytes():
    assert codes(read_file("Т♠Д♥".encode("utf-16"))) == "AS QH"


def test_suit_signs_lost_in_saving_are_explained():
    with pytest.raises(RuleError, match="UTF-8"):
        read_file("A♠ K♥".encode("cp1252", errors="replace"))


def workbook() -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("xl/workbook.xml", "<c>AS</c>")
    return file.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR AS KH",
        b"\xff\xd8\xff\xe0\x00\x10JFIF\x00 AS KH",
        b"%PDF-1.4\n(AS KH) Tj\n",
        b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(64),
        workbook(),
    ],
    ids=["PNG", "JPEG", "PDF", "Word", "workbook"],
)
def test_a_binary_file_is_refused_with_what_to_send(data):
    with pytest.raises(RuleError, match=r"\.txt or \.csv"):
        read_file(data)


def test_an_empty_file_has_no_cards():
    with pytest.raises(RuleError, match="no cards"):
        read_file(b"")


def test_the_size_limit_is_one_mebibyte():
    check_size(MAX_BYTES)
    assert len(read_file(b"Spade 2\n" * (MAX_BYTES // 8)).cards) == MAX_BYTES // 8
    with pytest.raises(RuleError, match="1 MiB"):
        read_file(b" " * (MAX_BYTES + 1))


@pytest.mark.parametrize("text", ["[" * 100_000, '{"a":' * 100_000, '["AS",' * 30])
def test_deep_json_is_refused(text):
    assert "nested" in refusal(text)


@pytest.mark.parametrize("name", NOTATIONS)
def test_eight_packs_are_within_every_limit(name):
    assert read_text(NOTATIONS[name].write(STANDARD_DECK * 8)).cards == STANDARD_DECK * 8


def test_endless_variety_is_refused():
    assert "different entries" in refusal("".join(f"# {n}\n" for n in range(30_000)))


def test_copies_cannot_multiply_without_end():
    assert "600,000" in refusal("16x AS\n" * 40_000)


def test_cut_json_is_refused():
    assert "cut short" in refusal(json.dumps(["AS", "KH", "QD"])[:-6])


@pytest.mark.parametrize("name", [name for name in CASES if name.startswith("48")])
def test_the_benchmark_times_a_whole_reading(name):
    assert len(CASES[name]().cards) == 48
