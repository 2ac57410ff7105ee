"""Which turns Review picks, and what it says of them."""

from dataclasses import replace
from random import Random

import pytest

from core.games.tables.codes import CARD, cards
from core.games.tables.game import Level
from core.games.tables.hearts.expert import probabilities
from core.games.tables.hearts.reasons import reason, reason_for_a_pass
from core.games.tables.hearts.review import cards_in, review, sureness, why
from core.games.tables.hearts.rules import Hearts, Length
from core.games.tables.hearts.view import HeartsView, Passing
from core.games.tables.hints import experts_choice
from core.language import ENGLISH
from tests.core.tables.playing import (
    MEMBERS,
    NOW,
    any_move,
    course,
    finished,
    lobby,
    moved,
    started,
)

MARY = MEMBERS[0]


def how_sure(game, own, experts):
    return sureness(game, own, experts, *probabilities([game]))


def test_the_three_surest_turns_of_the_hand_are_shown_as_they_were_seen():
    rng, table, turns = Random(0), lobby(Hearts(), is_solo=True), {n: [] for n in range(1, 5)}
    while not table.is_over:
        if not table.due:
            table = table.next_hand(MARY, NOW)
        game = table.seen_by(MARY).game
        move = any_move(game, rng)
        turns[game.number].append(
            (game, cards_in(move), cards_in(experts_choice(table.rules, game)))
        )
        table = table.play(MARY, move, NOW)
    for number, made in turns.items():
        differing = [turn for turn in made if how_sure(*turn) is not None]
        surest = sorted(differing, key=lambda turn: -how_sure(*turn))[:3]
        lessons = review(table, MARY, number)
        assert [(one.view.game, one.own, one.experts) for one in lessons] == surest
        assert how_sure(*surest[0]) > 0.5


def test_moves_that_the_computer_made_are_left_out():
    rng, table = Random(0), started(Hearts(Length.ONE_HAND), level=Level.EASY).resign(MARY, NOW)
    while len(table.position.played) < 36:
        table = moved(table, rng)
    table = finished(table.take_seat(MARY, NOW), rng)

    def moments(table):
        return [len(lesson.view.game.played) for lesson in review(table, MARY, 1)]

    assert min(moments(table), default=36) >= 36 > min(moments(replace(table, stood_in=())))


def test_moves_that_the_computer_made_in_a_later_hand_are_left_out():
    rng, table = Random(0), started(Hearts(), level=Level.EASY)
    while table.position.number < 3:
        table = moved(table, rng)
    table = table.resign(MARY, NOW)
    while table.position.due:
        table = moved(table, rng)
    assert review(table, MARY, 2)
    assert not review(table, MARY, 3)
    assert review(replace(table, stood_in=()), MARY, 3)


def seen(hand, trick="", before="2C 3C 4C 5C", taken=(0, 0, 0, 0)):
    """Seat 0's view, with `trick` on the table."""
    played, leader = cards(f"{before} {trick}".split()), -len(trick.split()) % 4
    held, leaders = hand.split(), (leader,) * (len(played) // 4 + 1)
    return HeartsView(
        *(0, 4, Passing.NONE, False, cards(held), tuple(held), (), (), played, leaders, taken),
        results=(),
        target=None,
    )


@pytest.mark.parametrize(
    ("game", "pair", "are_alike"),
    [
        (seen("7D 8D 9D"), "7D 9D", True),
        (seen("7D 9D"), "7D 9D", False),
        (seen("7D 9D", before="2C 3C 4C 8D"), "7D 9D", True),
        (seen("7D 9D", trick="8D"), "7D 9D", False),
        (seen("7D 8S"), "7D 8S", False),
        (seen("JS QS KS"), "JS QS", False),
        (seen("JS QS KS"), "JS KS", True),
    ],
)
def test_touching_cards_are_one_choice(game, pair, are_alike):
    own, experts = cards(pair.split())
    assert (how_sure(game, [own], [experts]) is None) == are_alike


@pytest.mark.parametrize(
    ("game", "pair", "words"),
    [
        (seen("3S QS", "KS"), "3S QS", "someone else takes her"),
        (seen("3S QS", "JS"), "3S QS", "keeps your lower"),
        (seen("3D KD", "9D AH"), "KD 3D", "stays under the 9♦"),
        (seen("3D 8D", "9D"), "3D 8D", "lose a later trick"),
        (seen("3D 8D", "9D"), "8D 3D", None),
        (seen("AS 3H", "9D"), "3H AS", "could catch her"),
        (seen("6C 7H 9H", "9D"), "7H 6C", "With no Clubs left"),
        (seen("KS QS", "2S 3S 4S"), "QS KS", "her own 13 points"),
        (seen("3D KD", "9D 2D 4D"), "3D KD", "for free"),
        (seen("3D KD", "9D 2D 4H"), "3D KD", "keeps your lower 3♦"),
        (seen("3D KD", "9D 2D"), "3D KD", "keeps your lower 3♦"),
        (seen("8D TD", "9D"), "8D TD", None),
        (seen("KD 9D 4H 5H", "9C"), "KD 4H", "gives a point"),
        (seen("KD 9D 4H 5H", "9C"), "5H 4H", None),
        (seen("3D KD", "9D 2D 4H", taken=(0, 20, 0, 0)), "3D KD", "rules out a moon"),
        (seen("3D KD", "9D 2D 4H", taken=(0, 20, 1, 0)), "3D KD", "keeps your lower"),
        (seen("3C KC", "2C 9C", before=""), "3C KC", "first trick"),
        (seen("KS 9D"), "KS 9D", "could fall under your K♠"),
        (seen("AD 9D"), "AD 9D", "Nobody can beat your A♦"),
        (seen("9S 9D"), "9D 9S", "force her out"),
        (seen("6C 9D"), "9D 6C", "sure to lose"),
        (seen("7C 9D"), "9D 7C", None),
        (seen("QS 9D"), "QS 9D", "leading the Q♠"),
        (seen("3S QS 9D"), "3S 9D", "as a guard"),
        (seen("3D 9D"), "3D 9D", "keeps your lower 3♦"),
        (seen("3D 9D"), "9D 3D", None),
    ],
)
def test_a_reason_is_given_only_where_it_is_true(game, pair, words):
    why = reason(game, *(CARD[code] for code in pair.split()))
    assert words in ENGLISH.text(why) if words else why is None


@pytest.mark.parametrize(
    ("spades", "own", "experts", "words"),
    [
        ("3S QS", "AD KD 9H", "AD KD QS", "keeping the Q♠ could cost"),
        ("3S 4S 5S 6S QS", "AD KD 9H", "AD KD QS", "the Q♠ is a good one to lose"),
        ("QS AS", "AD KD AS", "AD KD QS", None),
        ("3S JS", "AD KD JS", "AD KD 9H", "as a guard"),
        ("3S", "AD KD 9H", "AD KD 5C", "all your Clubs"),
        ("3S", "AD 2H 9H", "AD KD 9H", "the K♦ is a good one to lose"),
        ("3S", "AD KD 9H", "AD KD 2H", None),
    ],
)
def test_a_reason_for_a_pass_is_given_only_where_it_is_true(spades, own, experts, words):
    game = seen(f"{spades} 5C 2D KD AD 2H 4H 9H", before="")
    why = reason_for_a_pass(game, cards(own.split()), cards(experts.split()))
    assert words in ENGLISH.text(why) if words else why is None


def test_most_hints_have_a_reason_from_the_position():
    told = []
    for seed in range(10):
        for table in course(started(Hearts(Length.ONE_HAND), 1, seed), Random(seed)):
            if len((game := table.seen_by(MEMBERS[0]).game).legal) > 1:
                told.append(why(game, experts_choice(table.rules, game))[1].template)
    assert len(set(told)) > 10
    assert sum(one.startswith("No simple rule") for one in told) < len(told) / 4
