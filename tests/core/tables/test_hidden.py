"""Nothing that a viewer is given depends on a card that they may not see."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.core.tables.hidden import swapped, views
from tests.core.tables.playing import BYSTANDER, GAMES, MEMBERS, NOW, course, lobby, started

every_game = pytest.mark.parametrize("game", GAMES)
seeds, parties = st.integers(0, 2**32), st.integers(1, 7)


def moments(game, party, seed, most):
    """Some tables from one game, each with a viewer: a player, a bystander, or the board."""
    rules, rng = GAMES[game], Random(seed)
    members = MEMBERS[: min(party, rules.most_members)]
    tables = list(course(started(rules, len(members), seed), rng))
    left = rng.choice(tables[:-1])
    chosen = [lobby(rules, len(members), seed), *tables[:3], tables[-1]]
    chosen += rng.sample(tables, min(most, len(tables)))
    for member in members:  # ending with a table that all have left
        if not left.is_over:
            chosen.append(left := left.leave(member, NOW))
    for table in chosen:
        for viewer in (rng.choice(members), rng.choice([BYSTANDER, None])):
            yield table, viewer, rng


@every_game
@settings(max_examples=25)
@given(parties, seeds)
def test_a_view_and_an_export_stay_the_same_when_hidden_cards_are_swapped(game, party, seed):
    for table, viewer, rng in moments(game, party, seed, most=40):
        view, other = views(table, viewer, rng)
        assert view == other
        if viewer:
            assert table.export(viewer.id) == swapped(table, viewer, rng).export(viewer.id)


@pytest.mark.parametrize("game", ["hearts", "eights", "bluff"])
def test_a_swap_does_change_the_other_players_cards(game):
    table = started(GAMES[game])
    other = swapped(table, MEMBERS[0], Random(1))
    assert other.seen_by(MEMBERS[1]).game.hand != table.seen_by(MEMBERS[1]).game.hand
    assert other.secret != table.secret


def test_a_swap_does_change_the_dealers_second_card():
    table = started(GAMES["blackjack"])
    assert swapped(table, MEMBERS[0], Random(1)).position.dealer[1] != table.position.dealer[1]
