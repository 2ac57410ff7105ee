"""A finished game's one result, which the last screen, the records and the ratings all read."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass

from core.games.tables.game import Rules


@dataclass(frozen=True)
class Result:
    """Everything here is by seat."""

    places: tuple[int, ...]  # from 1, and shared by equal scores
    leaders: tuple[int, ...]  # more than one is a draw, and with none nobody has won
    counted: Mapping[int, int]  # the places of the members who took part

    @classmethod
    def of(
        cls, rules: Rules, scores: Sequence[int], counted: Iterable[int], resigned: Container[int]
    ) -> "Result":
        """The scores decide, except that whoever has resigned places last."""
        sign = -1 if rules.fewest_wins else 1
        stayed = {seat: sign * score for seat, score in enumerate(scores) if seat not in resigned}
        # The house takes a place too, above those who only equal it.
        house = [] if rules.score_to_beat is None else [sign * rules.score_to_beat + 0.5]
        places = [len(scores) + len(house)] * len(scores)
        for seat, own in stayed.items():
            places[seat] = 1 + sum(other > own for other in (*stayed.values(), *house))
        leaders = tuple(seat for seat in stayed if places[seat] == 1)
        return cls(tuple(places), leaders, {seat: places[seat] for seat in sorted(counted)})

    @property
    def winner(self) -> int | None:
        return self.leaders[0] if len(self.leaders) == 1 else None
