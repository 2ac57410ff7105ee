"""The lobby that every table, duel and tournament has: who plays, who hosts, and when it starts."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any, NamedTuple, Self

from core.errors import RuleError, refusal
from core.members import Member
from core.messages import Message, say

CHALLENGE_LIFE = timedelta(hours=24)
LONGEST_NOTICE = timedelta(days=14)  # well within the days for which an idle game is kept

NO_SEAT = say("You have no seat at this table. Use the game's command for your own.")
TOO_LATE = say("Too late: this game has started. Use its command to open another table.")
_NOT_JOINED = say("You have no seat at this table. Press Join to take one.")
_NOT_YOUR_CHALLENGE = say("This challenge is for someone else. Use /duel to start your own.")


class Pace(StrEnum):
    LIVE = "live"
    SLOW = "slow"  # a game over days


# How long the others wait for an idle host, or for a player who has been pinged.
PATIENCE = {Pace.LIVE: timedelta(minutes=1), Pace.SLOW: timedelta(hours=24)}


class Ending(StrEnum):
    """How a game can end without being played out."""

    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    LAPSED = "lapsed"
    CANCELLED = "cancelled"
    DESERTED = "deserted"


class Removal(NamedTuple):
    member: Member
    by: Member | None  # None if it was stored before this was kept


class TooEarlyError(RuleError):
    """Carries the time at which to try again, which only Discord can show in the reader's zone."""

    def __init__(self, reason: Message, open_at: datetime) -> None:
        super().__init__(reason)
        self.open_at = open_at


@dataclass(frozen=True)
class Lobby:
    """Each method gives the next lobby, or raises a `RuleError` that says why not."""

    host: Member  # stays the host after giving up their seat
    players: tuple[Member, ...]  # in the order of joining
    seats: int
    host_seen_at: datetime  # the host's last press
    starts_at: datetime | None = None
    invited: Member | None = None  # makes this a challenge, which only they can accept
    is_solo: bool = False
    has_started: bool = False
    removals: tuple[Removal, ...] = ()
    ended: Ending | None = None
    cancelled_by: Member | None = None
    has_rematch: bool = False
    pace: Pace = Pace.LIVE

    @classmethod
    def open(cls, host: Member, seats: int, now: datetime, **options: Any) -> Self:
        """The host takes the first seat."""
        if options.get("invited") == host:
            raise refusal("You cannot duel yourself. Name another member, or Croupier.")
        return cls(host, (host,), seats, now, **options)

    @property
    def ending(self) -> Ending | None:
        """A challenge also ends when either side deletes their data."""
        sides = (self.host, self.invited) if self.invited and not self.has_started else ()
        return self.ended or (Ending.DESERTED if any(one.is_forgotten for one in sides) else None)

    @property
    def organiser(self) -> Member | None:
        """The host, unless they were removed or have deleted their data."""
        return None if self.is_out(self.host) else self.host

    @property
    def present(self) -> tuple[Member, ...]:
        return tuple(one for one in self.players if not self.is_out(one))

    @property
    def removals_in_play(self) -> list[Removal]:
        return [removal for removal in self.removals if removal.member in self.players]

    @property
    def is_open_to_all(self) -> bool:
        return not (self.invited or self.is_solo)

    @property
    def lapses_at(self) -> datetime | None:
        is_waiting = self.invited and not (self.has_started or self.ending)
        return self.host_seen_at + CHALLENGE_LIFE if is_waiting else None

    @property
    def open_to_players_at(self) -> datetime:
        """From this time any player can start the game, or its next round."""
        if self.starts_at and not self.has_started:
            return self.starts_at
        return self.host_seen_at + (PATIENCE[self.pace] if self.organiser else timedelta())

    def is_out(self, member: Member) -> bool:
        return member.is_forgotten or self.has_removed(member)

    def has_removed(self, member: Member) -> bool:
        return any(removal.member == member for removal in self.removals)

    def involves(self, member: Member) -> bool:
        return member in (self.host, self.invited, *self.players) and not self.is_out(member)

    def at(self, now: datetime) -> Self:
        """No timer ends a challenge, so it lapses when someone next presses."""
        has_lapsed = self.lapses_at and now >= self.lapses_at
        return replace(self, ended=Ending.LAPSED) if has_lapsed else self

    def join(self, by: Member, now: datetime) -> Self:
        self._require_waiting(by)
        if self.invited:
            raise RuleError(_NOT_YOUR_CHALLENGE)
        if by in self.players:
            raise refusal("You already have a seat. Press Leave to give it up.")
        if len(self.present) >= self.seats:
            raise refusal("This table is full. Use the game's command to open another.")
        return replace(self._seen(by, now), players=(*self.present, by))

    def leave(self, by: Member, now: datetime) -> Self:
        """Give up a seat before the start, or decline or withdraw a challenge."""
        if self.invited and self.at(now).ending:
            return self.at(now)
        self._require_waiting(by)
        if not self.invited:
            if by not in self.players:
                raise RuleError(_NOT_JOINED)
            return self._seen(by, now)._without(by)
        if not self.involves(by):
            raise RuleError(_NOT_YOUR_CHALLENGE)
        return replace(self, ended=Ending.DECLINED if by == self.invited else Ending.WITHDRAWN)

    def accept(self, by: Member, now: datetime) -> Self:
        if self.invited and self.at(now).ending:
            return self.at(now)
        self._require_waiting(by)
        if by != self.invited:
            raise RuleError(_NOT_YOUR_CHALLENGE)
        return replace(self, players=(self.host, by), has_started=True)

    def start(self, by: Member, now: datetime) -> Self:
        self._require_waiting(by)
        if self.invited:
            raise refusal("This game starts when the challenged member presses Accept.")
        lobby = self.led_by(by, now)
        if not self.present:
            raise refusal("Nobody has a seat yet. Press Join, or wait for someone who does.")
        return replace(lobby, players=self.present, has_started=True)

    def led_by(self, by: Member, now: datetime) -> Self:
        """Allow a press that is the host's to make, or any player's once the host is idle."""
        self.require_welcome(by)
        if not self.involves(by):
            raise RuleError(NO_SEAT if self.has_started else _NOT_JOINED)
        if by != self.host and now < self.open_to_players_at:
            reason = say("For now, only the host can press this.")
            raise TooEarlyError(reason, self.open_to_players_at)
        return self._seen(by, now)

    def remove(self, member: Member, by: Member, now: datetime) -> Self:
        """After the start the member stays in `players`, so that nobody's place changes."""
        lobby = replace(self._seen(by, now), removals=(*self.removals, Removal(member, by)))
        return lobby if self.has_started else lobby._without(member)

    def cancel(self, by: Member) -> Self:
        return replace(self, ended=Ending.CANCELLED, cancelled_by=by)

    def rival_of(self, member: Member) -> Member:
        """In a game of two, the player whom a rematch challenges."""
        if member not in self.players:
            raise RuleError(NO_SEAT)
        rival = self.players[self.players[0] == member]
        if rival.is_forgotten:
            raise refusal("Your opponent has deleted their data. Use /duel for another game.")
        return rival

    def require_welcome(self, member: Member) -> None:
        if self.has_removed(member):
            raise refusal(
                "You were removed from this table. Use the game's command to open your own."
            )

    def require_not_ended(self) -> None:
        if self.ending:
            raise refusal("This table has closed. Use the game's command to open another.")

    def _require_waiting(self, by: Member) -> None:
        self.require_not_ended()
        if self.has_started:
            raise RuleError(TOO_LATE)
        self.require_welcome(by)

    def _seen(self, member: Member, now: datetime) -> Self:
        return replace(self, host_seen_at=now) if member == self.host else self

    def _without(self, member: Member) -> Self:
        return replace(self, players=tuple(one for one in self.present if one != member))
