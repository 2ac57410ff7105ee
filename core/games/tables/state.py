"""How a table stands, and what it shows to whom. `table.py` adds the presses that change it."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Generic, TypeVar, cast

from core.games.hosted import Hosted
from core.games.ratings import Change
from core.games.tables import log
from core.games.tables.computers import house_names
from core.games.tables.game import Level, Position, Rules, View
from core.games.tables.result import Result
from core.games.tables.view import Player, Proof, Stage, TableView
from core.games.tables.waiting import Waiting
from core.members import Member

R = TypeVar("R", bound=Rules)
P_co = TypeVar("P_co", bound=Position[Any], covariant=True)
V = TypeVar("V", bound=View)


@dataclass(frozen=True)
class TableState(Hosted, Generic[R, P_co]):
    """One game, from its lobby to its proof. The lobby's players sit first, and then computers.

    `position` follows from the secret and `moves`. It is stored so that no press replays a game.

    `step` changes whenever the buttons for moves go out of date, and never goes back. Joining
    leaves it alone, and so does a move that others are making at the same time.
    """

    rules: R
    since: datetime  # when the step began
    level: Level = Level.NORMAL
    step: int = 0
    size: int = 0  # how many seats were dealt to
    first: int | None = None  # the seat that was drawn to start, unless the rules say who does
    moves: str = ""  # "0:2C 1:9C next ": each move with its seat, the computers' too
    position: P_co | None = None
    stood_in: tuple[int, ...] = ()  # which of the moves the computer made for a member
    took_part: frozenset[int] = frozenset()  # the seats whose members have opened them or moved
    came_late: frozenset[int] = frozenset()  # those of them that were opened too late to count
    away: frozenset[int] = frozenset()  # the seats that the computer plays until they are back
    resigned: frozenset[int] = frozenset()  # those of them whose members pressed Leave
    ratings: dict[int, Change] | None = None  # by seat, once the result has been recorded
    guests: frozenset[int] = frozenset()  # the computers' seats that latecomers have taken
    may_be_rated: bool = True  # False outside a server
    waiting: Waiting = field(default_factory=Waiting)
    last_hand: P_co | None = None  # as it ended, while any seat has not read it
    unread: frozenset[int] = frozenset()  # the seats that neither dealt this hand nor moved in it

    @property
    def is_played_out(self) -> bool:
        return self.position is not None and self.position.is_over

    @property
    def stage(self) -> Stage:
        if self.is_over:
            return Stage.FINISHED if self.is_played_out else Stage.CLOSED
        if not self.position:
            return Stage.LOBBY
        return Stage.PLAYING if self.position.due else Stage.BETWEEN_HANDS

    @property
    def reserved_names(self) -> frozenset[str]:
        return house_names()

    @property
    def attended(self) -> dict[int, Member]:
        """The members who make their own moves, by seat."""
        seated = enumerate(self.lobby.players)
        return {n: one for n, one in seated if n not in self.away and not self.lobby.is_out(one)}

    @property
    def latecomers(self) -> list[Member]:
        return [one for one in self.contenders if self.seat_of(one) in self.guests]

    @property
    def awaited(self) -> tuple[int, ...]:
        """The seats that may move."""
        return self.position.due if self.position and not self.lobby.ended else ()

    @property
    def due(self) -> list[Member]:
        attended = self.attended
        return [attended[seat] for seat in self.awaited if seat in attended]

    @property
    def deadlines(self) -> dict[int, datetime | None]:
        """When each member who is due can be played for, by seat. None if they need a Nudge."""
        attended, pace = self.attended, self.lobby.pace
        due = (seat for seat in self.awaited if seat in attended)
        return {seat: self.waiting.runs_out_at(seat, self.since, pace) for seat in due}

    @property
    def has_room(self) -> bool:
        """Whether a latecomer can take a computer's seat. That must not sway anyone's rating."""
        members = len(self.lobby.players)
        is_rated = self.may_be_rated and members - len(self.came_late | self.guests) > 1
        return members < self.size and self.lobby.is_open_to_all and not (is_rated or self.is_over)

    @property
    def result(self) -> Result | None:
        if not (self.position and self.position.is_over):
            return None
        counted = self.took_part - self.came_late - self.guests
        return Result.of(self.rules, self.position.scores, counted, self.resigned)

    def seat_of(self, member: Member) -> int | None:
        return self.lobby.players.index(member) if member in self.lobby.players else None

    def seen_by(self: "TableState[R, Position[V]]", viewer: Member | None) -> TableView[R, V]:
        """Only a member who takes part sees a hand, so nobody can look first and then opt out."""
        seat = self.seat_of(viewer) if viewer and not self.lobby.is_out(viewer) else None
        seat = seat if seat in self.took_part else None
        readers = self.attended if seat is None else [seat]
        last_hand = None if self.unread.isdisjoint(readers) else self.last_hand
        return TableView(
            rules=self.rules,
            level=self.level,
            lobby=self.shown(self.lobby),
            commitment=self.commitment,
            stage=self.stage,
            step=self.step,
            players=self.players_at(self.position),
            seat=seat,
            due=self.awaited,
            game=self.position.seen_by(seat) if self.position else None,
            result=self.result,
            ratings=self.ratings,
            resigned=self.resigned,
            came_late=self.came_late,
            guests=self.guests,
            unpinged=frozenset(one for one, deadline in self.deadlines.items() if not deadline),
            has_room=self.has_room,
            is_starting=seat is not None and self.moves.count(f"{seat}:") < 2,
            last_hand=last_hand.seen_by(seat) if last_hand else None,
        )

    def players_at(self, position: Position[Any] | None) -> tuple[Player, ...]:
        if not position:
            return tuple(Player(one, True, 0) for one in self.shown(self.lobby.present))
        members, attended = dict(enumerate(self.shown(self.lobby.players))), self.attended
        scores = enumerate(position.scores)
        return tuple(Player(members.get(seat), seat in attended, score) for seat, score in scores)

    def export(self, member: Member) -> dict[str, object]:
        """A member's own part in the game, as plain data."""
        part: dict[str, object] = {"stage": self.lobby.ending or self.stage, "level": self.level}
        seat = self.seat_of(member)
        if seat is not None and self.position:
            hand = self.position.seen_by(seat).hand if seat in self.took_part else ()
            part["your_seat"] = seat + 1
            part["you_took_part"] = seat in self.took_part
            part["your_hand"] = [str(card) for card in hand]
            part["your_moves"] = [move for by, move in log.entries(self.moves) if by == seat]
            part["your_score"] = self.position.scores[seat]
            part["your_place"] = self.result and self.result.places[seat]
            part["you_were_played_for"] = seat in self.waiting.played_for
            part["your_rating_before_and_after"] = (self.ratings or {}).get(seat)
        return part

    def proof(self) -> Proof:
        secret, moves = self.revealed_secret(), log.as_shown(self.moves)
        return Proof(secret, self.seen_by(None), self.first, moves, self.history())

    def history(self) -> list[P_co]:
        """Every position so far, worked out afresh from the secret and the moves."""
        positions = log.replay(self.rules, self.secret, self.size, self.first or 0, self.moves)
        return cast(list[P_co], list(positions)) if self.position else []
