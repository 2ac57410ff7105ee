"""/projects: a server's own projects, for members with Manage Server."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from discord import app_commands

from bot.runtime.address import Address
from bot.runtime.confirmation import DELETE, Confirmation
from bot.runtime.game import Game
from bot.runtime.replies import Answer, Outcome, Reply, Where, private, refused
from bot.runtime.request import Transaction
from bot.store import projects as stored
from bot.ui import screen as ui
from bot.ui.markup import Line, bold, tidy_name
from core.eligibility import projects
from core.eligibility.notation import HINT
from core.eligibility.rules import CLASSIC_PROJECTS, Project
from core.errors import RuleError, refusal
from core.language import language_for
from core.members import Member
from core.messages import Message, say, say_as

_RULES_LISTED = 6
_BOXES = (
    ui.Field("name", say("Name"), projects.LONGEST_NAME, None, say("Robotics")),
    ui.Field("undergraduate", say("Undergraduates qualify"), 200, HINT, "12 hours and GPA above 3"),
    ui.Field("graduate", say("Graduates qualify"), 200, HINT, "always"),
)
_BACK = ui.Button(say("Back"), "list")
_REMOVAL = Confirmation(
    say("Remove this project?"), say_as("a word to type, for a project", "remove"), "drop"
)
_RETURN = Confirmation(say("Go back to the classic two?"), DELETE, "revert")


@dataclass(frozen=True)
class Draft:
    """A refused entry. It is too long for a button to carry back into the form, so it is stored."""

    author: Member
    typed: tuple[str, ...]
    replaces: str = ""  # the `_edition` of the project that is being edited, if any


def _refused(draft: Draft, *reasons: Line) -> ui.Screen:
    return ui.Screen(
        ui.Text(*reasons, say("Nothing was changed. You wrote:"), *draft.typed),
        ui.Buttons(ui.Button(say("Try again"), "retry", style="primary")),
        accent=ui.Accent.RED,
    )


editor = Game(
    "projects",
    Draft,
    _refused,
    to_stranger=lambda _: refused(say("This entry is someone else's. Use /projects for your own.")),
    export=lambda draft, _: {"refused_entry": draft.typed},
)


def managed(
    handler: Callable[[Transaction, tuple[Project, ...]], Answer],
) -> Callable[[Transaction], Answer]:
    """Check the permission on every press: it may have been taken away since the command."""

    def checked(tx: Transaction) -> Answer:
        tx.require_manager()
        tx.lock_member()  # A draft needs this, and a member is locked before a server.
        tx.lock(tx.guild_id)
        return handler(tx, stored.load(tx.db, tx.guild_id))

    return checked


@editor.command(say("Add, edit and remove the projects that /eligible checks in this server"))
@app_commands.default_permissions(manage_guild=True)
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
@editor.action("list")
@managed
def list_projects(tx: Transaction, offered: tuple[Project, ...]) -> ui.Screen:
    return _overview(offered)


@editor.action("open")
@managed
def open_project(tx: Transaction, offered: tuple[Project, ...]) -> ui.Screen:
    project = _pressed(tx, offered)
    return ui.Screen(
        ui.Heading(project.title),
        ui.Text(*_rules(project)),
        ui.Buttons(
            ui.Button(say("Edit"), "form", tx.arg, "primary"),
            ui.Button(say_as("a project", "Remove"), "remove", tx.arg, "danger"),
            _BACK,
        ),
    )


@editor.action("form")
@managed
def show_form(tx: Transaction, offered: tuple[Project, ...]) -> ui.Form:
    if not tx.arg:
        return ui.Form(say("Add a project"), "save", _BOXES)
    old = _pressed(tx, offered)
    return _filled(projects.write_project(old, language_for(tx.locale)), _edition(old))


@editor.move("retry")
def try_again(draft: Draft, tx: Transaction) -> Outcome[Draft]:
    tx.require_manager()
    return Outcome(draft, _filled(draft.typed, draft.replaces))


def _filled(values: Sequence[str], replaces: str) -> ui.Form:
    boxes = [replace(box, value=value) for box, value in zip(_BOXES, values, strict=True)]
    return ui.Form(
        say("Edit a project") if replaces else say("Add a project"), "save", boxes, replaces
    )


@editor.action("save")
@managed
def save(tx: Transaction, offered: tuple[Project, ...]) -> Reply:
    tx.count_once()  # A repeat would be refused, and leave a draft.
    old = projects.with_key(offered, tx.arg.partition("/")[0])
    name, undergraduate, graduate = typed = tuple(tidy_name(tx.typed(box.name)) for box in _BOXES)
    draft = Draft(tx.member, typed, _edition(old) if old else "")
    try:
        if tx.arg != draft.replaces:
            raise RuleError(*_overtaken(old))
        new = projects.read_project(name, undergraduate, graduate, language_for(tx.locale))
        changed = projects.change(offered, old, new) if old else projects.add(offered, new)
    except RuleError as error:
        return editor.open(tx, draft).bind(private(_refused(draft, *error.lines)))
    return _store(
        tx, changed, ui.Text(bold(say("Saved {project}.", project=new.title)), *_rules(new))
    )


def _overtaken(now: Project | None) -> list[Message]:
    if not now:
        return [
            say("That project was removed or renamed while you edited. Try again adds yours anew.")
        ]
    news = say(
        "{project} was changed while you edited. Try again replaces what it says now:",
        project=now.title,
    )
    return [news, *_rules(now)]


@editor.action("remove")
@managed
def confirm_removal(tx: Transaction, offered: tuple[Project, ...]) -> ui.Form:
    old = _pressed(tx, offered)
    projects.remove(offered, old)  # A refusal should come before the typing.
    warning = say("{project} and its rules will be removed for good.", project=old.title)
    return _REMOVAL.form(warning, _edition(old))


@editor.action("drop")
@managed
def remove(tx: Transaction, offered: tuple[Project, ...]) -> Reply:
    _REMOVAL.require(tx)
    old = _pressed(tx, offered)
    _require_unchanged(tx, _edition(old))
    return _store(
        tx,
        projects.remove(offered, old),
        ui.Text(bold(say("Removed {project}.", project=old.title)), *_rules(old)),
    )


@editor.action("classic")
@managed
def confirm_classic(tx: Transaction, offered: tuple[Project, ...]) -> ui.Form:
    return _RETURN.form(
        say("This server's own projects will be deleted for good, and Project A and B come back."),
        projects.version_of(*offered),
    )


@editor.action("revert")
@managed
def restore_classic(tx: Transaction, offered: tuple[Project, ...]) -> Reply:
    _RETURN.require(tx)
    _require_unchanged(tx, projects.version_of(*offered))
    return _store(tx, CLASSIC_PROJECTS, ui.Text(bold(say("The classic two are back."))))


def _edition(project: Project) -> str:
    """What a form carries, so that it cannot undo a change that its user has not seen."""
    return f"{projects.key_of(project)}/{projects.version_of(project)}"


def _require_unchanged(tx: Transaction, now: str) -> None:
    if tx.arg != now:
        raise refusal(
            "Someone made a change while your form was open, so nothing was deleted. "
            "Use /projects to see it first."
        )


def _pressed(tx: Transaction, offered: Sequence[Project]) -> Project:
    if project := projects.with_key(offered, tx.arg.partition("/")[0]):
        return project
    raise refusal("That project has been removed or renamed. Use /projects to see the list.")


def _store(tx: Transaction, changed: tuple[Project, ...], news: ui.Text) -> Reply:
    tx.count_once()
    stored.save(tx.db, tx.guild_id, changed)
    # The form may have come from a draft, which the list's buttons have no need of.
    return Reply(_overview(changed, news), Where.IN_PLACE, Address(editor.name))


def _rules(project: Project) -> list[Message]:
    return [
        say("Undergraduates: {rule}", rule=project.undergraduate.label),
        say("Graduates: {rule}", rule=project.graduate.label),
    ]


def _overview(offered: Sequence[Project], news: ui.Text | None = None) -> ui.Screen:
    if len(offered) <= _RULES_LISTED:
        listing = [
            part for one in offered for part in (ui.Text(bold(one.title)), ui.Small(*_rules(one)))
        ]
    else:
        listing = [ui.Text(say("Choose one below to see its rules."))]
    options = [ui.Option(one.title, projects.key_of(one)) for one in offered]
    most = projects.MAX_PROJECTS
    title = say("This server's projects ({number} of {most})", number=len(offered), most=most)
    add = ui.Button(say("Add a project"), "form", style="primary", disabled=len(offered) == most)
    back = ui.Button(say("Back to the classic two"), "classic")
    return ui.Screen(
        news,
        ui.Divider() if news else None,
        ui.Heading(title),
        *listing,
        ui.Menu(say("Edit or remove a project"), "open", options),
        ui.Buttons(add, None if offered == CLASSIC_PROJECTS else back),
    )
