"""Verify at a table: the secret, and the cards that follow from it.

proof.txt ends with a call to the verifier of docs/verifying-tables.md, and what that must print.
"""

from functools import partial

from bot.features.lobby.screens import committed
from bot.features.tables.description import Dealt, Description
from bot.features.tables.parts import name_of
from bot.ui.markup import markup
from bot.ui.screen import Divider, Download, Heading, Screen, Small, Text
from core.cards.classic import text_file
from core.games.tables.view import Proof
from core.language import Language
from core.messages import say

_HASHED = say("The commitment is the SHA-256 of the secret's 64 characters.")


def proof_screen(about: Description, proof: Proof) -> Screen:
    dealt, drawn = about.dealt(proof), None
    if proof.first is not None:
        drawn = say("The secret drew {player} to start.", player=name_of(proof.board, proof.first))
    return Screen(
        Heading(say("Check it yourself")),
        Text(say("Secret: {secret}", secret=markup("`{}`", proof.secret))),
        committed(proof.board.commitment),
        Divider(),
        *dealt.shown,
        Divider(),
        Small(_HASHED, dealt.method, drawn),
        Download("proof.txt", partial(_file, proof, dealt)),
    )


def _file(proof: Proof, dealt: Dealt, language: Language) -> bytes:
    """What the verifier reads and prints is English in every language."""
    board, arguments, printed = proof.board, dealt.arguments, dealt.printed
    if proof.first is not None:
        arguments = arguments | {"first_of": len(board.players)}
        printed = [f"Seat {proof.first} starts.", *printed]
    seats = (
        say("Seat {number}: {player}", number=seat, player=name_of(board, seat))
        for seat in range(len(board.players))
    )
    named = "".join(f", {name}={value!r}" for name, value in arguments.items())
    lines = (
        say("Secret: {secret}", secret=proof.secret),
        say("Commitment: {digest}", digest=board.commitment),
        *("", _HASHED, dealt.method, "", *seats, ""),
        say("The moves, each after its seat (TH is the 10 of Hearts):"),
        *(proof.moves, ""),
        say("Paste this after the verifier in Croupier's docs/verifying-tables.md:"),
        f"verify({board.commitment!r}, {dealt.function}, {proof.secret!r}{named})",
        *("", say("It prints:"), *printed),
    )
    return text_file(map(language.text, lines))
