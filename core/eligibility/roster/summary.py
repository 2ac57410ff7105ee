"""The sentences that go with `eligibility.csv` and its draft."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from core.eligibility.roster.columns import Column
from core.eligibility.roster.draft import Draft
from core.eligibility.roster.headings import Role
from core.eligibility.roster.rows import SECTION, SHEET, Row
from core.eligibility.roster.tables import Table, names
from core.eligibility.roster.verdicts import NEEDS, NO, YES, Verdicts
from core.eligibility.rules import Fact
from core.messages import Listed, Message, listed, say, say_counted
from core.shortening import abridged, quote

TITLES = {
    Role.STATUS: say("Status"),
    Role.HOURS: say("Hours of programming courses"),
    Role.GPA: say("GPA"),
    Role.COURSEWORK: say("Course work"),
}
HOURS_CAUTION = say("Credits or hours of other subjects do not count.")
_OUTSIDE = {SHEET: say("The names of the sheets"), SECTION: say("The titles above the rows")}
_MOST_ROWS = 3
_MOST_QUOTED = 5


def size(students: int) -> Message:
    return say_counted("{count} student", "{count} students", students)


def tally(cells: Counter[str]) -> Message:
    yes, no = cells[YES], cells[NO]
    if unsettled := cells.total() - yes - no:
        return say("Yes: {yes} · No: {no} · Unknown: {unknown}", yes=yes, no=no, unknown=unsettled)
    return say("Yes: {yes} · No: {no}", yes=yes, no=no)


def fault_count(verdicts: Verdicts) -> Message:
    if count := sum(bool(student.faults) for student in verdicts.students):
        return say_counted("{count} row has a fault.", "{count} rows have a fault.", count)
    return say("No row has a fault.")


def first_faults(verdicts: Verdicts) -> list[Message]:
    """A fault that many rows share is shown once."""
    shown: list[tuple[Row, Message]] = []
    for student in verdicts.students:
        for fault in student.faults:
            if len(shown) < _MOST_ROWS and all(fault != other for _, other in shown):
                shown.append((student.row, fault))
    return [_at(row, fault, len(verdicts.draft.book.tables) > 1) for row, fault in shown]


def _at(row: Row, text: Message, names_sheet: bool) -> Message:
    number = str(row.number)
    if row.sheet and names_sheet:
        return say("{sheet}, row {number}: {text}", sheet=row.sheet, number=number, text=text)
    return say("Row {number}: {text}", number=number, text=text)


def warnings(verdicts: Verdicts) -> list[Message]:
    """Say what could make a verdict wrong or unknown."""
    draft = verdicts.draft
    given = {cell for cells in verdicts.tallies.values() for cell in cells}
    needed = (Role(fact) for fact in Fact if NEEDS[fact] in given)
    facts = [TITLES[role] for role in needed if role not in draft.columns]
    advice = say(
        "I read no column for: {facts}. Add it, and send the roster again.", facts=listed(facts)
    )
    lines = [*oddities(draft), *_unchosen(draft), *draft.book.remarks]
    return [advice, *lines] if facts else lines


def oddities(draft: Draft) -> Iterator[Message]:
    """Say why the draft `is_odd`."""
    if strays := draft.book.strays:
        yield say(
            "I know no headings for these rows, so they get no verdict: {rows}",
            rows=_quoted(strays, draft),
        )
    if repeats := draft.table.repeats:
        yield say(
            "A student may stand on several rows. Each row is judged and counted alone: {rows}",
            rows=_quoted(repeats, draft),
        )
    if heading := draft.table.doubled_heading:
        yield say(
            'The heading "{heading}" stands twice, but I read one student from each row. '
            "If lists stand side by side, put one below the other and send the roster again.",
            heading=quote(heading),
        )


def _unchosen(draft: Draft) -> list[Message]:
    tables = [one for at, one in enumerate(draft.book.tables) if at not in draft.chosen_tables]
    line = say(
        "Tables left out ({students}): {tables}",
        students=size(sum(len(table.rows) for table in tables)),
        tables=listed(abridged(map(place_of, tables), _MOST_ROWS)),
    )
    return [line] if tables else []


def name_of(column: Column) -> Message | str:
    return _OUTSIDE[column.place] if column.place < 0 else quote(column.label, 80) or "…"


def samples(column: Column) -> Listed:
    return listed(quote(text, 24) for text in islice(filter(str.strip, column.counts), 3))


def word(text: str) -> Message | str:
    return quote(text, 80) or say("An empty cell")


def undecided(draft: Draft, role: Role) -> Message | None:
    words = [text for text in draft.asked(role) if text not in draft.words[role].meanings]
    shown = listed(abridged(map(word, words), _MOST_QUOTED))
    return say("Left as unknown: {words}", words=shown) if words else None


def place_of(table: Table) -> Message:
    return _at(Row(table.first_row, [], table.name), size(len(table.rows)), True)


def how_read(draft: Draft) -> list[Message]:
    used = ((TITLES[role], draft.columns[role]) for role in draft.needs() if role in draft.columns)
    lines = [
        say('{fact}: column "{heading}"', fact=fact, heading=name_of(column))
        if column.place >= 0
        else say("{fact}: {column}", fact=fact, column=name_of(column))
        for fact, column in used
    ]
    if len(sheets := dict.fromkeys(row.sheet for row in draft.table.rows)) > 1:
        lines.append(say("Sheets read as one roster: {sheets}", sheets=names(sheets)))
    if lone := [row for row in draft.table.rows if row.title and len(draft.table.shape) > 1]:
        rows = _quoted(lone, draft)
        lines.append(say("Counted as students, though they may be titles: {rows}", rows=rows))
    return lines + left_out(draft)


def left_out(draft: Draft) -> list[Message]:
    rows = draft.book.left_out
    line = say_counted(
        "I left out {count} row that is not a student: {rows}",
        "I left out {count} rows that are not students: {rows}",
        len(rows),
        rows=_quoted(rows, draft),
    )
    return [line] if rows else []


def _quoted(rows: Sequence[Row], draft: Draft) -> Listed:
    has_sheets = len({*(one.name for one in draft.book.tables), *(row.sheet for row in rows)}) > 1

    def quoted(row: Row) -> Message:
        text, number = quote(next(iter(row.filled), "")), str(row.number)
        if has_sheets:
            return say(
                '"{text}" ({sheet}, row {number})', text=text, sheet=quote(row.sheet), number=number
            )
        return say('"{text}" (row {number})', text=text, number=number)

    return listed(abridged(map(quoted, rows), _MOST_QUOTED))
