"""The two networks that learn: the player, and a critic that sees every hand and rival."""

import numpy as np
import torch
from torch.nn.functional import linear, relu

from core.games.tables.hearts import features, network
from core.games.tables.hearts.features import Array, Features, Knowledge
from core.games.tables.hearts.training.rivals import Rival

_CRITIC = {
    "suit": (115, 64),
    "suits": (4 * 64, 192),
    "table": (45 + 4 * len(Rival), 192),
    "deep": (192, 192),
    "score": (192, 4),
}
_POINTS_SCALE = 8
_ROWS_STEP = 128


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
        inputs, rows = inputs.to(kind), len(inputs)
        # PyTorch compiles a kernel for each size of batch, so batches come in few sizes.
        if spare := -rows % _ROWS_STEP:
            inputs = torch.cat([inputs, inputs.new_zeros(spare, inputs.shape[1])])
        outputs = linear(inputs, weights.to(kind), bias.to(kind))
        return outputs[:rows] if spare else outputs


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

    def points(self, known: Knowledge, hands: Array, company: Array) -> torch.Tensor:
        """Predict each seat's points at the end of the hand."""
        each = hands.transpose(1, 0, 2)
        alive = np.bitwise_or.reduce(each) | known.trick
        parts = [features.by_relative_rank(alive, *each, known.best), features.lengths(*each)]
        suits = np.concatenate([*parts, features.suit_marks(known)], 2, dtype=np.float32)
        kinds = (company[:, :, None] == np.arange(len(Rival))).reshape(len(company), -1)
        table = np.concatenate([features.table_features(known), kinds], 1, dtype=np.float32)
        inputs = map(torch.from_numpy, (suits, table))
        _, whole = network.encode_position(self.layer, relu, *inputs)
        return torch.from_numpy(known.taken) + _POINTS_SCALE * self.layer("score", whole)
