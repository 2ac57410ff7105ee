"""/trick: one session for each member, and its moves."""

from dataclasses import replace
from typing import Any

from discord import app_commands

from bot.features.trick import explain, screens
from bot.runtime.feature import choices, describe
from bot.runtime.game import KEPT_DAYS, Game, LockedGame
from bot.runtime.replies import Outcome, Reply, Where, refused
from bot.runtime.request import Transaction, new_secret
from bot.ui.markup import tidy_name
from bot.ui.screen import Button, Buttons, Field, Form, Screen
from core.errors import RuleError as RuleError
from core.errors import refusal
from core.games.trick import Kind, Setup, Trick
from core.members import Member
from core.messages import Message, say, say_counted

_KINDS = {f"{kind} cards": kind for kind in Kind}
_POSITION = Field(
    "position", say("Where shall your card turn up?"), 2, say("A number from 1 to 27."), "14"
)


def offer_their_own(trick: Trick) -> Reply:
    return refused(
        say(
            "This is {name}'s trick, and only they can move in it. Would you like one?",
            name=trick.setup.name,
        ),
        way_on=Buttons(Button(say("Start my own"), "own", style="primary")),
    )


def export(trick: Trick, member: Member) -> dict[str, Any]:
    return {
        "name": trick.setup.name,
        "name_for_next_trick": trick.next_name or None,
        "trick": f"{trick.setup.kind} cards",
        "position": trick.setup.position,
        "private": trick.setup.is_private,
        "answers": [f"Column {column}" for column in trick.answers],
    }


def why_gone(tx: Transaction) -> Message:
    """Explain a dead button. Only the trick's own player is told that it moved to private."""
    latest = tricks.latest(tx)
    if latest and latest.state.resumed_from == tx.address.game:
        return say(
            "You moved this trick to a private message, so these buttons no longer work. "
            "Go on there, or use /trick if that message is gone."
        )
    return say(
        "This message no longer has a trick: it was moved, replaced, deleted, or idle for "
        "{days} days. Use /trick to play.",
        days=KEPT_DAYS,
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


@tricks.command(say("Think of a card, and I will find it"))
@describe(
    kind=say("Which trick (default: 21 cards)"),
    position=say("With 27 cards: where in the pile your card will turn up"),
    name=say("What I should call you"),
    private=say("Show the trick to you alone"),
)
@choices(kind={key: say_counted("{count} card", "{count} cards", n) for key, n in _KINDS.items()})
@tricks.action("own")
def trick(
    tx: Transaction,
    kind: str | None = None,
    position: app_commands.Range[int, 1, 27] | None = None,
    name: app_commands.Range[str, 1, 32] = "",
    private: bool = False,
) -> Reply:
    usual = Kind.CLASSIC if position is None else Kind.POSITION
    setup = Setup(
        tidy_name(name) or tx.member.name, _KINDS[kind] if kind else usual, position, private
    )
    return _begin(tx, setup, Where.PRIVATE if private else Where.PUBLIC)


def _begin(tx: Transaction, setup: Setup, where: Where) -> Reply:
    """Start a trick, or offer to resume the member's latest if that is under way."""
    locked = tricks.latest(tx)
    if locked:  # The trick may be weeks old, so switch it to the member's current language.
        locked = replace(locked, row=locked.row._replace(locale=tx.locale))
    if not locked or not locked.state.is_under_way:
        return _new_trick(tx, locked, setup).show(where)
    locked = locked.save(replace(locked.state, next_name=setup.name))
    offer = screens.resume_offer(locked.state, setup)
    return locked.bind(Reply(offer, Where.PRIVATE if locked.state.setup.is_private else where))


def _new_trick(
    tx: Transaction, latest: LockedGame[Trick] | None, setup: Setup
) -> LockedGame[Trick]:
    if latest and not latest.state.is_over:
        old = latest.state
        # A shuffle that was not used is kept, so that a double press changes nothing.
        is_kept = not old.has_started and old.setup.is_private == setup.is_private
        return _save(latest, old.start_over(old.secret if is_kept else new_secret(), setup))
    return _open(tx, Trick(new_secret(), tx.member, setup))


def _save(locked: LockedGame[Trick], trick: Trick) -> LockedGame[Trick]:
    """A change of privacy makes a new game, so that public buttons cannot reach a private trick."""
    if trick.setup.is_private == locked.state.setup.is_private:
        return locked.save(trick)
    locked.delete()
    return _open(locked.tx, trick)


def _open(tx: Transaction, trick: Trick) -> LockedGame[Trick]:
    tx.count_once()  # If Discord repeated this interaction, it would find and change the new trick.
    return tricks.open(tx, trick)


@tricks.move("aim")
def ask_position(trick: Trick, tx: Transaction) -> Outcome[Trick]:
    return Outcome(trick, Form(say("Choose a position"), "aimed", [_POSITION]))


@tricks.move("aimed")
def aim(trick: Trick, tx: Transaction) -> Outcome[Trick]:
    typed = tx.typed("position").strip()
    return Outcome(trick.aim_at(int(typed) if typed.isdecimal() else 0))


@tricks.move("start")
def start(trick: Trick, tx: Transaction) -> Outcome[Trick]:
    return Outcome(trick.start())


@tricks.move("column")
def answer(trick: Trick, tx: Transaction) -> Outcome[Trick]:
    return Outcome(trick.answer(tx.read_arg(int)))


@tricks.move("undo")
def undo(trick: Trick, tx: Transaction) -> Outcome[Trick]:
    if trick.is_over and (latest := tricks.latest(tx)) and latest.row.id != tx.address.game:
        raise refusal("You have begun another trick since this one. Use /trick to go on.")
    return Outcome(trick.undo())


# Resume and Start over are actions and not moves, so they work after the trick has moved on.
@tricks.action("resume")
def resume(tx: Transaction) -> Reply:
    locked = tricks.pressed(tx)
    trick = locked.state
    if trick.player != tx.member:
        return locked.bind(offer_their_own(trick))
    if tx.arg == screens.PRIVATELY and not (trick.is_over or trick.setup.is_private):
        hidden = replace(trick.setup, is_private=True)
        trick = replace(trick, setup=hidden, resumed_from=locked.row.id)
    return _save(locked, trick).show(Where.IN_PLACE)


@tricks.move("restart")
def start_over(trick: Trick, tx: Transaction) -> Outcome[Trick]:
    return Outcome(trick.start_over(new_secret(), trick.setup))


@tricks.action("replace")
def start_over_as_asked(tx: Transaction) -> Reply:
    locked = tricks.pressed(tx)
    if locked.state.player != tx.member:
        return locked.bind(offer_their_own(locked.state))

    def setup(arg: str) -> Setup:
        kind, position, is_private = arg.split("/")
        name = locked.state.next_name or tx.member.name
        return Setup(name, Kind(int(kind)), int(position) or None, is_private == "1")

    asked = tx.read_arg(setup)
    # A private message cannot be edited into a public one, so that needs a new message.
    turns_public = locked.state.setup.is_private and not asked.is_private
    fresh = _new_trick(tx, tricks.latest(tx), asked)
    return fresh.show(Where.PUBLIC if turns_public else Where.IN_PLACE)


@tricks.move("again")
def play_again(trick: Trick, tx: Transaction) -> Outcome[Trick]:
    return Outcome(trick, _begin(tx, replace(trick.setup, position=None), Where.IN_PLACE))


@tricks.view("deck")
def show_deck(trick: Trick, tx: Transaction) -> Screen:
    return screens.deck(trick)


@tricks.view("explain")
@tricks.view("page", Where.IN_PLACE)
def explain_round(trick: Trick, tx: Transaction) -> Screen:
    return explain.page(trick, tx.read_arg(int))
