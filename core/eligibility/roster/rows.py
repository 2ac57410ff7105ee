"""Separates students' rows from totals, notes and section titles."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from core.eligibility.roster.cells import WITHIN, status_in, status_mentioned
from core.eligibility.roster.words import Phrases, words_in

# Column indexes for `Row.at`, which give the sheet's name and the section's title.
SHEET, SECTION = -1, -2

_REMARK = re.compile(r"^[-=*#(※]|:|(?:\S+ ){6}|\d{4}-\d\d-\d\d|\d \w+ \d|^\W+$|^\d+ \w+$")
_SUMMARY, _SUMMARY_OR_NAME, _FOOTER = (
    Phrases(f"cells.{name}") for name in ("summary", "summary_or_name", "footer")
)
_WHOLE_SUMMARY = Phrases(
    *("cells.summary", "cells.summary_or_name", "cells.beside_summary", "beside.any"),
    *("plain.hours", "plain.gpa", "hints.total", "status.undergraduate", "status.graduate"),
)


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: list[str]
    sheet: str = ""
    section: str = ""  # the title of the section that it is in

    def at(self, place: int) -> str:
        if place < 0:
            return self.sheet if place == SHEET else self.section
        return self.cells[place] if place < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return list(filter(str.strip, self.cells))

    @property
    def title(self) -> str:
        """The text of a row that could head a section: "Graduates", or "Level:" and "PhD"."""
        if len(self.cells) - self.cells.count("") > 2:
            return ""
        first, *rest = self.filled
        has_count = rest and _is_status_title(first) and re.search(r"\d", rest[0])
        return " ".join(self.filled) if not rest or has_count or first.endswith(":") else ""


def _is_status_title(cell: str) -> bool:
    """Short status words such as "Ma" and "Junior" may be people's names."""
    return len(cell) > len("Junior") and bool(status_in(cell))


def in_sections(rows: Iterable[Row]) -> Iterator[Row]:
    """Give each row its section. A title with no status is joined on: "Graduates › Late"."""
    level = section = ""
    for row in rows:
        if title := row.title:
            level = title if status_mentioned(title) else level
            section = title if level in ("", title) else level + WITHIN + title
        elif level and _is_status_title(row.filled[0]):  # a title with other cells beside it
            level = section = WITHIN.join([row.filled[0], *row.filled[1:2]])
        yield row._replace(section=section) if section else row


def students_among(rows: Sequence[Row], name_places: Sequence[int]) -> list[Row]:
    students = [row for row in rows if not _is_not_a_student(row, name_places)]
    # "Mean" is a student, unless it is at the foot and lacks a cell that every student has.
    foot = len(students)
    while foot and _is_summary(_label_of(students[foot - 1])):
        foot -= 1
    above, below = students[:foot], students[foot:]
    places = range(len(above[0].cells) if above and below else 0)
    always = [place for place in places if all(row.at(place) for row in above)]
    return above + [row for row in below if all(map(row.at, always))]


def _label_of(row: Row) -> str:
    worded = (cell for cell in row.cells if any(map(str.isalpha, cell)) and cell[0] not in "=#")
    return words_in(next(worded, ""))


def _is_summary(label: str) -> bool:
    is_named = _SUMMARY.found_in(label) or _SUMMARY_OR_NAME.found_in(label)
    return is_named and _WHOLE_SUMMARY.cover(label)


def _is_not_a_student(row: Row, name_places: Sequence[int]) -> bool:
    label, title = _label_of(row), row.title
    if _SUMMARY.found_in(label) and _is_summary(label):
        return True
    if _FOOTER.found_in(label) and len(row.filled) <= 2:
        return True
    if title and (_REMARK.search(title) or status_in(title)):
        return True
    is_nameless = bool(name_places) and not any(row.at(place).strip() for place in name_places)
    return is_nameless and (bool(title) or not label or _is_summary(label))
