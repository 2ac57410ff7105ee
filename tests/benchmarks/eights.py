"""Expert at Crazy Eights, against a table of each weaker player, with its seat rotated.

python -m tests.benchmarks.eights [--games 10000] [--seats 2 4] [--plain]
"""

import argparse
from hashlib import sha256
from math import sqrt
from random import Random

from core.games.tables.eights.rules import Eights
from core.games.tables.game import Level

RIVALS = {"random": None, "Easy": Level.EASY, "Normal": Level.NORMAL}


def expert_wins(rules: Eights, seats: int, rival: Level | None, game: int) -> bool:
    """A rival with no level makes any legal move, Draw and Pass among them."""
    secret, luck, expert = sha256(f"eights {game}".encode()).hexdigest(), Random(game), game % seats
    position = rules.deal(secret, seats, None)
    while position.due:
        (seat,) = position.due
        view, level = position.seen_by(seat), Level.EXPERT if seat == expert else rival
        move = rules.choose(view, level, luck.random()) if level else luck.choice(view.legal)
        position = position.play(seat, move, secret)
    return not position.hands[expert]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--seats", type=int, nargs="+", default=[2, 4], choices=range(2, 8))
    parser.add_argument("--plain", action="store_true")
    asked = parser.parse_args()
    rules, games = Eights(is_plain=asked.plain), asked.games
    print("| seats | against | even share | Expert wins (95% interval) |\n|---|---|---|---|")
    for seats in asked.seats:
        for name, rival in RIVALS.items():
            share = sum(expert_wins(rules, seats, rival, game) for game in range(games)) / games
            margin = 1.96 * sqrt(share * (1 - share) / games)
            print(
                f"| {seats} | {name} | {1 / seats:.1%} | {share:.1%} ± {margin:.1%} |", flush=True
            )


if __name__ == "__main__":
    main()
