"""Verify at a table: the secret, and the cards that follow from it.

proof.txt ends with a call to the verifier of docs/verifying-tables.md, and what that must print.
"""

from bot.features.lobby import screens
from bot.features.tables.description import Dealt, Description
from bot.features.tables.parts import name_of
from bot.ui.markup import Plain
from bot.ui.screen import Screen, Small
from core.games.tables.view import Proof
from core.messages import say

_HASHED = say("The commitment is the SHA-256 of the secret's 64 characters.")


def proof_screen(about: Description, proof: Proof) -> Screen:
    dealt, drawn = about.dealt(proof), None
    if proof.first is not None:
        drawn = say("The secret drew {player} to start.", player=name_of(proof.board, proof.first))
    method = Small(_HASHED, dealt.method, drawn)
    return screens.proof(proof.secret, dealt.shown, method, _in_full(proof, dealt))


def _in_full(proof: Proof, dealt: Dealt) -> list[Plain]:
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
    lines: list[Plain] = [_HASHED, dealt.method, "", *seats, ""]
    lines += [say("The moves, each after its seat (TH is the 10 of Hearts):"), proof.moves, ""]
    lines += [
        say("Paste this after the verifier in Croupier's docs/verifying-tables.md:"),
        f"verify({board.commitment!r}, {dealt.function}, {proof.secret!r}{named})",
    ]
    return [*lines, "", say("It prints:"), *printed]
