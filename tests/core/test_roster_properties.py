"""However a roster is laid out, no row is lost in silence."""

import random
import re

import pytest

from core.eligibility.roster import summary
from core.eligibility.roster.draft import propose
from core.eligibility.roster.verdicts import judge
from core.eligibility.rules import CLASSIC_PROJECTS
from core.errors import RuleError
from core.language import ENGLISH
from tests.core.rosters import as_csv, rows_in
from tests.core.test_roster import drafted
from tests.core.test_roster_reading import book_of

CELLS = {
    "Status": ["UG", "Graduate", "Senior", "Auditor", ""],
    "Hours": ["3", "12", ""],
    "GPA": ["3.6", "2.9", "N/A"],
    "Course work": ["yes", "no", ""],
    "Saat": ["4"],
}
NAMES = ["Ann Lee", "Ravi Master", "Tom Senior", "Mean", "Ma", "Total Mbeki", "Student", "*Bo"]
TITLES = ["Undergraduates", "Graduates", "Seniors", "Auditors", "Graduates: 2", "Total", "CS 101"]


def sheet(rng, tag):
    """Stacked tables, some with no headings, among titles, bare names and blank rows."""
    rows = []
    for _ in range(rng.randint(1, 3)):
        facts = rng.sample(list(CELLS), rng.randint(2, 5))
        rows += [[title] for title in rng.sample(TITLES, rng.randrange(2))]
        if rng.random() < 0.9:
            rows.append(["Name", *facts])
        for _ in range(rng.choice([0, 1, 3, 5, 35])):
            name = f"{rng.choice(NAMES)} {tag}{len(rows)}"
            student = [name, *(rng.choice(CELLS[fact]) for fact in facts)]
            others = [[name], [rng.choice(NAMES)], [rng.choice(TITLES)], ["", *student[1:]], []]
            rows.append(student if rng.random() < 0.8 else rng.choice(others))
    return rows


def number_in(pattern, text):
    return sum(map(int, re.findall(pattern, text)))


@pytest.mark.parametrize("seed", range(8))
def test_every_filled_row_is_judged_or_a_heading_or_counted_as_left_out(seed):
    rng = random.Random(seed)
    for _ in range(50):
        sheets = {name: sheet(rng, name[0]) for name in rng.sample(["UG", "Grad", "Master"], 2)}
        sheets = sheets if rng.random() < 0.2 else {"": sheets.popitem()[1]}
        try:
            draft = drafted(as_csv(sheets[""]) if "" in sheets else book_of(sheets))
        except RuleError:
            continue
        if draft.book.has_doubtful_tables and rng.random() < 0.5:
            draft = propose(draft.book, CLASSIC_PROJECTS, None, [len(draft.book.tables) - 1])
        verdicts = judge(draft)
        reply = "\n".join(map(ENGLISH.text, summary.warnings(verdicts) + summary.how_read(draft)))
        filled = [row for rows in sheets.values() for row in rows if any(row)]
        told = len(rows_in(verdicts.file, draft.book.delimiter)) - 1
        told += number_in(r"I left out (\d+)", reply) + number_in(r"left out \((\d+)", reply)
        assert sum(row[0] != "Name" for row in filled) <= told <= len(filled), sheets
        if draft.is_plain():
            judged = {
                student.row.cells[draft.table.headings.index("Name")]
                for student in verdicts.students
            }
            assert {
                row[0] for row in filled if row[0][-1:].isdecimal() and sum(map(bool, row)) > 2
            } <= judged
