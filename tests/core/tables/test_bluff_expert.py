"""The exact best response to a computer in the bluff duel, from its `choose` and the rules."""

from functools import cache
from itertools import product

import pytest

from core.games.duel import DUEL_CARDS
from core.games.tables.bluff import BET, CHECK, Bluff, BluffPosition
from core.games.tables.codes import CODE
from core.games.tables.game import Level
from tests.core.tables.playing import MEMBERS, NOW, lobby

CARDS = [CODE[card] for card in DUEL_CARDS]
LUCKS = [(n + 0.5) / 2200 for n in range(2200)]


@cache
def chances(view, level):
    chosen = [Bluff().choose(view, level, luck) for luck in LUCKS]
    return {move: chosen.count(move) / len(LUCKS) for move in view.legal}


def best_takings(deals, seat, level):
    """`deals` are positions that look alike from `seat`, each with its probability."""
    first = deals[0][0]
    if not first.due:
        return sum(position.scores[seat] * chance for position, chance in deals)
    (mover,) = first.due

    def after(move):
        for position, chance in deals:
            share = 1 if mover == seat else chances(position.seen_by(mover), level)[move]
            yield position.play(mover, move, ""), chance * share

    takings = [best_takings([*after(move)], seat, level) for move in first.seen_by(mover).legal]
    return max(takings) if mover == seat else sum(takings)


def best_response(seat, level):
    """Chips a hand for the opener (seat 0) or the other, playing as well as can be."""
    deals = [(BluffPosition(1, held), len(CARDS) ** -2) for held in product(CARDS, repeat=2)]
    return sum(
        best_takings([deal for deal in deals if deal[0].held[seat] == own], seat, level)
        for own in CARDS
    )


def test_the_best_response_to_expert_gains_nothing_in_either_seat():
    """The opener's value lies between -second and first, so their sum bounds both gains."""
    first, second = (best_response(seat, Level.EXPERT) for seat in (0, 1))
    assert -1e-9 < first + second < 0.001


@pytest.mark.parametrize("level", [Level.EASY, Level.NORMAL])
def test_the_lower_levels_can_be_beaten(level):
    assert best_response(0, level) + best_response(1, level) > 0.02


def test_experts_bluffs_follow_from_the_secret():
    def experts_move(seed):
        table = lobby(Bluff(), seed=seed, level=Level.EXPERT, is_solo=True)
        position = table.position if table.first else table.play(MEMBERS[0], CHECK, NOW).position
        return position.held[1][0], position.betting[1 - table.first]

    answers = [experts_move(seed) for seed in range(60)]
    assert {move for face, move in answers if face == "J"} == {BET, CHECK}
    assert answers == [experts_move(seed) for seed in range(60)]
