"""Many hands of Hearts played at once, as arrays. A test checks that it agrees with `rules.py`."""

import numpy as np

from core.games.tables.hearts import features

PASSING_STEPS = 4 * features.PICKS
STEPS = PASSING_STEPS + 52

_POINT_CARDS = features.QUEEN | np.array([0, 0, 0, features.WHOLE_SUIT], np.uint16)
_NOT_HEARTS = np.array([features.WHOLE_SUIT] * 3 + [0], np.uint16)
_SETS = np.zeros((52, 4), np.uint16)  # for each card, the set that holds only it
_SETS[np.arange(52), np.arange(52) // 13] = 1 << np.arange(52) % 13


class Deals:
    """`decks` are dealt a card at a time, and cards are passed `shifts` seats further on."""

    def __init__(self, decks: features.Array, shifts: features.Array, aims: features.Array) -> None:
        size = len(decks)
        self.shifts, self.aims, self.step = shifts, aims, 0
        self.hands = np.bitwise_or.reduce(_SETS[decks].reshape(size, 13, 4, 4), 1)
        self.played, self.passed, self.received = np.zeros((3, size, 4, 4), np.uint16)
        self.trick, self.best = np.zeros((2, size, 4), np.uint16)
        self.voids = np.zeros((size, 4, 4), bool)
        self.taken = np.zeros((size, 4), int)
        self.mover, self.winner, self.led = np.zeros((3, size), int)
        self._rows = np.arange(size)

    @property
    def seats(self) -> tuple[features.Array, features.Array]:
        """An index that rotates an array's seats so that the mover comes first."""
        return self._rows[:, None], (self.mover[:, None] + np.arange(4)) % 4

    def knowledge(self) -> features.Knowledge:
        own, seats = (self._rows, self.mover), self.seats
        number, place = divmod(max(self.step - PASSING_STEPS, 0), 4)
        moment = np.empty((len(self._rows), 4), int)
        moment[:, 0], moment[:, 2] = self.shifts, number
        moment[:, 1] = self.step // 4 if self.step < PASSING_STEPS else features.PICKS + place
        moment[:, 3] = (self.winner - self.mover) % 4 if place else 0
        return features.Knowledge(
            hand=self.hands[own],
            legal=self._legal(),
            trick=self.trick,
            best=self.best,
            passed=self.passed[own],
            received=self.received[own] * (self.step >= PASSING_STEPS),
            played=self.played[seats],
            voids=self.voids[seats],
            taken=self.taken[seats],
            aims=self.aims[own],
            moment=moment,
        )

    def all_hands(self) -> features.Array:
        """Return every hand, for the critic. Cards that are being passed count as received."""
        hands: features.Array = (
            self.hands | self.received if self.step < PASSING_STEPS else self.hands
        )
        return hands[self.seats]

    def play(self, cards: features.Array) -> None:
        """Play or pass one card in each deal. A deal without passing ignores the passing steps."""
        if self.step < PASSING_STEPS:
            self._pick(_SETS[cards] * (self.shifts > 0)[:, None])
        else:
            self._lay(_SETS[cards], cards // 13, (self.step - PASSING_STEPS) % 4)
        self.step += 1
        if self.step == PASSING_STEPS:
            self.hands |= self.received
            self.mover = (self.hands[:, :, 0] & 1).argmax(1)

    def points(self) -> features.Array:
        has_shot = self.taken == 26
        return np.where(has_shot.any(1, keepdims=True), 26 - self.taken, self.taken)

    def _legal(self) -> features.Array:
        legal: features.Array = self.hands[self._rows, self.mover]
        if self.step < PASSING_STEPS:
            return legal
        number, place = divmod(self.step - PASSING_STEPS, 4)
        if not number and not place:
            return _if_any(legal, _SETS[0])
        if place:
            legal = _if_any(legal, (self.best != 0) * np.uint16(features.WHOLE_SUIT))
            return legal if number else _if_any(legal, ~_POINT_CARDS)
        is_broken = self.taken.any(1, keepdims=True)
        return np.where(is_broken, legal, _if_any(legal, _NOT_HEARTS))

    def _pick(self, card: features.Array) -> None:
        self.hands[self._rows, self.mover] ^= card
        self.passed[self._rows, self.mover] |= card
        self.received[self._rows, (self.mover + self.shifts) % 4] |= card
        self.mover = (self.mover + 1) % 4

    def _lay(self, card: features.Array, suit: features.Array, place: int) -> None:
        rows = self._rows
        self.hands[rows, self.mover] ^= card
        self.played[rows, self.mover] |= card
        self.led = self.led if place else suit
        self.voids[rows, self.mover, self.led] |= suit != self.led
        wins = card[rows, self.led] > self.best[rows, self.led]
        self.best, self.trick = np.where(wins[:, None], card, self.best), self.trick | card
        self.winner = np.where(wins, self.mover, self.winner)
        self.mover = (self.mover + 1) % 4
        if place == 3:
            has_queen = self.trick[:, features.SPADES] & features.QUEEN[features.SPADES] != 0
            self.taken[rows, self.winner] += (
                features.COUNT[self.trick[:, features.HEARTS]] + 13 * has_queen
            )
            self.trick, self.best = np.zeros((2, len(rows), 4), np.uint16)
            self.mover = self.winner


def _if_any(cards: features.Array, wanted: features.Array) -> features.Array:
    """Keep only the wanted cards, or all of them if none is wanted."""
    kept = cards & wanted
    return np.where(kept.any(1, keepdims=True), kept, cards)
