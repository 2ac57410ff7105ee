"""One round of self-play, and what is learned from it by proximal policy optimisation."""

from typing import NamedTuple

import numpy as np
import torch

from core.games.tables.hearts.features import COUNT, PICKS, Array, Knowledge
from core.games.tables.hearts.training.models import Critic, Player
from core.games.tables.hearts.training.simulator import STEPS, Deals

DEALS_A_ROUND = 1024
_BATCHES = 16
_TRACE = 0.9  # how far back, card by card, an outcome reaches past the critic
_CLIP = 0.2
_ADVANTAGE_SCALE = 2.5  # points
_BIASED_SEATS = 0.15


class Experience(NamedTuple):
    known: Knowledge
    hands: Array
    cards: Array
    log_chances: Array
    points: Array  # a better estimate than the critic's
    advantages: Array

    def some(self, rows: Array) -> "Experience":
        known = Knowledge(*(part.take(rows, 0) for part in self.known))
        return Experience(known, *(part.take(rows, 0) for part in self[1:]))


def new_deals(chance: np.random.Generator, size: int = DEALS_A_ROUND) -> Deals:
    """Most seats play for the hand. Some favour or spare a rival, as a longer game demands."""
    aims = chance.dirichlet([0.6] * 3, (size, 4)) * 1.6 - 0.2
    aims[chance.random((size, 4)) > _BIASED_SEATS] = 1 / 3
    decks = chance.permuted(np.tile(np.arange(52), (size, 1)), axis=1)
    return Deals(decks, np.arange(size) % 4, aims)


def self_play(player: Player, critic: Critic, deals: Deals) -> Experience:
    steps, foreseen = [], []
    for step in range(STEPS):
        known = deals.knowledge()
        log_chances = player.log_chances(known)
        ladder = log_chances.exp().cumsum(1)
        rung = (1e-6 + torch.rand(len(ladder), 1) * (1 - 2e-6)) * ladder[:, -1:]
        cards = torch.searchsorted(ladder, rung)
        if step < STEPS - 4:  # The last trick holds no choice.
            hands = deals.all_hands()
            foreseen.append((deals.seats, critic.points(known, hands).numpy()))
            steps.append((known, hands, cards[:, 0].numpy(), log_chances.gather(1, cards).numpy()))
        deals.play(cards[:, 0].numpy())

    outlook, points, advantages = deals.points().astype(np.float32), [], []
    for (known, *_), (seats, expected) in zip(steps[::-1], foreseen[::-1], strict=True):
        points.append(outlook[seats])
        surprise = points[-1] - expected
        advantages.append((surprise[:, 1:] * known.aims).sum(1, np.float32) - surprise[:, 0])
        outlook[seats] = expected + _TRACE * surprise
    knowledge, *rest = zip(*steps, strict=True)
    everything = Knowledge(*map(np.concatenate, zip(*knowledge, strict=True)))
    return Experience(everything, *map(np.concatenate, (*rest, points[::-1], advantages[::-1])))


def learn(
    player: Player,
    critic: Critic,
    optimisers: list[torch.optim.Optimizer],
    experience: Experience,
    chance: np.random.Generator,
    entropy_weight: float,
) -> tuple[float, float]:
    """Returns the player's entropy, and the critic's error in points."""
    shift, turn = experience.known.moment[:, :2].T
    has_choice = (COUNT[experience.known.legal].sum(1) > 1) & ((shift > 0) | (turn >= PICKS))
    choices = np.array_split(chance.permutation(np.flatnonzero(has_choice)), _BATCHES)
    # Neighbouring positions say much the same, so the critic studies half of them.
    positions = np.array_split(chance.permutation(len(turn))[::2], _BATCHES)
    for chosen, studied in zip(choices, positions, strict=True):
        loss, entropy = _player_loss(player, experience.some(chosen))
        (loss - entropy_weight * entropy).backward()
        some = experience.some(studied)
        error = (critic.points(some.known, some.hands) - torch.from_numpy(some.points)).square()
        error.mean().backward()
        for optimiser in optimisers:
            optimiser.step()
            optimiser.zero_grad()
    return entropy.item(), error.mean().sqrt().item()


def _player_loss(player: Player, some: Experience) -> tuple[torch.Tensor, torch.Tensor]:
    log_chances = player.log_chances(some.known)
    now = log_chances.gather(1, torch.from_numpy(some.cards)[:, None])
    ratio = (now - torch.from_numpy(some.log_chances)).exp()[:, 0]
    advantage = torch.from_numpy(some.advantages) / _ADVANTAGE_SCALE
    gain = torch.minimum(ratio * advantage, ratio.clamp(1 - _CLIP, 1 + _CLIP) * advantage)
    return -gain.mean(), -(log_chances.exp() * log_chances).sum(1).mean()
