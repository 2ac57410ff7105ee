"""A feature whose state is stored between presses.

A game names its state, its screen and its moves. From here it gets locking, saving, restarts,
double taps, stale and repeated presses, the Text button, and its members' right to be forgotten.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from bot.runtime import taps
from bot.runtime.address import Address, UnknownButtonError
from bot.runtime.asides import Explained
from bot.runtime.feature import ActionHandler, Feature
from bot.runtime.replies import Answer, Reply, Where, private
from bot.runtime.turn import Call, Turn, transactional
from bot.store import games
from bot.store.codec import Codec, with_members
from bot.store.games import StoredGame
from bot.ui.screen import Form, Screen
from core.errors import RuleError
from core.members import Member

S = TypeVar("S")
# A move gives the next state, which redraws the message, or another answer, or both.
Move = Callable[[S, Turn], S | Reply | Form | tuple[S, Reply]]
View = Callable[[S, Turn], Screen]
# Why a press came too late: a sentence, or a function that words one from the present state.
Late = str | Callable[[S, Turn], str]

KEPT_DAYS = 30
_GONE = (
    "This is no longer kept: it was replaced, deleted, or idle for {} days. Use /{} to begin again."
)
_OUTDATED = "The game had moved on, so that did not count. Its message now shows how it stands."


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
        why_gone: Callable[[Turn], str] | None = None,
    ) -> None:
        """
        A move that changes `phase` advances the step, and outdates every earlier button.
        With `to_stranger`, only the owner can move, and anyone else gets that reply.
        `export` gives a member's own part in a game, with no secret and nothing of others.
        `command` is the one that starts this game, if that has another name.
        `why_gone` words the refusal for a button whose game is not stored, if it can know better.
        """
        super().__init__(name)
        self.codec = Codec(state)
        self.screen = screen
        self.phase = phase
        self.export = export
        self._to_stranger = to_stranger
        self._why_gone = why_gone or (lambda turn: _GONE.format(KEPT_DAYS, command or name))
        self._views: dict[str, View[S]] = {"": lambda state, _: screen(state)}
        self.actions["text"] = transactional(self._spell_out)

    def move(self, name: str, *, late: Late[S] = _OUTDATED) -> Callable[[Move[S]], Move[S]]:
        """Handle a press that counts only at the step which its screen showed.

        At any other step the message is redrawn, and the member is privately told `late`.
        """

        def register(move: Move[S]) -> Move[S]:
            self.actions[name] = transactional(lambda turn: self._play(move, late, turn))
            return move

        return register

    def view(self, name: str, where: Where = Where.PRIVATE) -> Callable[[View[S]], View[S]]:
        """Handle a press that changes nothing, and so works at any step and for anyone."""

        def register(view: View[S]) -> View[S]:
            def show(turn: Turn) -> Reply:
                held = self._pressed(turn)
                if redraw := held.after_double_tap():
                    return redraw
                screen = view(held.state, turn)
                pictured = f"{name}/{turn.arg}@{screen.fingerprint()}"
                return held.bind(Reply(screen, where, view=pictured))

            self._views[name] = view
            self.actions[name] = transactional(show)
            return view

        return register

    def action(self, name: str) -> Callable[[ActionHandler], ActionHandler]:
        """Handle a button that needs no stored game, though it may stand under one."""

        def after_double_tap(turn: Turn) -> Reply | None:
            held = self.load(turn, turn.address.game)
            return held.after_double_tap() if held else None

        def register(handler: ActionHandler) -> ActionHandler:
            async def act(call: Call) -> Answer:
                if call.request.address.game and (redraw := await call.transact(after_double_tap)):
                    return redraw
                return await handler(call)

            self.actions[name] = act
            return handler

        return register

    def open(self, turn: Turn, state: S) -> "Held[S]":
        """Store a new game under the interaction's id, so that a repeat finds the same one."""
        if turn.message_id:
            if not turn.address.game:
                turn.lock(turn.member.id)  # Two taps on one game's button queue up anyway.
            _refuse_double_tap(games.latest_moves(turn.db, self.name, turn.member.id), turn)
        stored, last_moves = self.codec.dump(state), taps.noting(games.NO_MOVES, turn)
        is_new = games.create(
            turn.db,
            id=turn.id,
            kind=self.name,
            step=0,
            state=stored,
            last_moves=last_moves,
            owner_id=turn.member.id,
            guild_id=turn.guild_id,
            channel_id=turn.channel_id,
            played_at=int(turn.now.timestamp()),
        )
        if not is_new and (held := self.load(turn, turn.id)):
            return held
        _, named = with_members(stored)
        games.add_guests(turn.db, turn.id, {member["id"] for member in named} - {turn.member.id})
        row = StoredGame(turn.id, 0, stored, turn.member.id, last_moves, turn.preferences())
        return Held(self, turn, row, state)

    def load(self, turn: Turn, game_id: int) -> "Held[S] | None":
        return self._hold(turn, games.load(turn.db, self.name, game_id))

    def latest(self, turn: Turn, *, here: bool = False) -> "Held[S] | None":
        """The caller's newest game. None of their other turns can ask until this one ends."""
        turn.lock(turn.member.id)
        channel_id = turn.channel_id if here else None
        row = games.latest(turn.db, self.name, turn.member.id, channel_id)
        if row:
            _refuse_double_tap(row.last_moves, turn)
        return self._hold(turn, row)

    def _hold(self, turn: Turn, row: StoredGame | None) -> "Held[S] | None":
        return Held(self, turn, row, self.codec.load(row.state)) if row else None

    def _pressed(self, turn: Turn) -> "Held[S]":
        if held := self.load(turn, turn.address.game):
            return held
        raise RuleError(self._why_gone(turn))

    def _play(self, move: Move[S], late: Late[S], turn: Turn) -> Reply | Form:
        if self._to_stranger:
            # The move may go on to `latest`, and a member is always locked before a game.
            turn.lock(turn.member.id)
        held = self._pressed(turn)
        if self._to_stranger and turn.member.id != held.row.owner_id:
            return held.bind(self._to_stranger(held.state))
        if redraw := held.after_double_tap():
            return redraw
        if held.address != turn.address:
            reason = late if isinstance(late, str) else late(held.state, turn)
            return Explained.of(held.show(Where.IN_PLACE), reason)
        outcome = move(held.state, turn)
        if isinstance(outcome, Form):
            return outcome
        if isinstance(outcome, Reply):
            return held.bind(outcome)
        if isinstance(outcome, tuple):
            return held.save(outcome[0]).bind(outcome[1])
        return held.save(outcome).show(Where.IN_PLACE)

    def _spell_out(self, turn: Turn) -> Reply:
        """The cards of the picture that was pressed, and never any others."""
        held = self._pressed(turn)
        if redraw := held.after_double_tap():
            return redraw
        view, _, pictured = turn.arg.partition("@")
        name, _, arg = view.partition("/")
        if name not in self._views:
            raise UnknownButtonError
        screen = self._views[name](held.state, replace(turn, arg=arg))
        # The game's own screen is known by its step. A view's cards may outlast theirs.
        is_same = pictured == screen.fingerprint() if pictured else held.address == turn.address
        if is_same and (words := screen.text_form()):
            return private(Screen(*words))
        raise RuleError(
            "The game has moved on from that picture, so I can no longer spell it out. "
            "Press Text under the game's newest one."
        )


def _refuse_double_tap(last_moves: str, turn: Turn) -> None:
    if taps.first_of_two(last_moves, turn):
        raise taps.DoubleTapError


@dataclass(frozen=True)
class Held(Generic[S]):
    """One game, locked for the rest of a turn."""

    game: Game[S]
    turn: Turn
    row: StoredGame
    state: S

    @property
    def address(self) -> Address:
        return Address(self.game.name, self.row.id, self.row.step)

    def save(self, state: S) -> "Held[S]":
        turn, row = self.turn, self.row
        advances = self.game.phase(state) != self.game.phase(self.state)
        # A press that advances its own step cannot count again. Any other needs a receipt.
        if not (advances and turn.address == self.address):
            turn.count_once()
        row = row._replace(
            step=row.step + advances,
            state=self.game.codec.dump(state),
            last_moves=taps.noting(row.last_moves, turn),
        )
        games.save(turn.db, row, int(turn.now.timestamp()))
        if turn.member.id != row.owner_id:
            games.add_guests(turn.db, row.id, [turn.member.id])
        return Held(self.game, turn, row, state)

    def delete(self) -> None:
        games.delete(self.turn.db, self.row.id)

    def show(self, where: Where) -> Reply:
        """The game's present screen."""
        screen = self.game.screen(self.state)
        return Reply(screen, where, self.address, self.row.preferences)

    def after_double_tap(self) -> Reply | None:
        """The answer, if this press is the second of a double tap."""
        first = taps.first_of_two(self.row.last_moves, self.turn)
        if first and first.message_id != self.turn.message_id:
            # It landed on another message, which may be public where the game is not.
            raise taps.DoubleTapError
        return self.show(Where.IN_PLACE) if first else None

    def bind(self, reply: Reply) -> Reply:
        """Lead a reply's buttons to this game, unless they lead to another."""
        if reply.address:
            return reply
        is_owner = self.turn.member.id == self.row.owner_id
        preferences = self.row.preferences if is_owner else self.turn.preferences()
        return replace(reply, address=self.address, preferences=preferences)
