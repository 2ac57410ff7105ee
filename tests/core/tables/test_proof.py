"""Verify, and its proof.txt, which is run as a member would run it."""

import re
from itertools import islice
from random import Random

import pytest

from bot.features import FEATURES
from bot.features.tables.game import TableGame
from bot.features.tables.proof import proof_screen
from bot.ui.markup import escape
from bot.ui.screen import Download, Text
from core.games.tables.blackjack import Blackjack
from core.games.tables.bluff import FOLD, Bluff
from core.games.tables.codes import cards
from core.games.tables.eights.rules import Eights
from core.games.tables.hearts.rules import Hearts, Length
from core.language import ENGLISH, language_for, locales
from core.members import Member, with_members
from tests import verifier
from tests.core.tables.playing import GAMES, MEMBERS, course, finished, secret_of, started

ABOUT = {type(one.usual_rules): one.about for one in FEATURES if isinstance(one, TableGame)}


def shown(table):
    blocks = proof_screen(ABOUT[type(table.rules)], table.proof()).blocks
    return "\n".join(escape(line) for one in blocks if isinstance(one, Text) for line in one.lines)


def file_of(table, language=ENGLISH):
    blocks = proof_screen(ABOUT[type(table.rules)], table.proof()).blocks
    (file,) = (one for one in blocks if isinstance(one, Download))
    assert file.name == "proof.txt"
    return file.content(language)


def short(codes):
    return " ".join(card.short for card in cards(codes))


def verified(table):
    file = file_of(table)
    assert verifier.run(file) == verifier.promised(file)
    return verifier.promised(file)


@pytest.mark.parametrize("length", Length)
def test_the_verifier_prints_the_hands_that_were_dealt_in_hearts(length):
    tables = list(course(started(Hearts(length), members=4), Random(1)))
    printed, last = verified(tables[-1]), tables[-1].position.number
    for number in range(1, last + 1):
        deal = next(table.position for table in tables if table.position.number == number)
        for seat, hand in enumerate(deal.hands):
            assert f"Hand {number}, seat {seat + 1}: {short(hand)}\n" in printed
            assert (f"{MEMBERS[seat].name} · {short(hand)}" in shown(tables[-1])) == (
                number > last - 4
            )


@pytest.mark.parametrize("plain", [False, True])
@pytest.mark.parametrize("seats", range(2, 8))
def test_the_verifier_follows_crazy_eights_through_its_refills(seats, plain):
    refills = 0
    for seed in range(5):
        dealt = started(Eights(is_plain=plain), seats, seed)
        table = finished(dealt, Random(seed))
        refills += table.position.refills
        assert f"Dealt to seat 2: {short(dealt.position.hands[1])}\n" in verified(table)
    assert refills


@pytest.mark.parametrize("seats", [1, 5])
def test_the_verifier_prints_every_card_that_was_seen_in_blackjack(seats):
    tables = list(course(started(Blackjack(), seats), Random(2)))
    ends = [table.position for table in tables if not table.position.due]
    for line, end in zip(verified(tables[-1]).splitlines(), ends, strict=True):
        seen = short(end.dealer + tuple(card for box in end.boxes for card in box.held))
        assert sorted(line.split()[2:]) == sorted(seen.split())
        assert line in shown(tables[-1])


def test_verify_shows_both_cards_of_every_bluff_hand_even_a_folded_one():
    tables = list(course(started(Bluff(), members=1), Random(3)))
    ends = [table.position for table in tables if not table.position.due]
    lines = [f"Hand {end.number}: {short(end.held)}" for end in ends]
    assert len(ends) == 10
    assert any(FOLD in end.betting for end in ends)
    assert verified(tables[-1]).splitlines() == [f"Seat {tables[0].first + 1} starts.", *lines]
    assert "\n".join(lines) in shown(tables[-1])


@pytest.mark.parametrize("presses", [0, 5])
@pytest.mark.parametrize("game", GAMES)
def test_a_cancelled_game_can_be_verified(game, presses):
    *_, table = islice(course(started(GAMES[game], members=1), Random(4)), presses + 1)
    table = table.cancel(MEMBERS[0])
    assert verified(table)
    assert f"`{table.secret}`" in shown(table)
    assert f"`{table.seen_by(None).commitment}`" in shown(table)


def test_verify_calls_a_computer_what_the_table_called_it():
    assert "Right: Croupier" in shown(finished(started(Bluff(), members=1), Random(0)))
    assert "Computer 3 🤖" in shown(finished(started(Hearts(), members=1), Random(0)))


def test_the_verifier_refuses_another_secret():
    table = finished(started(Bluff()), Random(5))
    forged = file_of(table).replace(table.secret.encode(), secret_of("another").encode())
    assert verifier.run(forged) == "That is not the secret.\n"


def test_seats_are_numbered_as_on_the_screens():
    table = finished(started(Hearts(Length.ONE_HAND), members=1), Random(0))
    text = file_of(table).decode()
    assert "# Seat 1: Mary\n# Seat 2: Computer 2\n" in text
    assert set(re.findall(r" (\d):", text.partition("Hearts):")[2].split("\n")[1])) == set("1234")
    assert "docs/" not in text


@pytest.mark.parametrize("locale", locales())
def test_the_file_runs_in_every_language_and_no_name_becomes_code(locale):
    table = finished(started(Eights()), Random(0))
    table = with_members(table, lambda one: Member(one.id, f"{one.id}\rprint(7)\n\"'\\"))
    assert verifier.run(file_of(table, language_for(locale))) == verified(table)
