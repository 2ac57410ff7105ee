"""Hint and Review, for the games whose `Style` asks for them."""

from functools import partial

from bot.features.tables import review
from bot.features.tables.game import AnyTable, TableGame
from bot.features.tables.screens import Advice
from bot.runtime.game import Game
from bot.runtime.replies import Where
from bot.runtime.request import Transaction
from bot.ui.screen import Screen, Text
from core.games.tables.hints import hint


def add_coaching(game: TableGame) -> None:
    style = game.style
    if style.hint:
        game.view("hint")(partial(_hint, style.hint, style.has_hidden_hands))
    if style.hand_to_review:
        add_review(game)


def add_review(game: Game[AnyTable]) -> None:
    game.view("review")(review.first_page)
    game.view("page", Where.IN_PLACE)(review.turned_page)


def _hint(advice: Advice, has_hidden_hands: bool, table: AnyTable, tx: Transaction) -> Screen:
    view = table.seen_by(tx.member)
    return Screen(Text(advice(view, hint(view, has_hidden_hands=has_hidden_hands))))
