"""Hint: Expert's choice, made from a view alone, so it can tell nothing of a hidden card."""

from typing import Any

from core.errors import refusal
from core.games.tables.game import Level, Move, Rules
from core.games.tables.view import Stage, TableView

# The table's own luck would give away its secret. This picks the likelier of two moves.
_EVEN_LUCK = 0.5


def experts_choice(rules: Rules, game: object) -> Move:
    return rules.choose(game, Level.EXPERT, _EVEN_LUCK)


def is_only_member(view: TableView[Any, Any]) -> bool:
    """A member who has left still counts, since the game may still be rated against them."""
    return [seat for seat, player in enumerate(view.players) if player.member] == [view.seat]


def hint(view: TableView[Any, Any], *, has_hidden_hands: bool) -> Move:
    """Where no hand is hidden, anyone may ask about the move that is due."""
    if view.stage is not Stage.PLAYING or (has_hidden_hands and view.seat not in view.due):
        raise refusal("You have no move to make now. Press Hint on your turn.")
    if has_hidden_hands and not is_only_member(view):
        raise refusal(
            "There are no hints while another member is at the table. Play solo to have them."
        )
    return experts_choice(view.rules, view.game)
