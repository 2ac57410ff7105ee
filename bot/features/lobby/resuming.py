"""Resume: a command first offers the caller's unfinished table, whose message may be lost."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Generic

from bot.features.lobby import screens
from bot.features.lobby.managing import post_again, progress, title
from bot.features.lobby.moves import S
from bot.runtime.game import Game, LockedGame
from bot.runtime.replies import Reply, Where, private
from bot.runtime.request import Transaction
from bot.store import games
from bot.ui.screen import Button, Buttons, Heading, Screen, Small, Text
from core.errors import RuleError, refusal
from core.games.lobby import NO_SEAT
from core.members import Member
from core.messages import listed, say

_NAMES_SHOWN = 7


@dataclass(frozen=True)
class Resuming(Generic[S]):
    game: Game[S]
    open_new: Callable[[Transaction, str], Reply]  # opens the table that a wish describes
    resume: Callable[[LockedGame[S]], Reply] = post_again

    def __post_init__(self) -> None:
        self.game.add_action("resume", self._resume)
        self.game.add_action("other", self._offer_another)
        self.game.action("new")(lambda tx: self.open_new(tx, tx.arg))

    def offer(self, tx: Transaction, wish: str, rival: Member | None = None) -> Reply | None:
        """None if the caller has no unfinished table here. `wish` goes into New table's button.

        With a `rival`, only a game between the two is offered, and no new one beside it.
        """
        unfinished = self._unfinished(tx)
        ids = [n for n, one in unfinished.items() if not rival or one.lobby.involves(rival)]
        return self._offer(tx, ids, None if rival else wish) if ids else None

    def _unfinished(self, tx: Transaction) -> dict[int, S]:
        """The caller's tables in this channel by id, the last played first. None is locked."""
        stored = games.joined_here(tx.db, self.game.name, tx.member.id, tx.channel_id)
        states = {number: self.game.codec.load(state) for number, state in stored.items()}
        return {
            number: one
            for number, one in states.items()
            if one.lobby.involves(tx.member)
            and not (one.is_over or one.lobby.at(tx.now).ending)
            and (one.lobby.present or one.lobby.starts_at)
        }

    def _offer(self, tx: Transaction, ids: list[int], wish: str | None) -> Reply:
        locked = self.game.pressed(tx, ids[0])
        game, lobby = locked.state, locked.state.lobby
        may_manage = lobby.is_open_to_all and (tx.manages_server or tx.member == lobby.organiser)
        has_others = wish is not None and len(ids) > 1
        screen = Screen(
            Heading(title(game)),
            Text(say("You have an unfinished table here."), progress(game)),
            Small(listed(game.shown(game.contenders[:_NAMES_SHOWN])) if game.contenders else None),
            screens.start_time(lobby),
            Buttons(
                Button(say("Resume"), "resume", style="primary"),
                None if wish is None else Button(say("New table"), "new", wish),
                Button(say("Another of mine"), "other", wish or "") if has_others else None,
                screens.MANAGE if may_manage else None,
                per_row=2,
            ),
        )
        return locked.bind(private(screen))

    def _offer_another(self, tx: Transaction) -> Reply:
        """The next older table, and after the oldest the newest again."""
        ids = sorted(self._unfinished(tx), key=lambda one: (one >= tx.address.game, -one))
        if not ids:
            raise refusal("All your games here have ended. Use the command for a new one.")
        return replace(self._offer(tx, ids, tx.arg), where=Where.IN_PLACE)

    def _resume(self, tx: Transaction) -> Reply:
        locked = self.game.pressed(tx)
        if redraw := locked.after_double_tap():
            return redraw
        locked.state.lobby.require_welcome(tx.member)
        if not locked.state.lobby.involves(tx.member):
            raise RuleError(NO_SEAT)
        return self.resume(locked)
