"""Train Expert against itself and a mix of rivals, on one core.

    python -m core.games.tables.hearts.training FOLDER

FOLDER gets `expert.npz`, and a checkpoint from which the same command resumes.
"""

from pathlib import Path

import numpy as np
import torch
import typer

from core.games.tables.hearts.training import ppo
from core.games.tables.hearts.training.models import Critic, Player

_ENTROPY_WEIGHT = 0.02  # the weight of the entropy bonus, which falls with the learning rate
_ROUNDS_PER_CHECKPOINT = 25


def train(folder: Path, deals: int = 7_168_000, seed: int = 1, rate: float = 0.0014) -> None:
    """Train the Hearts Expert. The learning rate falls from --rate to zero."""
    folder.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    player, critic = Player(), Critic()
    optimisers = _optimisers(player, critic)
    checkpoint, done, rounds = folder / "checkpoint.pt", 0, deals // ppo.DEALS_A_ROUND
    weights = [*player.weights.values(), *critic.weights.values()]
    if checkpoint.exists():
        done, stored, states = torch.load(checkpoint, weights_only=True)
        for one, value in zip(weights, stored, strict=True):
            one.data = value.data
        for optimiser, state in zip(optimisers, states, strict=True):
            optimiser.load_state_dict(state)

    for number in range(done + 1, rounds + 1):
        # Each round has its own seed, so that a resumed run is the same as an unbroken one.
        rng = np.random.default_rng([seed, number])
        left = 1 - (number - 1) / rounds
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate * left
        played = ppo.new_deals(rng)
        with torch.no_grad():
            experience = ppo.play(player, critic, played, rng)
        entropy_weight = _ENTROPY_WEIGHT * (0.1 + 0.9 * left)
        entropy, error = ppo.learn(player, critic, optimisers, experience, rng, entropy_weight)
        if number % _ROUNDS_PER_CHECKPOINT == 0 or number == rounds:
            temporary = checkpoint.with_suffix(".tmp")
            torch.save((number, weights, [one.state_dict() for one in optimisers]), temporary)
            temporary.replace(checkpoint)
            _export(player, folder / "expert.npz")
            print(
                f"{number * ppo.DEALS_A_ROUND:,} of {deals:,} deals: entropy {entropy:.2f}, critic "
                f"off by {error:.2f}, moons {(played.taken == 26).any(1).mean():.1%}",
                flush=True,
            )


def _optimisers(player: Player, critic: Critic) -> list[torch.optim.Optimizer]:
    """Use Muon for the hidden layers' matrices, and Adam for the rest."""
    named = [*player.weights.items(), *critic.weights.items()]
    hidden = [one for name, one in named if one.ndim == 2 and name != "score"]
    rest = [one for name, one in named if one.ndim == 1 or name == "score"]
    return [
        torch.optim.Muon(hidden, weight_decay=0.02, momentum=0.9, adjust_lr_fn="match_rms_adamw"),
        torch.optim.Adam(rest, fused=True),
    ]


def _export(player: Player, file: Path) -> None:
    arrays = {name: one.detach().half().numpy().T for name, one in player.weights.items()}
    np.savez_compressed(file, allow_pickle=False, **arrays)


if __name__ == "__main__":
    typer.run(train)
