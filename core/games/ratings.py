"""Skill at the tables, by openskill's Plackett-Luce model.

A game is rated as one match between each two of its members, so that each match can have its own
weight. The nth game between the same two in a week counts 1/n, which keeps friends from farming.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from math import sqrt
from typing import NamedTuple

SHOWN_AFTER = 3  # games
_FIRST_POINTS = 1000
_POINTS_PER_MU = 40
_DOUBTS = 3  # how many sigmas the points lie below mu


@dataclass(frozen=True)
class Rating:
    mu: float = 25.0  # the likeliest skill
    sigma: float = 25 / 3  # the doubt about it
    games: int = 0

    @property
    def points(self) -> int:
        """A skill that the member almost surely has.

        >>> Rating().points
        1000
        """
        return max(round(_FIRST_POINTS + _POINTS_PER_MU * (self.mu - _DOUBTS * self.sigma)), 1)

    @property
    def is_shown(self) -> bool:
        return self.games >= SHOWN_AFTER


class Change(NamedTuple):
    """The points of a rating, before and after one game."""

    before: int
    after: int


def week_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def rated(
    ratings: Mapping[int, Rating],
    places: Mapping[int, int],
    meetings: Mapping[tuple[int, int], int],
) -> dict[int, Rating]:
    """The ratings after a game, by member id. `meetings` counts each pair's games this week."""
    from openskill.models import PlackettLuce  # Few moves need it, and it would slow the start.

    model = PlackettLuce()
    # The matches of one game share its luck, so together they tell less than as many games.
    share = 1 / sqrt(len(places) - 1)

    def after(member: int) -> Rating:
        old = ratings.get(member, Rating())
        mu, sigma = old.mu, old.sigma
        for rival in sorted(places.keys() - {member}):
            pair = (old, ratings.get(rival, Rating()))
            teams = [[model.rating(one.mu, one.sigma)] for one in pair]
            [new], _ = model.rate(teams, ranks=[places[member], places[rival]])
            weight = share / (1 + meetings.get((member, rival), 0))
            mu += weight * (new.mu - old.mu)
            sigma *= (new.sigma / old.sigma) ** weight
        if places[member] == max(places.values()):
            # Any game lessens the doubt, which alone would raise the points of the last place.
            mu = min(mu, old.mu - _DOUBTS * (old.sigma - sigma))
        return Rating(mu, sigma, old.games + 1)

    return {member: after(member) for member in places}
