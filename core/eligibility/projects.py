"""A server's own projects, as an instructor writes and edits them."""

import hashlib
import re
from collections.abc import Sequence

from core.eligibility.rules import (
    ALWAYS,
    NEVER,
    Condition,
    Fact,
    Project,
    Rule,
    Status,
    highest,
    read_number,
    written,
)
from core.errors import RuleError

MAX_PROJECTS = 25
LONGEST_NAME = 60
HOW_TO_WRITE = (
    'Write "always", "never", or any of "12 hours", "GPA at least 3", "GPA above 3.5" and '
    '"course work", joined by "and" or by "or".'
)

_SUBJECTS = {
    Fact.HOURS: re.compile(
        r"(?<![a-z])(?:programming |credit )?(?:hours?|hrs?|h)(?: of programming)?(?: courses)?"
        r"(?![a-z])"
    ),
    Fact.GPA: re.compile(r"(?<![a-z])gpa(?![a-z])"),
}
_FILLER = re.compile(r"\b(?:a|of)\b|:")
# What is left of a phrase without its subject.
_BOUND = re.compile(
    r"(?:(?P<above>above|over|(?:higher|greater|more) than|>)"
    r"|(?P<least>at least|min(?:imum)?|>=|≥))?"
    r" ?(?P<number>-?[\d.,]*\d) ?(?P<plus>\+)?"
)
# This "or" joins no two conditions, unlike that of "course work or above 3 GPA".
_OR_MORE = re.compile(r" or (?:more|higher|above|better|greater|over)\b(?! than| (?:a )?[\d.])")
_COURSEWORK = re.compile(r"(?:completed )?course[ -]?work(?: done| completed?| finished)?")
_WITHOUT_CONDITIONS = {
    **dict.fromkeys(("always", "everyone", "everybody", "anyone", "all"), ALWAYS),
    **dict.fromkeys(("never", "nobody", "no one"), NEVER),
}
# A comma between digits is a decimal mark.
_JOINS = re.compile(r"\band\b|(?:, )?\bor\b|[&;\n]|(?<!\d),|,(?!\d)")


def read_rule(text: str) -> Rule:
    """Read a rule in plain words. It reads every rule back as `str` writes it.

    >>> str(read_rule("GPA > 3,2 or coursework"))
    'a GPA higher than 3.2 or course work completed'
    """
    text = text.casefold().strip(' \n."“”')
    text = _OR_MORE.sub("+", text)
    if text in _WITHOUT_CONDITIONS:
        return _WITHOUT_CONDITIONS[text]
    joins = {"or" if join.endswith("or") else "and" for join in _JOINS.findall(text)}
    if len(joins) > 1:
        raise RuleError('It mixes "or" with "and" or a comma, which reads in two ways. Use one.')
    phrases = (" ".join(phrase.split()) for phrase in _JOINS.split(text))
    conditions = tuple(_read_condition(phrase) for phrase in phrases if phrase)
    if not conditions:
        raise RuleError(f"It is empty. {HOW_TO_WRITE}")
    if len({condition.fact for condition in conditions}) < len(conditions):
        raise RuleError("It asks for the same thing twice. Keep one of the two.")
    return Rule(conditions, needs_all="or" not in joins)


def _read_condition(phrase: str) -> Condition:
    if _COURSEWORK.fullmatch(phrase):
        return Condition(Fact.COURSEWORK)
    for fact, subject in _SUBJECTS.items():
        rest, is_named = subject.subn(" ", phrase, count=1)
        bound = _BOUND.fullmatch(" ".join(_FILLER.sub(" ", rest).split()))
        if is_named and bound and not (bound["above"] and bound["plus"]):
            return _bounded(fact, bound)
    raise RuleError(f'"{phrase[:60]}" is not a condition that I know. {HOW_TO_WRITE}')


def _bounded(fact: Fact, bound: re.Match[str]) -> Condition:
    """Bare hours mean at least that many. A bare GPA is meant either way, so it is refused."""
    condition = Condition(fact, read_number(fact, bound["number"]), bool(bound["above"]))
    number = written(condition.threshold)
    if fact is Fact.GPA and not (bound["above"] or bound["least"] or bound["plus"]):
        raise RuleError(
            f'Say whether {number} itself is enough: "GPA at least {number}" or '
            f'"GPA above {number}".'
        )
    if not condition.is_met(highest(fact)):
        raise RuleError(f'No answer is higher than {number}. Lower the number, or write "never".')
    return condition


def read_project(name: str, undergraduate: str, graduate: str) -> Project:
    name = " ".join(name.split())
    if len(name) > LONGEST_NAME or not any(map(str.isalnum, name)):
        raise RuleError(f"A project needs a name with letters or digits, {LONGEST_NAME} at most.")
    rules = []
    for status, text in zip(Status, (undergraduate, graduate), strict=True):
        try:
            rules.append(read_rule(text))
        except RuleError as error:
            raise RuleError(f"The rule for {status.lower()}s has a fault. {error}") from None
    return Project(name, *rules)


def key_of(project: Project) -> str:
    """A short handle that stays with a project when others are added or removed."""
    return hashlib.sha256(project.name.casefold().encode()).hexdigest()[:10]


def version_of(*projects: Project) -> str:
    """A short handle that changes with every edit."""
    words = [(one.name, str(one.undergraduate), str(one.graduate)) for one in projects]
    return hashlib.sha256(repr(words).encode()).hexdigest()[:10]


def with_key(projects: Sequence[Project], key: str) -> Project | None:
    return next((project for project in projects if key_of(project) == key), None)


def matching(projects: Sequence[Project], typed: str) -> list[Project]:
    """The projects that someone may mean: by whole name, else by a word, else by any part."""
    typed = " ".join(typed.casefold().split())
    names = {project: project.name.casefold() for project in projects}
    return (
        [project for project, name in names.items() if typed == name]
        or [project for project, name in names.items() if typed in name.split()]
        or [project for project, name in names.items() if typed in name]
    )


def add(projects: Sequence[Project], new: Project) -> tuple[Project, ...]:
    if len(projects) >= MAX_PROJECTS:
        raise RuleError(f"A server can have {MAX_PROJECTS} projects. Remove one first.")
    return _distinct((*projects, new))


def change(projects: Sequence[Project], old: Project, new: Project) -> tuple[Project, ...]:
    return _distinct(tuple(new if project == old else project for project in projects))


def remove(projects: Sequence[Project], old: Project) -> tuple[Project, ...]:
    if len(projects) == 1:
        raise RuleError("A server needs at least one project. Add another first, or edit this one.")
    return tuple(project for project in projects if project != old)


def _distinct(projects: tuple[Project, ...]) -> tuple[Project, ...]:
    if len(set(map(key_of, projects))) < len(projects):
        raise RuleError("Another project already has that name. Choose a different one.")
    return projects
