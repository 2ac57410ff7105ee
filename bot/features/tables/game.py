"""What every table does: opening, Resume, the lobby, leaving, idling, Rematch and Verify."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from discord import app_commands

from bot.features.tables import screens
from bot.features.tables.proof import proof_screen
from bot.features.tables.screens import AnyView, Style
from bot.runtime.feature import for_discord
from bot.runtime.game import LockedGame
from bot.runtime.incoming import transactional
from bot.runtime.replies import Outcome, Ping, Reply, Where, private
from bot.runtime.request import Transaction, new_secret
from bot.runtime.seats import SeatedGame
from bot.store import preferences, ratings, table_records
from bot.store.codec import Codec
from bot.ui.screen import Screen
from core.errors import RuleError
from core.games.daily import day_of
from core.games.standings import RATED
from core.games.tables.game import Level, Rules
from core.games.tables.table import Table
from core.games.tables.view import Stage
from core.members import Member, members_in
from core.messages import say

AnyTable = Table[Any, Any]

SOLO = say("Play at once, in private, with no other members")
LEVEL = say("How well the computer players play (default: Normal)")
LEVELS = [
    app_commands.Choice(name=for_discord(name), value=level.value)
    for level, name in screens.LEVEL_NAMES.items()
]

_STARTED = say("Too late: this game has started. Use its command to open another table.")
_DEALT = say("Someone else has dealt the next hand already.")
_MOVED_ON = say("The game had moved on, so that did not count. Here is how it stands now.")


@dataclass(frozen=True)
class Wish:
    """The table that a command asks for."""

    rules: Rules
    level: Level = Level.NORMAL
    solo: bool = False
    invited: Member | None = None


class BareTableGame(SeatedGame[AnyTable]):
    """A table at which a member can make the game's own moves, and do nothing else."""

    def __init__(
        self, name: str, table: type[AnyTable], screen: Callable[[AnyView], Screen], **how: Any
    ) -> None:
        super().__init__(
            name,
            table,
            screen,
            phase=lambda table: table.step,
            export=lambda table, member: table.export(member.id),
            has_board=lambda table: not table.is_solo,
            **how,
        )
        self.move("play", late=_MOVED_ON)(_play)


class TableGame(BareTableGame):
    def __init__(
        self, name: str, table: type[AnyTable], rules: type[Any], style: Style, **how: Any
    ) -> None:
        super().__init__(
            name,
            table,
            partial(screens.screen, style),
            summons=lambda _: style.summons,
            has_seats=style.has_hidden_hands,
            **how,
        )
        self.style, self._rules = style, Codec(rules)
        self.move("join", late=_STARTED)(lambda table, tx: Outcome(table.join(tx.member)))
        self.move("start", late=_STARTED)(lambda t, tx: Outcome(t.start(tx.member, tx.now)))
        self.move("accept", late=_STARTED)(lambda t, tx: Outcome(t.accept(tx.member, tx.now)))
        self.move("unseat", late=_STARTED)(_leave)
        self.move("next", late=_DEALT)(lambda t, tx: Outcome(t.next_hand(tx.member, tx.now)))
        self.move("leave", late=None)(_leave)
        self.move("idle", late=None)(lambda t, tx: Outcome(t.play_for_them(tx.member, tx.now)))
        self.move("rematch", late=None)(self._rematch)
        self.view("rules")(lambda table, tx: screens.rules(style, table.seen_by(None)))
        self.view("verify")(lambda table, tx: proof_screen(table.proof()))
        self.add_action("resume", transactional(self._resume))
        self.add_action("other", transactional(self._other))
        self.action("new")(transactional(self._new))

    def begin(self, tx: Transaction, wish: Wish) -> Reply:
        """Open a table, or first offer the caller's unfinished one."""
        wish = replace(wish, solo=wish.solo or (tx.is_alone and not wish.invited))
        unfinished = self._unfinished(tx)
        if wish.invited:
            unfinished = [one for one in unfinished if wish.invited in members_in(one.state)]
        if not unfinished:
            return self._open_wish(tx, wish)
        arg = f"{wish.level}/{wish.solo:d}/{self._rules.dump(wish.rules)}"
        return self._offer(unfinished, None if wish.invited else arg)

    def lay(self, tx: Transaction, table: AnyTable) -> Reply:
        """Store a new table, and show it to those it is for."""
        if table.is_solo:
            return self.open(tx, table).show(Where.PRIVATE)
        tx.require_audience()
        if not (invited := table.invited):
            return self.open(tx, table).show(Where.PUBLIC)
        if preferences.load(tx.db, invited.id).refuses_challenges:
            raise RuleError(say("{player} takes no challenges. Name someone else.", player=invited))
        invitation = say("{player} challenges you to a bluff duel.", player=tx.member)
        return replace(self.open(tx, table).show(Where.PUBLIC), ping=Ping([invited], invitation))

    def on_saved(self, locked: LockedGame[AnyTable]) -> None:
        table, before, tx = locked.state, locked.before, locked.tx
        if not (before and table.is_over and table.position) or before.is_over:
            return
        if board := RATED.get(self.name):
            ratings.record(tx.db, tx.guild_id, board, _places(table, before), day_of(tx.now))
        if table.stage is Stage.FINISHED:
            table_records.add(tx.db, tx.guild_id, self.name, _who_won(table))

    def open_seat(self, tx: Transaction) -> Reply:
        """My hand also takes back a seat that the computer was playing."""
        locked = self.pressed(tx)
        is_in_place = tx.is_private or not self.style.has_hidden_hands
        return locked.after_double_tap() or _seated(locked).show(
            Where.IN_PLACE if is_in_place else Where.PRIVATE
        )

    def _unfinished(self, tx: Transaction) -> list[LockedGame[AnyTable]]:
        return [
            one
            for one in self.joined_here(tx)
            if not one.state.is_over and one.state.seat_of(tx.member.id) is not None
        ]

    def _offer(self, tables: list[LockedGame[AnyTable]], wish: str | None) -> Reply:
        first, *others = tables
        view = first.state.seen_by(None)
        offer = screens.crossroads(self.style, view, wish, has_others=bool(others))
        return first.bind(private(offer))

    def _other(self, tx: Transaction) -> Reply:
        """The next older table, and after the oldest the newest again."""
        tables = sorted(self._unfinished(tx), key=lambda one: one.row.id >= tx.address.game)
        if not tables:
            raise RuleError(say("All your games here have ended. Use the command for a new one."))
        return replace(self._offer(tables, tx.arg), where=Where.IN_PLACE)

    def _resume(self, tx: Transaction) -> Reply:
        """A lobby and an open game are played on the board, which may have been deleted."""
        locked = self.pressed(tx)
        if redraw := locked.after_double_tap():
            return redraw
        table = locked.state
        if table.is_solo or (self.style.has_hidden_hands and table.position):
            return _seated(locked).show(Where.IN_PLACE)
        tx.require_audience()
        return locked.save(table.take_seat(tx.member, tx.now)).show(Where.PUBLIC)

    def _new(self, tx: Transaction) -> Reply:
        def wish(arg: str) -> Wish:
            level, solo, rules = arg.split("/", 2)
            return Wish(self._rules.load(rules), Level(level), solo == "1")

        return self._open_wish(tx, tx.read_arg(wish))

    def _open_wish(self, tx: Transaction, wish: Wish) -> Reply:
        how: dict[str, Any] = {"level": wish.level, "solo": wish.solo, "invited": wish.invited}
        return self.lay(tx, Table.open(wish.rules, tx.member, new_secret(), tx.now, **how))

    def _rematch(self, table: AnyTable, tx: Transaction) -> Outcome[AnyTable]:
        table, new = table.rematch(tx.member, new_secret(), tx.now, tx.id)
        return Outcome(table, self.lay(tx, new))


def _play(table: AnyTable, tx: Transaction) -> Outcome[AnyTable]:
    return Outcome(table.play(tx.member, "+".join(tx.chosen) or tx.arg, tx.now))


def _leave(table: AnyTable, tx: Transaction) -> Outcome[AnyTable]:
    return Outcome(table.leave(tx.member, tx.now))


def _seated(locked: LockedGame[AnyTable]) -> LockedGame[AnyTable]:
    table = locked.state.take_seat(locked.tx.member, locked.tx.now)
    return locked if table is locked.state else locked.save(table)


def _places(table: AnyTable, before: AnyTable) -> dict[Member, int]:
    """Where everyone has left, the last to go has the place that playing on would have earned."""
    places = table.places or [1 if seat.is_attended else 2 for seat in before.seats]
    pairs = zip(table.seats, places, strict=True)
    return {seat.member: place for seat, place in pairs if seat.member}


def _who_won(table: AnyTable) -> dict[Member, bool]:
    """A win by the computer in someone's seat is not theirs."""
    return {
        seat.member: number in table.winners and number not in table.forfeited
        for number, seat in enumerate(table.seats)
        if seat.member and not seat.member.is_forgotten
    }
