"""What a handler answers with."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import count

from bot.runtime.address import Address
from bot.store.preferences import Preferences
from bot.ui.screen import Accent, Buttons, Form, Screen, Text


class Where(Enum):
    PUBLIC = auto()
    PRIVATE = auto()
    IN_PLACE = auto()  # of the message that was pressed, or privately if there is none


@dataclass(frozen=True)
class Ping:
    """Whom a new public message notifies, and the plain sentence that their notification shows."""

    member_id: int
    text: str


@dataclass(frozen=True)
class Reply:
    screen: Screen
    where: Where
    address: Address | None = None  # where its buttons lead, if not where the request came from
    preferences: Preferences = field(default_factory=Preferences)
    ping: Ping | None = None
    view: str = ""  # the view that the Text button spells out, if not the game's own screen
    # Replies are made while their game is locked, so this is the order of the moves.
    order: int = field(default_factory=count().__next__)


@dataclass(frozen=True)
class Suggestions:
    """The answer to autocomplete."""

    choices: Sequence[str]


Answer = Reply | Form | Suggestions


def public(screen: Screen) -> Reply:
    return Reply(screen, Where.PUBLIC)


def private(screen: Screen) -> Reply:
    return Reply(screen, Where.PRIVATE)


def in_place(screen: Screen) -> Reply:
    return Reply(screen, Where.IN_PLACE)


def refusal(reason: str, way_on: Buttons | None = None) -> Reply:
    return private(Screen(Text(*reason.splitlines()), way_on, accent=Accent.RED))
