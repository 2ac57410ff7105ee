"""The Expert at Hearts: a network that learned by playing itself, shown one seat's view."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from math import exp
from pathlib import Path

import numpy as np

from core.cards import Card
from core.games.tables.codes import CARD, DECK, Code, without
from core.games.tables.game import totals
from core.games.tables.hearts import network
from core.games.tables.hearts.blunders import blunders
from core.games.tables.hearts.features import PICKS, Array, Knowledge, features
from core.games.tables.hearts.view import ALL_POINTS, CARDS_PASSED, SEATS, HeartsView

WEIGHTS = Path(__file__).with_name("expert.npz")

_PLACE = {CARD[code]: (place // 13, 1 << place % 13) for place, code in enumerate(DECK)}
_SPREAD = 6  # of a seat's points in a hand
_SPARED = -0.2  # the lowest aim that the network was trained on


def cards_to_pass(view: HeartsView) -> list[Code]:
    chosen: list[Code] = []
    for _ in range(CARDS_PASSED):
        chosen.append(code := card_to_play(view))
        hand = tuple(card for card in view.hand if card != CARD[code])
        passed = (*view.passed, CARD[code])
        view = replace(view, hand=hand, legal=without(view.legal, code), passed=passed)
    return chosen


def card_to_play(view: HeartsView) -> Code:
    scores = _scores(view)
    return max(scores, key=scores.__getitem__)


def leanings(view: HeartsView) -> dict[Code, float]:
    """How likely each legal card is to be the best, or while passing the best to give next."""
    scores = _scores(view)
    top = max(scores.values())
    odds = {code: exp(scores.get(code, -np.inf) - top) for code in view.legal}
    return {code: share / sum(odds.values()) for code, share in odds.items()}


def knowledge(view: HeartsView) -> Knowledge:
    """A batch of one."""
    seat = view.seat or 0
    played, voids = [[0] * 4 for _ in range(SEATS)], [[False] * 4 for _ in range(SEATS)]
    led = best = winner = 0
    for number, card in enumerate(view.played):
        suit, bit = _PLACE[card]
        by = (view.leaders[number // SEATS] + number - seat) % SEATS
        played[by][suit] |= bit
        if not number % SEATS:
            led, best = suit, 0
        if suit != led:
            voids[by][led] = True
        elif bit > best:
            best, winner = bit, by
    tricks, place = divmod(len(view.played), SEATS)
    sets = (view.hand, map(CARD.__getitem__, view.legal), view.played[tricks * SEATS :])
    winning = [best * (place > 0 and suit == led) for suit in range(4)]
    masks = [*map(_masks, sets), winning, _masks(view.passed), _masks(view.received), *played]
    known = np.array(masks, np.uint16)[:, None]
    turn = len(view.passed) if view.is_passing else PICKS + place
    return Knowledge(
        *known[:6],
        played=known[None, 6:, 0],
        voids=np.array([voids]),
        taken=np.array([_from(seat, view.taken)]),
        aims=np.array([_aims(view)]),
        moment=np.array([[view.passing.value, turn, tricks, winner if place else 0]]),
    )  # type: ignore[misc]


def _scores(view: HeartsView) -> dict[Code, float]:
    seen, legal = features(knowledge(view))
    logits = network.scores(_layer, _rectify, seen)
    scores = {DECK[at]: logit for at, logit in zip(legal.tolist(), logits.tolist(), strict=True)}
    barred = blunders(view)
    return {code: scores[code] for code in scores if code not in barred} or scores


def _aims(view: HeartsView) -> list[float]:
    """Points are worth most on the rival who is likeliest to win the game."""
    if not view.results:
        return [1 / 3] * 3
    own, *rivals = _from(view.seat or 0, totals(view.results, SEATS))
    highest = max(own, *rivals)
    hands_left = (view.target - highest) / 10 if view.target else SEATS - view.number
    spread = 2 * _SPREAD * (1 + hands_left) ** 0.5
    chances = [exp((min(rivals) - score) / spread) for score in rivals]
    # While another leads, a rival who is close to the target must not be pushed over it.
    limit = view.target - ALL_POINTS if view.target and own > min(rivals) else np.inf
    spared = [score >= limit and score > min(rivals) for score in rivals]
    pairs = list(zip(chances, spared, strict=True))
    scale = (1 - _SPARED * sum(spared)) / sum(chance for chance, spare in pairs if not spare)
    return [_SPARED if spare else chance * scale for chance, spare in pairs]


def _from(seat: int, by_seat: Sequence[int]) -> tuple[int, ...]:
    return (*by_seat[seat:], *by_seat[:seat])


def _masks(cards: Iterable[Card]) -> list[int]:
    masks = [0] * 4
    for card in cards:
        suit, bit = _PLACE[card]
        masks[suit] |= bit
    return masks


@cache
def _weights() -> dict[str, tuple[Array, Array]]:
    with np.load(WEIGHTS, allow_pickle=False) as file:
        stored = {name: np.ascontiguousarray(file[name], np.float32) for name in file}
    return {name: (stored[name], stored[f"{name} bias"]) for name in network.SHAPES}


def _layer(name: str, inputs: Array) -> Array:
    weights, bias = _weights()[name]
    outputs: Array = inputs.dot(weights)
    outputs += bias
    return outputs


def _rectify(values: Array) -> Array:
    return np.maximum(values, 0, out=values)
