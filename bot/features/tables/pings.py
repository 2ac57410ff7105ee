"""Whom a press at a table pings, and with what words."""

from bot.features.tables.description import AnyTable, Description
from bot.runtime.replies import Ping, Summons
from bot.runtime.request import Transaction
from bot.runtime.seats import MY_HAND
from bot.store import preferences
from core.games.lobby import Pace
from core.members import Member
from core.messages import listed, say

_PLAYED_FOR = say("The computer took over your seat. Press My hand to take it back.")
_SHORT_PATIENCE = say("From now on, the others need wait only 20 seconds for each of your moves.")


def summons(
    about: Description, before: AnyTable, table: AnyTable, tx: Transaction
) -> Summons | None:
    if table.is_over:
        news = say("{game}: the game is over.", game=about.title)
        return None if before.is_over else Summons(news, MY_HAND, _not_watching(table, tx))
    notice = _played_for(before, table, tx)
    if before.awaited and not table.awaited and table.lobby.pace is Pace.SLOW:
        # Nobody is due until Next hand, so the game would otherwise stop without a word.
        news = say("{game}: the hand is over.", game=about.title)
        return Summons(news, MY_HAND, _not_watching(table, tx), notice=notice)
    players, is_new_turn = table.lobby.players, table.step != before.step
    pinged = table.waiting.pinged.keys() - (() if is_new_turn else before.waiting.pinged)
    has_seats = is_new_turn and about.has_hidden_hands
    watching = table.took_part.intersection(table.awaited) - pinged if has_seats else ()
    return Summons(
        about.summons,
        MY_HAND,
        away=[players[seat] for seat in sorted(pinged)],
        watching=[players[seat] for seat in sorted(watching) if players[seat] != tx.member],
        notice=notice,
        turn_goes_on=table.due == [tx.member] and len(table.attended) > 1,
    )


def to_a_rematch(about: Description, table: AnyTable, tx: Transaction) -> Ping | None:
    rivals = [
        member
        for member in _the_others(table, tx).values()
        if not preferences.load(tx.db, member.id).refuses_challenges
    ]
    news = say("{player} wants a rematch: {game}.", player=tx.member, game=about.title)
    return Ping(rivals, news) if rivals else None


def _played_for(before: AnyTable, table: AnyTable, tx: Transaction) -> Ping | None:
    if not (seats := table.away - before.away - {table.seat_of(tx.member)}):
        return None
    is_live = table.lobby.pace is Pace.LIVE
    text = listed([_PLAYED_FOR, _SHORT_PATIENCE] if is_live else [_PLAYED_FOR], "spaces")
    members = [table.lobby.players[seat] for seat in sorted(seats)]
    return Ping(members, text, MY_HAND, is_lasting=True)


def _not_watching(table: AnyTable, tx: Transaction) -> list[Member]:
    return [
        member
        for seat, member in _the_others(table, tx).items()
        if not (seat in table.resigned or table.waiting.is_watching(member, tx.now))
    ]


def _the_others(table: AnyTable, tx: Transaction) -> dict[int, Member]:
    """The members who took part and are still here, by seat, without the one who pressed."""
    seated = {seat: table.lobby.players[seat] for seat in sorted(table.took_part)}
    return {n: one for n, one in seated.items() if one != tx.member and not table.lobby.is_out(one)}
