"""One round of play, and what is learned from it by proximal policy optimisation."""

from typing import NamedTuple

import numpy as np
import torch

from core.games.tables.hearts.features import COUNT, PICKS, Array, Knowledge
from core.games.tables.hearts.training import rivals
from core.games.tables.hearts.training.models import Critic, Player
from core.games.tables.hearts.training.rivals import Rival
from core.games.tables.hearts.training.simulator import STEPS, Deals

DEALS_A_ROUND = 2560
_BATCH = 3072
_LAMBDA = 0.75  # of generalised advantage estimation: 0 trusts the critic, and 1 only the outcome
_CLIP = 0.2
_ADVANTAGE_SCALE = 2.5  # points
_BIASED_SEATS = 0.15


class Experience(NamedTuple):
    known: Knowledge
    hands: Array
    company: Array  # each seat's `Rival`
    cards: Array
    log_chances: Array
    points: Array  # each seat's final points, as the critic should have predicted them
    advantages: Array

    def take(self, rows: Array) -> "Experience":
        return Experience(_rows(self.known, rows), *(part.take(rows, 0) for part in self[1:]))


def _rows(known: Knowledge, rows: Array) -> Knowledge:
    return Knowledge(*(part.take(rows, 0) for part in known))


def new_deals(rng: np.random.Generator, size: int = DEALS_A_ROUND) -> Deals:
    """Deal at random. Most seats weigh all rivals alike; some target or spare one, as in a game."""
    aims = rng.dirichlet([0.6] * 3, (size, 4)) * 1.6 - 0.2
    aims[rng.random((size, 4)) > _BIASED_SEATS] = 1 / 3
    decks = rng.permuted(np.tile(np.arange(52), (size, 1)), axis=1)
    return Deals(decks, np.arange(size) % 4, aims)


def play(player: Player, critic: Critic, deals: Deals, rng: np.random.Generator) -> Experience:
    """Play every deal out, and return each choice that a learning seat made."""
    size = len(deals.shifts)
    company, quirks = rng.choice(len(Rival), (size, 4), p=rivals.SHARES), rng.random((size, 4, 4))
    steps, predictions = [], []
    for _ in range(STEPS):
        known, (every, seats) = deals.knowledge(), deals.seats
        shift, turn = known.moment[:, :2].T
        has_choice = (COUNT[known.legal].sum(1) > 1) & ((shift > 0) | (turn >= PICKS))
        kinds = np.where(has_choice, company[every, seats][:, 0], -1)
        cards, log_chances = _choose(player, known, kinds, quirks[every[:, 0], deals.mover], rng)
        if len(rows := np.flatnonzero(kinds == Rival.LEARNER)):
            own = (rows[:, None], seats[rows])
            position = (_rows(known, rows), deals.all_hands()[rows], company[own])
            predictions.append((own, critic.points(*position).numpy()))
            steps.append((*position, cards[rows], log_chances[rows]))
        deals.play(cards)

    returns, points, advantages = deals.points().astype(np.float32), [], []
    for (known, *_), (own, expected) in zip(steps[::-1], predictions[::-1], strict=True):
        points.append(returns[own])
        surprise = points[-1] - expected
        advantages.append((surprise[:, 1:] * known.aims).sum(1, np.float32) - surprise[:, 0])
        returns[own] = expected + _LAMBDA * surprise
    knowledge, *rest = zip(*steps, strict=True)
    everything = Knowledge(*map(np.concatenate, zip(*knowledge, strict=True)))
    return Experience(everything, *map(np.concatenate, (*rest, points[::-1], advantages[::-1])))


def _choose(
    player: Player, known: Knowledge, kinds: Array, quirks: Array, rng: np.random.Generator
) -> tuple[Array, Array]:
    """Return each mover's card, and its score: for a learner, the log of its probability."""
    scores = np.zeros((len(kinds), 52), np.float32)
    if len(rows := np.flatnonzero(np.isin(kinds, (Rival.LEARNER, Rival.SLOPPY)))):
        scores[rows] = player.log_chances(_rows(known, rows)).numpy()
    for kind, recipe in ((Rival.DUCKER, rivals.ducker), (Rival.SHOOTER, rivals.shooter)):
        if len(rows := np.flatnonzero(kinds == kind)):
            scores[rows] = recipe(_rows(known, rows), quirks[rows, 1:])
    # The highest score plus Gumbel noise is a draw in proportion to exp(score / temperature).
    temperature = np.select(
        [kinds == Rival.LEARNER, kinds == Rival.SHOOTER], [1, 0.3], 1 + 3 * quirks[:, 0]
    )
    rows, legal = rivals.flags(known.legal).nonzero()
    drawn = np.full(scores.shape, -np.inf, np.float32)
    drawn[rows, legal] = scores[rows, legal] + temperature[rows] * rng.gumbel(size=len(rows))
    cards = drawn.argmax(1)
    return cards, np.take_along_axis(scores, cards[:, None], 1)


def learn(
    player: Player,
    critic: Critic,
    optimisers: list[torch.optim.Optimizer],
    experience: Experience,
    rng: np.random.Generator,
    entropy_weight: float,
) -> tuple[float, float]:
    """Train on one round's experience. Return the player's entropy and the critic's error."""
    order = rng.permutation(len(experience.cards))
    for chosen in order[: len(order) // _BATCH * _BATCH].reshape(-1, _BATCH):
        loss, entropy = _player_loss(player, experience.take(chosen))
        (loss - entropy_weight * entropy).backward()
        # Neighbouring positions say much the same, so the critic trains on half of them.
        batch = experience.take(chosen[::2])
        predicted = critic.points(batch.known, batch.hands, batch.company)
        error = (predicted - torch.from_numpy(batch.points)).square()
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
