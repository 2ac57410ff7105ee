"""The daily deal: the same 48 cards for everyone, and a streak for solving it day after day."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from functools import cached_property
from math import ceil

from core.cards import AnyCard
from core.cards.draws import derive
from core.errors import refusal
from core.games.deal import GUESSES, REMOVED, Cut, Guess
from core.members import Member

DAY = timedelta(days=1)
# Someone who opens the deal just before midnight may still finish it.
LEAST_TIME = timedelta(hours=1)
# Someone who plays on each of their own days can miss a UTC day.
STREAK_GAP = timedelta(hours=48)


def day_of(moment: datetime) -> date:
    return moment.astimezone(UTC).date()


def end_of(day: date) -> datetime:
    return datetime.combine(day + DAY, time(), UTC)


@dataclass(frozen=True)
class Daily:
    secret: str
    player: Member
    seen_at: datetime
    streak: int = 0  # as it stood when this deal was opened, and then when it was finished
    tries: tuple[tuple[Guess, int], ...] = ()  # each guess, and how many of its cards were right
    finished_at: datetime | None = None
    shared_at: datetime | None = None

    @classmethod
    def open(cls, installation_secret: str, player: Member, now: datetime, streak: int) -> "Daily":
        return cls(derive(installation_secret, f"daily/{day_of(now)}").hex(), player, now, streak)

    @cached_property
    def cut(self) -> Cut:
        return Cut.of(self.secret)

    @property
    def day(self) -> date:
        return day_of(self.seen_at)

    @property
    def is_solved(self) -> bool:
        return any(right == REMOVED for _, right in self.tries)

    @property
    def solved_in(self) -> timedelta | None:
        return self.finished_at - self.seen_at if self.is_solved and self.finished_at else None

    @property
    def guesses_left(self) -> int:
        return GUESSES - len(self.tries)

    def is_open(self, now: datetime) -> bool:
        return not self.finished_at and now < max(end_of(self.day), self.seen_at + LEAST_TIME)

    def require_open(self, now: datetime) -> None:
        if not self.is_open(now):
            raise refusal("The deal of {day} is closed. Use /daily for the latest.", day=self.day)

    def guess(self, cards: Sequence[AnyCard], now: datetime) -> "Daily":
        self.require_open(now)
        guess = self.cut.admit(cards, (earlier for earlier, _ in self.tries))
        guessed = replace(self, tries=(*self.tries, (guess, self.cut.count_right(guess))))
        is_last = guessed.is_solved or not guessed.guesses_left
        return replace(guessed, finished_at=now if is_last else None)


@dataclass(frozen=True)
class Streak:
    """Deals solved in a row, up to that of `last_day`."""

    days: int = 0
    best: int = 0
    last_day: date = date.min
    good_until: int = 0  # in Unix seconds

    def at(self, now: datetime) -> int:
        return self.days if now.timestamp() <= self.good_until else 0

    def after(self, daily: Daily, now: datetime) -> "Streak":
        """The next day's deal always continues a streak, even if it is finished past midnight."""
        so_far = self.days if daily.day == self.last_day + DAY else self.at(now)
        days = so_far + 1 if daily.is_solved else 0
        return Streak(days, max(days, self.best), daily.day, ceil((now + STREAK_GAP).timestamp()))
