"""Whoever presses whatever, a table stays sound, can be stored, and can be played to its end."""

from datetime import timedelta
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.store.codec import Codec
from core.errors import RuleError
from core.games.tables.game import Level
from core.games.tables.view import Stage
from core.messages import Message
from tests.core.tables.playing import GAMES, MEMBERS, NOW, TYPES, deleted, finished, lobby, moved


@cache
def codec_for(game):
    return Codec(TYPES[type(GAMES[game])])


def any_press(table, rng, now):
    by = rng.choice(MEMBERS[:5])
    is_manageable = bool(table.contenders) and not (table.is_over or table.lobby.invited)
    presses = [
        (
            40 * bool(table.due or (table.stage is Stage.BETWEEN_HANDS and table.attended)),
            lambda: moved(table, rng, now),
        ),
        (8, lambda: table.join(by, now)),
        (2, lambda: table.start(by, now)),
        (2, lambda: table.accept(by, now)),
        (1, lambda: table.unseat(by, now)),
        (0.5, lambda: table.resign(by, now)),
        (6, lambda: table.take_seat(by, now)),
        (2, lambda: table.play_for_them(by, now)),
        (2, lambda: table.next_hand(by, now)),
        (2, lambda: table.play(by, rng.choice(["2C", "hit", "bet", "draw", "next", "a b:"]), now)),
        (0.2, lambda: deleted(table, by)),
        (0.3 * is_manageable, lambda: table.remove(rng.choice(table.contenders), by, now)),
        (0.05 * is_manageable, lambda: table.cancel(by)),
    ]
    weights, choices = zip(*presses, strict=True)
    return rng.choices(choices, weights)[0]()


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=30)
@given(st.integers(0, 2**32), st.sampled_from(Level))
def test_any_presses_leave_a_sound_table(game, seed, level):
    rng, now, codec = Random(seed), NOW, codec_for(game)
    table = lobby(
        GAMES[game], seed=seed, level=level, invited=MEMBERS[1] if game == "bluff" else None
    )
    refusals = []
    for _ in range(150):
        before, now = table, now + timedelta(seconds=rng.choice([1, 1, 70]))
        try:
            table = any_press(table, rng, now)
        except RuleError as refusal:
            refusals += refusal.lines
            continue
        stored = codec.dump(table)
        assert codec.load(stored) == table
        assert codec.dump(codec.load(stored)) == stored
        assert table.step - before.step in (0, 1)
        assert table.is_over or not before.is_over
        if table.step == before.step:  # so the buttons of whoever is still due must still be right
            for seat in set(table.awaited) & table.attended.keys():
                assert table.position.seen_by(seat).legal == before.position.seen_by(seat).legal
        assert table.stage is not Stage.PLAYING or table.due or table.at(now).moves != table.moves
    assert {type(line) for line in refusals} == {Message}
    assert table.history()[-1:] == ([table.position] if table.position else [])
    if table.position and not table.is_over:
        table = finished(table.at(now), rng)
        assert table.stage is Stage.FINISHED
        assert table.history()[-1] == table.position
