"""Easy and Normal err, but cannot be farmed. The benchmark `hearts` has the figures."""

from dataclasses import replace
from random import Random

import pytest

from core.games.tables.codes import cards
from core.games.tables.game import Level
from core.games.tables.hearts.rules import Hearts, Length
from tests.benchmarks.hearts import margin
from tests.core.tables import moon
from tests.core.tables.playing import course, started

MOST_MOONS = {Level.NORMAL: 0.08, Level.EASY: 0.15}


@pytest.mark.parametrize("level", Level)
def test_every_level_takes_the_last_point_from_a_shooter(level):
    ended = list(course(started(Hearts(Length.ONE_HAND), members=4), Random(0)))[-1]
    trick, hand = cards(["8C", "2H", "7D"]), cards(["7C", "TC"])
    gone = [card for card in ended.position.seen_by(3).played if card not in trick + hand]
    view = replace(
        ended.position.seen_by(3),
        hand=hand,
        legal=("7C", "TC"),
        played=(*gone[:44], *trick),
        leaders=(0,) * 12,
        taken=(25, 0, 0, 0),
        results=(),
    )
    assert {Hearts().choose(view, level, luck / 20) for luck in range(20)} == {"TC"}


@pytest.mark.parametrize("level", MOST_MOONS)
def test_the_plainest_recipe_seldom_shoots_the_moon(level):
    assert moon.moons(("lowest", "highest", "highest", "lowest"), level, 200) < MOST_MOONS[level]


@pytest.mark.slow
@pytest.mark.parametrize("level", MOST_MOONS)
@pytest.mark.parametrize("passes", ["low hearts", "short suits"])
def test_nor_do_the_cleverest(level, passes):
    for leads in ("sure winners", "losers first"):
        assert moon.moons((passes, leads, "lying low", "no points"), level, 600) < MOST_MOONS[level]


@pytest.mark.slow
@pytest.mark.parametrize(("better", "worse"), [("expert", "normal"), ("normal", "easy")])
def test_each_level_is_clearly_better_than_the_last(better, worse):
    mean, error = margin(Level(better), Level(worse), 300)
    assert mean - error > 1
