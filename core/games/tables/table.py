"""The presses at a table, and the computers that keep its game moving."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Self

from core.cards.draws import below, stream
from core.errors import RuleError, refusal
from core.games.lobby import NO_SEAT, TOO_LATE, Lobby, TooEarlyError
from core.games.tables import log
from core.games.tables.game import Level, Move, Position
from core.games.tables.state import P_co, R, TableState
from core.games.tables.waiting import BEFORE_A_NUDGE
from core.members import Member
from core.messages import say

# A member who could come in at any time, and be counted, would come only when their seat leads.
MOVES_OF_GRACE = 2


@dataclass(frozen=True)
class Table(TableState[R, P_co]):
    """Each press gives the next table, or raises a `RuleError` that says why not."""

    @classmethod
    def open(
        cls,
        rules: R,
        host: Member,
        secret: str,
        now: datetime,
        level: Level = Level.NORMAL,
        may_be_rated: bool = True,
        **options: Any,
    ) -> Self:
        """A lobby with these options, or for a solo player the dealt game."""
        lobby = Lobby.open(host, rules.most_members, now, **options)
        table = cls(secret, lobby, rules, now, level, may_be_rated=may_be_rated)
        return table.start(host, now) if lobby.is_solo else table.with_press(host, now)

    def join(self, by: Member, now: datetime) -> Self:
        return super().join(by, now).with_press(by, now)

    def join_late(self, by: Member, now: datetime) -> Self:
        """Take over the first computer's seat. The latecomer plays, but is not counted."""
        self.lobby.require_not_ended()
        self.lobby.require_welcome(by)
        if by in self.lobby.players:
            raise refusal("You already have a seat. Press My hand.")
        if not self.has_room:
            raise RuleError(TOO_LATE)
        seat, entries = len(self.lobby.players), enumerate(log.entries(self.moves))
        return replace(
            self,
            lobby=replace(self.lobby, players=(*self.lobby.players, by)),
            stood_in=self.stood_in + tuple(n for n, (mover, _) in entries if mover == seat),
            took_part=self.took_part | {seat},
            guests=self.guests | {seat},
        ).with_press(by, now)

    def with_press(self, by: Member, now: datetime) -> Self:
        """Note that a player is watching, and so needs no ping. Alone, nobody ever does."""
        if self.lobby.is_solo or self.is_over or by not in self.lobby.players:
            return self
        waiting = self.waiting.with_press(by, now)
        return self if waiting == self.waiting else replace(self, waiting=waiting)

    def start(self, by: Member, now: datetime) -> Self:
        return replace(self, lobby=self.lobby.start(by, now))._first_deal(by, now)

    def accept(self, by: Member, now: datetime) -> Self:
        table = replace(self, lobby=self.lobby.accept(by, now))
        return table if table.is_over else table._first_deal(by, now)

    def take_seat(self, by: Member, now: datetime) -> Self:
        """My hand: the member takes part, and takes the seat back if the computer had it."""
        seat = self._seat(by)
        if self.is_over or not self.position:
            return self
        table = self._taking_part(by, now)
        if seat in self.away:
            table = replace(table, away=self.away - {seat}, resigned=self.resigned - {seat})
        return table.at(now)

    def play(self, by: Member, move: Move, now: datetime) -> Self:
        seat, position = self.require_player(by), self._hand_in_play()
        if seat not in position.due:
            if (caught_up := self.at(now)) is not self:
                return caught_up
            raise refusal("The table is waiting for another player. Move when your turn comes.")
        position = position.play(seat, move, self.secret)
        table = self._taking_part(by, now)
        if seat in self.unread:
            table = table._unread_by(self.unread - {seat}, self.last_hand)
        return table._play_on(position, now, log.entry(seat, move))

    def next_hand(self, by: Member, now: datetime) -> Self:
        seat = self.require_player(by)
        if self.awaited:
            raise refusal("This hand is still being played. Press Next hand when it is over.")
        position = self.rules.deal(self.secret, self.size, self.position)
        others = frozenset(self.attended) - {seat}
        table = self._taking_part(by, now)._unread_by(others, self.position)
        return table._play_on(position, now, log.entry(None, log.NEXT_HAND))

    def nudge(self, by: Member, now: datetime) -> Self:
        """Ping whoever has kept the table waiting, and was not pinged when their turn came."""
        deadlines = self._kept_waiting(by)
        if not deadlines:
            return self._taking_part(by, now).at(now)
        if not (unpinged := [seat for seat, deadline in deadlines.items() if not deadline]):
            raise refusal("They have been pinged already. If they stay away, press Play for them.")
        if now < self.since + BEFORE_A_NUDGE:
            reason = say("It is too soon to nudge them.")
            raise TooEarlyError(reason, self.since + BEFORE_A_NUDGE)
        table = self._taking_part(by, now)
        return replace(table, waiting=table.waiting.with_pings(unpinged, now))

    def play_for_them(self, by: Member, now: datetime) -> Self:
        """Nobody loses their seat untold, so where nobody has been pinged this is a Nudge."""
        deadlines = {seat: at for seat, at in self._kept_waiting(by).items() if at}
        if not deadlines:
            return self.nudge(by, now)
        if not (overdue := {seat for seat, deadline in deadlines.items() if now >= deadline}):
            raise TooEarlyError(say("It is too soon to play for them."), min(deadlines.values()))
        table = self._taking_part(by, now)
        waiting = replace(table.waiting, played_for=table.waiting.played_for | overdue)
        table = table._unread_by(self.unread - overdue, self.last_hand)
        return replace(table, away=self.away | overdue, waiting=waiting).at(now)

    def resign(self, by: Member, now: datetime) -> Self:
        seat = self.require_player(by)
        table = self._taking_part(by, now)._unread_by(self.unread - {seat}, self.last_hand)
        # A guest only hands the seat back, or friends could resign the host's rivals for them.
        resigned = self.resigned | {seat} - self.guests
        return replace(table, away=self.away | {seat}, resigned=resigned).at(now)

    def remove(self, member: Member, by: Member, now: datetime) -> Self:
        return super().remove(member, by, now).at(now)

    def at(self, now: datetime) -> Self:
        """Make the moves that are due from absent members, such as one who deleted their data."""
        if self.is_over or not self.position:
            return self
        attended = self.attended
        if attended and all(seat in attended for seat in self.awaited):
            return self
        return self._play_on(self.position, now)

    def require_player(self, member: Member) -> int:
        """Return the seat of a member who is playing it now."""
        self.lobby.require_not_ended()
        seat = self._seat(member)
        if not self.position:
            raise refusal("This game has not started. Wait for the cards to be dealt.")
        if self.position.is_over:
            raise refusal("This game is over. Press Rematch, or use the game's command again.")
        if seat in self.away:
            raise refusal("The computer is playing your seat. Press My hand to take it back.")
        return seat

    def _first_deal(self, by: Member, now: datetime) -> Self:
        """The player who starts the game is shown their seat at once, and so takes part."""
        size = self.rules.seats_for(len(self.lobby.players), self.lobby.is_solo)
        first = below(size, stream(self.secret, "first")) if self.rules.draws_first else None
        table = replace(self, size=size, first=first)._taking_part(by, now)
        return table._play_on(self.rules.deal(self.secret, size, None, first or 0), now)

    def _taking_part(self, by: Member, now: datetime) -> Self:
        seat, table = self.seat_of(by), self.with_press(by, now)
        if seat is None or seat in self.took_part:
            return table
        movers = [mover for mover, _ in log.entries(self.moves)]
        late = {seat} if movers.count(seat) > MOVES_OF_GRACE else set()
        return replace(table, took_part=self.took_part | {seat}, came_late=self.came_late | late)

    def _unread_by(self, seats: frozenset[int], hand: Any) -> Self:
        unread = seats.intersection(self.attended)
        return replace(self, unread=unread, last_hand=hand if unread else None)

    def _kept_waiting(self, by: Member) -> dict[int, datetime | None]:
        """The deadlines of the others. With none, the table waits for someone who has gone."""
        own = self.require_player(by)
        if own in self.guests:
            raise refusal("You joined this game late, so you cannot hurry its players.")
        if not set(self._hand_in_play().due) - {own}:
            raise refusal("The table is not waiting for anyone else. Go ahead and play.")
        return {seat: deadline for seat, deadline in self.deadlines.items() if seat != own}

    def _play_on(self, position: Position[Any], now: datetime, made: str = "") -> Self:
        """Go to `position`, and let the computers play until a member is due or the game ends."""
        attended, moves, stood_in = self.attended, self.moves + made, self.stood_in
        # While several pass cards at once, the buttons and the clock of the slower ones stand.
        is_same_step = bool(position.due) and set(position.due) < set(self.awaited)
        is_same_step |= position is self.position
        while not position.is_over:
            due = position.due
            if (seat := next((one for one in due if one not in attended), None)) is not None:
                is_members = seat < len(self.lobby.players)
                level = Level.NORMAL if is_members and seat not in self.guests else self.level
                luck = log.luck(self.secret, moves)
                move = self.rules.choose(position.seen_by(seat), level, luck)
                position = position.play(seat, move, self.secret)
                stood_in += (log.length(moves),) if is_members else ()
            elif due and (forced := self.rules.needs_no_tap(position)):
                seat, move = due[0], forced
                position = position.play(seat, move, self.secret)
            elif not attended:
                move, position = log.NEXT_HAND, self.rules.deal(self.secret, self.size, position)
            else:
                break
            moves += log.entry(seat, move)
            is_same_step &= len(due) > 1
        made_so_far: dict[str, Any] = {"position": position, "moves": moves, "stood_in": stood_in}
        if is_same_step:
            return replace(self, **made_so_far)
        awaited = {} if self.lobby.is_solo else {one: attended[one] for one in position.due}
        waiting = self.waiting.for_a_turn(awaited, now)
        return replace(self, **made_so_far, step=self.step + 1, since=now, waiting=waiting)

    def _hand_in_play(self) -> Position[Any]:
        if not (self.position and self.position.due):
            raise refusal("This hand is over. Press Next hand.")
        return self.position

    def _seat(self, member: Member) -> int:
        self.lobby.require_welcome(member)
        seat = self.seat_of(member)
        if seat is None:
            raise RuleError(NO_SEAT)
        return seat
