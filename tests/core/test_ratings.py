from collections import Counter
from itertools import permutations
from random import Random

import pytest
from openskill.models import PlackettLuce

from core.games.ratings import Rating, rated


def after_a_week(games):
    """Each game is its members, from first to last."""
    ratings, met = {}, Counter()
    for order in games:
        ratings |= rated(ratings, {one: place for place, one in enumerate(order, 1)}, met)
        met.update(permutations(order, 2))
    return ratings


def test_a_first_game_for_two_is_rated_as_openskill_rates_it():
    model = PlackettLuce()
    expected = model.rate([[model.rating()], [model.rating()]])
    for ours, [theirs] in zip(after_a_week([(1, 2)]).values(), expected, strict=True):
        assert (ours.mu, ours.sigma) == pytest.approx((theirs.mu, theirs.sigma))


def test_ratings_follow_the_places_and_a_shared_place_is_worth_the_same():
    new = rated({}, {1: 4, 2: 2, 3: 1, 4: 2}, {})
    assert new[3].points > new[2].points == new[4].points > Rating().points > new[1].points


@pytest.mark.parametrize("turns", [[(1, 2)], [(1, 2), (2, 1)], [(1, 2), (1, 2), (2, 1)]])
def test_two_friends_climb_slower_than_someone_who_beats_many(turns):
    def best_friend(games):
        return max(one.points for one in after_a_week((turns * games)[:games]).values())

    def champion(games):
        return after_a_week((1, rival) for rival in range(2, games + 2))[1].points

    assert all(best_friend(games) < champion(games) for games in range(2, 20))
    assert best_friend(200) < champion(6)


def test_last_place_never_raises_a_rating():
    rng = Random(1)
    for _ in range(500):
        players = range(rng.randint(2, 7))
        old = {one: Rating(rng.uniform(10, 45), rng.uniform(1, 25 / 3)) for one in players}
        places = {one: rng.randint(1, 3) for one in players}
        new = rated(old, places, {})
        last = [one for one in players if places[one] == max(places.values())]
        assert all(new[one].points <= old[one].points for one in last)
