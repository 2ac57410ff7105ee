"""A server's own projects, as an instructor writes and edits them."""

import hashlib
from collections.abc import Sequence

from core.eligibility.notation import read_rule, write_rule
from core.eligibility.rules import CLASSIC_TITLES, Project, Rule, Status
from core.errors import RuleError, refusal
from core.language import ENGLISH, Language
from core.messages import listed

MAX_PROJECTS = 25
LONGEST_NAME = 60


def read_project(
    name: str, undergraduate: str, graduate: str, language: Language = ENGLISH
) -> Project:
    name = " ".join(name.split())
    if len(name) > LONGEST_NAME or not any(map(str.isalnum, name)):
        raise refusal(
            "A project needs a name with letters or digits, {most} at most.", most=LONGEST_NAME
        )
    rules = _read_for(Status.UNDERGRADUATE, undergraduate), _read_for(Status.GRADUATE, graduate)
    letters = {language.text(title): letter for letter, title in CLASSIC_TITLES.items()}
    return Project("", *rules, letter=letters[name]) if name in letters else Project(name, *rules)


def write_project(project: Project, language: Language = ENGLISH) -> tuple[str, str, str]:
    """The inverse of `read_project`."""
    return (
        language.text(project.title),
        write_rule(project.undergraduate),
        write_rule(project.graduate),
    )


def _read_for(status: Status, text: str) -> Rule:
    try:
        return read_rule(text)
    except RuleError as error:
        fault = listed(error.lines, "spaces")
    if status is Status.UNDERGRADUATE:
        raise refusal("The rule for undergraduate students has a fault. {fault}", fault=fault)
    raise refusal("The rule for graduate students has a fault. {fault}", fault=fault)


def key_of(project: Project) -> str:
    """A short id, which does not change when other projects are added or removed."""
    return hashlib.sha256(ENGLISH.text(project.title).casefold().encode()).hexdigest()[:10]


def version_of(*projects: Project) -> str:
    """A short id that changes with every edit."""
    words = [write_project(one) for one in projects]
    return hashlib.sha256(repr(words).encode()).hexdigest()[:10]


def with_key(projects: Sequence[Project], key: str) -> Project | None:
    return next((project for project in projects if key_of(project) == key), None)


def matching(
    projects: Sequence[Project], typed: str, language: Language = ENGLISH
) -> list[Project]:
    """The projects that someone may mean: by whole name, else by a word, else by any part."""
    typed = " ".join(typed.casefold().split())
    names = {
        project: {each.text(project.title).casefold() for each in (language, ENGLISH)}
        for project in projects
    }
    return (
        [project for project, titles in names.items() if typed in titles]
        or [project for project, titles in names.items() if typed in " ".join(titles).split()]
        or [project for project, titles in names.items() if any(typed in name for name in titles)]
    )


def add(projects: Sequence[Project], new: Project) -> tuple[Project, ...]:
    if len(projects) >= MAX_PROJECTS:
        raise refusal("A server can have {most} projects. Remove one first.", most=MAX_PROJECTS)
    return _distinct((*projects, new))


def change(projects: Sequence[Project], old: Project, new: Project) -> tuple[Project, ...]:
    return _distinct(tuple(new if project == old else project for project in projects))


def remove(projects: Sequence[Project], old: Project) -> tuple[Project, ...]:
    if len(projects) == 1:
        raise refusal("A server needs at least one project. Add another first, or edit this one.")
    return tuple(project for project in projects if project != old)


def _distinct(projects: tuple[Project, ...]) -> tuple[Project, ...]:
    if len(set(map(key_of, projects))) < len(projects):
        raise refusal("Another project already has that name. Choose a different one.")
    return projects
