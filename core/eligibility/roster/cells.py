"""Reads a column's cells as statuses, yes or no, hours or GPAs."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from core.eligibility.roster.words import NO, UNKNOWN, YES, Phrases, plain, words_in
from core.eligibility.rules import HIGHEST, Fact, Status, read_number
from core.errors import RuleError
from core.messages import Message, say
from core.shortening import quote

# Maps a cell's text to its number, or to an error message. Blank cells are left out.
Numbers = dict[str, Decimal | Message]

WITHIN = " › "  # joins a section's title to a subtitle

_NUMBER = r"\d+(?:[.,]\d+)?"
_OUT_OF = re.compile(rf"({_NUMBER}) ?\(?(?:/|out of|of|sur|de|von|из) ?({_NUMBER})\)?")
_WITH_UNIT = re.compile(rf"({_NUMBER}) ?(\D+)")
_YEARS = re.compile(r"\d{4}[-/–]\d+")
_DATE = re.compile(
    r"\d{1,4}([-./])\d{1,2}\1\d{1,4}.*|\d\d?[-./ ]+[^\W\d]{3,}.*|[^\W\d]{3,}[-. ]+\d\d|0\d\.\d\d\.?"
    r"|\d+月\d+日|[34]\d{4}"
)
_DEGREE_WITH_SUBJECT = re.compile(r"\b([bm]s)[a-z]{2,3}\b")  # as in BSCS
_MAY_BE_INITIALS = re.compile(r"\b(?:u|g|gr|so|fr|jr|sr)\b")
_COURSE = re.compile(r"\b\d{3}\b")  # as in MA 101
_TALLY = re.compile(r":\s*\d")  # "Graduates: 2" is a count, and not a section's title.
_CROSSES = ("x", "х", "☒")  # "yes" on some lists, and "no" on others
_MANY_GPAS = 10
_HIGHEST_MARK = 20  # the top of the largest scale whose low marks could pass for GPAs
_UNITS = Phrases("plain.hours", "likely.hours")
_AMBIGUOUS = Phrases("status.ambiguous")
_REVERSED, _NEGATED = Phrases("hints.reversed"), Phrases("hints.turned")
# For each status: the words that name it, and all the words allowed in such a cell.
_LEVELS = {
    status: (Phrases(name), Phrases(name, "status.harmless"))
    for status, name in zip(Status, ("status.undergraduate", "status.graduate"), strict=True)
}


class Words(NamedTuple):
    """What a column's texts mean. True is "graduate" for a status, and "completed" for work."""

    meanings: Mapping[str, bool]
    asked: Sequence[str]  # the texts that the teacher must confirm


def is_blank(cell: str) -> bool:
    return plain(cell) in UNKNOWN


def status_of(is_graduate: bool) -> Status:
    return Status.GRADUATE if is_graduate else Status.UNDERGRADUATE


def status_in(cell: str) -> Status | None:
    """Return the status that a cell names, if every word in it is known.

    >>> [status_in(cell) for cell in ("PhD student", "学部3年", "M1", "M", "non-graduate")]
    ... # doctest: +ELLIPSIS
    [<Status.GRADUATE...>, <Status.UNDERGRADUATE...>, <Status.GRADUATE...>, None, None]
    """
    said = words_in(plain(cell)).partition(" in ")[0]
    for status, (names, allowed) in _LEVELS.items():
        if names.found_in(said) and allowed.cover(said) and not _COURSE.search(said):
            return status
    return None


def status_titled(title: str) -> Status | None:
    """Return the status that a section or sheet is named for. "Master" may be a master list."""
    return None if _AMBIGUOUS.cover(words_in(title)) or _TALLY.search(title) else status_in(title)


def status_mentioned(cell: str) -> Status | None:
    """Find a status word anywhere, even in "non-graduate". This is a hint, never an answer."""
    said = _DEGREE_WITH_SUBJECT.sub(r"\1", _MAY_BE_INITIALS.sub("", words_in(plain(cell))))
    named = [one for one, (names, _) in _LEVELS.items() if names.found_in(said)]
    return status_in(cell) or (named[0] if len(named) == 1 and not _COURSE.search(said) else None)


def _status_to_propose(cell: str) -> Status | None:
    """Guess a status only if the cell begins with it, as "MSc Robotics" and "BSCS" do."""
    first = _DEGREE_WITH_SUBJECT.sub(r"\1", words_in(plain(cell)).partition(" ")[0])
    status = status_mentioned(cell)
    return status if status is status_in(first) and WITHIN not in cell else None


def status_words(heading: str, texts: Collection[str]) -> Words:
    known = {text: status for text in texts if (status := status_in(text))}
    if asked_about := status_in(heading):  # as in "Graduate?"
        other = status_of(asked_about is not Status.GRADUATE)
        known |= {text: asked_about if yes else other for text, yes in _answers(texts).items()}
    asked = [text for text in texts if text not in known]
    likely = {text: status for text in asked if (status := _status_to_propose(text))}
    meanings = {text: status is Status.GRADUATE for text, status in (known | likely).items()}
    return Words(meanings, [] if all(map(is_blank, asked)) else asked)


def coursework_words(heading: str, texts: Collection[str], is_heading_plain: bool) -> Words:
    """Read yes and no. "Outstanding work" reverses them, and among marks a 1 is not a yes."""
    answers = _answers(texts)
    others = [text for text in texts if text not in answers and not is_blank(text)]
    if is_heading_plain and not others:
        return Words(answers, [])
    answers |= {text: True not in answers.values() for text in others if plain(text) in _CROSSES}
    if any(text.isdecimal() for text in others):
        answers = {text: yes for text, yes in answers.items() if text.strip() != "1"}
    is_negated = _NEGATED.found_in(words_in(heading))
    return Words({text: yes != is_negated for text, yes in answers.items()}, list(texts))


def _answers(texts: Collection[str]) -> dict[str, bool]:
    said = {text: re.sub(r"(?<=^[01])[.,]0+$|[.!]$", "", plain(text)) for text in texts}
    return {text: word in YES for text, word in said.items() if word in YES or word in NO}


def hours(cells: Iterable[str]) -> Numbers:
    return {cell: _hours(plain(cell)) for cell in set(cells) if not is_blank(cell)}


def _hours(text: str) -> Decimal | Message:
    found = _WITH_UNIT.fullmatch(text)
    if found and _UNITS.found_in(unit := words_in(found[2])) and _UNITS.cover(unit):
        text = found[1]
    return _number(Fact.HOURS, text)


def gpas(heading: str, cells: Sequence[str]) -> Numbers:
    """Refuse the whole column if it is on another scale, since 4.5 out of 10 looks like a GPA."""
    column = {cell: _gpa(cell) for cell in set(cells) if not is_blank(cell)}
    valid = [gpa for cell in cells if isinstance(gpa := column.get(cell), Decimal)]
    faulty = [cell for cell in cells if isinstance(column.get(cell), Message)]
    signs = _signs_of_another_scale(faulty, len(valid))
    if _REVERSED.found_in(words_in(heading)):
        fault = say(
            'In "{heading}" a lower mark is better, so I did not use it. Convert it to GPAs first.',
            heading=quote(heading),
        )
    elif signs or _names_another_scale(heading) or (len(set(valid)) > 1 and max(valid) <= 1):
        fault = say(
            '"{heading}" is not on a scale from 0 to {most}, so I did not use it. '
            "Convert it to GPAs first.",
            heading=quote(heading),
            most=HIGHEST[Fact.GPA],
        )
    else:
        return column
    # One off-scale cell keeps its own message, so that the reply shows an example.
    return {cell: column[cell] if cell in signs[:1] else fault for cell in column}


def _number(fact: Fact, text: str) -> Decimal | Message:
    try:
        return read_number(fact, text)
    except RuleError as error:
        (fault,) = error.lines
        assert isinstance(fault, Message)
        return fault


def _gpa(cell: str) -> Decimal | Message:
    text = plain(cell)
    found = _OUT_OF.fullmatch(text)
    if _DATE.fullmatch(text) and not found:
        return say(
            'The GPA "{typed}" looks like a date. Format the column as numbers, and type it again.',
            typed=quote(cell),
        )
    is_usual = found and 4 <= _value(found[2]) <= HIGHEST[Fact.GPA]
    return _number(Fact.GPA, found[1] if found and is_usual else text)


def _value(number: str) -> float:
    return float(number.replace(",", "."))


def _names_another_scale(heading: str) -> bool:
    """Look for "%" or a maximum such as 10. A number over 100 is a year or a Canvas id."""
    text = _YEARS.sub("", plain(heading))
    numbers = map(_value, re.findall(_NUMBER, text))
    return "%" in text or any(HIGHEST[Fact.GPA] < number <= 100 for number in numbers)


def _signs_of_another_scale(faulty: Sequence[str], valid: int) -> list[str]:
    """Return the cells that name a scale, or else the too high ones, unless that is one typo."""
    named, high = [], []
    for cell in faulty:
        found = _OUT_OF.fullmatch(text := plain(cell))
        if text.endswith("%") or (found and _value(found[2]) > HIGHEST[Fact.GPA]):
            named.append(cell)
        elif re.fullmatch(_NUMBER, text) and not _DATE.fullmatch(text):
            high.append(cell)
    is_typo = len(high) == 1 and (valid >= _MANY_GPAS or _value(plain(high[0])) > _HIGHEST_MARK)
    return named or ([] if is_typo else high)
