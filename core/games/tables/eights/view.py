"""What a seat knows in Crazy Eights."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from core.cards import Card, Rank, Suit
from core.games.tables.game import Move

DRAW, PASS = "draw", "pass"
SUIT_MOVES = {suit.name.lower(): suit for suit in Suit}


class Deed(StrEnum):
    PLAYED = "played"
    NAMED = "named"
    DREW = "draw"
    PASSED = "pass"
    SKIPPED = "skipped"
    DREW_TWO = "two"  # and missed their turn


UNCHOSEN = (Deed.SKIPPED, Deed.DREW_TWO)


def skippers(seats: int) -> tuple[Rank, ...]:
    """The ranks that cost the next player their turn. Between two, turning play round does."""
    return (Rank.TWO, Rank.QUEEN, Rank.ACE) if seats == 2 else (Rank.TWO, Rank.QUEEN)


class Event(NamedTuple):
    seat: int
    deed: Deed
    card: Card | None = None  # the one played, and never one drawn
    suit: Suit | None = None  # the one named


@dataclass(frozen=True)
class EightsView:
    seat: int | None
    hand: tuple[Card, ...]
    legal: tuple[Move, ...]
    fresh: tuple[Card, ...]  # the cards of `hand` that were drawn in or since the last turn
    drawn: Card | None  # what the viewer has just drawn, and may yet play
    pile: tuple[Card, ...]  # the top card last
    suit: Suit | None  # the suit to match, or None while an eight's player is naming it
    stock: int
    hand_sizes: tuple[int, ...]
    direction: int  # 1 in the order of the seats, -1 against it
    is_plain: bool
    events: tuple[Event, ...]  # the newest last

    @property
    def top(self) -> Card:
        return self.pile[-1]

    @property
    def just_played(self) -> tuple[Event, ...]:
        """What has happened since the viewer's last move, and that move."""
        events = enumerate(self.events)
        own = [n for n, event in events if event.seat == self.seat and event.deed not in UNCHOSEN]
        return self.events[own[-1] :] if own else self.events
