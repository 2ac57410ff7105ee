"""Whom a table has pinged, and how long it waits for them. No timer runs: a press asks."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import NamedTuple, Self

from core.games.lobby import PATIENCE, Pace
from core.members import Member

STILL_WATCHING = timedelta(minutes=2)  # after a press
BEFORE_A_NUDGE = timedelta(minutes=1)
SHORT_PATIENCE = timedelta(seconds=20)


class Press(NamedTuple):
    member: Member
    at: datetime


@dataclass(frozen=True)
class Waiting:
    presses: tuple[Press, ...] = ()  # the last of each player who may still be watching
    pinged: dict[int, datetime] = field(default_factory=dict)  # by seat, for this step's turn
    played_for: frozenset[int] = frozenset()  # the seats that were, at any time in this game

    def with_press(self, member: Member, now: datetime) -> Self:
        """Presses can arrive late or twice, so an older one changes nothing."""
        last = dict(self.presses)
        last[member] = max(now, last.get(member, now))
        oldest = max(last.values()) - STILL_WATCHING
        return replace(self, presses=tuple(Press(*one) for one in last.items() if one[1] > oldest))

    def for_a_turn(self, due: dict[int, Member], now: datetime) -> Self:
        away = (seat for seat, member in due.items() if not self.is_watching(member, now))
        return replace(self, pinged=dict.fromkeys(away, now))

    def is_watching(self, member: Member, now: datetime) -> bool:
        return any(one == member and now - at < STILL_WATCHING for one, at in self.presses)

    def with_pings(self, seats: Iterable[int], now: datetime) -> Self:
        return replace(self, pinged=self.pinged | dict.fromkeys(seats, now))

    def runs_out_at(self, seat: int, since: datetime, pace: Pace) -> datetime | None:
        """When a seat that became due at `since` can be played for. None if it must be pinged."""
        if seat in self.played_for and pace is Pace.LIVE:
            # Their own presses would spare them every ping, and so buy a staller more time.
            return since + SHORT_PATIENCE
        return self.pinged[seat] + PATIENCE[pace] if seat in self.pinged else None
