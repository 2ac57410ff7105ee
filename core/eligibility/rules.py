"""Who qualifies for which project. The rules are data, and the classic two are the default."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from core.errors import RuleError


class Status(StrEnum):
    UNDERGRADUATE = "Undergraduate Student"
    GRADUATE = "Graduate Student"


class Fact(StrEnum):
    HOURS = "hours"
    GPA = "gpa"
    COURSEWORK = "coursework"


# Course work counts as 1 when it is completed, and 0 when it is not.
Answers = Mapping[Fact, Decimal]

_RANGES = {
    Fact.HOURS: ("Hours", 999, "12"),
    Fact.GPA: ("A GPA", 5, "3.6"),
    Fact.COURSEWORK: ("Course work", 1, "1"),
}
_NUMBER = re.compile(r"\d+[.,]?\d*|[.,]\d+")
_LONGEST_NUMBER = 24


def read_number(fact: Fact, text: str) -> Decimal:
    """Decimals keep a GPA a hair above 3.5 from being rounded onto it.

    >>> read_number(Fact.GPA, " 3,6 ")
    Decimal('3.6')
    """
    subject, most, example = _RANGES[fact]
    text = text.strip()
    if fact is Fact.HOURS and re.fullmatch(r"[1-9]\d*,\d{3}", text):
        raise RuleError(f'The comma in "{text}" could mark thousands. Write it like 12 or 12.5.')
    if len(text) <= _LONGEST_NUMBER and _NUMBER.fullmatch(text):
        number = Decimal(text.replace(",", "."))
        if number <= most:
            return number
    raise RuleError(
        f'{subject} must be a number from 0 to {most}, such as {example}, not "{text[:40]}".'
    )


def highest(fact: Fact) -> Decimal:
    return Decimal(_RANGES[fact][1])


def written(number: Decimal) -> str:
    """Plain digits, with no exponent and no trailing zeros."""
    return f"{number.normalize():f}"


@dataclass(frozen=True)
class Condition:
    fact: Fact
    threshold: Decimal = Decimal(1)
    is_strict: bool = False  # "above" the threshold, and not "at least"

    def __str__(self) -> str:
        number = written(self.threshold)
        match self.fact:
            case Fact.HOURS if self.is_strict:
                return f"more than {number} hours of programming courses"
            case Fact.HOURS:
                return f"at least {number} hours of programming courses"
            case Fact.GPA if self.is_strict:
                return f"a GPA higher than {number}"
            case Fact.GPA:
                return f"a GPA of at least {number}"
            case Fact.COURSEWORK:
                return "course work completed"

    def is_met(self, answer: Decimal) -> bool:
        return answer > self.threshold if self.is_strict else answer >= self.threshold

    def shortfall(self, answer: Decimal) -> str:
        """What is lacking, where this condition must be met."""
        have, gap = written(answer), written(self.threshold - answer)
        match self.fact:
            case Fact.HOURS if self.is_strict:
                return f"Your hours come to {have}, and must be above {written(self.threshold)}."
            case Fact.HOURS:
                return f"You need {gap} more {'hour' if gap == '1' else 'hours'}."
            case Fact.GPA if not self.is_strict:
                return f"Your GPA of {have} must rise by at least {gap}."
            case Fact.GPA if answer < self.threshold:
                return f"Your GPA of {have} must rise by more than {gap}."
            case Fact.GPA:
                return f"Your GPA is exactly {have}, and it must be higher."
            case Fact.COURSEWORK:
                return "You still have course work to complete."

    def way_in(self, answer: Decimal) -> str:
        """What is lacking, where this condition is one of several that would each do."""
        if self.fact is Fact.COURSEWORK:
            return "It would be enough to complete your course work."
        return f"It would be enough to have {self}. You have {written(answer)}."


@dataclass(frozen=True)
class Rule:
    """All of the conditions, or any one of them. With none, that is always or never."""

    conditions: tuple[Condition, ...] = ()
    needs_all: bool = True

    def __str__(self) -> str:
        if not self.conditions:
            return "always" if self.needs_all else "never"
        return (" and " if self.needs_all else " or ").join(map(str, self.conditions))

    def applied_to(self, status: Status) -> str:
        terms = f"qualify with {self}" if self.conditions else f"{self} qualify"
        return f"{status.capitalize()}s {terms}."

    def judge(self, answers: Answers) -> bool | Fact:
        """The verdict, or the next fact to ask for where the answers do not settle it."""
        for condition in self.conditions:
            answer = answers.get(condition.fact)
            if answer is not None and condition.is_met(answer) != self.needs_all:
                return not self.needs_all
        unasked = (one.fact for one in self.conditions if one.fact not in answers)
        return next(unasked, self.needs_all)

    def shortfalls(self, answers: Answers) -> list[str]:
        """All that stands between a "no" and a "yes", including what there was no need to ask."""
        given = [(one, answers[one.fact]) for one in self.conditions if one.fact in answers]
        unmet = [(one, answer) for one, answer in given if not one.is_met(answer)]
        if not self.needs_all and len(self.conditions) > 1:
            return [one.way_in(answer) for one, answer in unmet]
        unasked = (one for one in self.conditions if one.fact not in answers)
        return [
            *(one.shortfall(answer) for one, answer in unmet),
            *(f"You also need {one}, which I did not ask about." for one in unasked),
        ]


ALWAYS = Rule()
NEVER = Rule(needs_all=False)


@dataclass(frozen=True)
class Project:
    name: str
    undergraduate: Rule
    graduate: Rule

    def rule_for(self, status: Status) -> Rule:
        return self.undergraduate if status is Status.UNDERGRADUATE else self.graduate

    def verdict(self, qualifies: bool) -> str:
        return f"You {'qualify' if qualifies else 'do not qualify'} for {self.name}."


CLASSIC_PROJECTS = (
    Project("Project A", Rule((Condition(Fact.HOURS, Decimal(12)),)), ALWAYS),
    Project(
        "Project B",
        Rule((Condition(Fact.GPA, Decimal("3.5"), is_strict=True),)),
        Rule((Condition(Fact.COURSEWORK),)),
    ),
)
