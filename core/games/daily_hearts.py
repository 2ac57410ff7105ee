"""The daily hand of Hearts: one deal, one seat and the same three Experts for everyone."""

from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Self

from core.cards.draws import derive
from core.games.daily import day_of
from core.games.tables.game import Level
from core.games.tables.hearts.rules import Hearts, HeartsPosition, Length
from core.games.tables.seats import Seat
from core.games.tables.table import Table
from core.members import Member


@dataclass(frozen=True)
class DailyHand(Table[Hearts, HeartsPosition]):
    # These two are repeated because the stored form is read without the base's type arguments.
    rules: Hearts
    position: HeartsPosition | None = None
    day: date = date.min
    experts_points: int = 0  # in the member's seat
    shared_at: datetime | None = None

    @classmethod
    def for_today(cls, installation_secret: str, player: Member, now: datetime) -> Self:
        day = day_of(now)
        secret = derive(installation_secret, f"daily-hearts/{day}").hex()
        hand = cls.open(Hearts(Length.ONE_HAND), player, secret, now, level=Level.EXPERT, solo=True)
        computers_only = replace(hand, seats=(Seat(),) * len(hand.seats))
        return replace(
            hand, day=day, experts_points=computers_only._play_on(hand._dealt(), now).points
        )

    @property
    def points(self) -> int:
        """The member's, once the hand is over."""
        return self._dealt().scores[0]

    def export(self, member_id: int) -> dict[str, object]:
        return {"day": self.day.isoformat(), **super().export(member_id)}
