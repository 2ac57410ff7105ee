"""A workbook's ZIP, checked so that a small file cannot make a library take gigabytes."""

import io
import re
import zipfile
from xml.parsers import expat

from core.errors import RuleError
from core.files.archives import unpack
from core.files.workbooks.limits import Limits

_CELL_TAGS = frozenset({"c", "table-cell", "covered-table-cell"})
# Tags whose number grows with the cells: rows, values, formulas and text.
_CONTENT_TAGS = _CELL_TAGS | {"row", "v", "f", "is", "si", "t", "table-row", "p"}
# openpyxl creates every cell in the range that one of these tags refers to.
_RANGE_TAGS = frozenset({"mergeCell", "hyperlink", "comment"})
_XML_START = re.compile(rb"[\s\0\xef\xbb\xbf\xfe\xff]*<")


class Package:
    def __init__(self, data: bytes, limits: Limits) -> None:
        self._limits = limits
        self.has_formulas = False
        self._copy = io.BytesIO()
        with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(self._copy, "w") as copy:
            parts = {part.filename: part for part in archive.infolist()}
            limits.extras.take(len(parts))
            limits.unpacked.take(sum(part.file_size for part in parts.values()))
            for name, part in parts.items():
                copy.writestr(name, self._checked(archive, part))
        self.is_open_document = "content.xml" in parts

    def open(self) -> io.BytesIO:
        """Return a fresh ZIP of the checked parts, which counts the markup read from it."""
        return _MeteredFile(self._copy.getvalue(), self._limits)

    def _checked(self, archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> bytes:
        try:
            content = unpack(archive, part, part.file_size + 1)
        except RuleError as error:
            raise zipfile.BadZipFile(part.filename) from error
        if not _XML_START.match(content):
            return b"" if part.filename != "mimetype" else content  # Pictures are not needed.
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.StartDoctypeDeclHandler = self._count, _refuse_entities
        # Parse in chunks, so that the limit stops a tag with a million attributes early.
        file = _MeteredFile(content, self._limits)
        while piece := file.read(1 << 16):
            parser.Parse(piece)
        return content

    def _count(self, name: str, attributes: dict[str, str]) -> None:
        tag = name.rpartition(":")[2]
        self.has_formulas |= tag == "f"
        if tag in _CELL_TAGS:
            self._limits.stored_cells.take(1)
        elif tag not in _CONTENT_TAGS:
            self._limits.extras.take(1)
            if tag in _RANGE_TAGS:
                self._limits.stored_cells.take(_area(attributes.get("ref", "A1")) - 1)
            elif tag == "s":  # a run of spaces, given by its length
                self._limits.text.take(sum(abs(int(length)) for length in attributes.values()))


class _MeteredFile(io.BytesIO):
    """Counts the tags and attributes that are read, since one part can be listed as many sheets."""

    def __init__(self, content: bytes, limits: Limits) -> None:
        super().__init__(content)
        self._limits, self._markup = limits, 0

    def read(self, size: int | None = -1) -> bytes:
        piece = super().read(size)
        self._markup += piece.count(b"<") - piece.count(b"</") + piece.count(b"=")
        self._limits.markup.check(self._markup)
        return piece


def _refuse_entities(_name: str, _system: str | None, _public: str | None, has_subset: int) -> None:
    if has_subset:
        raise ValueError("An entity could stand for any amount of text.")


def _area(cell_range: str) -> int:
    """The number of cells in a range such as B2:D9."""
    from openpyxl.worksheet.cell_range import CellRange

    size = CellRange(cell_range).size
    return size["rows"] * size["columns"]
