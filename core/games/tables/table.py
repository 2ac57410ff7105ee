"""The table: its lobby, seats and turns, and the computers that keep a game moving."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any, Generic, Self, TypeVar, cast

from core.cards.draws import commitment
from core.errors import RuleError
from core.games.tables import log
from core.games.tables.game import Level, Move, Position, Rules, View, with_item
from core.games.tables.log import NEXT_HAND
from core.games.tables.seats import Seat, forfeits, places_of, players_at
from core.games.tables.view import Proof, Stage, TableView
from core.members import Member, Roster
from core.messages import say

R = TypeVar("R", bound=Rules)
P_co = TypeVar("P_co", bound=Position[Any], covariant=True)
V = TypeVar("V", bound=View)

PATIENCE = timedelta(seconds=60)
_HOUSE_NAMES = frozenset(["croupier", *(f"computer{seat}" for seat in range(1, 8))])


@dataclass(frozen=True)
class Table(Generic[R, P_co]):
    """One game, from its lobby to its proof.

    `position` follows from the secret and `moves`. It is stored so that no press replays a game.

    `step` changes whenever the buttons for moves go out of date, and never goes back. Joining
    leaves it alone, and so does a move that others are making at the same time.
    """

    rules: R
    secret: str
    seats: tuple[Seat, ...]
    since: datetime  # when the step began
    level: Level = Level.NORMAL
    is_solo: bool = False
    invited: Member | None = None  # makes the lobby a challenge, which only they can accept
    is_declined: bool = False
    step: int = 0
    moves: str = ""  # "0:2C 1:9C next ": each move with its seat, the computers' too
    position: P_co | None = None
    rematch_id: int | None = None
    stood_in: tuple[int, ...] = ()  # which of the moves the computer made for a member

    @classmethod
    def open(
        cls,
        rules: R,
        host: Member,
        secret: str,
        now: datetime,
        *,
        level: Level = Level.NORMAL,
        solo: bool = False,
        invited: Member | None = None,
    ) -> Self:
        """A lobby with the host seated, or for a solo player the dealt game."""
        if invited == host:
            raise RuleError(say("You cannot duel yourself. Name another member, or Croupier."))
        table = cls(rules, secret, (Seat(host),), now, level, solo, invited)
        return table._start(now) if solo else table

    @property
    def stage(self) -> Stage:
        if self.position and self.position.is_over:
            return Stage.FINISHED
        if self.is_declined:
            return Stage.DECLINED
        if not self.host or (not self.position and self.invited and self.invited.is_forgotten):
            return Stage.ABANDONED
        if not self.position:
            return Stage.LOBBY
        return Stage.PLAYING if self.position.due else Stage.BETWEEN_HANDS

    @property
    def is_over(self) -> bool:
        return self.stage in (Stage.FINISHED, Stage.DECLINED, Stage.ABANDONED)

    @property
    def host(self) -> Member | None:
        """Of the members who are still here, the first to have joined."""
        return next((seat.member for seat in self.seats if seat.is_attended), None)

    @property
    def awaited(self) -> tuple[int, ...]:
        """The seats that may move."""
        return self.position.due if self.position and self.host else ()

    @property
    def due(self) -> list[Member]:
        seats = (self.seats[number] for number in self.awaited)
        return [seat.member for seat in seats if seat.member and seat.is_attended]

    @property
    def winners(self) -> tuple[int, ...]:
        return self.position.winners if self.position and self.position.is_over else ()

    @property
    def places(self) -> tuple[int, ...]:
        """Each seat's place in a finished game, from 1. A forfeited one places last."""
        position = self.position
        return places_of(position.merits, self.forfeited) if position and position.is_over else ()

    @property
    def forfeited(self) -> set[int]:
        return forfeits(self.seats, self.moves, set(self.stood_in))

    def seat_of(self, member_id: int | None) -> int | None:
        for number, seat in enumerate(self._taken):
            if seat.member and seat.member.id == member_id:
                return number
        return None

    # The lobby

    def join(self, by: Member) -> Self:
        self._require_lobby()
        if self.seat_of(by.id) is not None:
            raise RuleError(say("You have a seat already. Wait for the game to start."))
        if by == self.invited:
            raise RuleError(say("This challenge is for you. Press Accept to play."))
        if self.invited:
            raise RuleError(say("This challenge is for someone else. Use /duel to start your own."))
        if len(self._taken) >= self.rules.most_members:
            raise RuleError(say("This table is full. Use the game's command to open another."))
        return replace(self, seats=(*self._taken, Seat(by)))

    def start(self, by: Member, now: datetime) -> Self:
        self._require_lobby()
        if self.invited:
            raise RuleError(say("This game starts when the challenged member presses Accept."))
        if self.seat_of(by.id) is None:
            raise RuleError(say("Only a player can start the game. Press Join first."))
        if by != self.host and now < self.since + PATIENCE:
            raise RuleError(
                say("Only the host can start in a table's first minute. Try again then.")
            )
        return self._start(now)

    def accept(self, by: Member, now: datetime) -> Self:
        self._require_lobby()
        if by != self.invited:
            raise RuleError(
                say("Only the challenged member can accept. Use /duel to start your own.")
            )
        return replace(self, seats=(*self.seats, Seat(by)))._start(now)

    def leave(self, by: Member, now: datetime) -> Self:
        """Decline a challenge, give up a place in the lobby, or hand a seat to the computer."""
        if self.stage is not Stage.LOBBY:
            return self._hand_over([self._player(by)], now)
        if by == self.invited:
            return replace(self, is_declined=True, step=self.step + 1)
        if self.invited and by != self.host:
            raise RuleError(say("This challenge is for someone else. Use /duel to start your own."))
        if self.seat_of(by.id) is None:
            raise RuleError(say("You have no seat at this table, so there is nothing to leave."))
        return replace(self, seats=tuple(seat for seat in self.seats if seat.member != by))

    # The game

    def play(self, by: Member, move: Move, now: datetime) -> Self:
        seat, position = self._player(by), self._hand_in_play()
        if seat not in position.due:
            if (caught_up := self.at(now)) is not self:
                return caught_up
            raise RuleError(
                say("The table is waiting for another player. Move when your turn comes.")
            )
        return self._play_on(position.play(seat, move, self.secret), now, log.entry(seat, move))

    def next_hand(self, by: Member, now: datetime) -> Self:
        self._player(by)
        if self._dealt().due:
            raise RuleError(
                say("This hand is still being played. Press Next hand when it is over.")
            )
        position = self.rules.deal(self.secret, len(self.seats), self.position)
        return self._play_on(position, now, log.entry(None, NEXT_HAND))

    def play_for_them(self, by: Member, now: datetime) -> Self:
        own = self._player(by)
        awaited = [seat for seat in self._hand_in_play().due if seat != own]
        if not awaited:
            raise RuleError(say("The table is not waiting for anyone else. Go ahead and play."))
        if now >= self.since + PATIENCE:
            return self._hand_over(awaited, now)
        if all(self.seats[seat].is_attended for seat in awaited):
            raise RuleError(say("A player has 60 seconds to move. Press Play for them after that."))
        return self.at(now)

    def take_seat(self, by: Member, now: datetime) -> Self:
        """My hand: the member makes their own moves again, if the computer was making them."""
        seat = self._seat(by)
        if self.is_over or not self.seats[seat].is_away:
            return self.at(now)
        return replace(self, seats=with_item(self.seats, seat, Seat(by))).at(now)

    def at(self, now: datetime) -> Self:
        """The table once the computer has moved for anyone who has deleted their data."""
        if all(self.seats[seat].is_attended for seat in self.awaited):
            return self
        return self._play_on(self._dealt(), now)

    def rematch(self, by: Member, secret: str, now: datetime, new_id: int) -> tuple[Self, Self]:
        """This table, marked as having had its rematch, and the new one with `by` as its host."""
        self._seat(by)
        if not self.is_over:
            raise RuleError(say("This game is not over. Press Rematch when it is."))
        if self.rematch_id is not None:
            raise RuleError(
                say("A rematch has been opened already. Join it, or use the command again.")
            )
        invited = self.seats[0].member if by == self.invited else self.invited
        if invited and invited.is_forgotten:
            raise RuleError(
                say("Your opponent has deleted their data. Use /duel for another game.")
            )
        new = self.open(
            self.rules, by, secret, now, level=self.level, solo=self.is_solo, invited=invited
        )
        return replace(self, rematch_id=new_id), new

    # What it shows

    def seen_by(self: "Table[R, Position[V]]", viewer: Member | None) -> TableView[R, V]:
        """A member's view of the table. Anyone without a seat sees the board."""
        seat, host = self.seat_of(viewer.id if viewer else None), self.host
        members = filter(None, (*(one.member for one in self._taken), self.invited))
        roster = Roster(members, reserved=_HOUSE_NAMES)
        return TableView(
            rules=self.rules,
            level=self.level,
            is_solo=self.is_solo,
            commitment=commitment(self.secret),
            stage=self.stage,
            step=self.step,
            players=players_at(self._taken, self.position, roster),
            host=host and roster.shown(host),
            invited=self.invited and roster.shown(self.invited),
            seat=seat,
            due=self.awaited,
            overdue_at=self.since + PATIENCE,
            winners=self.winners,
            has_rematch=self.rematch_id is not None,
            game=self.position.seen_by(seat) if self.position else None,
        )

    def export(self, member_id: int) -> dict[str, object]:
        """A member's own part in the game, as plain data."""
        part: dict[str, object] = {"stage": self.stage.value, "level": self.level.value}
        seat = self.seat_of(member_id)
        if seat is not None and self.position:
            part["your_seat"] = seat + 1
            part["your_hand"] = [str(card) for card in self.position.seen_by(seat).hand]
            part["your_moves"] = [move for by, move in log.entries(self.moves) if by == seat]
            part["your_score"] = self.position.scores[seat]
            part["your_place"] = self.places[seat] if self.places else None
        return part

    def proof(self) -> Proof[R]:
        if not self.is_over:
            raise RuleError(say("The secret is revealed when the game is over. Press Verify then."))
        if not self.position:
            raise RuleError(
                say("No cards were dealt at this table, so there is nothing to verify.")
            )
        return Proof(self.secret, self.seen_by(None), self.position.number, self.moves.strip())

    def history(self) -> Iterator[P_co]:
        """Every position so far, worked out afresh from the secret and the moves."""
        positions = log.replay(self.rules, self.secret, len(self.seats), self.moves)
        return cast(Iterator[P_co], positions if self.position else iter(()))

    def _start(self, now: datetime) -> Self:
        members = self._taken
        size = self.rules.seats_for(len(members), self.is_solo)
        table = replace(self, seats=members + (Seat(),) * (size - len(members)))
        return table._play_on(self.rules.deal(self.secret, size, None), now)

    def _hand_over(self, numbers: list[int], now: datetime) -> Self:
        seats = (Seat(one.member, one.is_away or n in numbers) for n, one in enumerate(self.seats))
        return replace(self, seats=tuple(seats)).at(now)

    def _play_on(self, position: Position[Any], now: datetime, made: str = "") -> Self:
        """Go to `position`, then let the computers move until only members are due."""
        awaited, moves, stood_in = set(self.awaited), self.moves + made, self.stood_in
        # While some of those who were due have yet to move, their buttons and their clock stand.
        is_same_step = bool(position.due) and set(position.due) < awaited
        is_same_step |= position is self.position
        while idle := [seat for seat in position.due if not self.seats[seat].is_attended]:
            seat, before = idle[0], position.due
            move = self.rules.choose(
                position.seen_by(seat), self.level, log.luck(self.secret, moves)
            )
            position = position.play(seat, move, self.secret)
            stood_in += (log.length(moves),) if self.seats[seat].member else ()
            moves += log.entry(seat, move)
            is_same_step &= len(before) > 1
        step, since = (self.step, self.since) if is_same_step else (self.step + 1, now)
        last = cast(P_co, position)
        return replace(self, position=last, moves=moves, stood_in=stood_in, step=step, since=since)

    @property
    def _taken(self) -> tuple[Seat, ...]:
        """The seats. Until the deal, a member who deletes their data gives theirs up."""
        return self.seats if self.position else tuple(one for one in self.seats if one.is_attended)

    def _require_lobby(self) -> None:
        if self.is_over:
            raise RuleError(say("This table has closed. Use the game's command to open another."))
        if self.position:
            raise RuleError(say("This game has started. Press My hand if you have a seat in it."))

    def _dealt(self) -> P_co:
        if not self.position:
            raise RuleError(say("This game has not started. Wait for the cards to be dealt."))
        return self.position

    def _hand_in_play(self) -> P_co:
        if not (position := self._dealt()).due:
            raise RuleError(say("This hand is over. Press Next hand."))
        return position

    def _seat(self, member: Member) -> int:
        seat = self.seat_of(member.id)
        if seat is None:
            raise RuleError(
                say("You have no seat at this table. Use the game's command for your own.")
            )
        return seat

    def _player(self, member: Member) -> int:
        """The seat of a member who is playing it now."""
        seat = self._seat(member)
        if self.is_over:
            raise RuleError(
                say("This game is over. Press Rematch, or use the game's command again.")
            )
        if self.seats[seat].is_away:
            raise RuleError(
                say("The computer is playing your seat. Press My hand to take it back.")
            )
        return seat
