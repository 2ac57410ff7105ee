"""What the cells of one column say. Each different text is read once."""

import re
from collections.abc import Collection, Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from core.eligibility.roster.words import NO, UNKNOWN, YES, phrases, plain, words_in
from core.eligibility.rules import Fact, Status, highest, read_number
from core.errors import RuleError
from core.messages import Message, say
from core.quoting import quote

# By a cell's text, its number or its fault. A cell that gives no answer is not in it.
Numbers = dict[str, Decimal | Message]

WITHIN = " › "  # between a section's title and a lesser one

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
_TALLY = re.compile(r":\s*\d")  # as in "Graduates: 2", which may stand anywhere
_CROSSES = ("x", "х", "☒")  # a tick on some lists, and its opposite on others
_MANY_GPAS = 10
_HIGHEST_MARK = 20  # on any scale that also has marks as low as a GPA
_UNITS = phrases("plain.hours", "likely.hours")
_AMBIGUOUS = phrases("status.ambiguous")
_REVERSED, _TURNED = phrases("hints.reversed"), phrases("hints.turned")
# For each status, the words that name it, and all that may stand in a cell with them.
_LEVELS = {
    status: (phrases(name), phrases(name, "status.harmless"))
    for status, name in zip(Status, ("status.undergraduate", "status.graduate"), strict=True)
}


class Words(NamedTuple):
    """What the texts of a column mean. True stands for a graduate, or for completed."""

    meanings: Mapping[str, bool]
    asked: Sequence[str]  # Their meanings, if they have any, are only proposed.


def is_blank(cell: str) -> bool:
    return plain(cell) in UNKNOWN


def status_of(is_graduate: bool) -> Status:
    return Status.GRADUATE if is_graduate else Status.UNDERGRADUATE


def status_in(cell: str) -> Status | None:
    """The status of a cell in which every word is known.

    >>> [status_in(cell) for cell in ("PhD student", "学部3年", "M1", "M", "non-graduate")]
    ... # doctest: +ELLIPSIS
    [<Status.GRADUATE...>, <Status.UNDERGRADUATE...>, <Status.GRADUATE...>, None, None]
    """
    said = words_in(plain(cell)).partition(" in ")[0]
    named = (
        one for one, (its, whole) in _LEVELS.items() if its.found_in(said) and whole.fill(said)
    )
    return None if _COURSE.search(said) else next(named, None)


def status_titled(title: str) -> Status | None:
    """Of those under a title, or on a sheet of that name. "Master" may be the list of everyone."""
    return None if _AMBIGUOUS.fill(words_in(title)) or _TALLY.search(title) else status_in(title)


def status_mentioned(cell: str) -> Status | None:
    """Even in "non-graduate". It shows which column to ask about, and is never a meaning."""
    said = _DEGREE_WITH_SUBJECT.sub(r"\1", _MAY_BE_INITIALS.sub("", words_in(plain(cell))))
    named = [one for one, (its, _) in _LEVELS.items() if its.found_in(said)]
    return status_in(cell) or (named[0] if len(named) == 1 and not _COURSE.search(said) else None)


def _status_to_propose(cell: str) -> Status | None:
    """Only from a cell that begins with it, such as "MSc Robotics" or "BSCS"."""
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
    """Under "Outstanding work" a yes is a no, and among marks a 1 is no yes."""
    answers = _answers(texts)
    others = [text for text in texts if text not in answers and not is_blank(text)]
    if is_heading_plain and not others:
        return Words(answers, [])
    answers |= {text: True not in answers.values() for text in others if plain(text) in _CROSSES}
    if any(text.isdecimal() for text in others):
        answers = {text: yes for text, yes in answers.items() if text.strip() != "1"}
    is_turned = _TURNED.found_in(words_in(heading))
    return Words({text: yes != is_turned for text, yes in answers.items()}, list(texts))


def _answers(texts: Collection[str]) -> dict[str, bool]:
    said = {text: re.sub(r"(?<=^[01])[.,]0+$|[.!]$", "", plain(text)) for text in texts}
    return {text: word in YES for text, word in said.items() if word in YES or word in NO}


def hours(cells: Sequence[str]) -> Numbers:
    def read(text: str) -> Decimal | Message:
        found = _WITH_UNIT.fullmatch(text)
        has_unit = found and _UNITS.found_in(unit := words_in(found[2])) and _UNITS.fill(unit)
        return _number(Fact.HOURS, found[1] if found and has_unit else text)

    return {cell: read(plain(cell)) for cell in set(cells) if not is_blank(cell)}


def gpas(heading: str, cells: Sequence[str]) -> Numbers:
    """A 4.5 out of 10 would pass for a fine GPA, so no mark on another scale is used."""
    column = {cell: _gpa(cell) for cell in set(cells) if not is_blank(cell)}
    sound = [gpa for cell in cells if isinstance(gpa := column.get(cell), Decimal)]
    faulty = [cell for cell in cells if isinstance(column.get(cell), Message)]
    signs = _signs_of_another_scale(faulty, len(sound))
    if _REVERSED.found_in(words_in(heading)):
        fault = say(
            'In "{heading}" a lower mark is better, so I did not use it. Convert it to GPAs first.',
            heading=quote(heading),
        )
    elif signs or _names_another_scale(heading) or (len(set(sound)) > 1 and max(sound) <= 1):
        fault = say(
            '"{heading}" is not on a scale from 0 to {most}, so I did not use it. '
            "Convert it to GPAs first.",
            heading=quote(heading),
            most=highest(Fact.GPA),
        )
    else:
        return column
    # The first sign keeps its own fault, so that the reply shows a row to look at.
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
    is_usual = found and 4 <= _value(found[2]) <= highest(Fact.GPA)
    return _number(Fact.GPA, found[1] if found and is_usual else text)


def _value(number: str) -> float:
    return float(number.replace(",", "."))


def _names_another_scale(heading: str) -> bool:
    """A number over 100 is a year, or Canvas's number for the column."""
    text = _YEARS.sub("", plain(heading))
    numbers = map(_value, re.findall(_NUMBER, text))
    return "%" in text or any(highest(Fact.GPA) < number <= 100 for number in numbers)


def _signs_of_another_scale(faulty: Sequence[str], sound: int) -> list[str]:
    """Cells that name a scale, or else those that are too high, unless that is one slip."""
    named, high = [], []
    for cell in faulty:
        found = _OUT_OF.fullmatch(text := plain(cell))
        if text.endswith("%") or (found and _value(found[2]) > highest(Fact.GPA)):
            named.append(cell)
        elif re.fullmatch(_NUMBER, text) and not _DATE.fullmatch(text):
            high.append(cell)
    is_slip = len(high) == 1 and (sound >= _MANY_GPAS or _value(plain(high[0])) > _HIGHEST_MARK)
    return named or ([] if is_slip else high)
