"""What a table shows. Screens are made from these values, and never from the table itself."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Generic, NamedTuple, TypeVar

from core.games.lobby import Lobby
from core.games.ratings import Change
from core.games.tables.game import Level
from core.games.tables.result import Result
from core.members import Member

R = TypeVar("R")
V = TypeVar("V")


class Stage(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    BETWEEN_HANDS = "between hands"
    FINISHED = "finished"
    CLOSED = "closed"  # with no result, for the reason in `Lobby.ending`


class Player(NamedTuple):
    member: Member | None  # None for a computer player
    is_attended: bool  # whether a member makes this seat's moves
    score: int


@dataclass(frozen=True)
class TableView(Generic[R, V]):
    rules: R
    level: Level
    lobby: Lobby
    commitment: str
    stage: Stage
    step: int
    players: tuple[Player, ...]
    seat: int | None  # the viewer's
    due: tuple[int, ...]
    game: V | None  # None until the cards are dealt
    result: Result | None
    ratings: Mapping[int, Change] | None
    resigned: frozenset[int]
    came_late: frozenset[int]
    guests: frozenset[int]
    unpinged: frozenset[int]  # those who are due, and cannot be played for until a Nudge
    has_room: bool  # whether a latecomer can take a computer's seat
    is_starting: bool  # whether the viewer has yet to make their second move
    last_hand: V | None  # as it ended, until the viewer moves in this one


class Proof(NamedTuple):
    """All that is needed to rebuild the deals."""

    secret: str
    board: TableView[Any, Any]
    first: int | None  # the seat that was drawn to start
    moves: str  # with the seats counted from 1
    history: list[Any]  # every position, in order
