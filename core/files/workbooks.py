"""The cells of an .xlsx or .ods file, as lines with tabs between."""

import io
import re
import zipfile
import zlib
from xml.parsers import expat

from core.errors import RuleError
from core.messages import say

MAX_UNPACKED = 4 << 20
MAX_CELLS = 500_000  # from A1 to the last cell that is filled

_TOO_LARGE = say("That workbook is too large. Copy the cards into a new one, or save them as .csv.")
_NOT_A_WORKBOOK = say(
    "That file is an archive or a Word file, or a workbook that I cannot open. "
    "Save the list as .txt or .csv and send that, or type the cards."
)


def text_of(data: bytes) -> str:
    import python_calamine as calamine

    try:
        _check_size(data)
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {
            n: book.get_sheet_by_name(n).to_python(skip_empty_area=False) for n in book.sheet_names
        }
    except (
        calamine.CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        expat.ExpatError,
        ValueError,
        RuntimeError,
        EOFError,
        OverflowError,
        LookupError,
    ):
        raise RuleError(_NOT_A_WORKBOOK) from None
    texts = {
        name: "\n".join("\t".join(map(_text, row)) for row in rows) for name, rows in sheets.items()
    }
    filled = {name: text for name, text in texts.items() if text.strip()}
    # A sheet's name heads its cards. With the sign, even "Sheet2" sets them apart.
    return "\n".join(
        f"# ▤ {name}\n{text}" if len(filled) > 1 else text for name, text in filled.items()
    )


def _text(cell: object) -> str:
    is_whole = isinstance(cell, float) and cell.is_integer()
    return " ".join(str(int(cell) if is_whole else cell).replace('"', "").split())  # type: ignore[call-overload]


def _check_size(data: bytes) -> None:
    """calamine lays a sheet out in full, so one cell in a far corner could take gigabytes."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > MAX_UNPACKED:
            raise RuleError(_TOO_LARGE)
        cells = 0
        for part in parts:
            content = archive.read(part)  # which fails if it is larger than it claimed
            if part.filename.endswith((".bin", ".bin.rels")) and "worksheets/" in part.filename:
                raise RuleError(_NOT_A_WORKBOOK)
            if content.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"<"):
                cells += _Extent().measure(content)
    if cells > MAX_CELLS:
        raise RuleError(_TOO_LARGE)


class _Extent:
    """How far the filled cells reach. Excel numbers each cell; OpenDocument counts repeats."""

    def __init__(self) -> None:
        self._row = self._column = self._rows = self._columns = 0

    def measure(self, xml: bytes) -> int:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start
        parser.EntityDeclHandler = self._refuse
        parser.Parse(xml, True)
        return self._rows * self._columns

    @staticmethod
    def _refuse(*_: object) -> None:
        raise expat.ExpatError

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        kind = name.rpartition(":")[2]
        if kind in ("row", "table-row"):
            step = int(attributes.get("table:number-rows-repeated", 1))
            self._row, self._column = int(attributes.get("r", self._row + step)), 0
        elif kind in ("c", "table-cell", "covered-table-cell"):
            self._column += int(attributes.get("table:number-columns-repeated", 1))
            if place := re.fullmatch(r"([A-Za-z]+)(\d+)", attributes.get("r", "")):
                self._column = int(place[1], 36) if len(place[1]) > 1 else int(place[1], 36) - 9
                self._row = int(place[2])
        if kind in ("v", "is", "f", "p") or any("value" in key for key in attributes):
            self._rows, self._columns = max(self._rows, self._row), max(self._columns, self._column)
