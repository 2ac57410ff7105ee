"""Bring every catalogue up to date with the source, and compile it. A locale adds a language.

python -m tests.catalogues [LOCALE]
"""

import ast
import sys
from contextlib import redirect_stderr
from io import StringIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.frontend import CommandLineInterface
from babel.messages.pofile import read_po, write_po

from bot.features import FEATURES
from core.language import CATALOGUES
from core.messages import command_name, option_name

ROOT = Path(__file__).parents[1]
SOURCES = sorted(path for folder in ("bot", "core") for path in (ROOT / folder).rglob("*.py"))
# How many literals each begins with, and how many of the last of those are templates.
LITERALS = {"say": (1, 1), "refusal": (1, 1), "say_as": (2, 1), "say_counted": (2, 2)}
# Discord's limit for each argument of these calls. None stands for every argument.
ROOM = {
    "Button": {0: 80},
    "Option": {None: 100},
    "Menu": {0: 150},
    "Form": {0: 45},
    "Confirmation": {0: 45, 1: 20},
    "Field": {1: 45, "hint": 100, "example": 100},
    "Upload": {0: 45, 1: 100, "hint": 100},
    **{name: {None: 100} for name in ("command", "describe", "choices")},
}
NAME_ROOM = 32


def calls(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Call):
            yield getattr(node.func, "id", None) or getattr(node.func, "attr", ""), node


def template():
    """Every message, in the order of the source, with the room that it has."""
    catalog = Catalog()
    for command in (command for feature in FEATURES for command in feature.commands):
        options = (option_name(option.display_name) for option in command.parameters)
        for name in (command_name(command.name), *options):
            catalog.add(name.template, context=name.context, auto_comments=[_note(NAME_ROOM)])
    for path in SOURCES:
        tree = ast.parse(path.read_text(encoding="utf-8"))
        rooms = dict(_rooms(tree))
        said = [(name, call) for name, call in calls(tree) if name in LITERALS]
        for name, call in sorted(said, key=lambda one: (one[1].lineno, one[1].col_offset)):
            texts = [one.value for one in call.args[: LITERALS[name][0]]]
            catalog.add(
                tuple(texts) if name == "say_counted" else texts[-1],
                context=texts[0] if name == "say_as" else None,
                locations=[(path.relative_to(ROOT).as_posix(), None)],
                auto_comments=[_note(rooms[call])] if call in rooms else [],
            )
    return catalog


def _rooms(tree):
    for name, call in calls(tree):
        limits = ROOM.get(name, {})
        for place, value in (*enumerate(call.args), *((k.arg, k.value) for k in call.keywords)):
            if room := limits.get(place) or limits.get(None):
                yield from ((one, room) for one in _alternatives(value))


def _alternatives(value):
    match value:
        case ast.IfExp(_, one, other):
            return [one, other]
        case ast.Dict(_, values):
            return values
        case ast.DictComp(_, one):
            return [one]
    return [value]


def _note(room):
    return f"at most {room} characters"


def room_of(message):
    return min((int(note.split()[2]) for note in message.auto_comments), default=None)


def files():
    return {path.parts[-3]: path for path in sorted(CATALOGUES.glob("*/*/croupier.po"))}


def read(locale):
    with files()[locale].open("rb") as file:
        return read_po(file, locale, abort_invalid=True)


def write(catalog):
    path = CATALOGUES / str(catalog.locale) / "LC_MESSAGES" / "croupier.po"
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalog, width=0, ignore_obsolete=True, include_lineno=False)


def compile_all(folder=CATALOGUES):
    """As the build does. True if no catalogue has a fault."""
    with redirect_stderr(StringIO()):
        command = ["pybabel", "-q", "compile", "-D", "croupier", "-d", str(folder)]
        return not CommandLineInterface().run(command)


def blank(locale):
    return Catalog(
        locale,
        header_comment="# Croupier's messages. docs/languages.md says how to correct them.",
        project="Croupier",
        version="",
        msgid_bugs_address="",
        last_translator="model-translated",
        language_team=locale,
        fuzzy=False,
    )


def update(locale, wanted):
    catalog = read(locale) if locale in files() else blank(locale)
    catalog.update(wanted, update_creation_date=False)
    write(catalog)


if __name__ == "__main__":
    wanted = template()
    for locale in {*files(), *(one.replace("-", "_") for one in sys.argv[1:])}:
        update(locale, wanted)
    sys.exit(not compile_all())
