"""Reads each student's status and answers, using a confirmed draft."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal

from core.eligibility.roster import cells
from core.eligibility.roster.cells import Numbers, is_blank
from core.eligibility.roster.draft import Draft
from core.eligibility.roster.headings import Role
from core.eligibility.roster.rows import Row
from core.eligibility.rules import Answers, Fact, Status
from core.messages import Message, say
from core.shortening import quote

_SHIFTED = say(
    "Its cells do not line up with the headings. "
    "A comma in a number or a name needs quotation marks around the cell."
)


@dataclass(frozen=True)
class Student:
    row: Row
    status: Status | None
    answers: Answers
    faults: list[Message]


def students_of(draft: Draft) -> list[Student]:
    is_shifted = _shift_finder(draft)
    # Leave shifted rows out, or their cells could make a GPA column look off-scale.
    aligned = [row for row in draft.table.rows if not is_shifted(row, False)]
    used = {role: draft.columns[role].place for role in draft.needs() if role in draft.columns}
    status_place = used.pop(Role.STATUS, None)
    places = {Fact(role): place for role, place in used.items()}
    columns = {
        fact: _column(draft, fact, [row.at(at) for row in aligned]) for fact, at in places.items()
    }
    students = []
    for row, status in zip(draft.table.rows, draft.statuses(), strict=True):
        read = {fact: columns[fact].get(row.at(place)) for fact, place in places.items()}
        answers = {fact: one for fact, one in read.items() if isinstance(one, Decimal)}
        faults = [one for one in read.values() if isinstance(one, Message)]
        if not status and status_place is not None and not is_blank(row.at(status_place)):
            faults.insert(0, _unknown_status(row.at(status_place)))
        if is_shifted(row, bool(faults)):
            answers, faults = {}, [_SHIFTED]
        students.append(Student(row, status, answers, faults))
    return students


def _column(draft: Draft, fact: Fact, texts: list[str]) -> Numbers:
    if fact is Fact.HOURS:
        return cells.hours(texts)
    if fact is Fact.GPA:
        return cells.gpas(draft.columns[Role.GPA].label, texts)
    meanings = draft.words[Role.COURSEWORK].meanings
    return {
        text: Decimal(meanings[text]) if text in meanings else _unknown_coursework(text)
        for text in set(texts)
        if text in meanings or not is_blank(text)
    }


def _unknown_status(cell: str) -> Message:
    return say(
        'The status must be "{undergraduate}" or "{graduate}", not "{typed}".',
        undergraduate="undergraduate",
        graduate="graduate",
        typed=quote(cell),
    )


def _unknown_coursework(cell: str) -> Message:
    return say(
        'Course work must be "{yes}" or "{no}", not "{typed}".',
        yes="yes",
        no="no",
        typed=quote(cell),
    )


def _shift_finder(draft: Draft) -> Callable[[Row, bool], bool]:
    """Return a test for shifted cells. In a CSV file, an unquoted 3,6 is a GPA of 3 and a 6."""
    if not draft.book.is_text:
        return lambda *_: False
    table, width = draft.table, len(draft.table.headings)
    numbers = [
        draft.columns[role].place for role in (Role.HOURS, Role.GPA) if role in draft.columns
    ]
    # Columns where digits are unexpected: those with no heading, or with ticks and words.
    wordy = {place for place, heading in enumerate(table.headings) if not heading.strip()}
    if (work := draft.columns.get(Role.COURSEWORK)) and not set(work.counts) <= {"", "0", "1"}:
        wordy.add(work.place)

    def splits(row: Row) -> list[int]:
        """The cells that could be the second half of a number."""
        return [at + 1 for at in numbers if row.at(at).isdecimal() and row.at(at + 1).isdecimal()]

    # Some programs end every row but the header with a delimiter.
    shortest = min(len(row.cells) for row in table.rows)
    usual = shortest if shortest > width and not all(map(splits, table.rows)) else width

    def is_shifted(row: Row, has_fault: bool) -> bool:
        if len(row.cells) > usual or "".join(row.cells[width:]).strip():
            return True
        if has_fault and len(row.cells) < width:
            return True
        return draft.book.delimiter == "," and not wordy.isdisjoint(splits(row))

    return is_shifted
