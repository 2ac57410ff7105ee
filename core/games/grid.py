"""The arithmetic of the column trick, for any grid."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Method(NamedTuple):
    """Pick the named column up at `place` (from 0), `rounds` times, to put the card at `spot`."""

    place: int
    spot: int
    rounds: int


@dataclass(frozen=True)
class Grid:
    rows: int
    columns: int

    @property
    def size(self) -> int:
        return self.rows * self.columns

    def pick_up_order(self, named: int, place: int) -> list[int]:
        """The named column goes at `place`, and the others follow from the nearest outwards.

        >>> [Grid(7, 3).pick_up_order(named, place=1) for named in range(3)]
        [[1, 0, 2], [0, 1, 2], [1, 2, 0]]
        """
        order = sorted(range(self.columns), key=lambda column: abs(column - named))[1:]
        order.insert(place, named)
        return order

    def gather(self, cards: Sequence[T], named: int, place: int) -> tuple[T, ...]:
        """Pick up cards that were dealt row by row, a column at a time."""
        return self._picked_up(cards, self.pick_up_order(named, place))

    def every_gathering(self, cards: Sequence[T], named: int, place: int) -> list[tuple[T, ...]]:
        """Return every valid pick-up, since the other columns may go in any order.

        >>> ["".join(pile) for pile in Grid(2, 3).every_gathering("abcABC", named=0, place=1)]
        ['bBaAcC', 'cCaAbB']
        """
        orders = permutations(range(self.columns))
        return [self._picked_up(cards, order) for order in orders if order[place] == named]

    def _picked_up(self, cards: Sequence[T], order: Sequence[int]) -> tuple[T, ...]:
        return tuple(card for column in order for card in cards[column :: self.columns])

    def places_to_reach(self, spot: int, rounds: int) -> tuple[int, ...]:
        """Return each round's place: the digits of `spot` in base `columns`, lowest first.

        >>> Grid(9, 3).places_to_reach(11, rounds=3)
        (2, 0, 1)
        """
        return tuple(spot // self.columns**digit % self.columns for digit in range(rounds))

    @cached_property
    def method(self) -> Method:
        """Of the methods that bring every card to one spot, the one ending nearest the centre."""
        methods = (self._method_at(place) for place in range(self.columns))
        return min((method for method in methods if method), key=self._distance_from_centre)

    def _method_at(self, place: int) -> Method | None:
        spots, rounds = set(range(self.size)), 0
        while len(spots) > 1:
            moved = {place * self.rows + spot // self.columns for spot in spots}
            if moved == spots:
                return None
            spots, rounds = moved, rounds + 1
        return Method(place, spots.pop(), rounds)

    def _distance_from_centre(self, method: Method) -> int:
        row, column = divmod(method.spot, self.columns)
        return int(abs(row - (self.rows - 1) / 2)) + int(abs(column - (self.columns - 1) / 2))
