"""Verify: a finished game's secret, and a proof.txt that Python runs to rebuild its cards."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.features.lobby.screens import committed
from bot.ui import screen as ui
from bot.ui.markup import Plain, markup, printable
from core.cards.classic import text_file
from core.cards.draws import commitment
from core.games import verifier
from core.language import Language
from core.messages import say

_HOW_TO_RUN = say(
    "This file is also a program. Run it with Python (python proof.txt), or paste it into any "
    "website that runs Python. It checks the secret, deals the cards again, and prints:"
)


class Check(NamedTuple):
    """What the verifier is given and prints, which is English in every language."""

    function: str  # its source, as in `core/games/verifier.py`
    arguments: dict[str, object]  # those that it takes after the secret
    printed: Sequence[str]


def screen(
    secret: str, shown: Sequence[ui.Text], method: ui.Small, told: Sequence[Plain], check: Check
) -> ui.Screen:
    """`told` is what the file says in words, before its program."""
    return ui.Screen(
        ui.Heading(say("Check it yourself")),
        ui.Text(say("Secret: {secret}", secret=markup("`{}`", secret))),
        committed(commitment(secret)),
        ui.Divider(),
        *shown,
        ui.Divider(),
        method,
        ui.Download("proof.txt", lambda language: text_file(_file(secret, told, check, language))),
    )


def _file(secret: str, told: Sequence[Plain], check: Check, language: Language) -> Iterator[str]:
    digest = commitment(secret)
    head = say("Secret: {secret}", secret=secret), say("Commitment: {digest}", digest=digest)
    for line in (*head, "", *told, "", _HOW_TO_RUN, "", *check.printed):
        # With no line break in it, a member's name cannot leave its comment and become code.
        yield f"# {printable(language.text(line))}".rstrip()
    name = check.function.removeprefix("def ").partition("(")[0]
    named = "".join(f", {key}={value!r}" for key, value in check.arguments.items())
    yield from ("", verifier.program(check.function), "")
    yield f"verify({digest!r}, {name}, {secret!r}{named})"
