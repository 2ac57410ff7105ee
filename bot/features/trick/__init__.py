"""/trick: one session for each member, and its moves."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from discord import app_commands

from bot.features.trick import explain, screens
from bot.runtime.game import KEPT_DAYS, Game, Held
from bot.runtime.replies import Reply, Where, refusal
from bot.runtime.turn import Turn, new_secret, transactional
from bot.ui.markup import tidy_name
from bot.ui.screen import Button, Buttons, Field, Form, Screen
from core.errors import RuleError
from core.members import Member
from core.trick import Kind, Setup, Trick

Choice = Callable[[Held[Trick], Turn], Reply]

_POSITION_FORM = Form(
    "Choose a position",
    "aimed",
    [Field("position", "Where shall your card turn up?", 2, "A number from 1 to 27.", "14")],
)


def offer_their_own(trick: Trick) -> Reply:
    return refusal(
        f"This is {trick.setup.name}'s trick, and only they can move in it. Would you like one?",
        Buttons(Button("Start my own", "own", style="primary")),
    )


def export(trick: Trick, member: Member) -> dict[str, Any]:
    return {
        "name": trick.setup.name,
        "name_for_next_trick": trick.next_name or None,
        "trick": trick.setup.kind.value,
        "position": trick.setup.position,
        "private": trick.setup.is_private,
        "answers": [f"Column {column}" for column in trick.answers],
    }


def why_gone(turn: Turn) -> str:
    """Only its own player learns that a trick goes on in private."""
    latest = tricks.latest(turn)
    if latest and latest.state.resumed_from == turn.address.game:
        return (
            "You moved this trick to a private message, so these buttons no longer work. "
            "Go on there, or use /trick if that message is gone."
        )
    return (
        "This message no longer has a trick: it was moved, replaced, deleted, or idle for "
        f"{KEPT_DAYS} days. Use /trick to play."
    )


tricks: Game[Trick] = Game(
    "trick",
    Trick,
    screens.screen,
    phase=lambda trick: (trick.secret, trick.setup, trick.has_started, trick.answers),
    to_stranger=offer_their_own,
    export=export,
    why_gone=why_gone,
)


@tricks.command("Think of a card, and I will find it")
@app_commands.describe(
    kind="Which trick (default: 21 cards)",
    position="With 27 cards: where in the pile your card will turn up",
    name="What I should call you",
    private="Show the trick to you alone",
)
@app_commands.choices(
    kind=[app_commands.Choice(name=kind.value, value=kind.value) for kind in Kind]
)
@tricks.action("own")
@transactional
def trick(
    turn: Turn,
    kind: str | None = None,
    position: app_commands.Range[int, 1, 27] | None = None,
    name: app_commands.Range[str, 1, 32] = "",
    private: bool = False,
) -> Reply:
    usual = Kind.CLASSIC if position is None else Kind.POSITION
    setup = Setup(tidy_name(name) or turn.member.name, Kind(kind or usual), position, private)
    return _begin(turn, setup, Where.PRIVATE if private else Where.PUBLIC)


def _begin(turn: Turn, setup: Setup, where: Where) -> Reply:
    """Only a member's latest trick can be unfinished, and it is taken up before any other."""
    held = tricks.latest(turn)
    if not held or not held.state.is_under_way:
        return _deal_afresh(turn, held, setup).show(where)
    held = held.save(replace(held.state, next_name=setup.name))
    offer = screens.crossroads(held.state, setup)
    return held.bind(Reply(offer, Where.PRIVATE if held.state.setup.is_private else where))


def _deal_afresh(turn: Turn, latest: Held[Trick] | None, setup: Setup) -> Held[Trick]:
    if latest and not latest.state.is_over:
        old = latest.state
        # A shuffle that was not used is kept, so that a double press changes nothing.
        is_kept = not old.has_started and old.setup.is_private == setup.is_private
        return _change(latest, old.start_over(old.secret if is_kept else new_secret(), setup))
    return _open(turn, Trick(new_secret(), turn.member, setup))


def _change(held: Held[Trick], trick: Trick) -> Held[Trick]:
    """A stored trick is public or private for good, so no public message leads to a private one."""
    if trick.setup.is_private == held.state.setup.is_private:
        return held.save(trick)
    held.delete()
    return _open(held.turn, trick)


def _open(turn: Turn, trick: Trick) -> Held[Trick]:
    turn.count_once()  # A repeat would find a trick to take up, and change it.
    return tricks.open(turn, trick)


def _choice(name: str) -> Callable[[Choice], Choice]:
    """Resume and Start over mean the same however far the trick has moved on since the offer."""

    def register(choose: Choice) -> Choice:
        @tricks.action(name)
        @transactional
        def press(turn: Turn) -> Reply:
            turn.lock(turn.member.id)
            held = tricks.load(turn, turn.address.game)
            if not held:
                raise RuleError(why_gone(turn))
            if held.state.player != turn.member:
                return held.bind(offer_their_own(held.state))
            return choose(held, turn)

        return choose

    return register


@tricks.move("aim")
def ask_position(trick: Trick, turn: Turn) -> Form:
    return _POSITION_FORM


@tricks.move("aimed")
def aim(trick: Trick, turn: Turn) -> Trick:
    typed = turn.typed("position").strip()
    return trick.aim_at(int(typed) if typed.isdecimal() else 0)


@tricks.move("start")
def start(trick: Trick, turn: Turn) -> Trick:
    return trick.start()


@tricks.move("column")
def answer(trick: Trick, turn: Turn) -> Trick:
    return trick.answer(turn.read_arg(int))


@tricks.move("undo")
def undo(trick: Trick, turn: Turn) -> Trick:
    if trick.is_over and (latest := tricks.latest(turn)) and latest.row.id != turn.address.game:
        raise RuleError("You have begun another trick since this one. Use /trick to go on.")
    return trick.undo()


@_choice("resume")
def resume(held: Held[Trick], turn: Turn) -> Reply:
    trick = held.state
    if turn.arg == screens.PRIVATELY and not (trick.is_over or trick.setup.is_private):
        hidden = replace(trick.setup, is_private=True)
        trick = replace(trick, setup=hidden, resumed_from=held.row.id)
    return _change(held, trick).show(Where.IN_PLACE)


@tricks.move("restart")
def start_over(trick: Trick, turn: Turn) -> Trick:
    return trick.start_over(new_secret(), trick.setup)


@_choice("replace")
def start_over_as_asked(held: Held[Trick], turn: Turn) -> Reply:
    def setup(arg: str) -> Setup:
        kind, position, is_private = arg.split("/")
        name = held.state.next_name or turn.member.name
        return Setup(name, Kind(kind), int(position) or None, is_private == "1")

    asked = turn.read_arg(setup)
    # The offer about a private trick is private too, and no edit can make it public.
    comes_out = held.state.setup.is_private and not asked.is_private
    fresh = _deal_afresh(turn, tricks.latest(turn), asked)
    return fresh.show(Where.PUBLIC if comes_out else Where.IN_PLACE)


@tricks.move("again")
def play_again(trick: Trick, turn: Turn) -> Reply:
    return _begin(turn, replace(trick.setup, position=None), Where.IN_PLACE)


@tricks.view("deck")
def show_deck(trick: Trick, turn: Turn) -> Screen:
    return screens.deck(trick)


@tricks.view("explain")
@tricks.view("page", Where.IN_PLACE)
def explain_round(trick: Trick, turn: Turn) -> Screen:
    return explain.page(trick, turn.read_arg(int))
