"""Who qualifies for which project. The rules are data, and the classic two are the default."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from functools import reduce

from core.errors import refusal
from core.language import ENGLISH
from core.messages import Message, say, say_as, say_counted


class Status(StrEnum):
    UNDERGRADUATE = "Undergraduate Student"
    GRADUATE = "Graduate Student"

    @property
    def label(self) -> Message:
        if self is Status.UNDERGRADUATE:
            return say("Undergraduate Student")
        return say("Graduate Student")


class Fact(StrEnum):
    HOURS = "hours"
    GPA = "gpa"
    COURSEWORK = "coursework"


# Course work counts as 1 when it is completed, and 0 when it is not.
Answers = Mapping[Fact, Decimal]

HIGHEST = {Fact.HOURS: Decimal(999), Fact.GPA: Decimal(5), Fact.COURSEWORK: Decimal(1)}
_NUMBER = re.compile(r"\d+[.,]?\d*|[.,]\d+")
_LONGEST_NUMBER = 24


def read_number(fact: Fact, text: str) -> Decimal:
    """Parse an answer as a `Decimal`, so that a GPA just above 3.5 is not rounded to it.

    >>> read_number(Fact.GPA, " 3,6 ")
    Decimal('3.6')
    """
    text = text.strip()
    if fact is Fact.HOURS and re.fullmatch(r"[1-9]\d*,\d{3}", text):
        raise refusal(
            'The comma in "{typed}" could mark thousands. Write it like 12 or 12.5.', typed=text
        )
    if len(text) <= _LONGEST_NUMBER and _NUMBER.fullmatch(text):
        number = Decimal(text.replace(",", "."))
        if number <= HIGHEST[fact]:
            return number
    values = {"most": HIGHEST[fact], "typed": text[:40]}
    if fact is Fact.HOURS:
        raise refusal(
            'Hours must be a number from 0 to {most}, such as 12, not "{typed}".', **values
        )
    if fact is Fact.GPA:
        raise refusal(
            'A GPA must be a number from 0 to {most}, such as 3.6, not "{typed}".', **values
        )
    raise ValueError("Course work is chosen, and never typed.")


def written(number: Decimal) -> str:
    """Plain digits, with no exponent and no trailing zeros."""
    return f"{number.normalize():f}"


@dataclass(frozen=True)
class Condition:
    fact: Fact
    threshold: Decimal = Decimal(1)
    is_strict: bool = False  # "above" the threshold, and not "at least"

    @property
    def label(self) -> Message:
        number = self.threshold
        match self.fact:
            case Fact.HOURS if self.is_strict:
                return say("more than {hours} hours of programming courses", hours=number)
            case Fact.HOURS:
                return say("at least {hours} hours of programming courses", hours=number)
            case Fact.GPA if self.is_strict:
                return say("a GPA higher than {gpa}", gpa=number)
            case Fact.GPA:
                return say("a GPA of at least {gpa}", gpa=number)
            case Fact.COURSEWORK:
                return say("course work completed")

    def is_met(self, answer: Decimal) -> bool:
        return answer > self.threshold if self.is_strict else answer >= self.threshold

    def shortfall(self, have: Decimal) -> Message:
        """Say what the student lacks, when this condition is required."""
        gap = self.threshold - have
        match self.fact:
            case Fact.HOURS if self.is_strict:
                return say(
                    "Your hours come to {have}, and must be above {hours}.",
                    have=have,
                    hours=self.threshold,
                )
            case Fact.HOURS if gap == int(gap):
                return say_counted(
                    "You need {count} more hour.", "You need {count} more hours.", int(gap)
                )
            case Fact.HOURS:
                return say("You need {fraction} more hours.", fraction=gap)
            case Fact.GPA if not self.is_strict:
                return say("Your GPA of {have} must rise by at least {gap}.", have=have, gap=gap)
            case Fact.GPA if gap:
                return say("Your GPA of {have} must rise by more than {gap}.", have=have, gap=gap)
            case Fact.GPA:
                return say("Your GPA is exactly {have}, and it must be higher.", have=have)
            case Fact.COURSEWORK:
                return say("You still have course work to complete.")

    def alternative(self, have: Decimal) -> Message:
        """Say what the student lacks, when this condition is one of several alternatives."""
        if self.fact is Fact.COURSEWORK:
            return say("It would be enough to complete your course work.")
        return say(
            "It would be enough to have {rule}. You have {have}.", rule=self.label, have=have
        )

    def reminder(self) -> Message:
        """Say that this is required too, when the verdict was reached without asking about it."""
        return say("You also need {rule}, which I did not ask about.", rule=self.label)


@dataclass(frozen=True)
class Rule:
    """Needs all of its conditions, or any one. With no conditions, it is `ALWAYS` or `NEVER`."""

    conditions: tuple[Condition, ...] = ()
    needs_all: bool = True

    @property
    def label(self) -> Message:
        if not self.conditions:
            return say_as("rule", "always") if self.needs_all else say_as("rule", "never")
        return reduce(self._joined, (one.label for one in self.conditions))

    def _joined(self, first: Message, second: Message) -> Message:
        if self.needs_all:
            return say_as("conditions", "{first} and {second}", first=first, second=second)
        return say_as("conditions", "{first} or {second}", first=first, second=second)

    def applied_to(self, status: Status) -> Message:
        if status is Status.UNDERGRADUATE:
            if self.conditions:
                return say("Undergraduate students qualify with {rule}.", rule=self.label)
            if self.needs_all:
                return say("Undergraduate students always qualify.")
            return say("Undergraduate students never qualify.")
        if self.conditions:
            return say("Graduate students qualify with {rule}.", rule=self.label)
        if self.needs_all:
            return say("Graduate students always qualify.")
        return say("Graduate students never qualify.")

    def judge(self, answers: Answers) -> bool | Fact:
        """The verdict, or the next fact to ask for where the answers do not settle it."""
        for condition in self.conditions:
            answer = answers.get(condition.fact)
            if answer is not None and condition.is_met(answer) != self.needs_all:
                return not self.needs_all
        unasked = (one.fact for one in self.conditions if one.fact not in answers)
        return next(unasked, self.needs_all)

    def shortfalls(self, answers: Answers) -> list[Message]:
        """Explain a "no": the unmet conditions, and any required ones that were not asked about."""
        given = [(one, answers[one.fact]) for one in self.conditions if one.fact in answers]
        unmet = [(one, answer) for one, answer in given if not one.is_met(answer)]
        if not self.needs_all and len(self.conditions) > 1:
            return [one.alternative(answer) for one, answer in unmet]
        unasked = (one for one in self.conditions if one.fact not in answers)
        return [
            *(one.shortfall(answer) for one, answer in unmet),
            *(one.reminder() for one in unasked),
        ]


ALWAYS = Rule()
NEVER = Rule(needs_all=False)


CLASSIC_TITLES = {letter: say("Project {letter}", letter=letter) for letter in "AB"}


@dataclass(frozen=True)
class Project:
    name: str  # as a manager wrote it, or empty for one of the classic two
    undergraduate: Rule
    graduate: Rule
    letter: str = ""  # "A" or "B" for a classic project

    def __post_init__(self) -> None:
        """Store "Project A" as its letter, so that its title is translated."""
        for letter, title in CLASSIC_TITLES.items():
            if self.name == ENGLISH.text(title):
                object.__setattr__(self, "name", "")
                object.__setattr__(self, "letter", letter)

    @property
    def title(self) -> Message | str:
        return self.name or CLASSIC_TITLES[self.letter]

    def rule_for(self, status: Status) -> Rule:
        return self.undergraduate if status is Status.UNDERGRADUATE else self.graduate

    def verdict(self, qualifies: bool) -> Message:
        if qualifies:
            return say("You qualify for {project}.", project=self.title)
        return say("You do not qualify for {project}.", project=self.title)


CLASSIC_PROJECTS = (
    Project("", Rule((Condition(Fact.HOURS, Decimal(12)),)), ALWAYS, letter="A"),
    Project(
        "",
        Rule((Condition(Fact.GPA, Decimal("3.5"), is_strict=True),)),
        Rule((Condition(Fact.COURSEWORK),)),
        letter="B",
    ),
)
