"""What a member's games add up to."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from datetime import date, datetime
from enum import StrEnum

# Of the 256 pairs of cards, 96 are won by each side, 48 are drawn and 16 are void.
WIN_CHANCE = 6 / 16


class Board(StrEnum):
    """The boards that count something. Each rated game has one too, under its own name."""

    TITLES = "titles"
    WINS = "wins"
    RACES = "races"
    DAILY = "daily"


@dataclass(frozen=True)
class Season:
    """The time between two resets of a server's boards."""

    number: int = 1
    opened_at: datetime | None = None  # unknown, unless a reset opened it
    closed_at: datetime | None = None

    @property
    def dates(self) -> tuple[date | None, date | None]:
        """Its first and last day, in UTC."""
        first, last = (at.date() if at else None for at in (self.opened_at, self.closed_at))
        return first, last


@dataclass(frozen=True)
class Tally:
    wins: int = 0
    losses: int = 0
    draws: int = 0
    voids: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.losses + self.draws + self.voids

    @property
    def expected_wins(self) -> float:
        return self.games * WIN_CHANCE

    @property
    def luck(self) -> float:
        """Wins beyond what the odds would give.

        >>> Tally(wins=5, losses=2, draws=1).luck
        2.0
        """
        return self.wins - self.expected_wins


@dataclass(frozen=True)
class Totals(Tally):
    streak: int = 0  # wins since the last loss
    best_streak: int = 0
    titles: int = 0
    races: int = 0

    @classmethod
    def together(cls, parts: Sequence["Totals"]) -> "Totals":
        """Add up several servers' totals. Streaks do not add up, so the longest is taken."""
        names = [field.name for field in fields(cls)]
        counts = {name: [getattr(part, name) for part in parts] or [0] for name in names}
        return cls(**{name: (max if "streak" in name else sum)(counts[name]) for name in names})
