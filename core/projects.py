"""A server's own projects, as an instructor writes and edits them."""

import hashlib
import re
from collections.abc import Sequence

from core.eligibility import ALWAYS, NEVER, Condition, Fact, Project, Rule, Status, read_number
from core.errors import RuleError

MAX_PROJECTS = 25
LONGEST_NAME = 60
HOW_TO_WRITE = (
    'Write "always", "never", or any of "12 hours", "GPA above 3.5" and "course work", '
    'joined by "and" or by "or".'
)

_N = r"(-?[\d.,]*\d)"
_AT_LEAST = r"(?:at least|min(?:imum)?(?: of)?|>=|≥)"
_HOURS = r"(?:programming |credit )?(?:hours?|hrs?|h)(?: of programming)?(?: courses)?"
_ABOVE = r"(?:above|over|(?:higher|greater|more) than|>)"
_PHRASES = {
    Fact.HOURS: re.compile(
        rf"(?:{_AT_LEAST} ?)?{_N}\+? ?{_HOURS}|(?:{_AT_LEAST} )?{_HOURS}:? ?(?:{_AT_LEAST} ?)?{_N}"
    ),
    Fact.GPA: re.compile(rf"(?:a )?gpa:? ?{_ABOVE} ?{_N}|{_ABOVE} ?{_N} ?gpa"),
    Fact.COURSEWORK: re.compile(r"(?:completed )?course[ -]?work(?: done| completed?| finished)?"),
}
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
    text = re.sub(r"(?<=hours) or more|(?<=\d) or more(?= hours)", "", text)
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
    for fact, pattern in _PHRASES.items():
        if found := pattern.fullmatch(phrase):
            if not found.lastindex:
                return Condition(fact)
            condition = Condition(fact, read_number(fact, found[found.lastindex]))
            if fact is Fact.GPA and condition.threshold == 5:
                raise RuleError('No GPA is higher than 5. Lower the number, or write "never".')
            return condition
    if "gpa" in phrase:
        raise RuleError('Write a GPA rule as "GPA above 3.5". To let 3.5 in too, use 3.49.')
    raise RuleError(f'"{phrase[:60]}" is not a condition that I know. {HOW_TO_WRITE}')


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
