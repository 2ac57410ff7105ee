"""Finds the tables in a roster's file, and joins several into one."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from core.eligibility.roster.cells import status_in, status_mentioned, status_titled
from core.eligibility.roster.headings import Fit, Header, Role, find_header, fit_of, roles_in
from core.eligibility.roster.rows import Row, in_sections, students_among
from core.eligibility.roster.words import plain
from core.eligibility.rules import Status
from core.errors import RuleError
from core.files.sheets import sheets_of
from core.files.spreadsheets import delimiter_for
from core.files.values import PLAIN, Purpose, Sheet
from core.messages import Listed, Message, listed, say
from core.shortening import abridged, quote

MAX_BYTES = 4 << 20
MAX_ROWS = 10_000
MAX_COLUMNS = 100
_MOST_ABOVE_HEADER = 30

TOO_LARGE = say(
    "That roster is too large. I read up to {rows} rows and {columns} columns, in a file of up to "
    "4 MiB. Split it, or delete the columns that are not needed.",
    rows=MAX_ROWS,
    columns=MAX_COLUMNS,
)
_NO_HEADER = say(
    "I found no row of headings with students below it. Use headings such as: {headings}.",
    headings="Name, Status, Hours, GPA, Course work",
)
_FOR_ROSTERS = Purpose(
    most_unpacked=32 << 20,
    too_large=say("Save the roster as .csv, or delete the columns that are not needed."),
    unreadable=say(
        "I cannot open that file. Save the roster as .csv, .xlsx or .ods, with no password. "
        "I do not read .xls, Numbers, Word, PDF or photos."
    ),
    most_cells=250_000,
)


@dataclass(frozen=True)
class Table:
    name: str  # the name of its sheet
    first_row: int
    headings: list[str]
    labels: list[str]  # each heading with what stands above it
    rows: list[Row]  # the students
    heading_rows: list[list[str]]  # as they stand in the sheet

    @cached_property
    def shape(self) -> frozenset[str]:
        return frozenset(map(plain, self.headings)) - {""}

    @cached_property
    def people(self) -> list[tuple[str, ...]]:
        """Identify each student by their name cells, or else by the columns that have no role."""
        places = _places_of(Role.NAME, self.headings) or _places_of(None, self.headings)
        told = ((row.at(place).strip().casefold() for place in places) for row in self.rows)
        return [tuple(filter(None, cells)) for cells in told]

    @cached_property
    def repeats(self) -> list[Row]:
        """The rows that repeat an earlier row's student."""
        first: dict[tuple[str, ...], Row] = {}
        pairs = zip(self.people, self.rows, strict=True)
        return [row for who, row in pairs if who and first.setdefault(who, row) is not row]

    @property
    def doubled_heading(self) -> str | None:
        """A first or name heading that occurs twice, as it does if two lists are side by side."""
        keys = list(map(plain, self.headings))
        places = (0, *_places_of(Role.NAME, self.headings))
        return next((self.headings[p] for p in places if keys[p] and keys.count(keys[p]) > 1), None)


@dataclass(frozen=True)
class Book:
    tables: list[Table]
    left_out: list[Row]  # the visible rows that are neither students nor headings
    delimiter: str  # for writing eligibility.csv
    is_text: bool  # If so, a stray delimiter may have shifted some cells.
    remarks: list[Message]

    @cached_property
    def has_doubtful_tables(self) -> bool:
        """Whether the teacher must choose among the tables.

        Not if they share no student, and have the same headings or are each named for a status.
        """
        people = [who for table in self.tables for who in set(table.people) if who]
        titles = {status_titled(t.rows[0].section) or status_titled(t.name) for t in self.tables}
        is_mixed = len({table.shape for table in self.tables}) > 1 and titles != set(Status)
        is_one_unlikely = len(self.likely_tables) < len(self.tables)
        return is_mixed or is_one_unlikely or len(set(people)) < len(people)

    @property
    def likely_tables(self) -> list[int]:
        shape = max(self.tables, key=lambda table: len(roles_in(table.headings))).shape
        return [
            place
            for place, table in enumerate(self.tables)
            if table.shape == shape
            or Role.STATUS in roles_in(table.headings)
            or status_mentioned(f"{table.name} {table.rows[0].section}")
        ]

    @cached_property
    def strays(self) -> list[Row]:
        """Rows that look like students, but have no header above them."""
        firsts = {table.name: table for table in reversed(self.tables)}

        def is_stray(row: Row) -> bool:
            if not (first := firsts.get(row.sheet)):
                return len(row.filled) > 2
            is_full = len(row.filled) > (2 if len(first.shape) > 3 else 1)
            return is_full and row.number < first.first_row

        return list(filter(is_stray, self.left_out))


def _places_of(role: Role | None, headings: Sequence[str]) -> list[int]:
    return [place for place, heading in enumerate(headings) if fit_of(heading)[0] is role]


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise RuleError(TOO_LARGE)


def names(texts: Iterable[str]) -> Listed:
    return listed(abridged(map(quote, filter(None, texts)), 10))


def book_of(data: bytes, decimal_mark: str = ".") -> Book:
    """Read a roster. `decimal_mark` is the teacher's, and sets how a workbook is written back."""
    check_size(len(data))
    sheets = [sheet for sheet in sheets_of(data, _FOR_ROSTERS, decimal_mark) if sheet.rows]
    shown = [sheet for sheet in sheets if not sheet.is_hidden]
    tables = [table for sheet in shown for table in _tables_in(sheet) if table.rows]
    tables = [table for table in tables if roles_in(table.headings)] or tables
    remarks = [remark for sheet in sheets if sheet.encoding for remark in _encoding_remarks(sheet)]
    remarks += _formatting_remarks(shown, tables)
    if hidden := [sheet.name for sheet in sheets if sheet.is_hidden]:
        remarks.append(say("Hidden sheets, left out: {sheets}", sheets=names(hidden)))
    if not tables:
        raise RuleError(_NO_HEADER, *remarks)
    seen = {*hidden, *(table.name for table in tables)}
    if others := [sheet.name for sheet in sheets if sheet.name not in seen]:
        remarks.append(say("Sheets with no roster, left out: {sheets}", sheets=names(others)))
    own = sheets[0].delimiter
    left_out = [row for sheet in shown for row in _left_out(sheet, tables)]
    return Book(tables, left_out, own or delimiter_for(decimal_mark), bool(own), remarks)


def _filled_rows(sheet: Sheet) -> Iterator[Row]:
    numbered = (Row(number, cells, sheet.name) for number, cells in enumerate(sheet.rows, 1))
    return (row for row in numbered if "".join(row.cells).strip())


def _left_out(sheet: Sheet, tables: Sequence[Table]) -> list[Row]:
    """Return the rows that no table has, so that the teacher is told of every one."""
    own = [table for table in tables if table.name == sheet.name]
    students = {row.number for table in own for row in table.rows}
    headings = {tuple(cells) for table in own for cells in table.heading_rows}
    rows = _filled_rows(sheet)
    return [row for row in rows if row.number not in students and tuple(row.cells) not in headings]


def _formatting_remarks(sheets: Sequence[Sheet], tables: Sequence[Table]) -> Iterator[Message]:
    """Warn of struck-out or hidden students, who may have left. A hidden column is no sign."""
    looks = {sheet.name: sheet.looks for sheet in sheets if sheet.looks}

    def is_marked(row: Row) -> bool:
        filled = (place for place, cell in enumerate(row.cells) if cell.strip())
        cell_looks = [looks[row.sheet].get((row.number - 1, place), PLAIN) for place in filled]
        return any(look.struck for look in cell_looks) or all(look.hidden for look in cell_looks)

    rows = (row for table in tables if table.name in looks for row in table.rows)
    if marked := [row.filled[0] for row in rows if is_marked(row)]:
        yield say("Struck out or hidden, but read like the rest: {rows}", rows=names(marked))


def _encoding_remarks(sheet: Sheet) -> Iterator[Message]:
    counts = Counter(cell for row in sheet.rows for cell in row if not cell.isascii())
    if counts and not sheet.encoding.startswith("utf"):
        rarest = [cell for cell, _ in counts.most_common()[:-3:-1]]  # probably students' names
        yield say(
            "That file is not in UTF-8, so I had to guess some letters, as in: {examples}. "
            "If they look wrong, save it as CSV UTF-8.",
            examples=names(rarest),
        )
    elif any("\ufffd" in cell for cell in counts):
        yield say("Some letters were lost in saving. Save the roster as CSV UTF-8 to keep them.")


def _tables_in(sheet: Sheet) -> Iterator[Table]:
    """Skip a repeated header, and start a new table at a different one."""
    filled = _filled_rows(sheet)
    rows = list(in_sections(islice(filled, 2 * MAX_ROWS)))
    top = sheet.rows[: rows[:_MOST_ABOVE_HEADER][-1].number if rows else 0]
    if not (header := _first_header([cells[:MAX_COLUMNS] for cells in top])):
        return
    if next(filled, None) or any(top[header.number - 1][MAX_COLUMNS:]):
        raise RuleError(TOO_LARGE)
    repeated = [cells for cells in top[: header.number][-2:] if sum(map(bool, cells)) > 1]
    below: list[Row] = []
    for row in rows:
        if row.number <= header.number or row.cells in repeated:
            continue
        if _is_header(row.cells[:MAX_COLUMNS]):
            yield _table(sheet, header, below)
            header, repeated, below = Header(row.number, row.cells, row.cells), [row.cells], []
        else:
            below.append(row)
    yield _table(sheet, header, below)


def _first_header(rows: Sequence[list[str]]) -> Header | None:
    """`find_header` picks the best header, so look above it for those of earlier tables."""
    header = find_header(rows)
    # An earlier table needs at least one row between the two headers.
    while header and (earlier := find_header(rows[: max(0, header.number - header.height - 1)])):
        if not _is_header(earlier.headings):
            break
        header = earlier
    return header


def _is_header(cells: list[str]) -> bool:
    if any(cell[:1].isdecimal() for cell in cells) or any(map(status_in, cells)):
        return False
    roles = roles_in(cells)
    return len(roles) + (Role.NAME in roles) >= 3


def _table(sheet: Sheet, header: Header, rows: list[Row]) -> Table:
    number, headings, labels, height = header
    students = students_among(rows, _places_of(Role.NAME, headings))
    # An unrecognised header may really be a student, so it is reported as left out.
    are_known = len(roles_in(headings)) > 1
    heading_rows = list(sheet.rows[number - height : number]) if are_known else []
    return Table(sheet.name, number, headings, labels, students, heading_rows)


def joined(tables: Sequence[Table]) -> Table:
    """One table with the columns of all, matched by their headings."""
    if sum(len(table.rows) for table in tables) > MAX_ROWS:
        raise RuleError(TOO_LARGE)
    if len(tables) == 1:
        return tables[0]
    columns: dict[object, tuple[str, str]] = {}
    for table in sorted(tables, key=lambda table: -len(table.headings)):
        for key, heading, label in zip(_keys(table), table.headings, table.labels, strict=True):
            columns.setdefault(key, (heading, label))
    if len(columns) > MAX_COLUMNS:
        raise RuleError(TOO_LARGE)
    rows = []
    for table in tables:
        places = {key: place for place, key in enumerate(_keys(table))}
        for row in table.rows:
            cells = [row.at(places[key]) if key in places else "" for key in columns]
            rows.append(row._replace(cells=cells + row.cells[len(places) :]))
    headings, labels = map(list, zip(*columns.values(), strict=True))
    return replace(tables[0], headings=headings, labels=labels, rows=rows)


def _keys(table: Table) -> list[tuple[str, int]]:
    """Keys that match columns across tables: "GPA" to "CGPA", and the second "Quiz" to a second."""
    fits = [fit_of(label) for label in table.labels]
    roles = Counter(role for role, _ in fits)
    texts = []
    for (role, fit), label in zip(fits, table.labels, strict=True):
        is_unique = role is not Role.NAME and fit >= Fit.PLAIN and roles[role] == 1
        texts.append(role if role and is_unique else plain(label))
    return [(text, texts[:place].count(text)) for place, text in enumerate(texts)]
