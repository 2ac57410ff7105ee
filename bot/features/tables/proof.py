"""Verify at a table: the secret, and the cards that follow from it."""

from bot.features.lobby import proof as proofs
from bot.features.tables.description import Description
from bot.features.tables.parts import name_of
from bot.ui.markup import Plain
from bot.ui.screen import Screen, Small
from core.games.tables.view import Proof
from core.messages import say

_HASHED = say("The commitment is the SHA-256 of the secret's 64 characters.")


def proof_screen(about: Description, proof: Proof) -> Screen:
    board, (method, shown, check), drawn = proof.board, about.dealt(proof), None
    if proof.first is not None:
        drawn = say("The secret drew {player} to start.", player=name_of(board, proof.first))
        check = check._replace(
            arguments=check.arguments | {"first_of": len(board.players)},
            printed=[f"Seat {proof.first + 1} starts.", *check.printed],
        )
    seats = (
        say("Seat {number}: {player}", number=seat + 1, player=name_of(board, seat))
        for seat in range(len(board.players))
    )
    told: list[Plain] = [_HASHED, method, "", *seats, ""]
    told += [say("The moves, each after its seat (TH is the 10 of Hearts):"), proof.moves]
    return proofs.screen(proof.secret, shown, Small(_HASHED, method, drawn), told, check)
