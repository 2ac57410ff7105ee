"""The Expert at Hearts: a network that learned by playing, shown one seat's view."""

from collections.abc import Sequence
from functools import cache
from itertools import islice
from math import exp, inf
from pathlib import Path

import numpy as np

from core.games.tables.codes import CARD, DECK, Code, cards
from core.games.tables.game import totals
from core.games.tables.hearts import network
from core.games.tables.hearts.blunders import blunders
from core.games.tables.hearts.features import PICKS, WHOLE_SUIT, Array, Knowledge, features
from core.games.tables.hearts.view import ALL_POINTS, SEATS, HeartsView

WEIGHTS = Path(__file__).with_name("expert.npz")

# A set of cards is built as one number, which NumPy then reads as four masks of 16 bits.
_BIT = {CARD[code]: 1 << (16 * (place // 13) + place % 13) for place, code in enumerate(DECK)}
_SUIT_OF = {bit: WHOLE_SUIT << (bit.bit_length() // 16 * 16) for bit in _BIT.values()}
_ZERO = np.zeros((), np.float32)  # a plain 0 would be converted at every use
_SPREAD = 6  # the typical deviation of a seat's points in one hand
_SPARED = -0.2  # the aim for a rival who must not get points: the lowest that training used


def probabilities(views: Sequence[HeartsView]) -> list[dict[Code, float]]:
    """Return each legal card's probability of being the best to play, or to pass next."""
    by_view = []
    for view, logits in zip(views, scores(views, knowledge(views)) if views else [], strict=True):
        top = max(logits.values())
        odds = {code: exp(logits.get(code, -inf) - top) for code in view.legal}
        whole = sum(odds.values())
        by_view.append({code: share / whole for code, share in odds.items()})
    return by_view


def knowledge(views: Sequence[HeartsView]) -> Knowledge:
    sets, numbers, aims = zip(*map(_known, views), strict=True)
    masks = np.array(sets, "<u8").view("<u2").reshape(len(views), -1, 4)
    counts = np.array(numbers)
    return Knowledge(
        hand=masks[:, 0],
        legal=masks[:, 1],
        trick=masks[:, 2],
        best=masks[:, 3],
        passed=masks[:, 4],
        received=masks[:, 5],
        played=masks[:, 6:10],
        voids=masks[:, 10:].astype(bool),
        taken=counts[:, :SEATS],
        aims=np.array(aims),
        moment=counts[:, SEATS:],
    )


def _known(view: HeartsView) -> tuple[list[int], list[int], list[float]]:
    """Return one position's card sets, integers and aims, in the order of `Knowledge`."""
    seat, laid, winning = view.seat or 0, view.on_table, view.winning
    played, voids = [0] * SEATS, [0] * SEATS
    bit_of = _BIT.__getitem__
    bits = list(map(bit_of, view.played))
    for by, start in zip(view.leaders, range(0, len(bits), SEATS), strict=False):
        led = _SUIT_OF[bits[start]]
        for bit in bits[start : start + SEATS]:
            played[by - seat] |= bit
            if not bit & led:
                voids[by - seat] |= led
            by = (by + 1) % SEATS
    best, winner = ([winning.card], (winning.seat - seat) % SEATS) if winning else ([], 0)
    held = (view.hand, cards(view.legal), laid, best, view.passed, view.received)
    sets = [sum(map(bit_of, some)) for some in held]
    turn = len(view.passed) if view.is_passing else PICKS + len(laid)
    moment = (int(view.passing), turn, len(bits) // SEATS, winner)
    return [*sets, *played, *voids], [*_starting_at(seat, view.taken), *moment], _aims(view)


def scores(views: Sequence[HeartsView], known: Knowledge) -> list[dict[Code, float]]:
    """Return, for each view, the logit of each legal card that is not a blunder."""
    seen, legal = features(known)
    logits = network.scores(_layer, _relu, seen)
    rows = zip(legal.tolist(), logits.tolist(), strict=True)
    by_view = []
    for view in views:
        sound = {DECK[at]: logit for at, logit in islice(rows, len(view.legal))}
        if barred := blunders(view):
            sound = {code: sound[code] for code in sound if code not in barred} or sound
        by_view.append(sound)
    return by_view


def _aims(view: HeartsView) -> list[float]:
    """Weigh the three rivals: it pays most to give points to the likeliest winner of the game."""
    if not view.results:
        return [1 / 3] * 3
    own, *rivals = _starting_at(view.seat or 0, totals(view.results, SEATS))
    highest = max(own, *rivals)
    hands_left = (view.target - highest) / 10 if view.target else SEATS - view.number
    spread = 2 * _SPREAD * (1 + hands_left) ** 0.5
    chances = [exp((min(rivals) - score) / spread) for score in rivals]
    # While another leads, a rival who is close to the target must not be pushed over it.
    limit = view.target - ALL_POINTS if view.target and own > min(rivals) else inf
    spared = [score >= limit and score > min(rivals) for score in rivals]
    pairs = list(zip(chances, spared, strict=True))
    scale = (1 - _SPARED * sum(spared)) / sum(chance for chance, spare in pairs if not spare)
    return [_SPARED if spare else chance * scale for chance, spare in pairs]


def _starting_at(seat: int, by_seat: Sequence[int]) -> tuple[int, ...]:
    return (*by_seat[seat:], *by_seat[:seat])


@cache
def _weights() -> dict[str, tuple[Array, Array]]:
    with np.load(WEIGHTS, allow_pickle=False) as file:
        stored = {name: np.ascontiguousarray(file[name], np.float32) for name in file}
    # As a row, a bias has the shape of one position's outputs, and is added twice as fast.
    return {name: (stored[name], stored[f"{name} bias"][None]) for name in network.SHAPES}


def _layer(name: str, inputs: Array) -> Array:
    weights, bias = _weights()[name]
    outputs: Array = inputs.dot(weights)
    outputs += bias
    return outputs


def _relu(values: Array) -> Array:
    return np.maximum(values, _ZERO, out=values)
