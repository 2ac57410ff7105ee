"""Reads a CSV, .xlsx or .ods file as rows of cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from core.errors import RuleError
from core.files import encoding_of, is_workbook
from core.files.values import Purpose, Sheet
from core.files.workbooks import sheets_of_workbook
from core.messages import say

MAX_LINES = 200_000

# A tie goes to the earlier one, since ordinary text is full of commas.
_DELIMITERS = "\t;|,"
_DECLARED_DELIMITER = re.compile(r'"?sep=([,;\t|])"?[,;\t]*\s*', re.IGNORECASE)
_SAMPLE_LINES = 60


def sheets_of(data: bytes, purpose: Purpose, decimal_mark: str = ".") -> list[Sheet]:
    """A text file is one sheet. A workbook's numbers are written with the decimal mark."""
    if is_workbook(data):
        return sheets_of_workbook(data, purpose, decimal_mark)
    if not (encoding := encoding_of(data)):
        raise RuleError(purpose.unreadable)
    text = data.decode(encoding, errors="replace")
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise purpose.exceeded(say("That file has over {most} lines.", most=MAX_LINES))
    return [replace(sheet_of_text(text), encoding=encoding)]


def sheet_of_text(text: str) -> Sheet:
    r"""Parse delimited text. A blank line is an empty row, and the default delimiter is a comma.

    >>> sheet = sheet_of_text('Card;Note\nAS;"bent,\nbut here"\nKH;')
    >>> sheet.rows, sheet.lines
    ([['Card', 'Note'], ['AS', 'bent,\nbut here'], ['KH', '']], [1, 2, 4])
    """
    # Old Windows programs end a file with Ctrl+Z.
    lines = io.StringIO(text.lstrip("\ufeff").rstrip("\x1a"), newline="").readlines()
    if lines and (declared := _DECLARED_DELIMITER.fullmatch(lines[0])):
        delimiter, start = declared[1], 1
    else:
        delimiter, start = _delimiter_of(lines), 0
    numbered = dict(_numbered_rows(lines, delimiter, start))
    return Sheet("", False, list(numbered.values()), list(numbered), delimiter=delimiter)


def _delimiter_of(lines: Sequence[str]) -> str:
    """Choose the delimiter that splits the most rows into the same number of cells.

    `csv.Sniffer` counts characters, so decimal commas and a title above the table mislead it.
    """
    sample = list(islice(filter(str.strip, lines), _SAMPLE_LINES))

    def even_rows(delimiter: str) -> int:
        widths = Counter(len(row) for _, row in _numbered_rows(sample, delimiter) if len(row) > 1)
        return max(widths.values(), default=0)

    text = "".join(sample)
    present = [delimiter for delimiter in _DELIMITERS if delimiter in text] or [","]
    return max(present, key=even_rows) if len(present) > 1 else present[0]


def _numbered_rows(
    lines: Sequence[str], delimiter: str, start: int = 0
) -> Iterator[tuple[int, list[str]]]:
    """Yield (line number, cells). A row with an unclosed quotation mark ends at its own line."""
    swallowed = 0
    while start < len(lines):
        # After an unclosed quotation mark, read line by line, to avoid quadratic time.
        end = start + 1 if start < swallowed else len(lines)
        rest = map(lines.__getitem__, range(start, end))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        taken = 0
        try:
            for row in reader:
                yield start + taken + 1, row
                taken = reader.line_num
        except csv.Error:
            yield start + taken + 1, lines[start + taken].rstrip("\r\n").split(delimiter)
            swallowed = max(swallowed, start + reader.line_num - 1)
            taken += 1
        start += taken
