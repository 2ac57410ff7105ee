"""Manage: a private screen for removing a player, cancelling a table, or posting it again."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Generic

from bot.features import shared
from bot.features.lobby import screens
from bot.features.lobby.moves import S
from bot.runtime.confirmation import Confirmation
from bot.runtime.game import Game, LockedGame
from bot.runtime.replies import Reply, Where
from bot.runtime.request import Transaction
from bot.store import games
from bot.ui.markup import Line, bold, mention
from bot.ui.screen import Block, Button, Buttons, Divider, Form, Heading, Menu, Option, Screen, Text
from core.errors import RuleError, refusal
from core.games.hosted import Hosted
from core.games.lobby import Removal
from core.members import Member, look_of
from core.messages import Message, listed, say, say_as, say_counted

_MENU_SIZE = 25
_REMOVAL = Confirmation(say("Remove a player"), say_as("a word to type", "remove"), "remove")
_CANCELLING = Confirmation(say("Cancel the table"), say_as("a word to type", "cancel"), "cancel")
_NEEDS_A_MANAGER = say(
    "Once a game has started, removing and cancelling need the Manage Server permission."
)


@dataclass(frozen=True)
class Managing(Generic[S]):
    """The actions behind a game's Manage button. Each one checks again who may manage."""

    game: Game[S]
    after_removal: Message  # what becomes of a removed player's place in a game under way

    def __post_init__(self) -> None:
        handlers: dict[str, Callable[[Transaction], Reply | Form]] = {
            "manage": self._open,
            "names": lambda tx: _shown(self._managed(tx), page=tx.read_arg(int)),
            "tables": self._list_tables,
            "table": lambda tx: _shown(self._managed(tx, tx.read_arg(_snowflake))),
            "repost": self._post_again,
            "pick": self._pick,
            "ask_remove": self._ask_to_remove,
            "remove": self._remove,
            "ask_cancel": self._ask_to_cancel,
            "cancel": self._cancel,
        }
        for name, handler in handlers.items():
            self.game.add_action(name, handler)

    def _open(self, tx: Transaction) -> Reply:
        redraw = self.game.pressed(tx).after_double_tap()
        return redraw or replace(_shown(self._managed(tx)), where=Where.PRIVATE)

    def _list_tables(self, tx: Transaction) -> Reply:
        """A manager's way to a table in which they have no seat, once its message is gone."""
        tx.require_manager()
        stored = games.all_here(tx.db, self.game.name, tx.guild_id, tx.channel_id)
        tables = {number: self.game.codec.load(state) for number, state in stored.items()}
        options = [
            Option(title(one), str(number), progress(one))
            for number, one in tables.items()
            if number != tx.address.game and one.lobby.is_open_to_all and not one.is_over
        ]
        if not options:
            raise refusal("This channel has no other unfinished table of this game.")
        menu = Menu(say("Manage another table"), "table", options[:_MENU_SIZE])
        return Reply(Screen(menu), Where.PRIVATE)

    def _post_again(self, tx: Transaction) -> Reply:
        locked = self._managed(tx)
        return _shown(locked) if locked.after_double_tap() else post_again(locked)

    def _pick(self, tx: Transaction) -> Reply:
        """Show a Remove button. A menu that opened the form itself could not be picked again."""
        locked, member = self._chosen_to_remove(tx)
        page = _by_name(locked.state, tx).index(member) // _MENU_SIZE
        return _shown(locked, page, picked=member)

    def _ask_to_remove(self, tx: Transaction) -> Form:
        locked, member = self._chosen_to_remove(tx)
        then = [self.after_removal] if locked.state.lobby.has_started else []
        return _REMOVAL.form(listed([_fate_of(locked.state, member), *then], "spaces"), tx.arg)

    def _remove(self, tx: Transaction) -> Reply:
        locked, member = self._chosen_to_remove(tx)
        _REMOVAL.require(tx)
        news = screens.removal(Removal(locked.state.shown(member), None))
        return _announced(locked.save(locked.state.remove(member, tx.member, tx.now)), news)

    def _ask_to_cancel(self, tx: Transaction) -> Form:
        self._ruled(tx)
        warning = say("The table will end for everyone, with no winner. This cannot be undone.")
        return _CANCELLING.form(warning)

    def _cancel(self, tx: Transaction) -> Reply:
        locked = self._ruled(tx)
        _CANCELLING.require(tx)
        saved = locked.save(locked.state.cancel(tx.member))
        return _announced(saved, screens.why_ended(saved.state.shown(saved.state.lobby)))

    def _managed(self, tx: Transaction, game_id: int | None = None) -> LockedGame[S]:
        locked = self.game.pressed(tx, game_id)
        locked.state.require_manager(tx.member, manages_server=tx.manages_server)
        return locked

    def _ruled(self, tx: Transaction) -> LockedGame[S]:
        """The game, if the caller may remove its players or cancel it."""
        locked = self._managed(tx)
        if not _may_rule(locked.state, tx):
            raise RuleError(_NEEDS_A_MANAGER)
        return locked

    def _chosen_to_remove(self, tx: Transaction) -> tuple[LockedGame[S], Member]:
        locked = self._managed(tx)
        for member in _removable(locked.state, tx):
            if member.id == tx.read_arg(int):
                return locked, member
        self._ruled(tx)
        raise refusal("That player is out already. Press Manage to see who is left.")


def post_again(locked: LockedGame[S]) -> Reply:
    """The old message still leads to the same table, and any press on it redraws it."""
    locked.tx.require_audience()
    return locked.save(locked.state).show(Where.PUBLIC)


def title(game: Hosted) -> Message:
    if game.lobby.organiser:
        return say("{host}'s table", host=game.shown(game.lobby.host))
    return say("A table with no host")


def progress(game: Hosted) -> Message:
    count = len(game.contenders)
    if game.lobby.has_started:
        return say_counted(
            "Under way, with {count} player.", "Under way, with {count} players.", count
        )
    return say_counted(
        "Not started, with {count} player.", "Not started, with {count} players.", count
    )


def _may_rule(game: Hosted, tx: Transaction) -> bool:
    return tx.manages_server or not game.lobby.has_started


def _removable(game: Hosted, tx: Transaction) -> Sequence[Member]:
    return game.removable(tx.member) if _may_rule(game, tx) else game.latecomers


def _snowflake(arg: str) -> int:
    if not 0 < (number := int(arg)) < 1 << 63:
        raise ValueError(arg)
    return number


def _announced(saved: LockedGame[S], news: Message | None) -> Reply:
    """Answer with the Manage screen, while the board and the seats follow the change."""
    showing = saved.show(Where.PRIVATE).showing
    apart = showing and replace(showing, is_apart=True, opens_seat=False)
    return replace(_shown(saved, news=news), showing=apart)


def _shown(
    locked: LockedGame[S], page: int = 0, news: Message | None = None, picked: Member | None = None
) -> Reply:
    where = Where.IN_PLACE if locked.tx.is_private else Where.PRIVATE
    return locked.bind(Reply(_screen(locked.state, locked.tx, page, news, picked), where))


def _screen(
    game: Hosted, tx: Transaction, page: int, news: Line | None, picked: Member | None
) -> Screen:
    if game.is_over:
        return Screen(Heading(title(game)), Text(news))
    may_rule = _may_rule(game, tx)
    return Screen(
        Heading(title(game)),
        Text(news and bold(news), progress(game)),
        screens.start_time(game.lobby),
        *(_players(game, tx, page) or ([] if may_rule else [Text(_NEEDS_A_MANAGER)])),
        *(_offer_to_remove(game, picked) if picked else ()),
        Buttons(
            Button(say("Post it again"), "repost", style="primary"),
            Button(say("Cancel table"), "ask_cancel", style="danger") if may_rule else None,
            Button(say("Other tables"), "tables") if tx.manages_server else None,
            per_row=2,
        ),
    )


def _players(game: Hosted, tx: Transaction, page: int) -> list[Block]:
    """A menu of names. Where one cannot hold them all, another picks a part of the alphabet."""
    members = _by_name(game, tx)
    pages = [members[start : start + _MENU_SIZE] for start in range(0, len(members), _MENU_SIZE)]
    if not pages:
        return []
    shown = pages[page if 0 <= page < len(pages) else 0]
    names = [Option(member, str(member.id)) for member in shown]
    spans = [Option(_span(one), str(number)) for number, one in enumerate(pages)]
    blocks: list[Block] = [
        Menu(say("Remove a player"), "pick", names),
        shared.who_is_who(game.roster, shown),
    ]
    if len(pages) > 1:
        return [Menu(say("Other names"), "names", spans), Text(bold(_span(shown))), *blocks]
    return blocks


def _by_name(game: Hosted, tx: Transaction) -> list[Member]:
    return sorted(game.shown(_removable(game, tx)), key=lambda one: look_of(one.name))


def _offer_to_remove(game: Hosted, member: Member) -> list[Block]:
    remove = Button(say("Remove"), "ask_remove", str(member.id), "danger")
    return [Text(_fate_of(game, member)), Buttons(remove), Divider()]


def _fate_of(game: Hosted, member: Member) -> Message:
    return say(
        "{player} ({mention}) will be out of this table, and cannot join it again.",
        player=game.shown(member),
        mention=mention(member),
    )


def _span(members: Sequence[Member]) -> Message:
    return say_as("names", "{first} to {last}", first=members[0], last=members[-1])
