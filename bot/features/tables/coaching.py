"""Hint and Review, for the games whose `Style` asks for them."""

from functools import partial

from bot.features.tables.game import AnyTable, TableGame
from bot.features.tables.screens import Advice
from bot.runtime.request import Transaction
from bot.ui.screen import Screen, Text
from core.games.tables.hints import hint


def add_coaching(game: TableGame) -> None:
    style = game.style
    if style.hint:
        game.view("hint")(partial(_hint, style.hint, style.has_hidden_hands))


def _hint(advice: Advice, has_hidden_hands: bool, table: AnyTable, tx: Transaction) -> Screen:
    view = table.seen_by(tx.member)
    return Screen(Text(advice(view, hint(view, has_hidden_hands=has_hidden_hands))))
