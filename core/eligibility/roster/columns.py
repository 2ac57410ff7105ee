"""Scores each column of a table for each role: status, hours, GPA and course work."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from core.eligibility.roster import cells
from core.eligibility.roster.headings import Fit, Role, fit_of
from core.eligibility.roster.rows import SECTION, SHEET
from core.eligibility.roster.tables import Table
from core.eligibility.roster.words import Phrases, words_in
from core.eligibility.rules import Status

_COMMONEST = 30  # A column is judged by this many of its commonest texts.
_MOST_PROGRAMMING_HOURS = 40  # If most students have more, the column counts all subjects.
_GLANCE = 4  # Only this many are searched for a status, unless the heading suggests one.
_YEAR = Phrases("plain.year")


@dataclass(frozen=True, eq=False)
class Column:
    place: int
    label: str
    role: Role | None
    fit: Fit
    counts: Counter[str]
    hints: dict[str, Status]  # the status that each text suggests, in a likely status column

    def fit_for(self, role: Role) -> Fit:
        return self.fit if role is self.role else Fit.NONE

    def is_plainly(self, role: Role) -> bool:
        return self.fit_for(role) >= Fit.PLAIN

    def merit(self, role: Role) -> tuple[int, ...]:
        """A sort key. For the status, cells outweigh the heading: "Status" may hold "Enrolled"."""
        hints = self.hints if role is Role.STATUS else {}
        told, fit = sum(self.counts[text] for text in hints), self.fit_for(role)
        return len(set(hints.values())), bool(told) and fit > Fit.POOR, told, fit

    @property
    def may_tell_status(self) -> bool:
        """Whether the heading or titles suggest a status. A "Year" column does not."""
        if self.place < 0:
            return self.role is Role.STATUS
        return self.is_plainly(Role.STATUS) and not _YEAR.found_in(words_in(self.label))

    def as_statuses(self) -> cells.Words:
        if self.place >= 0:
            return cells.status_words(self.label, self.counts)
        meanings = {text: status is Status.GRADUATE for text, status in self.hints.items()}
        asked = [text for text in self.counts if text not in meanings]
        return cells.Words(meanings, [] if all(map(cells.is_blank, asked)) else asked)


def columns_of(table: Table) -> list[Column]:
    """Return the non-empty columns, and the sheet names or section titles if they vary."""
    places = enumerate(table.labels)
    counted = ((at, label, Counter(row.at(at) for row in table.rows)) for at, label in places)
    columns = [_column(*one) for one in counted if any(map(str.strip, one[2]))]
    titles = (_titles(table, place) for place in (SHEET, SECTION))
    return columns + [one for one in titles if one.role or len(one.counts) > 1]


def _titles(table: Table, place: int) -> Column:
    """The names of the sheets, or the titles of the sections, as a column."""
    counts = Counter(row.at(place) for row in table.rows)
    if not any(
        cells.status_mentioned(part) for text in counts for part in text.split(cells.WITHIN)
    ):
        return Column(place, "", None, Fit.NONE, counts, {})
    hints = {text: status for text in counts if (status := cells.status_titled(text))}
    # If a student comes before the first title, the titles may be footers.
    firsts = {row.sheet: row.section for row in reversed(table.rows)}.values()
    if place == SECTION and not all(
        cells.status_in(first.partition(cells.WITHIN)[0]) for first in firsts
    ):
        hints = {}
    fit = (Fit.POOR, Fit.LIKELY, Fit.PLAIN)[len(set(hints.values()))]
    return Column(place, "", Role.STATUS, fit, counts, hints)


def _column(place: int, label: str, counts: Counter[str]) -> Column:
    role, fit = fit_of(label)
    common = Counter(dict(counts.most_common(_COMMONEST)))
    is_worth_reading = role is Role.STATUS or (
        role is not Role.NAME and any(map(cells.status_mentioned, list(common)[:_GLANCE]))
    )
    hints = _hints(label, common) if is_worth_reading else {}
    if role is Role.HOURS and fit in (Fit.LIKELY, Fit.PLAIN):
        numbers = {text: n for text, n in cells.hours(common).items() if isinstance(n, Decimal)}
        many = [text for text in numbers if numbers[text] > _MOST_PROGRAMMING_HOURS]
        fit = Fit.POOR if _are_most(many, common) else fit
    tells_status = role is Role.STATUS or _are_most(hints, common)
    return Column(place, label, role, fit, counts, hints if tells_status else {})


def _hints(label: str, texts: Counter[str]) -> dict[str, Status]:
    mentioned = {text: status for text in texts if (status := cells.status_mentioned(text))}
    meanings = cells.status_words(label, texts).meanings
    return mentioned | {
        text: cells.status_of(is_graduate) for text, is_graduate in meanings.items()
    }


def _are_most(texts: Iterable[str], counts: Counter[str]) -> bool:
    return 2 * sum(counts[text] for text in texts) > counts.total() - counts[""]
