"""The presses at a table, and the computers that keep its game moving."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any, Self, cast

from core.cards.draws import below, stream
from core.errors import RuleError, refusal
from core.games.lobby import NO_SEAT, Lobby
from core.games.tables import log
from core.games.tables.game import Level, Move, Position
from core.games.tables.state import P_co, R, TableState
from core.members import Member

PATIENCE = timedelta(seconds=60)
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
        **options: Any,
    ) -> Self:
        """A lobby with these options, or for a solo player the dealt game."""
        table = cls(secret, Lobby.open(host, rules.most_members, now, **options), rules, now, level)
        return table.start(host, now) if table.lobby.is_solo else table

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
        table = self._taking_part(seat)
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
        return self._taking_part(seat)._play_on(position, now, log.entry(seat, move))

    def next_hand(self, by: Member, now: datetime) -> Self:
        seat = self.require_player(by)
        if self.awaited:
            raise refusal("This hand is still being played. Press Next hand when it is over.")
        position = self.rules.deal(self.secret, self.size, self.position)
        return self._taking_part(seat)._play_on(position, now, log.entry(None, log.NEXT_HAND))

    def play_for_them(self, by: Member, now: datetime) -> Self:
        own = self.require_player(by)
        others = set(self._hand_in_play().due) - {own}
        if not others:
            raise refusal("The table is not waiting for anyone else. Go ahead and play.")
        is_overdue = now >= self.since + PATIENCE
        if not is_overdue and others <= self.attended.keys():
            raise refusal("A player has 60 seconds to move. Press Play for them after that.")
        away = self.away | others if is_overdue else self.away
        return replace(self._taking_part(own), away=away).at(now)

    def resign(self, by: Member, now: datetime) -> Self:
        seat = self.require_player(by)
        table = self._taking_part(seat)
        return replace(table, away=self.away | {seat}, resigned=self.resigned | {seat}).at(now)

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
        table = replace(self, size=size, first=first)._taking_part(self.seat_of(by))
        return table._play_on(self.rules.deal(self.secret, size, None, first or 0), now)

    def _taking_part(self, seat: int | None) -> Self:
        if seat is None or seat in self.took_part:
            return self
        movers = [mover for mover, _ in log.entries(self.moves)]
        late = {seat} if movers.count(seat) > MOVES_OF_GRACE else set()
        return replace(self, took_part=self.took_part | {seat}, came_late=self.came_late | late)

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
                level = Level.NORMAL if is_members else self.level
                luck = log.luck(self.secret, moves)
                move = self.rules.choose(position.seen_by(seat), level, luck)
                position = position.play(seat, move, self.secret)
                stood_in += (log.length(moves),) if is_members else ()
            elif not attended:
                move, position = log.NEXT_HAND, self.rules.deal(self.secret, self.size, position)
            else:
                break
            moves += log.entry(seat, move)
            is_same_step &= len(due) > 1
        step, since = (self.step, self.since) if is_same_step else (self.step + 1, now)
        last = cast(P_co, position)
        return replace(self, position=last, moves=moves, stood_in=stood_in, step=step, since=since)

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
