"""The daily hand of Hearts: one deal, one seat and the same three Experts for everyone."""

from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import lru_cache

from core.cards.draws import derive
from core.games.daily import day_of, end_of
from core.games.tables.game import Level
from core.games.tables.hearts.rules import Hearts, HeartsPosition, Length
from core.games.tables.hints import experts_choice
from core.games.tables.table import Table
from core.members import Member


@dataclass(frozen=True)
class DailyHand(Table[Hearts, HeartsPosition]):
    # These three are repeated because the stored form is read without the base's type arguments.
    rules: Hearts
    position: HeartsPosition | None = None
    last_hand: HeartsPosition | None = None
    day: date = date.min
    experts_points: int = 0  # in the member's seat
    shared_at: datetime | None = None

    @staticmethod
    def for_today(installation_secret: str, player: Member, now: datetime) -> "DailyHand":
        hand = _hand_of(day_of(now), installation_secret)
        lobby = replace(hand.lobby, host=player, players=(player,), host_seen_at=now)
        return replace(hand, lobby=lobby, since=now)

    @property
    def points(self) -> int:
        """The member's, once the hand is over."""
        return self.position.scores[0] if self.position else 0

    def export(self, member: Member) -> dict[str, object]:
        return {"day": self.day.isoformat(), **super().export(member)}


@lru_cache(maxsize=1)
def _hand_of(day: date, installation_secret: str) -> DailyHand:
    """The Experts' passes and Expert's own result are the same for everyone, and slow to find."""
    secret, now = derive(installation_secret, f"daily-hearts/{day}").hex(), end_of(day)
    rules, anyone = Hearts(Length.ONE_HAND), Member(1, "")
    hand = DailyHand.open(rules, anyone, secret, now, Level.EXPERT, is_solo=True)
    played_out = hand
    while not played_out.is_over:
        move = experts_choice(rules, played_out.seen_by(anyone).game)
        played_out = played_out.play(anyone, move, now)
    return replace(hand, day=day, experts_points=played_out.points)
