from itertools import product

import pytest

from core.errors import RuleError
from core.games.grid import Grid
from core.games.trick import Kind, Setup, Trick, lay_out
from core.members import Member
from tests.core.figures import EXAMPLE, GRIDS, POSITIONS, TRANSCRIPT, cards

SETUPS = [
    *(Setup("Mary", kind) for kind in (Kind.CLASSIC, Kind.SQUARE, Kind.WHOLE_DECK)),
    *(Setup("Mary", Kind.POSITION, position) for position in range(1, 28)),
]


def started(setup=SETUPS[0], answers=()):
    return Trick("secret", Member(1, "Mary"), setup, has_started=True, answers=answers)


def test_the_classic_example():
    assert (
        list(Grid(7, 3).gather(EXAMPLE["layout"], EXAMPLE["answer"], place=1)) == EXAMPLE["redeal"]
    )


def test_the_classic_transcript():
    layouts = lay_out(cards(TRANSCRIPT["layouts"][0]), SETUPS[0], TRANSCRIPT["answers"])
    assert [layout.cards for layout in layouts[:3]] == list(map(cards, TRANSCRIPT["layouts"]))
    assert layouts[3].cards[:11] == cards([*TRANSCRIPT["dealt"], TRANSCRIPT["secret"]])
    assert layouts[3].possible == set(cards([TRANSCRIPT["secret"]]))


def test_all_114_grids():
    assert len(GRIDS) == 114
    for rows, columns, place, row, column, rounds in GRIDS:
        grid = Grid(rows, columns)
        assert grid.method == (place - 1, (row - 1) * columns + column - 1, rounds)
        for card in range(grid.size):
            pile = range(grid.size)
            for _ in range(rounds):
                pile = grid.gather(pile, pile.index(card) % columns, place - 1)
            assert pile[grid.method.spot] == card


def test_all_27_positions():
    for places, position in zip(product(range(3), repeat=3), POSITIONS, strict=True):
        assert Setup("Mary", Kind.POSITION, position).places == places


@pytest.mark.parametrize("setup", SETUPS, ids=lambda setup: f"{setup.kind} {setup.position}")
def test_every_card_is_found(setup):
    before = {Kind.CLASSIC: 10, Kind.SQUARE: 24, Kind.WHOLE_DECK: 17}.get(
        setup.kind
    ) or setup.position - 1
    for card in started(setup).layouts[0].cards:
        trick = started(setup)
        while not trick.is_answered:
            trick = trick.answer(trick.layouts[-1].cards.index(card) % trick.grid.columns)
        dealt, secret = trick.reveal()
        assert (len(dealt), secret) == (before, card)


def test_of_27_ways_to_answer_21_find_a_card_each_and_6_none():
    tricks = [started(answers=answers) for answers in product(range(3), repeat=3)]
    assert len({trick.reveal()[1] for trick in tricks if trick.is_over}) == 21
    contradicted = [trick for trick in tricks if trick.is_contradicted]
    assert len(contradicted) == 6
    for trick in contradicted:
        assert trick.undo().answers == trick.answers[:2]
        with pytest.raises(RuleError, match="not found"):
            trick.reveal()


@pytest.mark.parametrize(
    "move",
    [
        lambda: started().answer(3),
        lambda: started().answer(-1),
        lambda: started().undo(),
        lambda: started().aim_at(3),
        lambda: started(answers=(1, 1, 1)).answer(0),
        lambda: started(answers=(1, 1, 1)).start_over("other", SETUPS[0]),
        lambda: Setup("Mary", Kind.POSITION, 28),
        lambda: Trick("secret", Member(1, "Mary"), Setup("Mary", Kind.POSITION)).start(),
    ],
)
def test_moves_against_the_rules(move):
    with pytest.raises(RuleError):
        move()
