"""The presses that every lobby answers in the same way."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta
from typing import TypeVar

from discord import app_commands

from bot.features.lobby.screens import why_ended
from bot.runtime.game import Game, Move
from bot.runtime.replies import Outcome, Ping, Reply, Where
from bot.runtime.request import Transaction
from bot.store import preferences
from bot.store.marks import Marks
from bot.ui.markup import day_and_time, relative_time
from core.errors import RuleError, refusal
from core.games.hosted import Hosted
from core.games.lobby import LONGEST_NOTICE, TOO_LATE, TooEarlyError
from core.messages import Message, say

S = TypeVar("S", bound=Hosted)

Minutes = app_commands.Range[int, 1, LONGEST_NOTICE // timedelta(minutes=1)]
STARTS_IN = say("Minutes until the start, before which only you can start (a day is 1440)")


def serve(game: Game[S], rematch: Callable[[S, Transaction], Reply]) -> None:
    """Give a game Join, Leave and Rematch. `rematch` opens the next game."""
    game.move("join", late=too_late)(_join)
    game.move("unseat", late=too_late)(lambda old, tx: Outcome(old.unseat(tx.member, tx.now)))
    game.move("rematch", late=None)(
        lambda old, tx: Outcome(old.with_rematch(tx.member), rematch(old, tx))
    )


def post(game: Game[S], tx: Transaction, state: S, invitation: Message | None = None) -> Reply:
    """Store a new game and show it to those whom it is for. A challenge pings with `invitation`."""
    if state.lobby.is_solo:
        return game.open(tx, state).show(Where.PRIVATE)
    tx.require_audience()
    reply = game.open(tx, state).show(Where.PUBLIC)
    if not (invitation and (invited := state.lobby.invited)):
        return reply
    if preferences.load(tx.db, invited.id).refuses_challenges:
        raise refusal("{player} takes no challenges. Name someone else.", player=invited)
    return replace(reply, ping=Ping([invited], invitation))


def start_time(tx: Transaction, minutes: int | None) -> datetime | None:
    return tx.now + timedelta(minutes=minutes) if minutes else None


def telling_the_time(move: Move[S]) -> Move[S]:
    """Tell a player who presses too early when to come back, in their own time zone."""

    def timed(game: S, tx: Transaction) -> Outcome[S]:
        try:
            return move(game, tx)
        except TooEarlyError as error:
            time, when = day_and_time(error.open_at), relative_time(error.open_at)
            again = say("Any player can from {time} ({when}).", time=time, when=when)
            raise RuleError(*error.lines, again) from None

    return timed


def unless_ended(late: Message) -> Callable[[Hosted, Transaction], Message]:
    """Why an outdated button did nothing: `late`, unless the game has been called off."""
    return lambda game, _: why_ended(game.shown(game.lobby)) or late


too_late = unless_ended(TOO_LATE)


def require_welcome(game: Hosted, tx: Transaction) -> None:
    """A member who has deleted their data since they sat here is listed as their stand-in."""
    lobby = game.lobby
    if lobby.removals or (lobby.has_started and len(lobby.present) < len(lobby.players)):
        lobby.require_welcome(stand_in := Marks(tx.db).stand_in(tx.member))
        if lobby.has_started and stand_in in lobby.players:
            raise RuleError(TOO_LATE)


def _join(game: S, tx: Transaction) -> Outcome[S]:
    require_welcome(game, tx)
    return Outcome(game.join(tx.member, tx.now))
