import re

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from core.marking import mark_upload
from tests.core.marking import students
from tests.core.marking.students import LONG, SHORT, styled

WRITERS = {
    "deal": lambda rng: students.deal(rng)[0],
    "duel": students.duel,
    "trick": students.trick,
}
CARD = re.compile("|".join(LONG + SHORT))
programs, randoms = st.sampled_from(list(WRITERS)), st.randoms(use_true_random=True)
examples = settings(max_examples=300, deadline=None)


def marks(lines, rng):
    rows = mark_upload("output.txt", styled(lines, rng).encode())
    return [(row.program, row.mark.result) for row in rows]


@examples
@given(st.lists(programs, min_size=1, max_size=4), randoms)
def test_right_outputs_are_correct_in_any_style_and_number(names, rng):
    lines = [line for name in names for line in WRITERS[name](rng)]
    assert marks(lines, rng) == [(name, "Correct") for name in sorted(set(names))]


@examples
@given(randoms)
def test_the_whole_deck_may_come_first(rng):
    lines = students.trick(rng, shows_deck=True) + students.trick(rng, shows_deck=True)
    assert marks(lines, rng) == [("trick", "Correct")]


@pytest.mark.parametrize("program", ["deal", "trick"])
@examples
@given(rng=randoms)
def test_any_one_changed_card_is_wrong(program, rng):
    text = "\n".join(WRITERS[program](rng))
    card = rng.choice(list(CARD.finditer(text)))
    other = rng.choice([one for one in (LONG if card[0] in LONG else SHORT) if one != card[0]])
    changed = text[: card.start()] + other + text[card.end() :]
    assert marks(changed.split("\n"), rng) == [(program, "Wrong")]


@examples
@given(randoms)
def test_a_changed_answer_is_wrong(rng):
    lines = students.trick(rng)
    at = rng.choice([at for at, line in enumerate(lines) if line.startswith("Which")])
    lines[at] = students.QUESTION + rng.choice("012".replace(lines[at][-1], ""))
    assert marks(lines, rng) == [("trick", "Wrong")]


@examples
@given(st.lists(st.sampled_from(LONG), min_size=2, max_size=2), st.integers(0, 3), randoms)
def test_a_duel_has_one_right_verdict_and_only_faces(cards, chosen, rng):
    if rng.random() < 0.8:
        cards = [students.FACES[LONG.index(card) % 16] for card in cards]
    names = rng.sample(students.NAMES, 2)
    verdicts = [f"{name} wins the game!" for name in names]
    verdicts += ["The game is a draw.", "Violation of Rules!\nGame is void!"]
    first, second = (LONG.index(card) % 13 for card in cards)
    right = 3 if cards[0] == cards[1] else 2 if first == second else int(second > first)
    is_right = chosen == right and set(cards) <= set(students.FACES)
    lines = [f"{names[0]} drew {cards[0]}", f"{names[1]} drew {cards[1]}", verdicts[chosen]]
    assert marks(lines, rng) == [("duel", "Correct" if is_right else "Wrong")]


@examples
@given(programs, randoms)
def test_an_output_cut_off_before_its_last_line_is_not_checked(program, rng):
    text = "\n".join(WRITERS[program](rng))
    cut = text[: rng.randrange(text.rindex("\n") + 2)]
    assert {row.mark.result for row in mark_upload("a.txt", cut.encode())} == {"Not checked"}


@examples
@given(programs, randoms)
def test_an_output_that_scrolled_out_of_the_terminal_is_never_wrong(program, rng):
    lines = WRITERS[program](rng)
    start = rng.randrange(len(lines))
    assume((program, start) != ("trick", 10))  # which leaves a whole game of two rounds
    assert "Wrong" not in dict(marks(lines[start:], rng)).values()


@examples
@given(st.lists(programs, min_size=1, max_size=3), randoms)
def test_jumbled_lines_get_a_row_whose_line_is_in_the_file(names, rng):
    lines = [line for name in names for line in WRITERS[name](rng)]
    for _ in range(rng.randrange(1, 9)):
        moved = lines.pop(rng.randrange(len(lines)))
        lines.insert(rng.randrange(len(lines) + 1), moved[: rng.randrange(80)])
    rows = mark_upload(rng.choice(["a.txt", "missingCards.txt"]), "\n".join(lines).encode())
    assert rows
    assert all(row.mark.line is None or 1 <= row.mark.line <= len(lines) for row in rows)
