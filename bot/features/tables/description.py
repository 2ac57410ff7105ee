"""All that a game tells the table about itself, apart from its `Rules` in `core`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from bot.features.lobby.proof import Check
from bot.ui.markup import Line
from bot.ui.screen import Block, Cards, Screen, Text
from core.games.tables.game import Move
from core.games.tables.table import Table
from core.games.tables.view import Proof, TableView
from core.members import Member
from core.messages import Message

AnyTable = Table[Any, Any]
AnyView = TableView[Any, Any]


class Scene(NamedTuple):
    """A game's own part of a screen."""

    title: Message
    cards: Cards | None
    players: Sequence[Line]  # a line for each seat, with its score in the whole game
    news: Sequence[Line | None] = ()  # what has just happened
    prompt: Message | None = None  # for the viewer, on their turn
    moves: Sequence[Block] = ()


class Dealt(NamedTuple):
    """A game's own part of Verify."""

    method: Message  # how the cards follow from the secret
    shown: Sequence[Text]
    check: Check


class Review(NamedTuple):
    hand_to_offer: Callable[[AnyView], int]  # its number, or 0 for none now
    page: Callable[[AnyTable, Member, int, int], Screen]  # given a hand's number, and a page's


@dataclass(frozen=True)
class Description:
    title: Message
    terms: Callable[[Any], Line]  # the options in a sentence, from the game's `Rules`
    aim: Message  # for a player's first screens, and the top of Rules
    rules: Callable[[Any], Sequence[Line]]  # how to play with those options
    scene: Callable[[AnyView], Scene]
    dealt: Callable[[Proof], Dealt]
    summons: Message  # the ping for a player whose turn has come
    is_rated: bool = True
    has_hidden_hands: bool = True  # if not, it is played on the board and has no private seats
    hint: Callable[[AnyView, Move], Sequence[Line | None]] | None = None  # Expert's choice, and why
    recap: Callable[[AnyView], Sequence[Line]] | None = None  # how the hand in the view ended
    review: Review | None = None
