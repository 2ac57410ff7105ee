import hashlib
from collections import Counter
from datetime import UTC, datetime
from itertools import product
from pathlib import Path

import pytest

from core.cards.draws import commitment
from core.errors import RuleError
from core.games.duel import DUEL_CARDS, Duel, Result, Showdown, Side
from core.games.lobby import Lobby
from core.games.tournament import SEATS, Tournament
from core.language import ENGLISH
from core.members import Member
from tests import verifier
from tests.core.figures import cards

NOW = datetime(2027, 1, 2, tzinfo=UTC)
MARY, JACK = Member(1, "Mary"), Member(2, "Jack")
CHALLENGE = Lobby.open(MARY, 2, NOW, invited=JACK)


def secret(seed):
    return hashlib.sha256(str(seed).encode()).hexdigest()


def chi_squared(counts, weights):
    total = sum(counts)
    expected = [total * weight / sum(weights) for weight in weights]
    return sum((seen - due) ** 2 / due for seen, due in zip(counts, expected, strict=True))


def played_out(size, seed):
    entrants = tuple(Member(number, f"P{number}") for number in range(size))
    table = Tournament(secret(seed), Lobby(entrants[0], entrants, SEATS, NOW))
    table = table.start(entrants[0], NOW, seed)
    while not table.is_over:
        with pytest.raises(RuleError, match="when the game is over"):
            table.revealed_secret()
        table = table.next_round(entrants[0], NOW)
    return table


@pytest.mark.parametrize(
    ("jacks", "verdict"),
    [
        ("Ace of Diamonds", ["Jack wins the game!"]),
        ("King of Spades", ["The game is a draw."]),
        ("King of Hearts", ["Violation of Rules!", "Game is void!"]),
    ],
)
def test_the_classic_lines(jacks, verdict):
    game = Showdown("", JACK, MARY, *cards([jacks, "King of Hearts"]))
    lines = [ENGLISH.text(line) for line in game.lines(first=MARY)]
    assert lines == ["Mary drew King of Hearts", f"Jack drew {jacks}", *verdict]


def test_all_256_duels():
    faces = ["Jack", "Queen", "King", "Ace"]
    results = Counter()
    for marys, jacks in product(DUEL_CARDS, repeat=2):
        lead = faces.index(str(marys).split()[0]) - faces.index(str(jacks).split()[0])
        tie = "void" if marys == jacks else "draw"
        result = Showdown("", MARY, JACK, marys, jacks).result_for(MARY)
        assert result == ("win" if lead > 0 else "loss" if lead < 0 else tie)
        results[result] += 1
    assert [results[result] for result in Result] == [96, 96, 48, 16]


@pytest.mark.parametrize("side", Side)
def test_outcomes_fall_6_6_3_1_and_the_verifier_agrees(side):
    results = Counter()
    for seed in range(16_000):
        (game,) = Duel(secret(seed), CHALLENGE).take(JACK, side, NOW).games
        assert (str(game.left_card), str(game.right_card)) == verifier.duel_cards(
            secret(seed), "duel/1"
        )
        results[game.result_for(MARY)] += 1
    # Three degrees of freedom pass 16.3 once in 1,000.
    assert chi_squared([results[result] for result in Result], [6, 6, 3, 1]) < 16.3


def test_the_worked_example_in_the_docs():
    example = "0123456789abcdef" * 4
    game = Showdown.draw(example, "duel/1", MARY, JACK)
    for figure in (example, commitment(example), f"11: {game.left_card}", f"8: {game.right_card}"):
        assert figure in (Path(__file__).parents[2] / "docs/fairness.md").read_text("utf-8")


@pytest.mark.parametrize("best_of", [3, 5, 7])
def test_a_series_ends_at_a_majority_of_wins_and_keeps_its_secret_until_then(best_of):
    for seed in range(200):
        duel = Duel(secret(seed), CHALLENGE, best_of).take(JACK, Side.LEFT, NOW)
        while not duel.is_over:
            with pytest.raises(RuleError, match="when the game is over"):
                duel.revealed_secret()
            duel = duel.next_game(MARY)
        winners = Counter(game.winner for game in duel.games if game.winner)
        assert winners.pop(duel.games[-1].winner) == best_of // 2 + 1 > winners.total()
        assert {game.left for game in duel.games} == {JACK}
        with pytest.raises(RuleError):
            duel.next_game(MARY)


def test_a_table_of_two_plays_one_game_however_it_ends():
    tables = [played_out(2, seed) for seed in range(100)]
    assert {(len(table.games), table.champion) for table in tables} == {(1, None)}
    assert {table.games[0].result_for(table.entrants[0]) for table in tables} == set(Result)


def test_every_size_of_tournament_ends_with_one_unbeaten_champion():
    for size in range(3, 257):
        table = played_out(size, seed=size)
        losers = [game.rival_of(game.winner) for game in table.games if game.winner]
        assert Counter([*losers, table.champion]) == Counter(table.entrants)
        assert not any(round_.byes for round_ in table.rounds[1:])
        assert verifier.champion(table.revealed_secret(), size, table.entrants) == table.champion


@pytest.mark.parametrize(("size", "one_in_a_thousand"), [(3, 13.8), (5, 18.5), (12, 31.3)])
def test_no_seat_is_favoured(size, one_in_a_thousand):
    tables = [played_out(size, seed) for seed in range(3000)]
    titles = Counter(table.champion.id for table in tables)
    byes = Counter(member.id for table in tables for member in table.rounds[0].byes)
    for counts in (titles, byes):
        assert chi_squared([counts[seat] for seat in range(size)], [1] * size) < one_in_a_thousand


def test_the_257th_finds_the_table_full():
    table = Tournament("secret", Lobby.open(MARY, SEATS, NOW))
    for number in range(2, 257):
        table = table.join(Member(number, ""), NOW)
    with pytest.raises(RuleError, match="table is full"):
        table.join(Member(257, ""), NOW)
