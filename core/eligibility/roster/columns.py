"""Each column of a table, and how likely it is to hold each thing that a roster tells."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from core.eligibility.roster.cells import hours, likely_status_in, status_of, status_words
from core.eligibility.roster.headings import Fit, Role, fit_of
from core.eligibility.roster.rows import SECTION, SHEET
from core.eligibility.roster.tables import Table
from core.eligibility.roster.words import phrases, words_in
from core.eligibility.rules import Status

_COMMONEST = 30  # texts of a column, which show what kind it is
_MOST_PROGRAMMING_HOURS = 40  # If most students have more, they are those of every subject.
_GLANCE = 4  # of those, under a heading that says nothing of a status
_YEAR = phrases("plain.year")


@dataclass(frozen=True, eq=False)
class Column:
    place: int
    label: str
    role: Role | None
    fit: Fit
    counts: Counter[str]
    hints: dict[str, Status]  # what its texts suggest, if it seems to tell the status

    def fit_for(self, role: Role) -> Fit:
        return self.fit if role is self.role else Fit.NONE

    def is_plainly(self, role: Role) -> bool:
        return self.fit_for(role) >= Fit.PLAIN

    def merit(self, role: Role) -> tuple[int, ...]:
        """For the status the cells decide, since "Status" may hold "Enrolled"."""
        hints = self.hints if role is Role.STATUS else {}
        told, fit = sum(self.counts[text] for text in hints), self.fit_for(role)
        return len(set(hints.values())), bool(told) and fit > Fit.POOR, told, fit

    @property
    def may_tell_status(self) -> bool:
        """A year number is not a status."""
        return self.is_plainly(Role.STATUS) and not _YEAR.found_in(words_in(self.label))


def columns_of(table: Table) -> list[Column]:
    """Those that are not empty."""
    places = [*enumerate(table.labels), (SHEET, ""), (SECTION, "")]
    counted = ((at, label, Counter(row.at(at) for row in table.rows)) for at, label in places)
    columns = (_column(*one) for one in counted if any(map(str.strip, one[2])))
    return [one for one in columns if one.place >= 0 or one.hints or len(one.counts) > 1]


def _column(place: int, label: str, counts: Counter[str]) -> Column:
    role, fit = fit_of(label)
    common = Counter(dict(counts.most_common(_COMMONEST)))
    is_worth_reading = role is Role.STATUS or (
        role is not Role.NAME and any(map(likely_status_in, list(common)[:_GLANCE]))
    )
    meanings = status_words(label, common).meanings if is_worth_reading else {}
    hints = {text: status_of(is_graduate) for text, is_graduate in meanings.items()}
    if place < 0 and len(set(hints.values())) > 1:  # A lone sheet "G" may be a group.
        role, fit = Role.STATUS, Fit.PLAIN
    elif role is Role.HOURS and fit in (Fit.LIKELY, Fit.PLAIN):
        read = hours(list(common)).items()
        many = [
            text for text, its in read if isinstance(its, Decimal) and its > _MOST_PROGRAMMING_HOURS
        ]
        fit = Fit.POOR if _are_most(many, common) else fit
    tells_status = role is Role.STATUS or _are_most(hints, common)
    return Column(place, label, role, fit, counts, hints if tells_status else {})


def _are_most(texts: Iterable[str], counts: Counter[str]) -> bool:
    return 2 * sum(counts[text] for text in texts) > counts.total() - counts[""]
