"""A feature whose state is stored between presses.

A game names its state, its screen and its moves. From here it gets locking, saving, restarts,
double taps, stale and repeated presses, the Text button, and its members' right to be forgotten.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Generic, TypeVar

from bot.runtime import taps
from bot.runtime.address import Address, UnknownButtonError
from bot.runtime.feature import Feature, H, call
from bot.runtime.incoming import Incoming
from bot.runtime.replies import Answer, Outcome, Reply, Where, private
from bot.runtime.request import Transaction
from bot.store import games, marks
from bot.store.codec import Codec
from bot.store.database import Connection
from bot.store.games import StoredGame
from bot.store.preferences import Preferences
from bot.ui.screen import Form, Screen
from core.errors import RuleError, refusal
from core.games.hosted import Hosted
from core.members import Member, members_in
from core.messages import Message, command_name, say

S = TypeVar("S")
Move = Callable[[S, Transaction], Outcome[S]]
View = Callable[[S, Transaction], Screen]
# Why a press came too late: a sentence, or a function that words one from the present state.
Late = Message | Callable[[S, Transaction], Message]

KEPT_DAYS = 30
OUTDATED = say("The game had moved on, so that did not count. Its message now shows how it stands.")


class Game(Feature, Generic[S]):
    def __init__(
        self,
        name: str,
        state: type[S],
        screen: Callable[[S], Screen],
        *,
        phase: Callable[[S], object] = lambda state: state,
        to_stranger: Callable[[S], Reply] | None = None,
        export: Callable[[S, Member], dict[str, Any]] = lambda state, member: {},
        command: str | None = None,
        why_gone: Callable[[Transaction], Message] | None = None,
    ) -> None:
        """
        A move that changes `phase` advances the step, and outdates every earlier button.
        With `to_stranger`, only the owner can move, and anyone else gets that reply.
        `export` gives a member's own part in a game, with no secret and nothing of others.
        `command` is the one that starts this game, if that has another name.
        `why_gone` replaces the usual refusal for a button whose game is no longer stored.
        """
        super().__init__(name)
        self.codec = Codec(state)
        self.screen = screen
        self.phase = phase
        self.export = export
        self._to_stranger = to_stranger
        self._why_gone = why_gone or (lambda _: _no_longer_kept(command or name))
        self._views: dict[str, View[S]] = {}
        self.add_action("text", self._spell_out)

    def move(self, name: str, *, late: Late[S] | None = OUTDATED) -> Callable[[Move[S]], Move[S]]:
        """Handle a press that counts only at the step which its screen showed.

        At any other step the message is redrawn, and the member is privately told `late`.
        With None the press counts at any step, as Leave must.
        """

        def register(move: Move[S]) -> Move[S]:
            self.add_action(name, lambda tx: self._play(move, late, tx))
            return move

        return register

    def view(self, name: str, where: Where = Where.PRIVATE) -> Callable[[View[S]], View[S]]:
        """Handle a press that changes nothing, and so works at any step and for anyone."""

        def register(view: View[S]) -> View[S]:
            def show(tx: Transaction) -> Reply:
                locked = self.pressed(tx)
                if redraw := locked.after_double_tap():
                    return redraw
                screen = view(self.after_look(locked).state, tx)
                pictured = f"{name}/{tx.arg}@{screen.fingerprint()}"
                return locked.bind(Reply(screen, where, view=pictured))

            self._views[name] = view
            self.add_action(name, show)
            return view

        return register

    def action(self, name: str) -> Callable[[H], H]:
        """Handle a button that needs no stored game, though it may stand under one."""

        def after_double_tap(tx: Transaction) -> Reply | None:
            locked = self.load(tx, tx.address.game)
            return locked.after_double_tap() if locked else None

        def register(handler: H) -> H:
            async def act(incoming: Incoming) -> Answer:
                has_game = incoming.request.address.game
                redraw = await incoming.transact(after_double_tap) if has_game else None
                return redraw or await call(handler, incoming)

            self.add_action(name, act)
            return handler

        return register

    def open(self, tx: Transaction, state: S) -> "LockedGame[S]":
        """Store a new game under the interaction's id, so that a repeat finds the same one."""
        if tx.message_id:
            tx.lock_member()
            taps.refuse_second(games.latest_moves(tx.db, self.name, tx.member.id), tx)
        last_moves = taps.with_tap(games.NO_MOVES, tx)
        stored = self.codec.dump(state)
        row = StoredGame(tx.id, 0, stored, tx.member.id, last_moves, tx.locale, tx.preferences())
        is_new = games.create(tx.db, row, self.name, tx.guild_id, tx.channel_id, tx.now)
        if not is_new and (locked := self.load(tx, tx.id)):
            return locked
        games.add_guests(tx.db, tx.id, {member.id for member in members_in(state)} - {tx.member.id})
        return LockedGame(self, tx, row, state)

    def load(self, tx: Transaction, game_id: int) -> "LockedGame[S] | None":
        tx.lock_member()  # A member is always locked before a game.
        return self._locked(tx, games.load(tx.db, self.name, game_id))

    def latest(self, tx: Transaction, *, here: bool = False) -> "LockedGame[S] | None":
        """The newest game that the caller has started."""
        tx.lock_member()
        row = games.latest(tx.db, self.name, tx.member.id, tx.channel_id if here else None)
        if row:
            taps.refuse_second(row.last_moves, tx)
        return self._locked(tx, row)

    def record_ending(self, state: S, db: Connection, guild_id: int, now: datetime) -> S:
        """Called once, just before a game with a lobby is first saved as over."""
        return state

    def finish_if_deserted(self, state: S, db: Connection, guild_id: int, now: datetime) -> S:
        """Called when a member of this game has just deleted their data."""
        return state

    def after_look(self, locked: "LockedGame[S]") -> "LockedGame[S]":
        """Called for a press that is no move, such as Rules."""
        return locked

    def pressed(self, tx: Transaction, game_id: int | None = None) -> "LockedGame[S]":
        """The game that the button stands under, or else the one that it names."""
        if locked := self.load(tx, game_id or tx.address.game):
            return locked
        raise RuleError(self._why_gone(tx))

    def reply_for(self, locked: "LockedGame[S]", where: Where) -> Reply:
        """The game's present screen, which follows the settings of whoever started it."""
        locale = None if locked.is_private(where) else locked.row.locale
        return Reply(
            self.screen(locked.state), where, locked.address, locked.row.preferences, locale
        )

    def _locked(self, tx: Transaction, row: StoredGame | None) -> "LockedGame[S] | None":
        return LockedGame(self, tx, row, self.codec.load(row.state)) if row else None

    def _play(self, move: Move[S], late: Late[S] | None, tx: Transaction) -> Reply | Form:
        locked = self.pressed(tx)
        if self._to_stranger and tx.member.id != locked.row.owner_id:
            return locked.bind(self._to_stranger(locked.state))
        if redraw := locked.after_double_tap():
            return redraw
        if late and locked.address != tx.address:
            reason = late(locked.state, tx) if callable(late) else late
            return replace(locked.show(Where.IN_PLACE), aside=reason)
        return replace(locked, is_step_checked=bool(late)).conclude(move(locked.state, tx))

    def _spell_out(self, tx: Transaction) -> Reply:
        """The Text button: spell out the cards of the pictured screen, unless it has changed."""
        locked = self.pressed(tx)
        if redraw := locked.after_double_tap():
            return redraw
        self.after_look(locked)
        view, _, pictured = tx.arg.rpartition("@") if "@" in tx.arg else (tx.arg, "", "")
        name, _, arg = view.partition("/")
        if name and name not in self._views:
            raise UnknownButtonError
        # The game's own screen is recognised by its step, and a view by its fingerprint.
        own = None if name else locked.show(Where.IN_PLACE).screen
        screen = own or self._views[name](locked.state, replace(tx, arg=arg))
        is_same = pictured == screen.fingerprint() if pictured else locked.address == tx.address
        if is_same and (words := screen.text_form()):
            return private(Screen(*words))
        raise refusal(
            "The game has moved on from that picture, so I can no longer spell it out. "
            "Press Text under the game's newest one."
        )


def games_among(features: Iterable[object]) -> dict[str, Game[Any]]:
    return {game.name: game for game in features if isinstance(game, Game)}


def _is_over(state: object) -> bool:
    return isinstance(state, Hosted) and state.is_over


def _no_longer_kept(command: str) -> Message:
    return say(
        "This is no longer kept: it was replaced, deleted, or idle for {days} days. "
        "Use /{command} to begin again.",
        days=KEPT_DAYS,
        command=command_name(command),
    )


@dataclass(frozen=True)
class LockedGame(Generic[S]):
    """One stored game, which nothing else can change until the transaction ends."""

    game: Game[S]
    tx: Transaction
    row: StoredGame
    state: S
    before: S | None = None  # the state that this transaction has moved on from
    is_step_checked: bool = False  # whether the press was checked to be of this step

    @property
    def address(self) -> Address:
        return Address(self.game.name, self.row.id, self.row.step)

    def conclude(self, outcome: Outcome[S]) -> Reply | Form:
        saved = self if outcome.state is self.state else self.save(outcome.state)
        if isinstance(outcome.answer, Reply):
            return saved.bind(outcome.answer)
        return outcome.answer or saved.show(Where.IN_PLACE)

    def save(self, state: S) -> "LockedGame[S]":
        tx, row = self.tx, self.row
        advances = self.game.phase(state) != self.game.phase(self.state)
        # A press that advances its own step cannot count again. Any other needs a receipt.
        if not (advances and self.is_step_checked):
            tx.count_once()
        if _is_over(state) and not _is_over(self.state):
            state = marks.unmarked(self.game.record_ending(state, tx.db, tx.guild_id, tx.now))
        row = row._replace(
            step=row.step + advances,
            state=self.game.codec.dump(state),
            last_moves=taps.with_tap(row.last_moves, tx),
        )
        games.save(tx.db, row, int(tx.now.timestamp()))
        if tx.member.id != row.owner_id:
            games.add_guests(tx.db, row.id, [tx.member.id])
        return LockedGame(self.game, tx, row, state, before=self.state)

    def note(self, state: S) -> "LockedGame[S]":
        """Save what is no move, and does no harm if it is saved twice."""
        if state is self.state:
            return self
        row = self.row._replace(state=self.game.codec.dump(state))
        games.save(self.tx.db, row, int(self.tx.now.timestamp()))
        return replace(self, row=row, state=state)

    def delete(self) -> None:
        games.delete(self.tx.db, self.row.id)

    def show(self, where: Where) -> Reply:
        return self.game.reply_for(self, where)

    def is_private(self, where: Where) -> bool:
        """Whether nobody but the caller will see a reply that goes there."""
        return where is Where.PRIVATE or (where is Where.IN_PLACE and self.tx.is_private)

    def own_preferences(self) -> Preferences:
        is_owner = self.tx.member.id == self.row.owner_id
        return self.row.preferences if is_owner else self.tx.preferences()

    def after_double_tap(self) -> Reply | None:
        """If this press is the second of a double tap, return a redraw to answer it with."""
        first = taps.previous_if_double(self.row.last_moves, self.tx)
        if first and first.message_id != self.tx.message_id:
            # It landed on another message, which may be public where the game is not.
            raise taps.DoubleTapError
        return self.show(Where.IN_PLACE) if first else None

    def bind(self, reply: Reply) -> Reply:
        """Address a reply's buttons to this game, unless the reply has an address already."""
        if reply.address:
            return reply
        return replace(reply, address=self.address, preferences=self.own_preferences())
