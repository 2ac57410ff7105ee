"""A feature whose state is stored between presses.

A game names its state, its screen and its moves. From here it gets locking, saving, restarts,
stale and repeated presses, the Text button, and its members' right to be forgotten.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from bot.runtime.address import Address, UnknownButtonError
from bot.runtime.feature import Feature
from bot.runtime.replies import Reply, Where, private
from bot.runtime.turn import Turn, transactional
from bot.store import games
from bot.store.codec import Codec, with_members
from bot.store.games import StoredGame
from bot.ui.screen import Form, Screen, Small
from core.errors import RuleError
from core.members import Member

S = TypeVar("S")
# A move gives the next state, which redraws the message, or another answer, or both.
Move = Callable[[S, Turn], S | Reply | Form | tuple[S, Reply]]
View = Callable[[S, Turn], Screen]

KEPT_DAYS = 30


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
    ) -> None:
        """
        A move that changes `phase` advances the step, and outdates every earlier button.
        With `to_stranger`, only the owner can move, and anyone else gets that reply.
        `export` gives a member's own part in a game, with no secret and nothing of others.
        `command` is the one that starts this game, if that has another name.
        """
        super().__init__(name)
        self.codec = Codec(state)
        self.screen = screen
        self.phase = phase
        self.export = export
        self._to_stranger = to_stranger
        self._command = command or name
        self._views: dict[str, View[S]] = {"": lambda state, _: screen(state)}
        self.actions["text"] = transactional(self._spell_out)

    def move(self, name: str) -> Callable[[Move[S]], Move[S]]:
        """Handle a press that counts only at the step which its screen showed."""

        def register(move: Move[S]) -> Move[S]:
            self.actions[name] = transactional(lambda turn: self._play(move, turn))
            return move

        return register

    def view(self, name: str, where: Where = Where.PRIVATE) -> Callable[[View[S]], View[S]]:
        """Handle a press that changes nothing, and so works at any step and for anyone."""

        def register(view: View[S]) -> View[S]:
            def show(turn: Turn) -> Reply:
                held = self._pressed(turn)
                reply = Reply(view(held.state, turn), where, view=f"{name}/{turn.arg}")
                return held.bind(reply)

            self._views[name] = view
            self.actions[name] = transactional(show)
            return view

        return register

    def open(self, turn: Turn, state: S) -> "Held[S]":
        """Store a new game under the interaction's id, so that a repeat finds the same one."""
        stored = self.codec.dump(state)
        is_new = games.create(
            turn.db,
            id=turn.id,
            kind=self.name,
            step=0,
            state=stored,
            owner_id=turn.member.id,
            guild_id=turn.guild_id,
            channel_id=turn.channel_id,
            played_at=int(turn.now.timestamp()),
        )
        if not is_new and (held := self.load(turn, turn.id)):
            return held
        _, named = with_members(stored)
        games.add_guests(turn.db, turn.id, {member["id"] for member in named} - {turn.member.id})
        row = StoredGame(turn.id, 0, stored, turn.member.id, turn.preferences())
        return Held(self, turn, row, state)

    def load(self, turn: Turn, game_id: int) -> "Held[S] | None":
        return self._hold(turn, games.load(turn.db, self.name, game_id))

    def latest(self, turn: Turn, *, here: bool = False) -> "Held[S] | None":
        """The caller's newest game. None of their other turns can ask until this one ends."""
        turn.lock(turn.member.id)
        channel_id = turn.channel_id if here else None
        return self._hold(turn, games.latest(turn.db, self.name, turn.member.id, channel_id))

    def _hold(self, turn: Turn, row: StoredGame | None) -> "Held[S] | None":
        return Held(self, turn, row, self.codec.load(row.state)) if row else None

    def _pressed(self, turn: Turn) -> "Held[S]":
        if held := self.load(turn, turn.address.game):
            return held
        raise RuleError(
            f"This is no longer kept: it was replaced, deleted, or idle for {KEPT_DAYS} days. "
            f"Use /{self._command} to begin again."
        )

    def _play(self, move: Move[S], turn: Turn) -> Reply | Form:
        if self._to_stranger:
            # The move may go on to `latest`, and a member is always locked before a game.
            turn.lock(turn.member.id)
        held = self._pressed(turn)
        if self._to_stranger and turn.member.id != held.row.owner_id:
            return held.bind(self._to_stranger(held.state))
        if held.address != turn.address:
            return held.show(Where.IN_PLACE)
        outcome = move(held.state, turn)
        if isinstance(outcome, Form):
            return outcome
        if isinstance(outcome, Reply):
            return held.bind(outcome)
        if isinstance(outcome, tuple):
            return held.save(outcome[0]).bind(outcome[1])
        return held.save(outcome).show(Where.IN_PLACE)

    def _spell_out(self, turn: Turn) -> Reply:
        held = self._pressed(turn)
        name, _, arg = turn.arg.partition("/")
        if name not in self._views:
            raise UnknownButtonError
        words = self._views[name](held.state, replace(turn, arg=arg)).text_form()
        if words and (name or held.address == turn.address):
            return private(Screen(*words))
        now = "These are the cards now." if words else "No cards are on the table now."
        return private(Screen(Small(f"The game has moved on from that screen. {now}"), *words))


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
        row = row._replace(step=row.step + advances, state=self.game.codec.dump(state))
        games.save(turn.db, row.id, row.step, row.state, int(turn.now.timestamp()))
        if turn.member.id != row.owner_id:
            games.add_guests(turn.db, row.id, [turn.member.id])
        return Held(self.game, turn, row, state)

    def delete(self) -> None:
        games.delete(self.turn.db, self.row.id)

    def show(self, where: Where) -> Reply:
        """The game's present screen."""
        screen = self.game.screen(self.state)
        return Reply(screen, where, self.address, self.row.preferences)

    def bind(self, reply: Reply) -> Reply:
        """Lead a reply's buttons to this game, unless they lead to another."""
        if reply.address:
            return reply
        is_owner = self.turn.member.id == self.row.owner_id
        preferences = self.row.preferences if is_owner else self.turn.preferences()
        return replace(reply, address=self.address, preferences=preferences)
