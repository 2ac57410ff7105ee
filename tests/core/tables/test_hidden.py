"""Nothing that a viewer is given depends on a card that they may not see."""

import json
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot import features
from bot.runtime.address import Address
from bot.ui.render import Presentation, render
from bot.ui.screen import Button, Screen
from core.language import ENGLISH
from tests.core.tables.hidden import swapped, views
from tests.core.tables.playing import BYSTANDER, GAMES, MEMBERS, NOW, course, lobby, started

FEATURES = {feature.name: feature for feature in features.FEATURES if feature.name in GAMES}

every_game = pytest.mark.parametrize("game", FEATURES)
seeds, parties = st.integers(0, 2**32), st.integers(1, 7)


def moments(game, party, seed, most):
    """Some tables from one game, each with a viewer: a player, a bystander, or the board."""
    rules, rng = GAMES[game], Random(seed)
    members = MEMBERS[: min(party, rules.most_members)]
    tables = list(course(started(rules, len(members), seed), rng))
    left = rng.choice(tables[:-1])
    chosen = [lobby(rules, len(members), seed), *tables[:3], tables[-1]]
    chosen += rng.sample(tables, min(most, len(tables)))
    chosen.append(lobby(rules, len(members), seed).start(members[0], NOW))  # with unopened seats
    for member in members:  # ending with a table that all have left
        if not left.is_over:
            chosen.append(left := left.resign(member, NOW))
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
            assert table.export(viewer) == swapped(table, viewer, rng).export(viewer)


def sent(game, view):
    """All that Discord would be given: with the picture, in text mode, and in answer to Text."""
    screen, custom_id = FEATURES[game].screen_of(view), Address(game, 1, view.step).custom_id
    text_button = Button("Text", "text", screen.fingerprint())
    messages = (
        render(shown, Presentation(pictures=pictures), custom_id, text_button, ENGLISH)
        for shown, pictures in [
            (screen, True),
            (screen, False),
            (Screen(*screen.text_form()), True),
        ]
    )
    return [(json.dumps(message.to_components()), files) for message, files in messages]


@every_game
@settings(max_examples=10)
@given(parties, seeds)
def test_not_a_byte_that_is_sent_changes_when_hidden_cards_are_swapped(game, party, seed):
    export = FEATURES[game].export
    for table, viewer, rng in moments(game, party, seed, most=8):
        view, other = views(table, viewer, rng)
        assert sent(game, view) == sent(game, other)
        if viewer:
            twin = swapped(table, viewer, rng)
            assert json.dumps(export(table, viewer)) == json.dumps(export(twin, viewer))


@pytest.mark.parametrize("game", ["hearts", "eights", "bluff"])
def test_a_swap_does_change_all_that_another_player_is_sent(game):
    table, (viewer, other) = started(GAMES[game]), MEMBERS[:2]
    view, twin = table.seen_by(other), swapped(table, viewer, Random(1)).seen_by(other)
    before, after = sent(game, view), sent(game, replace(twin, commitment=view.commitment))
    assert all(old != new for (old, _), (new, _) in zip(before, after, strict=True))
    assert before[0][1] != after[0][1]  # the picture


def test_a_swap_does_change_the_dealers_second_card():
    table = started(GAMES["blackjack"])
    assert swapped(table, MEMBERS[0], Random(1)).position.dealer[1] != table.position.dealer[1]
