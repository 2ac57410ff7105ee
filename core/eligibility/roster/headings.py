"""Finds the header row, and rates how well a heading fits each role."""

import re
from collections.abc import Iterable, Sequence
from enum import IntEnum, StrEnum
from itertools import zip_longest
from typing import NamedTuple

from core.eligibility.roster.cells import status_in
from core.eligibility.roster.words import Phrases, words_in

# What Moodle, Blackboard and Brightspace write around the name of a column.
_PLATFORM_ITEM = re.compile(
    r"(?:(?:Quiz|Assignment): )?(.+) (?:\(Real\)|\[Total Pts: .*|(?:Points|Text) Grade <.*)"
)
_NUMBER = re.compile(r"\s*\d[\d.,]*\s*")


class Role(StrEnum):
    STATUS = "status"
    HOURS = "hours"
    GPA = "gpa"
    COURSEWORK = "coursework"
    NAME = "name"


class Fit(IntEnum):
    NONE = 0
    POOR = 1  # "Target GPA"
    LIKELY = 2  # "Credit hours"
    LIKELIER = 3  # "CS hours"
    PLAIN = 4  # "Hours", which is clear unless another column has hours too
    EXPLICIT = 5  # "Programming hours"


_HOURS = ("plain.hours", "likely.hours")
_ANY_HOURS, _PROGRAMMING = Phrases(*_HOURS), Phrases("hints.programming")
_COMPUTING, _TOTAL, _OTHER = map(Phrases, ("hints.computing", "hints.total", "hints.other"))
_NEGATED = Phrases("hints.turned")
_OF_PROGRAMMING = Phrases(
    *(*_HOURS, "beside.hours", "beside.any", "beside.completed"),
    *("hints.programming", "hints.computing", "hints.total"),
)
# For each role: the words that clearly name it, and all the words allowed beside them.
_PLAIN = {
    role: (Phrases(*names), Phrases(*names, f"beside.{role}", "beside.any", *harmless))
    for role, names, harmless in [
        (Role.STATUS, ["plain.status", "plain.year"], []),
        (Role.HOURS, ["plain.hours"], []),
        (Role.GPA, ["plain.gpa"], ["hints.total"]),
        (Role.COURSEWORK, ["plain.coursework"], ["hints.programming", "beside.completed"]),
        (Role.NAME, ["plain.name"], []),
    ]
}
# The first that fits decides: "GPA hours" are hours, and "Programming GPA" is a GPA.
_LIKELY = [
    (Role.COURSEWORK, Phrases("plain.coursework", "likely.coursework")),
    (Role.HOURS, _ANY_HOURS),
    (Role.GPA, Phrases("plain.gpa", "likely.gpa")),
    (Role.HOURS, _PROGRAMMING),
    (Role.STATUS, Phrases("plain.status", "plain.year", "likely.status")),
]


def fit_of(heading: str) -> tuple[Role | None, Fit]:
    """Return a heading's role and fit. An unknown word keeps the fit below `PLAIN`.

    >>> [fit_of(one)[1].name for one in ("Prog. hrs", "Hours", "Hours Earned", "Hours absent")]
    ['EXPLICIT', 'PLAIN', 'LIKELY', 'POOR']
    """
    item = _PLATFORM_ITEM.fullmatch(heading[:200])
    said = words_in(item[1] if item else heading)
    is_programming = _PROGRAMMING.found_in(said)
    if is_programming and _ANY_HOURS.found_in(said) and _OF_PROGRAMMING.cover(said):
        return Role.HOURS, Fit.EXPLICIT
    for role, (keywords, allowed) in _PLAIN.items():
        if keywords.found_in(said) and allowed.cover(said):
            return role, Fit.EXPLICIT if role is Role.GPA and _TOTAL.found_in(said) else Fit.PLAIN
    for role, keywords in _LIKELY:
        if keywords.found_in(said):
            likely = Fit.LIKELIER if is_programming or _COMPUTING.found_in(said) else Fit.LIKELY
            is_negated = role is not Role.COURSEWORK and _NEGATED.found_in(said)
            return role, Fit.POOR if is_negated or _OTHER.found_in(said) else likely
    return None, Fit.NONE


def roles_in(cells: Iterable[str]) -> set[Role]:
    """Return the roles that a row's cells name, ignoring data such as "9 hours" and "Graduate"."""
    headings = (cell for cell in cells if cell and not (cell[0].isdecimal() or status_in(cell)))
    return {role for role, _ in map(fit_of, headings) if role}


class Header(NamedTuple):
    number: int  # the number of its last row, from 1
    headings: list[str]
    labels: list[str]  # each heading with what stands above it, such as "Target GPA"
    height: int = 1


def find_header(rows: Sequence[Sequence[str]]) -> Header | None:
    """The first row that names the most roles, or else the first wide row that has no number."""
    filled = [sum(map(bool, row)) for row in rows]
    roles: list[int] = []
    for row, count in zip(rows, filled, strict=True):
        roles.append(len(roles_in(row)) if count > 1 else 0)
        if roles[-1] >= len(Role) - 1:  # Only a header names this many.
            break
    if max(roles, default=0) >= 2:
        at = roles.index(max(roles))
    else:
        wide = (at for at, count in enumerate(filled) if count > max(1, max(filled) / 2))
        if (at := next(wide, -1)) < 0 or any(map(_NUMBER.fullmatch, rows[at])):
            return None
    if at + 1 < len(rows) and _completes(rows[at], rows[at + 1]):
        at += 1
    upper = rows[at - 1] if at else []
    is_part = _completes(upper, rows[at])
    group, headings, labels = "", [], []
    for place, (top, own) in enumerate(zip_longest(upper, rows[at], fillvalue="")):
        # A merged cell's text is in its first column. Text in column A alone is the sheet's title.
        if top:
            group = top if (place or is_part) and any(map(str.isalpha, top)) else ""
        labels.append(top if own in ("", top) else f"{group} {own}".strip())
        headings.append(labels[-1] if is_part else own)
        group = "" if own in ("", top) else group
    width = len(headings if is_part else rows[at])
    return Header(at + 1, headings[:width], labels[:width], 2 if is_part else 1)


def _completes(upper: Sequence[str], lower: Sequence[str]) -> bool:
    """Whether two rows form one header, in which a heading such as "Name" spans both.

    >>> _completes(["Name", "Hours", ""], ["", "Math", "Programming"])
    True
    """
    # A cell merged over both rows is repeated in each.
    pairs = list(zip_longest(upper, lower, fillvalue=""))
    below = [(top, own) for top, own in pairs if own not in ("", top)]
    return (
        bool(roles_in(top for top, own in pairs if own in ("", top)))
        and any(not top or fit_of(own)[0] not in (None, Role.NAME) for top, own in below)
        and not any(own[0].isdecimal() or status_in(own) for _, own in below)
        and not any(fit_of(top)[0] is Role.NAME and not fit_of(own)[0] for top, own in below)
    )
