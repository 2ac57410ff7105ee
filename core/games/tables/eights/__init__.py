"""Crazy Eights: `rules.py` plays it, `view.py` is what a seat knows, and `computer.py` chooses."""

from core.games.tables.eights.rules import MOST_SEATS, Eights, EightsPosition, EightsTable
from core.games.tables.eights.view import DRAW, PASS, SUIT_MOVES, Deed, EightsView, Event

__all__ = [
    "DRAW",
    "MOST_SEATS",
    "PASS",
    "SUIT_MOVES",
    "Deed",
    "Eights",
    "EightsPosition",
    "EightsTable",
    "EightsView",
    "Event",
]
