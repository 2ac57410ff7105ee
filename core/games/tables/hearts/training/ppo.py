"""One round of self-play, and what is learned from it by proximal policy optimisation."""

from typing import NamedTuple

import numpy as np
import torch

from core.games.tables.hearts.features import COUNT, PICKS, Array, Knowledge
from core.games.tables.hearts.training.models import Critic, Player
from core.games.tables.hearts.training.simulator import STEPS, Deals

DEALS_A_ROUND = 1024
_BATCHES = 16
_LAMBDA = 0.9  # of generalised advantage estimation: 0 trusts the critic, and 1 only the outcome
_CLIP = 0.2
_ADVANTAGE_SCALE = 2.5  # points
_BIASED_SEATS = 0.15


class Experience(NamedTuple):
    known: Knowledge
    hands: Array
    cards: Array
    log_chances: Array
    points: Array  # each seat's final points, as the critic should have predicted them
    advantages: Array

    def take(self, rows: Array) -> "Experience":
        known = Knowledge(*(part.take(rows, 0) for part in self.known))
        return Experience(known, *(part.take(rows, 0) for part in self[1:]))


def new_deals(rng: np.random.Generator, size: int = DEALS_A_ROUND) -> Deals:
    """Deal at random. Most seats weigh all rivals alike; some target or spare one, as in a game."""
    aims = rng.dirichlet([0.6] * 3, (size, 4)) * 1.6 - 0.2
    aims[rng.random((size, 4)) > _BIASED_SEATS] = 1 / 3
    decks = rng.permuted(np.tile(np.arange(52), (size, 1)), axis=1)
    return Deals(decks, np.arange(size) % 4, aims)


def self_play(player: Player, critic: Critic, deals: Deals) -> Experience:
    steps, predictions = [], []
    for step in range(STEPS):
        known = deals.knowledge()
        log_chances = player.log_chances(known)
        cumulative = log_chances.exp().cumsum(1)
        roll = (1e-6 + torch.rand(len(cumulative), 1) * (1 - 2e-6)) * cumulative[:, -1:]
        cards = torch.searchsorted(cumulative, roll)
        if step < STEPS - 4:  # The last trick holds no choice.
            hands = deals.all_hands()
            predictions.append((deals.seats, critic.points(known, hands).numpy()))
            steps.append((known, hands, cards[:, 0].numpy(), log_chances.gather(1, cards).numpy()))
        deals.play(cards[:, 0].numpy())

    returns, points, advantages = deals.points().astype(np.float32), [], []
    for (known, *_), (seats, expected) in zip(steps[::-1], predictions[::-1], strict=True):
        points.append(returns[seats])
        surprise = points[-1] - expected
        advantages.append((surprise[:, 1:] * known.aims).sum(1, np.float32) - surprise[:, 0])
        returns[seats] = expected + _LAMBDA * surprise
    knowledge, *rest = zip(*steps, strict=True)
    everything = Knowledge(*map(np.concatenate, zip(*knowledge, strict=True)))
    return Experience(everything, *map(np.concatenate, (*rest, points[::-1], advantages[::-1])))


def learn(
    player: Player,
    critic: Critic,
    optimisers: list[torch.optim.Optimizer],
    experience: Experience,
    rng: np.random.Generator,
    entropy_weight: float,
) -> tuple[float, float]:
    """Train on one round's experience. Return the player's entropy and the critic's error."""
    shift, turn = experience.known.moment[:, :2].T
    has_choice = (COUNT[experience.known.legal].sum(1) > 1) & ((shift > 0) | (turn >= PICKS))
    choices = np.array_split(rng.permutation(np.flatnonzero(has_choice)), _BATCHES)
    # Neighbouring positions say much the same, so the critic trains on half of them.
    positions = np.array_split(rng.permutation(len(turn))[::2], _BATCHES)
    for chosen, studied in zip(choices, positions, strict=True):
        loss, entropy = _player_loss(player, experience.take(chosen))
        (loss - entropy_weight * entropy).backward()
        batch = experience.take(studied)
        error = (critic.points(batch.known, batch.hands) - torch.from_numpy(batch.points)).square()
        error.mean().backward()
        for optimiser in optimisers:
            optimiser.step()
            optimiser.zero_grad()
    return entropy.item(), error.mean().sqrt().item()


def _player_loss(player: Player, batch: Experience) -> tuple[torch.Tensor, torch.Tensor]:
    log_chances = player.log_chances(batch.known)
    now = log_chances.gather(1, torch.from_numpy(batch.cards)[:, None])
    ratio = (now - torch.from_numpy(batch.log_chances)).exp()[:, 0]
    advantage = torch.from_numpy(batch.advantages) / _ADVANTAGE_SCALE
    gain = torch.minimum(ratio * advantage, ratio.clamp(1 - _CLIP, 1 + _CLIP) * advantage)
    return -gain.mean(), -(log_chances.exp() * log_chances).sum(1).mean()
