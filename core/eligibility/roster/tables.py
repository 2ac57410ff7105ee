"""From a roster's bytes to its tables, and from several tables to one."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from core.eligibility.roster.cells import likely_status_in, status_in
from core.eligibility.roster.headings import Fit, Header, Role, find_header, fit_of, roles_in
from core.eligibility.roster.rows import Row, in_sections, parted
from core.eligibility.roster.words import plain
from core.eligibility.rules import Status
from core.errors import RuleError
from core.files.sheets import Purpose, Sheet, sheets_of
from core.files.spreadsheets import delimiter_for
from core.messages import Listed, Message, listed, say
from core.quoting import quote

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
    name: str  # of its sheet
    first_row: int
    headings: list[str]
    labels: list[str]  # each heading with what stands above it
    rows: list[Row]  # the students
    left_out: list[Row]  # totals, notes and titles

    @property
    def shape(self) -> frozenset[str]:
        return frozenset(map(plain, self.headings)) - {""}


@dataclass(frozen=True)
class Book:
    tables: list[Table]
    delimiter: str  # with which it is written back
    is_text: bool  # in which a stray delimiter can shift cells
    remarks: list[Message]

    @property
    def is_mixed(self) -> bool:
        """Tables with other headings are plainly one roster only if each is named for a status."""
        titles = {status_in(one.rows[0].section) or status_in(one.name) for one in self.tables}
        return len({table.shape for table in self.tables}) > 1 and titles != set(Status)

    @property
    def likely_tables(self) -> list[int]:
        shape = max(self.tables, key=lambda table: len(roles_in(table.headings))).shape
        return [
            place
            for place, table in enumerate(self.tables)
            if table.shape == shape or likely_status_in(f"{table.name} {table.rows[0].section}")
        ]


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise RuleError(TOO_LARGE)


def names(texts: Iterable[str]) -> Listed:
    return listed(quote(text) for text in islice(texts, 10))


def book_of(data: bytes, decimal_mark: str = ".") -> Book:
    """A workbook has no delimiter or decimal mark of its own, so it gets the reader's."""
    check_size(len(data))
    sheets = [sheet for sheet in sheets_of(data, _FOR_ROSTERS, decimal_mark) if sheet.rows]
    shown = (sheet for sheet in sheets if not sheet.is_hidden)
    tables = [table for sheet in shown for table in _tables_in(sheet) if table.rows]
    tables = [table for table in tables if roles_in(table.headings)] or tables
    remarks = [remark for sheet in sheets if sheet.encoding for remark in _on_letters(sheet)]
    if hidden := [sheet.name for sheet in sheets if sheet.is_hidden]:
        remarks.append(say("Hidden sheets, left out: {sheets}", sheets=names(hidden)))
    if not tables:
        raise RuleError(_NO_HEADER, *remarks)
    seen = {*hidden, *(table.name for table in tables)}
    if others := [sheet.name for sheet in sheets if sheet.name not in seen]:
        remarks.append(say("Sheets with no roster, left out: {sheets}", sheets=names(others)))
    own = sheets[0].delimiter
    return Book(tables, own or delimiter_for(decimal_mark), bool(own), remarks)


def _on_letters(sheet: Sheet) -> Iterator[Message]:
    counts = Counter(cell for row in sheet.rows for cell in row if not cell.isascii())
    if counts and not sheet.encoding.startswith("utf"):
        yield say(
            "That file is not in UTF-8, so I had to guess some letters, as in: {examples}. "
            "If they look wrong, save it as CSV UTF-8.",
            examples=names(cell for cell, _ in counts.most_common()[:-3:-1]),  # Names are rare.
        )
    elif any("\ufffd" in cell for cell in counts):
        yield say("Some letters were lost in saving. Save the roster as CSV UTF-8 to keep them.")


def _tables_in(sheet: Sheet) -> Iterator[Table]:
    """A repeated header is passed over. One with other headings begins another table."""
    numbered = (Row(number, cells, sheet.name) for number, cells in enumerate(sheet.rows, 1))
    filled = (row for row in numbered if "".join(row.cells).strip())
    rows = list(in_sections(islice(filled, 2 * MAX_ROWS)))
    top = sheet.rows[: rows[:_MOST_ABOVE_HEADER][-1].number if rows else 0]
    if not (header := find_header([cells[:MAX_COLUMNS] for cells in top])):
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


def _is_header(cells: list[str]) -> bool:
    if any(cell[:1].isdecimal() for cell in cells) or any(map(status_in, cells)):
        return False
    roles = roles_in(cells)
    return len(roles) + (Role.NAME in roles) >= 3


def _table(sheet: Sheet, header: Header, rows: list[Row]) -> Table:
    name_places = [at for at, one in enumerate(header.headings) if fit_of(one)[0] is Role.NAME]
    return Table(sheet.name, *header, *parted(rows, name_places))


def joined(tables: Sequence[Table]) -> Table:
    """One table with the columns of all, matched by their headings."""
    if sum(len(table.rows) for table in tables) > MAX_ROWS:
        raise RuleError(TOO_LARGE)
    if len(tables) == 1:
        return tables[0]
    columns: dict[object, tuple[str, str]] = {}
    for table in sorted(tables, key=lambda table: -len(table.headings)):
        for key, *texts in zip(_keys(table), table.headings, table.labels, strict=True):
            columns.setdefault(key, (texts[0], texts[1]))
    if len(columns) > MAX_COLUMNS:
        raise RuleError(TOO_LARGE)
    rows = []
    for table in tables:
        places = {key: place for place, key in enumerate(_keys(table))}
        for row in table.rows:
            cells = [row.at(places[key]) if key in places else "" for key in columns]
            rows.append(row._replace(cells=cells + row.cells[len(places) :]))
    headings, labels = map(list, zip(*columns.values(), strict=True))
    left_out = [row for table in tables for row in table.left_out]
    return replace(tables[0], headings=headings, labels=labels, rows=rows, left_out=left_out)


def _keys(table: Table) -> list[tuple[str, int]]:
    """What matches a column on another sheet: "GPA" is "CGPA", and a second "Quiz" the second."""
    fits = [fit_of(label) for label in table.labels]
    roles = [role for role, _ in fits]
    texts = [
        role if role and role is not Role.NAME and fit >= Fit.PLAIN and roles.count(role) == 1
        else plain(label)
        for (role, fit), label in zip(fits, table.labels, strict=True)
    ]  # fmt: skip
    return [(text, texts[:place].count(text)) for place, text in enumerate(texts)]
