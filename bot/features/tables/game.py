"""What every table does, from its command to its record."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any

from bot.features.lobby import moves
from bot.features.lobby.managing import Managing, post_again
from bot.features.lobby.moves import telling_the_time, too_late, unless_ended
from bot.features.lobby.resuming import Resuming
from bot.features.tables import pings, screens
from bot.features.tables.description import AnyTable, AnyView, Description, Review
from bot.features.tables.proof import proof_screen
from bot.runtime.address import UnknownButtonError
from bot.runtime.confirmation import Confirmation
from bot.runtime.game import LockedGame
from bot.runtime.replies import Outcome, Reply, Summons, Where, private
from bot.runtime.request import Transaction, new_secret
from bot.runtime.seats import SeatedGame
from bot.store import ratings, table_records
from bot.store.codec import Codec
from bot.store.database import Connection
from bot.ui.screen import Screen, Text
from core.errors import refusal
from core.games.daily import day_of
from core.games.lobby import Pace
from core.games.tables.game import Level, Rules
from core.games.tables.hints import hint
from core.games.tables.table import Table
from core.members import Member
from core.messages import say, say_as

SOLO = say("Play at once, in private, with no other members")
LEVEL = say("How well the computer players play (default: Normal)")
PACE = say("Slow gives each player a day for a move (default: Live)")
PACE_NAMES = {Pace.LIVE: say_as("pace", "Live"), Pace.SLOW: say_as("pace", "Slow")}

_DEALT = unless_ended(say("Someone else has dealt the next hand already."))
_MOVED_ON = unless_ended(
    say("The game had moved on, so that did not count. Here is how it stands now.")
)
_RESIGNING = Confirmation(say("Leave the game"), say_as("a word to type", "leave"), "quit")
# Who a new table is for, as New table's button says it.
_LIVE, _ALONE, _SLOW = "0", "1", "2"


class BareTableGame(SeatedGame[AnyTable]):
    """A table with the game's own moves and its Review, and nothing else."""

    def __init__(
        self,
        name: str,
        table: type[AnyTable],
        screen: Callable[[AnyView], Screen],
        review: Review | None,
        **how: Any,
    ) -> None:
        super().__init__(
            name,
            table,
            screen,
            phase=lambda table: (table.step, table.lobby.ending),
            export=lambda table, member: table.export(member),
            has_board=lambda table: not table.lobby.is_solo,
            **how,
        )
        self.move("play", late=_MOVED_ON)(_play)
        if review:
            self.view("review")(
                lambda table, tx: review.page(table, tx.member, tx.read_arg(int), 0)
            )
            self.view("page", Where.IN_PLACE)(partial(_turn_page, review))


class TableGame(BareTableGame):
    """Listed in `FEATURES`, it also gets its place in /help, /stats and /leaderboard."""

    def __init__(
        self, name: str, table: type[AnyTable], rules: type[Any], about: Description, **how: Any
    ) -> None:
        super().__init__(
            name,
            table,
            partial(screens.screen, about),
            about.review,
            has_seats=about.has_hidden_hands,
            **how,
        )
        self.about, self.usual_rules, self._rules = about, rules(), Codec(rules)
        self._resuming = Resuming(self, self._open_wish, self._resume)
        Managing(self, say("The computer will play their seat."))
        moves.serve(self, self._rematch)
        self.move("start", late=too_late)(telling_the_time(_by_presser(Table.start)))
        self.move("accept", late=too_late)(_by_presser(Table.accept))
        self.move("next", late=_DEALT)(_by_presser(Table.next_hand))
        self.move("sit", late=None)(_join_late)
        self.move("nudge", late=_MOVED_ON)(telling_the_time(_by_presser(Table.nudge)))
        self.move("idle", late=_MOVED_ON)(telling_the_time(_by_presser(Table.play_for_them)))
        self.move("leave", late=None)(_ask_to_resign)
        self.move("quit", late=None)(_resign)
        self.view("rules")(lambda table, tx: screens.rules(about, table.seen_by(None)))
        self.view("verify")(lambda table, tx: proof_screen(about, table.proof()))
        if about.hint:
            self.add_action("hint", self._hint)

    def begin(
        self,
        tx: Transaction,
        rules: Rules,
        level: Level = Level.NORMAL,
        *,
        solo: bool = False,
        starts_in: int | None = None,
        invited: Member | None = None,
        pace: Pace = Pace.LIVE,
    ) -> Reply:
        """Answer the game's command: open a table, or first offer the caller's unfinished one."""
        if starts_in and tx.is_alone:
            raise refusal(
                "Nobody can join a table here, so the game starts at once. Leave out starts_in."
            )
        if starts_in and solo:
            raise refusal("A solo game starts at once. Leave out either solo or starts_in.")
        solo = solo or (tx.is_alone and not invited)
        company = _ALONE if solo else _SLOW if pace is Pace.SLOW else _LIVE
        wish = f"{level}/{company}/{self._rules.dump(rules)}"
        offer = None if starts_in else self._resuming.offer(tx, wish, invited)
        starts_at = moves.start_time(tx, starts_in)
        return offer or self._open(
            tx, rules, level, is_solo=solo, invited=invited, starts_at=starts_at, pace=pace
        )

    def record_ending(
        self, table: AnyTable, db: Connection, guild_id: int, now: datetime
    ) -> AnyTable:
        if not (result := table.result):
            return table
        members = {seat: table.lobby.players[seat] for seat in result.counted}
        changes = {}
        if self.about.is_rated:
            places = {members[seat]: place for seat, place in result.counted.items()}
            changes = ratings.record(db, guild_id, self.name, places, day_of(now))
        has_won = {member: seat == result.winner for seat, member in members.items()}
        table_records.add(db, guild_id, self.name, has_won)
        by_seat = {seat: changes[member] for seat, member in members.items() if member in changes}
        return replace(table, ratings=by_seat)

    def finish_if_deserted(
        self, table: AnyTable, db: Connection, guild_id: int, now: datetime
    ) -> AnyTable:
        if table.attended or table.is_over:
            return table
        return self.record_ending(table.at(now), db, guild_id, now)

    def is_in_play(self, table: AnyTable, mover: Member) -> bool:
        seat = table.seat_of(mover)
        return seat in table.took_part and seat in table.attended and not table.is_over

    def summons(self, before: AnyTable, table: AnyTable, tx: Transaction) -> Summons | None:
        return pings.summons(self.about, before, table, tx)

    def after_look(self, locked: LockedGame[AnyTable]) -> LockedGame[AnyTable]:
        return locked.note(locked.state.with_press(locked.tx.member, locked.tx.now))

    def open_seat(self, tx: Transaction) -> Reply:
        locked = self.pressed(tx)
        is_in_place = tx.is_private or not (self.about.has_hidden_hands or tx.arg)
        return locked.after_double_tap() or _seated(locked).show(
            Where.IN_PLACE if is_in_place else Where.PRIVATE
        )

    def _open(self, tx: Transaction, rules: Rules, level: Level, **options: Any) -> Reply:
        may_be_rated = self.about.is_rated and tx.in_server
        table: AnyTable = Table.open(
            rules, tx.member, new_secret(), tx.now, level, may_be_rated, **options
        )
        invitation = say(
            "{player} challenges you: {game}.", player=tx.member, game=self.about.title
        )
        return moves.post(self, tx, table, invitation)

    def _open_wish(self, tx: Transaction, wish: str) -> Reply:
        try:
            level, company, rules = wish.split("/", 2)
            wanted = self._rules.load(rules), Level(level)
        except ValueError:
            raise UnknownButtonError from None
        pace = Pace.SLOW if company == _SLOW else Pace.LIVE
        return self._open(tx, *wanted, is_solo=company == _ALONE, pace=pace)

    def _rematch(self, table: AnyTable, tx: Transaction) -> Reply:
        lobby = table.lobby
        invited = lobby.rival_of(tx.member) if lobby.invited else None
        options = {"is_solo": lobby.is_solo, "invited": invited, "pace": lobby.pace}
        reply = self._open(tx, table.rules, table.level, **options)
        return reply if invited else replace(reply, ping=pings.to_a_rematch(self.about, table, tx))

    def _resume(self, locked: LockedGame[AnyTable]) -> Reply:
        """Show the caller's seat, or post the board again if that is where they play."""
        lobby = locked.state.lobby
        if not (lobby.has_started and locked.tx.member in lobby.players):
            return post_again(locked)
        if lobby.is_solo or self.about.has_hidden_hands:
            return _seated(locked).show(Where.IN_PLACE)
        return post_again(_seated(locked))

    def _hint(self, tx: Transaction) -> Reply:
        """On a seat the hint stands among the moves, so that the table stays in sight."""
        assert self.about.hint
        locked = self.pressed(tx)
        if redraw := locked.after_double_tap():
            return redraw
        view = locked.state.seen_by(tx.member)
        move = hint(view, has_hidden_hands=self.about.has_hidden_hands)
        advice, locked = self.about.hint(view, move), self.after_look(locked)
        if not tx.is_private:
            return private(Screen(Text(*advice)))
        return replace(locked.show(Where.IN_PLACE), screen=screens.screen(self.about, view, advice))


def table_games(features: Mapping[str, object]) -> list[TableGame]:
    return [feature for feature in features.values() if isinstance(feature, TableGame)]


def _by_presser(
    press: Callable[[AnyTable, Member, datetime], AnyTable],
) -> Callable[[AnyTable, Transaction], Outcome[AnyTable]]:
    return lambda table, tx: Outcome(press(table, tx.member, tx.now))


def _join_late(table: AnyTable, tx: Transaction) -> Outcome[AnyTable]:
    moves.require_welcome(table, tx)
    return Outcome(table.join_late(tx.member, tx.now))


def _play(table: AnyTable, tx: Transaction) -> Outcome[AnyTable]:
    return Outcome(table.play(tx.member, "+".join(tx.chosen) or tx.arg, tx.now))


def _turn_page(review: Review, table: AnyTable, tx: Transaction) -> Screen:
    def place(arg: str) -> tuple[int, int]:
        number, page = map(int, arg.split("/"))
        return number, page

    if not tx.is_private:  # The page would replace a public message, and show the member's cards.
        raise UnknownButtonError
    return review.page(table, tx.member, *tx.read_arg(place))


def _ask_to_resign(table: AnyTable, tx: Transaction) -> Outcome[AnyTable]:
    if (seat := table.require_player(tx.member)) in table.guests:
        return Outcome(table.resign(tx.member, tx.now))
    if table.attended.keys() == {seat}:
        warning = say(
            "Leaving resigns: you place last, and the computer finishes the game at once. "
            "To keep the game for later, close this form."
        )
    else:
        warning = say(
            "Leaving resigns: the computer plays your seat, and you place last, unless you "
            "press My hand before the game ends."
        )
    return Outcome(table, _RESIGNING.form(warning))


def _resign(table: AnyTable, tx: Transaction) -> Outcome[AnyTable]:
    _RESIGNING.require(tx)
    return Outcome(table.resign(tx.member, tx.now))


def _seated(locked: LockedGame[AnyTable]) -> LockedGame[AnyTable]:
    before = locked.state
    table = before.take_seat(locked.tx.member, locked.tx.now)
    if (table.away, table.moves) != (before.away, before.moves):
        return locked.save(table)
    # A first look at one's cards counts, but is no move that the others need to be shown.
    is_first = table.took_part != before.took_part
    return replace(locked.save(table), before=None) if is_first else locked.note(table)
