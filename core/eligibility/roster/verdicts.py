"""Each student's verdict for each project, and the file that lists them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.eligibility.roster.draft import Draft
from core.eligibility.roster.headings import Role, fit_of
from core.eligibility.roster.rows import SECTION, SHEET
from core.eligibility.roster.students import Student, students_of
from core.eligibility.roster.tables import TOO_LARGE, Book, names
from core.eligibility.roster.words import plain
from core.eligibility.rules import Fact, Project
from core.errors import RuleError
from core.files.spreadsheets import csv_file
from core.language import ENGLISH, Language
from core.messages import listed, say

FILE_NAME = "eligibility.csv"
YES, NO = "yes", "no"
NEEDS: dict[Fact | None, str] = {
    None: "needs status",
    Fact.HOURS: "needs hours",
    Fact.GPA: "needs GPA",
    Fact.COURSEWORK: "needs course work",
}
_SHEET, _SECTION, _FAULT = "sheet", "section", "fault"
_OURS = " (Croupier)"  # added to a heading of ours that the roster also has
_LARGEST_FILE = 10 << 20  # Discord's upload limit


@dataclass(frozen=True)
class Verdicts:
    draft: Draft
    students: list[Student]
    tallies: dict[Project, Counter[str]]
    file: bytes


def judge(draft: Draft, language: Language = ENGLISH) -> Verdicts:
    """The draft must be plain, or confirmed by the teacher."""
    students = students_of(draft)
    verdicts = {one: [_verdict(student, one) for student in students] for one in draft.projects}
    added = [[language.text(project.title), *cells] for project, cells in verdicts.items()]
    file = _file(draft, students, [*added, *_explanations(draft, students, language)])
    if len(file) > _LARGEST_FILE:
        raise RuleError(TOO_LARGE)
    return Verdicts(draft, students, {one: Counter(cells) for one, cells in verdicts.items()}, file)


def _verdict(student: Student, project: Project) -> str:
    """Return "yes", "no", or which answer is lacking, such as "needs GPA"."""
    verdict = project.rule_for(student.status).judge(student.answers) if student.status else None
    return (YES if verdict else NO) if isinstance(verdict, bool) else NEEDS[verdict]


def _explanations(draft: Draft, students: list[Student], language: Language) -> list[list[str]]:
    """Columns for faults, sheets and sections. The last two keep statuses in a re-sent file."""
    source = draft.columns[Role.STATUS].place if Role.STATUS in draft.columns else None
    has_sheets = source == SHEET or len({one.row.sheet for one in students}) > 1
    faults = [language.text(listed(one.faults, "spaces")) if one.faults else "" for one in students]
    columns = [
        [_SHEET, *(one.row.sheet for one in students if has_sheets)],
        [_SECTION, *(one.row.section for one in students if source == SECTION)],
        [_FAULT, *faults],
    ]
    return [column for column in columns if any(column[1:])]


def _file(draft: Draft, students: list[Student], added: list[list[str]]) -> bytes:
    headings, delimiter = draft.table.headings, draft.book.delimiter
    width = len(headings)

    def fitted(cells: list[str]) -> list[str]:
        """Pad a row, or fold its surplus into the last column, so that the verdicts line up."""
        if any(cells[width:]):
            return [*cells[: width - 1], delimiter.join(cells[width - 1 :])]
        return cells[:width] + [""] * (width - len(cells))

    own = [headings, *(fitted(student.row.cells) for student in students)]
    used = next(n for n in range(width, 0, -1) if any(cells[n - 1] for cells in own))
    taken = set(map(plain, headings))
    added = [[title + _OURS * (plain(title) in taken), *cells] for title, *cells in added]
    beside = zip(*added, strict=True)
    rows = ([*cells[:used], *more] for cells, more in zip(own, beside, strict=True))
    return csv_file(rows, delimiter, keeps_numbers=True)


def without_verdicts(book: Book, offered: Sequence[Project], language: Language) -> Book:
    """Remove our own columns from an `eligibility.csv` that was corrected and sent again."""
    titles = {each.text(one.title) for one in offered for each in (language, ENGLISH)}
    table, ours = book.tables[0], {"", YES, NO, *NEEDS.values()}
    headings = [heading.removesuffix(_OURS) for heading in table.headings]

    def is_verdict(place: int) -> bool:
        if not titles & {headings[place], headings[place].removeprefix("'")}:
            return False
        # A project may be called "Course work", and so may the roster's own column.
        role, *earlier = (fit_of(heading)[0] for heading in headings[place::-1])
        return (not role or role in earlier) and all(row.at(place) in ours for row in table.rows)

    if not (old := list(filter(is_verdict, range(len(headings))))):
        return book
    gone = {*old, *(at for at in range(old[-1], len(headings)) if headings[at] == _FAULT)}

    def kept(cells: list[str]) -> list[str]:
        return [cell for place, cell in enumerate(cells) if place not in gone]

    rows = [row._replace(cells=kept(row.cells)) for row in table.rows]
    table = replace(table, headings=kept(table.headings), labels=kept(table.labels), rows=rows)
    remark = say("Earlier verdicts, replaced: {headings}", headings=names(headings[p] for p in old))
    return replace(book, tables=[table, *book.tables[1:]], remarks=[*book.remarks, remark])
