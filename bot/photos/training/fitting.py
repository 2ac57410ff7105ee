"""The training loop of both networks, with its progress lines and checkpoints."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

import torch

from bot.photos.training.networks import Network

STEPS_A_ROUND = 250
_RATE = 0.004
_WARM_UP_STEPS = 60
_WEIGHT_DECAY = 0.04
_MOMENTUM = 0.92

Losses = Callable[[Network, Random], Iterator[torch.Tensor]]
"""Yields the loss of one new batch after another."""


def fit(network: Network, losses: Losses, rounds: int, seed: int, checkpoint: Path) -> None:
    """Train with the Muon optimiser for the hidden layers' weights, and Adam for the rest."""
    hidden = [each for each in network.parameters() if each.ndim > 1][1:-1]
    rest = [each for each in network.parameters() if not any(each is one for one in hidden)]
    adam = torch.optim.Adam(rest, betas=(0.9, 0.98), fused=False)
    done, momenta = 0, [torch.zeros_like(each) for each in hidden]
    if checkpoint.exists():
        done, weights, adam_state, momenta = torch.load(checkpoint, weights_only=True)
        network.load_state_dict(weights)
        adam.load_state_dict(adam_state)

    network.train()
    for number in range(done, rounds):
        # Each round has its own seed, so that a resumed run is the same as an unbroken one.
        batches = losses(network, Random(f"{seed} {checkpoint.stem} {number}"))
        started, total = time.monotonic(), 0.0
        for step in range(number * STEPS_A_ROUND, (number + 1) * STEPS_A_ROUND):
            left = 1 - step / (rounds * STEPS_A_ROUND)
            rate = _RATE * min((step + 1) / _WARM_UP_STEPS, 1, left / 0.8)
            network.zero_grad()
            loss = next(batches)
            loss.backward()
            adam.param_groups[0]["lr"] = rate
            adam.step()
            for weight, momentum in zip(hidden, momenta, strict=True):
                _muon_step(weight, momentum, rate)
            total += loss.item()
        temporary = checkpoint.with_suffix(".tmp")
        torch.save((number + 1, network.state_dict(), adam.state_dict(), momenta), temporary)
        temporary.replace(checkpoint)
        minutes = (time.monotonic() - started) * (rounds - number - 1) / 60
        print(
            f"{checkpoint.stem}: round {number + 1} of {rounds}, "
            f"loss {total / STEPS_A_ROUND:.3f}, about {minutes:.0f} minutes to go",
            flush=True,
        )
    network.eval()


def _muon_step(weight: torch.Tensor, momentum: torch.Tensor, rate: float) -> None:
    """PyTorch's own Muon takes no convolutions, and works in bfloat16, which many CPUs lack."""
    momentum.lerp_(weight.grad, 1 - _MOMENTUM)
    step = weight.grad.lerp(momentum, _MOMENTUM).reshape(len(weight), -1)
    step = step / (step.norm() + 1e-12)
    # Newton-Schulz iteration brings all the step's singular values near 1.
    for _ in range(4):
        square = step @ step.T
        step = 3.4445 * step + (-4.775 * square + 2.0315 * square @ square) @ step
    weight.data.mul_(1 - rate * _WEIGHT_DECAY)
    weight.data.sub_(step.view(weight.shape), alpha=rate * 0.2 * step.shape[1] ** 0.5)
