"""Who sits at a table."""

from dataclasses import dataclass

from core.members import Member


@dataclass(frozen=True)
class Seat:
    """A member's seat, or with no member a computer's."""

    member: Member | None = None
    is_away: bool = False  # the computer plays for the member until they take the seat back

    @property
    def is_attended(self) -> bool:
        """Whether a member makes this seat's moves."""
        return self.member is not None and not (self.is_away or self.member.is_forgotten)
