"""The computer players of Hearts: as players for an outside arena, and against each other.

    python -m tests.benchmarks.hearts [DEALS]

The arena's `seen` has a seat, a shift, and the cards dealt, passed, received, played and legal.
A card is 4 * rank + suit there, with suits in the order C, D, H, S.
"""

import statistics
import sys
import time
from random import Random

from core.games.tables.codes import CARD
from core.games.tables.game import Level
from core.games.tables.hearts import expert as network_player
from core.games.tables.hearts.rules import Hearts, HeartsPosition, Length, pass_of
from core.games.tables.hearts.view import HeartsView, Passing, points
from tests.core.tables import moon

CODES = [rank + suit for rank in "23456789TJQKA" for suit in "CDHS"]
NUMBERS = {code: number for number, code in enumerate(CODES)}
CARDS = [CARD[code] for code in CODES]
POINTS = list(map(points, CARDS))


def view_of(seen):
    played = [card for _, card in seen.plays]
    leaders, taken = [seat for seat, _ in seen.plays[::4]], [0] * 4
    if len(played) % 4 == 0:
        leaders.append(seen.seat)
    for trick, winner in enumerate(leaders[1:]):
        taken[winner] += sum(POINTS[card] for card in played[4 * trick : 4 * trick + 4])
    hand = {*seen.dealt, *seen.received}.difference(seen.passed, played)
    return HeartsView(
        seat=seen.seat,
        number=1,
        passing=Passing(seen.shift),
        is_passing=bool(seen.shift and not seen.received),
        hand=tuple([CARDS[card] for card in hand]),
        legal=tuple([CODES[card] for card in seen.legal]),
        passed=tuple([CARDS[card] for card in seen.passed]),
        received=tuple([CARDS[card] for card in seen.received]),
        played=tuple([CARDS[card] for card in played]),
        leaders=tuple(leaders),
        taken=tuple(taken),
        results=(),
        target=None,
    )


def expert(seen):
    """The shipped Expert, which also passes by choosing one card three times."""
    if len(seen.legal) == 1:
        return seen.legal[0]
    views = [view_of(seen)]
    (scores,) = network_player.scores(views, network_player.knowledge(views))
    return NUMBERS[max(scores, key=scores.get)]


def _move(view, level, chance):
    if level:
        return Hearts().choose(view, level, chance.random())
    return pass_of(chance.sample(view.legal, 3)) if view.is_passing else chance.choice(view.legal)


def _play(position, levels, chance):
    while position.due:
        seat = position.due[0]
        position = position.play(seat, _move(position.seen_by(seat), levels[seat], chance), "")
    return position


def margin(ours, theirs, deals, seed=1):
    """Two seats against two, each deal twice with the sides swapped. None plays at random."""
    chance, margins = Random(seed), []
    for number in range(deals):
        before = HeartsPosition(Length.TO_100, 1, (), ((0,) * 4,) * (number % 4))
        dealt = Hearts().deal(f"{seed}/{number}", 4, before)
        side, gain = (0, chance.randrange(1, 4)), 0
        for first, second, sign in ((ours, theirs, 1), (theirs, ours, -1)):
            levels = [first if seat in side else second for seat in range(4)]
            taken = _play(dealt, levels, chance).results[-1]
            gain += sign * (sum(taken) - 2 * sum(taken[seat] for seat in side))
        margins.append(gain / 4)
    return statistics.fmean(margins), 1.96 * statistics.stdev(margins) / deals**0.5


def cost(deals):
    """Expert's CPU seconds for a card, where it has more than one to choose from."""
    chance, spent = Random(0), []
    for number in range(deals):
        position = Hearts().deal(f"cost/{number}", 4, None)
        while position.due:
            view, began = position.seen_by(position.due[0]), time.process_time()
            move = _move(view, Level.EXPERT, chance)
            if len(view.legal) > 1 and not view.is_passing:
                spent.append(time.process_time() - began)
            position = position.play(view.seat, move, "")
    return statistics.fmean(spent)


def best_recipe(level, deals):
    """Try every recipe for the moon, then the best few again, and last the best on new deals."""
    recipes = moon.RECIPES
    for kept, hands in ((12, deals // 20), (1, deals // 2)):
        shares = {one: moon.moons(one, level, hands, seed=hands) for one in recipes}
        recipes = sorted(shares, key=shares.get)[-kept:]
    share = moon.moons(recipes[0], level, 2 * deals, seed=0)
    return recipes[0], share, 1.96 * (share * (1 - share) / (2 * deals)) ** 0.5


def main(deals):
    print("| player | opponent | margin | CPU s |\n|---|---|---|---|")
    for ours, theirs in zip(Level, (None, *Level), strict=False):
        began = time.process_time()
        mean, error = margin(ours, theirs, deals)
        spent = time.process_time() - began
        print(f"| {ours} | {theirs or 'random'} | {mean:+.2f} ± {error:.2f} | {spent:.0f} |")
    print("\n| against | the best recipe for the moon | shoots it in |\n|---|---|---|")
    for level in Level:
        recipe, share, error = best_recipe(level, deals)
        print(f"| {level} | {', '.join(recipe)} | {share:.1%} ± {error:.1%} |", flush=True)
    print(f"\nExpert takes {1000 * cost(min(deals, 200)):.2f} ms to choose a card.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2000)
