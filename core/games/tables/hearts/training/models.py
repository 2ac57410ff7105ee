"""The two networks that learn: the player, and a critic that sees all four hands."""

import numpy as np
import torch
from torch.nn.functional import linear, relu

from core.games.tables.hearts import features, network
from core.games.tables.hearts.features import Array, Features, Knowledge

_CRITIC = {
    "suit": (115, 64),
    "suits": (4 * 64, 192),
    "table": (45, 192),
    "deep": (192, 192),
    "score": (192, 4),
}
_POINTS_SCALE = 8


class Model:
    """Named linear layers. Weights are stored in float32, and most are multiplied in bfloat16."""

    def __init__(self, shapes: dict[str, tuple[int, int]]) -> None:
        self.weights: dict[str, torch.Tensor] = {}
        for name, (inputs, outputs) in shapes.items():
            spread = (0.05 if name == "score" else 1) / inputs**0.5
            self.weights[name] = (torch.randn(outputs, inputs) * spread).requires_grad_()
            self.weights[f"{name} bias"] = torch.zeros(outputs, requires_grad=True)

    def layer(self, name: str, inputs: torch.Tensor) -> torch.Tensor:
        kind = torch.float32 if name == "score" else torch.bfloat16
        weights, bias = self.weights[name], self.weights[f"{name} bias"]
        return linear(inputs.to(kind), weights.to(kind), bias.to(kind))


class Player(Model):
    def __init__(self) -> None:
        super().__init__(network.SHAPES)

    def log_chances(self, known: Knowledge) -> torch.Tensor:
        """Return the log probability of playing each of the 52 cards, for each position."""
        seen, cards = features.features(known)
        logits = network.scores(self.layer, relu, Features(*map(torch.from_numpy, seen)))
        places = torch.from_numpy(seen.places // 4 * 52 + cards)
        spread = torch.full((len(known.hand) * 52,), -60.0).scatter(0, places, logits)
        return spread.reshape(-1, 52).log_softmax(1)


class Critic(Model):
    def __init__(self) -> None:
        super().__init__(_CRITIC)

    def points(self, known: Knowledge, hands: Array) -> torch.Tensor:
        """Predict each seat's points at the end of the hand."""
        each = hands.transpose(1, 0, 2)
        alive = np.bitwise_or.reduce(each) | known.trick
        parts = [features.by_relative_rank(alive, *each, known.best), features.lengths(*each)]
        suits = np.concatenate([*parts, features.suit_marks(known)], 2, dtype=np.float32)
        inputs = map(torch.from_numpy, (suits, features.table_features(known)))
        _, whole = network.encode_position(self.layer, relu, *inputs)
        return torch.from_numpy(known.taken) + _POINTS_SCALE * self.layer("score", whole)
