"""A game with several viewers: a public board, and a private seat for each player."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, Generic, Protocol, TypeVar

from bot.runtime.game import Game, LockedGame
from bot.runtime.replies import Reply, Showing, Summons, Where
from bot.runtime.request import Transaction
from bot.ui.screen import Button, Screen
from core.members import Member
from core.messages import Message, say

V_co = TypeVar("V_co", covariant=True)
S = TypeVar("S", bound="Seated[Any]")

# On a ping, which is not a screen, the argument asks for a private answer in any game.
MY_HAND = Button(say("My hand"), "seat", "own", "primary")
_YOUR_TURN = say("It is your turn. Press My hand.")


class Seated(Protocol[V_co]):
    def seen_by(self, viewer: Member | None, /) -> V_co:
        """Only what this member may know, or with None what everyone may."""

    @property
    def due(self) -> Sequence[Member]:
        """Those whose move it is."""


class SeatedGame(Game[S], Generic[S]):
    """Its screen is handed a view and never the state, so it has nothing hidden to show.

    A private message shows its member's view, and any other the public one. The action `seat`
    opens the presser's own.
    """

    def __init__(
        self,
        name: str,
        state: type[S],
        screen: Callable[[Any], Screen],
        *,
        summons: Message = _YOUR_TURN,
        has_board: Callable[[S], bool] = lambda state: True,
        has_seats: bool = True,
        **how: Any,
    ) -> None:
        super().__init__(name, state, lambda state: screen(state.seen_by(None)), **how)
        self.screen_of, self._summons = screen, summons
        self._has_board, self._has_seats = has_board, has_seats
        self.add_action("seat", self.open_seat)

    def reply_for(self, locked: LockedGame[S], where: Where) -> Reply:
        state, before, row = locked.state, locked.before, locked.row
        viewer = locked.tx.member if locked.is_private(where) else None
        board = Reply(Screen(), Where.PUBLIC, preferences=row.preferences, locale=row.locale)
        own = locked.own_preferences() if viewer or self._has_seats else row.preferences
        showing = Showing(
            viewer,
            cache(state.seen_by),
            self.screen_of,
            board=board if self._has_board(state) else None,
            own_preferences=own,
            is_move=before is not None,
            due=state.due,
            summons=None if before is None else self.summons(before, state, locked.tx),
            opens_seat=self._has_seats and self.is_in_play(state, locked.tx.member),
        )
        screen = self.screen_of(showing.view_for(viewer))
        preferences, locale = (own, None) if viewer else (row.preferences, row.locale)
        return Reply(screen, where, locked.address, preferences, locale, showing=showing)

    def summons(self, before: S, state: S, tx: Transaction) -> Summons | None:
        newly_due = [one for one in state.due if one not in before.due]
        return Summons(self._summons, MY_HAND, watching=newly_due)

    def is_in_play(self, state: S, mover: Member) -> bool:
        """Whether a member who has just pressed something needs to see their seat."""
        return mover in state.due

    def open_seat(self, tx: Transaction) -> Reply:
        locked = self.pressed(tx)
        return locked.after_double_tap() or locked.show(Where.PRIVATE)
