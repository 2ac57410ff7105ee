"""What a handler answers with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import count
from typing import Generic, TypeVar

from bot.runtime.address import Address
from bot.store.preferences import Preferences
from bot.ui.markup import Line
from bot.ui.screen import Accent, Button, Buttons, Form, Screen, Text
from core.members import Member
from core.messages import Message

S = TypeVar("S")


class Where(Enum):
    PUBLIC = auto()
    PRIVATE = auto()
    IN_PLACE = auto()  # of the message that was pressed, or privately if there is none


@dataclass(frozen=True)
class Ping:
    """Whom a plain public message notifies, and the sentence that their notification shows."""

    members: Sequence[Member]
    text: Line
    button: Button | None = None
    is_lasting: bool = False  # whether it still matters after this turn
    also: "Ping | None" = None  # others, who are told something else in the same message


@dataclass(frozen=True)
class Summons:
    """Whom a move calls to the table."""

    text: Message
    button: Button
    away: Sequence[Member] = ()
    watching: Sequence[Member] = ()  # pinged only if their seat cannot be brought up to date
    notice: Ping | None = None
    turn_goes_on: bool = False  # so its one message in the channel is still to come


@dataclass(frozen=True)
class Showing:
    """Whom a reply shows a game to, and how to draw that game for its other viewers."""

    viewer: Member | None  # None for the board
    view_for: Callable[[Member | None], object]
    screen_of: Callable[[object], Screen]
    board: "Reply | None"  # how the board is shown, if the game has one; its screen is blank
    own_preferences: Preferences  # the caller's, for a seat that is opened for them
    is_move: bool = False
    due: Sequence[Member] = ()
    summons: Summons | None = None
    opens_seat: bool = False  # whether the mover is sent their seat, if they have none open
    is_apart: bool = False  # whether the reply is some other screen, which must not follow moves


@dataclass(frozen=True)
class Reply:
    screen: Screen
    where: Where
    address: Address | None = None  # where its buttons lead, if not where the request came from
    preferences: Preferences = field(default_factory=Preferences)
    locale: str | None = None  # of a shared message, which does not follow whoever pressed
    ping: Ping | None = None
    aside: Line | None = None  # a private word that follows
    view: str = ""  # the view that the Text button spells out, if not the game's own screen
    showing: Showing | None = None
    can_wait: bool = False  # whether others' uploads go first, when the uplink is full
    # Replies are made while their game is locked, so this is the order of the moves.
    order: int = field(default_factory=count().__next__)


@dataclass(frozen=True)
class Outcome(Generic[S]):
    """What every move gives: the next state, and what follows from it.

    If `state` is the same object that the move was given, nothing is saved. Unless there is an
    `answer`, the pressed message is redrawn.
    """

    state: S
    answer: Reply | Form | None = None


Suggestions = list[str]  # the answer to autocomplete
Answer = Reply | Screen | Form | Suggestions  # A bare screen is shown in place.


def public(screen: Screen) -> Reply:
    return Reply(screen, Where.PUBLIC)


def private(screen: Screen) -> Reply:
    return Reply(screen, Where.PRIVATE)


def in_place(screen: Screen) -> Reply:
    return Reply(screen, Where.IN_PLACE)


def refused(*reason: Line, way_on: Buttons | None = None) -> Reply:
    return private(Screen(Text(*reason), way_on, accent=Accent.RED))
