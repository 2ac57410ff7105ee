"""/projects: a server's own projects, for members with Manage Server."""

from collections.abc import Callable, Coroutine, Sequence
from typing import Any

from discord import app_commands

from bot.runtime.feature import Feature
from bot.runtime.replies import Answer, Reply, in_place, refusal
from bot.runtime.turn import Call, Turn, transactional
from bot.store import projects as stored
from bot.ui.markup import bold, tidy_name
from bot.ui.screen import (
    Accent,
    Button,
    Buttons,
    Divider,
    Field,
    Form,
    Heading,
    Menu,
    Option,
    Screen,
    Small,
    Text,
)
from core import projects
from core.eligibility import CLASSIC_PROJECTS, Project
from core.errors import RuleError

editor = Feature("projects")

_RULES_LISTED = 6
_HINT = 'always, never, or any of: 12 hours, GPA above 3.5, course work. Join with "and" or "or".'
_BACK = Button("Back", "list")


def managed(
    handler: Callable[[Turn, tuple[Project, ...]], Answer],
) -> Callable[[Call], Coroutine[Any, Any, Answer]]:
    """Check the permission on every press: it may have been taken away since the command."""

    def checked(turn: Turn) -> Answer:
        turn.require_manager()
        turn.lock(turn.guild_id)
        return handler(turn, stored.load(turn.db, turn.guild_id))

    return transactional(checked)


@editor.command("Add, edit and remove the projects that /eligible checks in this server")
@app_commands.default_permissions(manage_guild=True)
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
@editor.action("list")
@managed
def list_projects(turn: Turn, offered: tuple[Project, ...]) -> Reply:
    return _overview(offered)


@editor.action("open")
@managed
def open_project(turn: Turn, offered: tuple[Project, ...]) -> Reply:
    project = _pressed(turn, offered)
    return in_place(
        Screen(
            Heading(project.name),
            Text(*_rules(project)),
            Buttons(
                Button("Edit", "form", turn.arg, "primary"),
                Button("Remove", "remove", turn.arg, "danger"),
                _BACK,
            ),
        )
    )


@editor.action("form")
@managed
def show_form(turn: Turn, offered: tuple[Project, ...]) -> Form:
    old = _pressed(turn, offered) if turn.arg else None
    name, undergraduate, graduate = (
        (old.name, str(old.undergraduate), str(old.graduate)) if old else (None, None, None)
    )
    fields = [
        Field("name", "Name", projects.LONGEST_NAME, None, "Robotics", name),
        Field(
            "undergraduate",
            "Undergraduates qualify",
            200,
            _HINT,
            "12 hours and GPA above 3",
            undergraduate,
        ),
        Field("graduate", "Graduates qualify", 200, _HINT, "always", graduate),
    ]
    return Form("Edit a project" if old else "Add a project", "save", fields, turn.arg)


@editor.action("save")
@managed
def save(turn: Turn, offered: tuple[Project, ...]) -> Reply:
    typed = [tidy_name(turn.typed(box)) for box in ("name", "undergraduate", "graduate")]
    try:
        new = projects.read_project(*typed)
        if turn.arg:
            changed = projects.change(offered, _pressed(turn, offered), new)
        else:
            changed = projects.add(offered, new)
    except RuleError as error:
        # Discord cannot reopen a form, so what was typed is handed back.
        reason = "\n".join((str(error), "Nothing was changed. You wrote:", *typed))
        return refusal(reason, Buttons(Button("Try again", "form", turn.arg, "primary")))
    return _store(turn, changed, Text(bold(f"Saved {new.name}."), *_rules(new)))


@editor.action("remove")
@managed
def remove(turn: Turn, offered: tuple[Project, ...]) -> Reply:
    old = _pressed(turn, offered)
    return _store(
        turn, projects.remove(offered, old), Text(bold(f"Removed {old.name}."), *_rules(old))
    )


@editor.action("classic")
@managed
def confirm_classic(turn: Turn, offered: tuple[Project, ...]) -> Reply:
    return in_place(
        Screen(
            Heading("Go back to the classic two?"),
            Text("This server's own projects will be deleted, and Project A and B come back."),
            Buttons(
                Button("Delete and go back", "restore", style="danger"), Button("Keep them", "list")
            ),
            accent=Accent.RED,
        )
    )


@editor.action("restore")
@managed
def restore_classic(turn: Turn, offered: tuple[Project, ...]) -> Reply:
    return _store(turn, CLASSIC_PROJECTS, Text(bold("The classic two are back.")))


def _pressed(turn: Turn, offered: Sequence[Project]) -> Project:
    if project := projects.with_key(offered, turn.arg):
        return project
    raise RuleError("That project has been removed or renamed. Use /projects to see the list.")


def _store(turn: Turn, changed: tuple[Project, ...], news: Text) -> Reply:
    turn.count_once()
    stored.save(turn.db, turn.guild_id, changed)
    return _overview(changed, news)


def _rules(project: Project) -> list[str]:
    return [f"Undergraduates: {project.undergraduate}", f"Graduates: {project.graduate}"]


def _overview(offered: Sequence[Project], news: Text | None = None) -> Reply:
    if len(offered) <= _RULES_LISTED:
        listing = [part for one in offered for part in (Text(bold(one.name)), Small(*_rules(one)))]
    else:
        listing = [Text("Choose one below to see its rules.")]
    options = [Option(one.name, projects.key_of(one)) for one in offered]
    return in_place(
        Screen(
            news,
            Divider() if news else None,
            Heading(f"This server's projects ({len(offered)} of {projects.MAX_PROJECTS})"),
            *listing,
            Menu("Edit or remove a project", "open", options),
            Buttons(
                Button(
                    "Add a project", "form", "", "primary", len(offered) == projects.MAX_PROJECTS
                ),
                None
                if offered == CLASSIC_PROJECTS
                else Button("Back to the classic two", "classic"),
            ),
        )
    )
