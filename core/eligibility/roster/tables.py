"""From a roster's bytes to its header and the rows below."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from typing import NamedTuple

from core.eligibility.roster.cells import quoted
from core.eligibility.roster.headings import find_header
from core.eligibility.roster.words import plain
from core.errors import RuleError
from core.files.sheets import Purpose, Sheet, sheets_of
from core.messages import Listed, Message, listed, say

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
_UNREADABLE = say(
    "I cannot open that file. Save the roster as .csv, .xlsx or .ods, with no password. "
    "I do not read .xls, Numbers, Word, PDF or photos."
)
_NO_HEADER = say(
    "I found no row of headings with students below it. Use headings such as: {headings}.",
    headings="Name, Status, Hours, GPA, Course work",
)
_FOR_ROSTERS = Purpose(32 << 20, TOO_LARGE, _UNREADABLE, 250_000)


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: list[str]
    sheet: str = ""  # if the roster has several


@dataclass(frozen=True)
class Table:
    headings: list[str]
    rows: list[Row]  # that are not blank
    delimiter: str  # with which it is written back
    is_text: bool = False  # in which a stray delimiter can shift cells
    remarks: list[Message] = field(default_factory=list)


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise RuleError(TOO_LARGE)


def table_of(data: bytes, decimal_mark: str) -> Table:
    """A workbook has no delimiter or decimal mark of its own, so it gets the reader's."""
    check_size(len(data))
    sheets = sheets_of(data, _FOR_ROSTERS, decimal_mark)
    is_text = sheets and sheets[0].delimiter
    table = _of_text(sheets[0]) if is_text else _of_workbook(sheets, decimal_mark)
    if len(table.rows) > MAX_ROWS:
        raise RuleError(TOO_LARGE)
    return table


def names(texts: Iterable[str]) -> Listed:
    return listed(quoted(text) for text in islice(texts, 10))


def _of_text(sheet: Sheet) -> Table:
    text = "".join(map("".join, sheet.rows))
    is_guess = not sheet.encoding.startswith("utf") and not text.isascii()
    if not (table := _below_header(sheet.rows, sheet.delimiter)):
        top = sheet.rows[:_MOST_ABOVE_HEADER]
        raise RuleError(_NO_HEADER, *(_guessed_letters(top) if is_guess else []))
    remarks = []
    if is_guess:
        remarks = _guessed_letters([*(row.cells for row in table.rows), table.headings])
    elif "\ufffd" in text:
        remarks = [
            say("Some letters were lost in saving. Save the roster as CSV UTF-8 to keep them.")
        ]
    return replace(table, is_text=True, remarks=remarks)


def _guessed_letters(rows: Iterable[list[str]]) -> list[Message]:
    """It shows the rarest cells, since those are names."""
    counts = Counter(cell for row in rows for cell in row if not cell.isascii())
    if not counts:
        return []
    return [
        say(
            "That file is not in UTF-8, so I had to guess some letters, as in: {examples}. "
            "If they look wrong, save it as CSV UTF-8.",
            examples=names(sorted(counts, key=counts.__getitem__)[:2]),
        )
    ]


def _filled(rows: Iterable[list[str]]) -> Iterator[Row]:
    return (Row(number, row) for number, row in enumerate(rows, 1) if "".join(row).strip())


def _below_header(cells: Iterable[list[str]], delimiter: str) -> Table | None:
    rows = _filled(cells)
    top = list(islice(rows, _MOST_ABOVE_HEADER))
    if not (header := find_header(row.cells[:MAX_COLUMNS] for row in top)):
        return None
    if any(top[header.place].cells[MAX_COLUMNS:]):
        raise RuleError(TOO_LARGE)
    below = chain(top[header.place + 1 :], rows)
    return Table(header.cells, list(islice(below, MAX_ROWS + 1)), delimiter)


def _of_workbook(sheets: list[Sheet], decimal_mark: str) -> Table:
    delimiter = ";" if decimal_mark == "," else ","
    tables, hidden, others = {}, [], []
    for sheet in sheets:
        if sheet.is_hidden:
            hidden += [sheet.name] if sheet.rows else []
        elif (table := _below_header(sheet.rows, delimiter)) and table.rows:
            tables[sheet.name] = table
        elif sheet.rows:
            others.append(sheet.name)
    remarks = [say("Hidden sheets, left out: {sheets}", sheets=names(hidden))] if hidden else []
    if not tables:
        raise RuleError(_NO_HEADER, *remarks)
    if others:
        remarks.append(say("Sheets with no roster, left out: {sheets}", sheets=names(others)))
    widest = max(tables.values(), key=lambda table: len(table.headings))
    if len(tables) == 1:
        return replace(widest, remarks=remarks)
    if len({tuple(sorted(filter(None, map(plain, one.headings)))) for one in tables.values()}) > 1:
        raise RuleError(
            say(
                "These sheets each look like a roster, but their headings differ: {sheets}. "
                "Hide all but one, or give them the same headings.",
                sheets=names(tables),
            )
        )
    rows = [row for name, table in tables.items() for row in _in_order_of(widest, table, name)]
    joined = say("Sheets read as one roster: {sheets}", sheets=names(tables))
    return replace(widest, rows=rows, remarks=[joined, *remarks])


def _in_order_of(model: Table, table: Table, sheet: str) -> Iterator[Row]:
    """The rows of a sheet that has the model's headings, perhaps in another order."""
    width = len(model.headings)

    def by_heading(headings: list[str]) -> list[int]:
        padded = [*map(plain, headings), *[""] * width]
        return sorted(range(width), key=padded.__getitem__)

    sources = dict(zip(by_heading(model.headings), by_heading(table.headings), strict=True))
    for row in table.rows:
        cells = row.cells + [""] * (width - len(row.cells))
        yield Row(row.number, [cells[sources[place]] for place in range(width)], sheet)
