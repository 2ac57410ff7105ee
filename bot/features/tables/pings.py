"""Whom a press at a table pings, and with what words."""

from bot.features.tables.description import AnyTable, Description
from bot.runtime.replies import Ping, Summons
from bot.runtime.request import Request
from bot.runtime.seats import MY_HAND
from core.games.lobby import Pace
from core.messages import listed, say

PLAYED_FOR = say("The computer is playing your seat. Press My hand to take it back.")
_SHORT_PATIENCE = say("From now on, the others need wait only 20 seconds for each of your moves.")


def summons(about: Description, before: AnyTable, table: AnyTable, tx: Request) -> Summons | None:
    if table.is_over:
        return None if before.is_over else _at_the_end(about, table, tx)
    players, is_new_turn = table.lobby.players, table.step != before.step
    pinged = table.waiting.pinged.keys() - (() if is_new_turn else before.waiting.pinged)
    has_seats = is_new_turn and about.has_hidden_hands
    watching = table.took_part.intersection(table.awaited) - pinged if has_seats else ()
    return Summons(
        about.summons,
        MY_HAND,
        away=[players[seat] for seat in sorted(pinged)],
        watching=[players[seat] for seat in sorted(watching) if players[seat] != tx.member],
        notice=_played_for(before, table),
    )


def _played_for(before: AnyTable, table: AnyTable) -> Ping | None:
    if not (seats := table.away - before.away - table.resigned):
        return None
    is_live = table.lobby.pace is Pace.LIVE
    text = listed([PLAYED_FOR, _SHORT_PATIENCE] if is_live else [PLAYED_FOR], "spaces")
    members = [table.lobby.players[seat] for seat in sorted(seats)]
    return Ping(members, text, MY_HAND, is_lasting=True)


def _at_the_end(about: Description, table: AnyTable, tx: Request) -> Summons:
    """Only the end of a game is told to those who have nothing more to do."""
    seated = ((seat, table.lobby.players[seat]) for seat in sorted(table.took_part))
    away = [
        member
        for seat, member in seated
        if seat not in table.resigned
        and member != tx.member
        and not (table.lobby.is_out(member) or table.waiting.is_watching(member, tx.now))
    ]
    return Summons(say("{game}: the game is over.", game=about.title), MY_HAND, away)
