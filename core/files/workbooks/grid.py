"""Collects a workbook's cells into rectangular rows of text."""

from datetime import datetime, time, timedelta
from itertools import product

from core.files.values import PLAIN, Look, Sheet
from core.files.workbooks.limits import Limits

# A coloured row or column runs to the sheet's edge, so keep only empty cells this near the text.
# The margin must hold a checklist of 13 coloured, empty cells beside each suit's name.
MARGIN = 14


class Grid:
    """Rows and columns count from 0."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._rows: list[list[str]] = []
        self._width = 0
        self._looks: dict[tuple[int, int], Look] = {}
        self._blanks: list[tuple[range, range, Look]] = []
        self._merged: list[tuple[range, int]] = []

    def put(self, rows: range, columns: range, text: str, look: Look) -> None:
        """Fill a range of rows and columns with one cell. The range is usually a single cell."""
        if text or look.comment:
            self._write(rows, columns, text, look)
        elif look.fill:
            self._blanks.append((rows, columns, Look(look.fill, hidden=look.hidden)))

    def merge(self, rows: range, column: int) -> None:
        self._merged.append((rows, column))

    def sheet(self, name: str, *, is_hidden: bool, has_conditional_looks: bool) -> Sheet:
        if self._rows:
            height, width = len(self._rows) + MARGIN, self._width + MARGIN
            for rows, columns, look in self._blanks:
                near = _before(height, rows), _before(width, columns)
                if all(near):
                    self._write(*near, "", look)
        for cells in self._rows:
            cells += [""] * (self._width - len(cells))
        for rows, column in self._merged:
            self._copy_down(_before(len(self._rows), rows), column)
        self._limits.cells.take(len(self._rows) * self._width)
        lines = range(1, len(self._rows) + 1)
        return Sheet(name, is_hidden, self._rows, lines, self._looks, "", has_conditional_looks)

    def _copy_down(self, rows: range, column: int) -> None:
        if len(rows) > 1 and column < self._width:
            text, look = self._rows[rows[0]][column], self._looks.get((rows[0], column), PLAIN)
            self._write(rows[1:], range(column, column + 1), text, look)

    def _write(self, rows: range, columns: range, text: str, look: Look) -> None:
        if rows.stop > len(self._rows) or columns.stop > self._width:
            self._width = max(self._width, columns.stop)
            self._limits.cells.check(max(len(self._rows), rows.stop) * self._width)
            self._rows += ([] for _ in range(rows.stop - len(self._rows)))
        # An empty cell counts as one character, so that overlapping ranges also reach the limit.
        self._limits.text.take((len(text) + len(look.comment) or 1) * len(rows) * len(columns))
        for cells in self._rows[rows.start : rows.stop]:
            cells += [""] * (columns.stop - len(cells))
            cells[columns.start : columns.stop] = [text] * len(columns)
        if look != PLAIN:
            self._looks.update(dict.fromkeys(product(rows, columns), look))


def _before(end: int, places: range) -> range:
    return range(places.start, min(places.stop, end))


def with_part(look: Look, part: Look) -> Look:
    """Merge the formatting of a part of a cell's text into the cell's."""
    both = look._replace(
        ink=_both(look.ink, part.ink),
        font=_both(look.font, part.font),
        bold=look.bold or part.bold,
        italic=look.italic or part.italic,
        underlined=look.underlined or part.underlined,
        struck=look.struck or part.struck,
    )
    # A plain part in a formatted cell, such as black among red, is a difference too.
    is_alike = part._replace(fill=look.fill) == look
    return look if is_alike else both._replace(is_partial=True)


def _both(known: str, new: str) -> str:
    return known if new in known else f"{known}+{new}".lstrip("+")[:100]


def text_of(value: object, decimal_mark: str) -> str:
    """Numbers are not rounded, whatever the cell shows: a GPA of 3.54 is above 3.5."""
    match value:
        case str():
            return value
        case bool():
            return str(value).upper()
        case float():
            # A spreadsheet keeps 15 digits, so a formula's 3.5000000000000004 is 3.5.
            digits = str(int(value)) if value.is_integer() else f"{value:.15g}"
            return digits.replace(".", decimal_mark)
        case datetime() if value.time() == time():
            return str(value.date())
        case timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return "" if value is None else str(value)
