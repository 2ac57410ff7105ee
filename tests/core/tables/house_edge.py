"""Blackjack by the chart. For a long run: `python -m tests.core.tables.house_edge HANDS`."""

import sys
from collections import Counter
from math import sqrt

from core.games.tables.blackjack import STAKE, Blackjack
from tests.core.tables.playing import secret_of

# Basic strategy for four to eight decks, where the dealer stands on soft 17 and a split hand may
# double. It takes nothing from the bot's own. D doubles or else hits, and d doubles or else stands.
CHART = {  # against 2 to 10, then the Ace
    "hard 8": "HHHHHHHHHH",
    "hard 9": "HDDDDHHHHH",
    "hard 10": "DDDDDDDDHH",
    "hard 11": "DDDDDDDDDH",
    "hard 12": "HHSSSHHHHH",
    "hard 13": "SSSSSHHHHH",
    "hard 14": "SSSSSHHHHH",
    "hard 15": "SSSSSHHHHH",
    "hard 16": "SSSSSHHHHH",
    "hard 17": "SSSSSSSSSS",
    "soft 13": "HHHDDHHHHH",
    "soft 14": "HHHDDHHHHH",
    "soft 15": "HHDDDHHHHH",
    "soft 16": "HHDDDHHHHH",
    "soft 17": "HDDDDHHHHH",
    "soft 18": "SddddSSHHH",
    "soft 19": "SSSSSSSSSS",
    "pair 2": "PPPPPPHHHH",
    "pair 3": "PPPPPPHHHH",
    "pair 4": "HHHPPHHHHH",
    "pair 5": "DDDDDDDDHH",
    "pair 6": "PPPPPHHHHH",
    "pair 7": "PPPPPPHHHH",
    "pair 8": "PPPPPPPPPP",
    "pair 9": "PPPPPSPPSS",
    "pair 10": "SSSSSSSSSS",
    "pair 11": "PPPPPPPPPP",
}
WORTH = dict(zip("23456789TJQKA", (2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 11), strict=True))


def count(held):
    """The total, and how many Aces still count 11."""
    points, aces = sum(WORTH[card[0]] for card in held), sum(card[0] == "A" for card in held)
    while points > 21 and aces:
        points, aces = points - 10, aces - 1
    return points, aces


def by_the_chart(held, up, is_split):
    points, aces = count(held)
    row = f"soft {min(points, 19)}" if aces else f"hard {min(max(points, 8), 17)}"
    if len(held) == 2 and not is_split and WORTH[held[0][0]] == WORTH[held[1][0]]:
        row = f"pair {WORTH[held[0][0]]}"
    letter = CHART[row][WORTH[up[0]] - 2]
    if letter in "Dd" and len(held) == 2:
        return "double"
    return {"H": "hit", "D": "hit", "S": "stand", "d": "stand", "P": "split"}[letter]


def stakes_won(seed):
    secret = secret_of(seed)
    position = Blackjack().deal(secret, 1, None)
    while position.due:
        box = position.boxes[position.turn]
        move = by_the_chart(box.held, position.dealer[0], box.is_split)
        position = position.play(0, move, secret)
    return position.scores[0] / STAKE


def house_edge(hands):
    """In percent of the first stake, with its standard error."""
    results = Counter(map(stakes_won, range(hands)))
    mean = sum(won * times for won, times in results.items()) / hands
    variance = sum((won - mean) ** 2 * times for won, times in results.items()) / (hands - 1)
    return -100 * mean, 100 * sqrt(variance / hands)


if __name__ == "__main__":
    print("{:.3f}% ± {:.3f}%".format(*house_edge(int(sys.argv[1]))))
