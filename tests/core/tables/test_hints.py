"""A hint is Expert's choice, and depends on nothing hidden."""

from dataclasses import replace
from random import Random

import pytest

from core.errors import RuleError
from core.games.tables.game import Level
from core.games.tables.hints import hint
from tests.core.tables.hidden import swapped
from tests.core.tables.playing import GAMES, MEMBERS, course, finished, lobby, secret_of

MARY = MEMBERS[0]


def hint_at(table):
    return hint(table.seen_by(MARY), has_hidden_hands=True)


@pytest.mark.parametrize("game", GAMES)
def test_a_hint_is_experts_at_any_level_whatever_the_secret_and_the_hidden_cards(game):
    rng, rules = Random(0), GAMES[game]
    turns = [one for one in course(lobby(rules, is_solo=True, level=Level.EASY), rng) if one.due]
    assert len(turns) > 5
    for number, table in enumerate(turns):
        view = table.seen_by(MARY).game
        assert hint_at(table) in {rules.choose(view, Level.EXPERT, luck) for luck in (0, 0.99)}
        twin = replace(swapped(table, MARY, rng), secret=secret_of(number + 1))
        assert hint_at(twin) == hint_at(table)


@pytest.mark.parametrize("game", GAMES)
def test_there_is_no_hint_before_the_deal_or_after_the_end(game):
    for table in (lobby(GAMES[game]), finished(lobby(GAMES[game], is_solo=True), Random(0))):
        with pytest.raises(RuleError, match="no move to make"):
            hint_at(table)
