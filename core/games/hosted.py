"""A game that has a lobby, and who may manage it."""

from abc import ABC, abstractmethod
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import Self, TypeVar

from core.cards import draws
from core.errors import RuleError, refusal
from core.games.lobby import NO_SEAT, Lobby
from core.members import Member, Roster, with_members

T = TypeVar("T")


@dataclass(frozen=True)
class Hosted(ABC):
    secret: str
    lobby: Lobby

    @property
    @abstractmethod
    def is_played_out(self) -> bool: ...

    @property
    def is_over(self) -> bool:
        return self.is_played_out or self.lobby.ending is not None

    @property
    def commitment(self) -> str:
        return draws.commitment(self.secret)

    @property
    def contenders(self) -> Sequence[Member]:
        """The members who can still play."""
        return self.lobby.present

    @property
    def latecomers(self) -> Sequence[Member]:
        """The contenders who sat down after the start, whom the host may still remove."""
        return ()

    @property
    def reserved_names(self) -> Container[str]:
        """The names of computer players, which no member may pass for."""
        return ()

    @cached_property
    def roster(self) -> Roster:
        lobby = self.lobby
        managers = (lobby.cancelled_by, *(removal.by for removal in lobby.removals))
        named = (lobby.host, lobby.invited, *lobby.players, *managers)
        return Roster(filter(None, named), self.reserved_names)

    def shown(self, part: T) -> T:
        """This game or a part of it, with a number after each name that two members share."""
        return with_members(part, self.roster.shown) if self.roster.namesakes else part

    def join(self, by: Member, now: datetime) -> Self:
        return replace(self, lobby=self.lobby.join(by, now))

    def unseat(self, by: Member, now: datetime) -> Self:
        return replace(self, lobby=self.lobby.leave(by, now))

    def with_rematch(self, by: Member) -> Self:
        """Mark the game as having had its one rematch."""
        self.lobby.require_welcome(by)
        if not self.lobby.involves(by):
            raise RuleError(NO_SEAT)
        if not (self.is_over and self.lobby.has_started):
            raise refusal("This game is not over. Press Rematch when it is.")
        if self.lobby.has_rematch:
            raise refusal(
                "A rematch has been opened already. Look for it below, or use the command."
            )
        return replace(self, lobby=replace(self.lobby, has_rematch=True))

    def revealed_secret(self) -> str:
        if not self.is_over:
            raise refusal("The secret is revealed when the game is over. Press Verify then.")
        if not self.lobby.has_started:
            raise refusal("No cards were dealt at this table, so there is nothing to verify.")
        return self.secret

    # Managing

    def require_manager(self, by: Member, *, manages_server: bool) -> None:
        if not self.lobby.is_open_to_all:
            raise refusal("A solo game or a challenge has nobody to manage.")
        if not (manages_server or by == self.lobby.organiser):
            raise refusal(
                "Only the host, or someone with the Manage Server permission, can manage a table."
            )
        if self.is_over:
            raise refusal("This table has ended, so there is nothing left to manage.")

    def removable(self, by: Member) -> list[Member]:
        return [member for member in self.contenders if member != by]

    def remove(self, member: Member, by: Member, now: datetime) -> Self:
        return replace(self, lobby=self.lobby.remove(member, by, now))

    def cancel(self, by: Member) -> Self:
        return replace(self, lobby=self.lobby.cancel(by))
