"""Who sits at a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from core.games.tables.game import Position
from core.games.tables.view import Player
from core.members import Member, Roster


@dataclass(frozen=True)
class Seat:
    """A member's seat, or with no member a computer's."""

    member: Member | None = None
    is_away: bool = False  # the computer plays for the member until they take the seat back

    @property
    def is_attended(self) -> bool:
        """Whether a member makes this seat's moves."""
        return self.member is not None and not (self.is_away or self.member.is_forgotten)


def players_at(
    seats: Sequence[Seat], position: Position[Any] | None, roster: Roster
) -> tuple[Player, ...]:
    scores = position.scores if position else (0,) * len(seats)
    return tuple(
        Player(roster.shown(seat.member), None, not seat.is_attended, score)
        if seat.member
        else Player(None, number, False, score)
        for number, (seat, score) in enumerate(zip(seats, scores, strict=True), 1)
    )


def places_of(seats: Sequence[Seat], merits: Sequence[int]) -> tuple[int, ...]:
    pairs = zip(seats, merits, strict=True)
    ranks = [(0, 0) if seat.is_away else (1, merit) for seat, merit in pairs]
    return tuple(1 + sum(other > rank for other in ranks) for rank in ranks)
