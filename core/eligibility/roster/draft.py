"""A guess at what a roster's columns and words mean, and whether the teacher must confirm it.

Only `Draft.is_plain` lets verdicts out unconfirmed. A poor guess elsewhere costs the teacher a tap.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from core.eligibility.roster.cells import Words, coursework_words, is_blank, status_of
from core.eligibility.roster.columns import Column, columns_of
from core.eligibility.roster.headings import Fit, Role
from core.eligibility.roster.tables import Book, Table, joined
from core.eligibility.rules import Project, Status


@dataclass(frozen=True)
class Draft:
    book: Book
    projects: Sequence[Project]
    usual_status: Status | None  # for students who have none
    chosen_tables: Sequence[int]
    table: Table  # the chosen tables, joined
    offered: Sequence[Column]
    columns: Mapping[Role, Column] = field(default_factory=dict)
    words: Mapping[Role, Words] = field(default_factory=dict)

    def candidates(self, role: Role) -> list[Column]:
        """Return the columns that could have this role, the likeliest first."""
        columns = (one for one in self.offered if one.place >= 0 or role is Role.STATUS)
        return sorted(columns, key=lambda column: column.merit(role), reverse=True)

    def statuses(self) -> list[Status | None]:
        if not (column := self.columns.get(Role.STATUS)):
            return [self.usual_status] * len(self.table.rows)
        meanings = self.words[Role.STATUS].meanings
        said = {text: self.usual_status for text in column.counts if is_blank(text)}
        said |= {text: status_of(is_graduate) for text, is_graduate in meanings.items()}
        return [said.get(row.at(column.place)) for row in self.table.rows]

    def roles(self, statuses: Collection[Status | None] = tuple(Status)) -> list[Role]:
        """Return the roles that the projects' rules need for students of these statuses."""
        rules = (one.rule_for(status) for one in self.projects for status in statuses if status)
        facts = {condition.fact.value for rule in rules for condition in rule.conditions}
        return [role for role in Role if role is Role.STATUS or role.value in facts]

    def with_column(self, role: Role, column: Column | None) -> "Draft":
        columns = {other: value for other, value in self.columns.items() if other is not role}
        words = {other: value for other, value in self.words.items() if other is not role}
        if column:
            columns[role] = column
            if role is Role.STATUS:
                words[role] = column.as_statuses()
            elif role is Role.COURSEWORK:
                words[role] = coursework_words(column.label, column.counts, column.is_plainly(role))
        return replace(self, columns=columns, words=words)

    def with_words(
        self, role: Role, meaning: bool, chosen: Collection[str], among: Collection[str]
    ) -> "Draft":
        """Give `meaning` to the `chosen` words, and take it from the others `among` those shown."""
        before = self.words[role].meanings
        kept = {
            word: value for word, value in before.items() if value != meaning or word not in among
        }
        words = self.words[role]._replace(meanings=kept | dict.fromkeys(chosen, meaning))
        return replace(self, words={**self.words, role: words})

    def is_plain(self) -> bool:
        if self.book.has_doubtful_tables or self.is_odd():
            return False
        return not (self.doubts() or any(map(self.asked, self.needs())))

    def is_odd(self) -> bool:
        """Whether students may be missed or counted twice, whichever columns are chosen."""
        return bool(self.book.strays or self.table.repeats or self.table.doubled_heading)

    def needs(self) -> list[Role]:
        """Return the roles that this class needs. Undergraduates may need no course work."""
        statuses = set(self.statuses())
        return self.roles() if None in statuses else self.roles(statuses)

    def asked(self, role: Role) -> Sequence[str]:
        """Return the words in this role's column that the teacher must confirm."""
        return self.words[role].asked if role in self.words else ()

    def doubts(self) -> list[Role]:
        """Return the roles whose column the teacher must confirm."""
        return [role for role in self.needs() if not self._is_beyond_doubt(role)]

    def _is_beyond_doubt(self, role: Role) -> bool:
        column = self.columns.get(role)
        others = [other for other in self.candidates(role) if other is not column]
        if role is Role.STATUS and column:
            return column.is_plainly(role) and not any(map(self._contradicts, others))
        if role is Role.STATUS:
            return bool(self.usual_status) and not any(one.may_tell_status for one in others)
        if not column:  # There is nothing to ask if every column is plainly something else.
            return all(other.fit >= Fit.PLAIN for other in others)
        rival = Fit.PLAIN if column.fit is Fit.EXPLICIT else Fit.POOR
        return column.is_plainly(role) and all(other.fit_for(role) < rival for other in others)

    def _contradicts(self, column: Column) -> bool:
        hints = (column.hints.get(row.at(column.place)) for row in self.table.rows)
        pairs = zip(hints, self.statuses(), strict=True) if column.hints else ()
        return any(hint and status and hint is not status for hint, status in pairs)


def propose(
    book: Book,
    projects: Sequence[Project],
    usual_status: Status | None = None,
    chosen_tables: Sequence[int] = (),
) -> Draft:
    chosen = chosen_tables or book.likely_tables
    table = joined([book.tables[at] for at in chosen])
    draft = Draft(book, projects, usual_status, chosen, table, columns_of(table))
    for role in draft.roles():
        for best in draft.candidates(role)[:1]:
            is_likely = best.fit_for(role) > Fit.POOR
            if role is Role.STATUS:
                is_likely = bool(best.hints) or (is_likely and not usual_status)
            draft = draft.with_column(role, best if is_likely else None)
    return draft
