"""Expert's network, written once for NumPy in play and for PyTorch in training."""

from collections.abc import Callable
from typing import Any

from core.games.tables.hearts.features import Features

Layer = Callable[[str, Any], Any]  # applies the weights and bias of that name
Relu = Callable[[Any], Any]

# Each layer's inputs and outputs.
SHAPES = {
    "suit": (104, 96),
    "suits": (4 * 96, 192),
    "table": (45, 192),
    "deep": (192, 192),
    "plan": (192, 4 * 64),
    "own suit": (96, 64),
    "card": (32, 64),
    "judge": (64, 32),
    "score": (32, 1),
}


def encode_position(layer: Layer, relu: Relu, suits: Any, table: Any) -> tuple[Any, Any]:
    """Return an encoding of each suit, made by one shared layer, and one of the whole position."""
    each = relu(layer("suit", suits.reshape(4 * len(table), -1)))
    whole = relu(layer("suits", each.reshape(len(table), -1)) + layer("table", table))
    return each, whole + relu(layer("deep", whole))


def scores(layer: Layer, relu: Relu, seen: Features) -> Any:
    """Return a logit for each legal card, from a small head that all cards share."""
    each, whole = encode_position(layer, relu, seen.suits, seen.table)
    plans = layer("plan", whole).reshape(len(each), -1) + layer("own suit", each)
    cards = relu(plans[seen.places] + layer("card", seen.cards))
    return layer("score", relu(layer("judge", cards)))[:, 0]
