"""Published and classic figures that the trick engine must reproduce."""

from core.cards import STANDARD_DECK


def cards(names):
    by_name = {str(card): card for card in STANDARD_DECK}
    return tuple(by_name[name] for name in names)


# fmt: off
# The console program's example, row by row. It has the 2 of Spades twice.
EXAMPLE = {
    "layout": [
        "Ace of Hearts", "Jack of Spades", "7 of Clubs", "2 of Spades", "2 of Spades",
        "3 of Spades", "3 of Diamonds", "4 of Diamonds", "10 of Hearts", "10 of Clubs",
        "8 of Hearts", "9 of Diamonds", "Jack of Hearts", "9 of Clubs", "Jack of Clubs",
        "Queen of Clubs", "Queen of Hearts", "King of Diamonds", "7 of Diamonds", "King of Spades",
        "6 of Clubs",
    ],
    "answer": 0,
    "redeal": [
        "Jack of Spades", "2 of Spades", "4 of Diamonds", "8 of Hearts", "9 of Clubs",
        "Queen of Hearts", "King of Spades", "Ace of Hearts", "2 of Spades", "3 of Diamonds",
        "10 of Clubs", "Jack of Hearts", "Queen of Clubs", "7 of Diamonds", "7 of Clubs",
        "3 of Spades", "10 of Hearts", "9 of Diamonds", "Jack of Clubs", "King of Diamonds",
        "6 of Clubs",
    ],
}

# A whole run of the console program.
TRANSCRIPT = {
    "layouts": [
        [
            "9 of Clubs", "7 of Clubs", "8 of Hearts", "6 of Spades", "Jack of Clubs",
            "King of Spades", "Jack of Hearts", "4 of Diamonds", "8 of Diamonds", "6 of Hearts",
            "Jack of Diamonds", "8 of Spades", "8 of Clubs", "King of Clubs", "9 of Hearts",
            "4 of Hearts", "Ace of Clubs", "Ace of Spades", "10 of Diamonds", "5 of Spades",
            "3 of Diamonds",
        ],
        [
            "9 of Clubs", "6 of Spades", "Jack of Hearts", "6 of Hearts", "8 of Clubs",
            "4 of Hearts", "10 of Diamonds", "7 of Clubs", "Jack of Clubs", "4 of Diamonds",
            "Jack of Diamonds", "King of Clubs", "Ace of Clubs", "5 of Spades", "8 of Hearts",
            "King of Spades", "8 of Diamonds", "8 of Spades", "9 of Hearts", "Ace of Spades",
            "3 of Diamonds",
        ],
        [
            "6 of Spades", "8 of Clubs", "7 of Clubs", "Jack of Diamonds", "5 of Spades",
            "8 of Diamonds", "Ace of Spades", "Jack of Hearts", "4 of Hearts", "Jack of Clubs",
            "King of Clubs", "8 of Hearts", "8 of Spades", "3 of Diamonds", "9 of Clubs",
            "6 of Hearts", "10 of Diamonds", "4 of Diamonds", "Ace of Clubs", "King of Spades",
            "9 of Hearts",
        ],
    ],
    "answers": (1, 2, 0),
    "dealt": [
        "8 of Clubs", "5 of Spades", "Jack of Hearts", "King of Clubs", "3 of Diamonds",
        "10 of Diamonds", "King of Spades", "6 of Spades", "Jack of Diamonds", "Ace of Spades",
    ],
    "secret": "Jack of Clubs",
}

# OEIS A264386: where the card ends, for each way of placing the named pile in three rounds.
POSITIONS = [
    1, 10, 19, 4, 13, 22, 7, 16, 25, 2, 11, 20, 5, 14, 23, 8, 17, 26, 3, 12, 21, 6, 15, 24, 9, 18,
    27,
]

# Answers to "Cardiology" (ICPC World Finals 2020), counted from 1:
# rows, columns, pick-up place, final row, final column, rounds.
GRIDS = [
    [2, 2, 1, 1, 1, 2], [3, 2, 1, 1, 1, 3], [4, 2, 1, 1, 1, 3], [5, 2, 1, 1, 1, 4],
    [6, 2, 1, 1, 1, 4], [7, 2, 1, 1, 1, 4], [8, 2, 1, 1, 1, 4], [9, 2, 1, 1, 1, 5],
    [10, 2, 1, 1, 1, 5], [11, 2, 1, 1, 1, 5], [12, 2, 1, 1, 1, 5], [13, 2, 1, 1, 1, 5],
    [14, 2, 1, 1, 1, 5], [15, 2, 1, 1, 1, 5], [16, 2, 1, 1, 1, 5], [17, 2, 1, 1, 1, 6],
    [18, 2, 1, 1, 1, 6], [19, 2, 1, 1, 1, 6], [20, 2, 1, 1, 1, 6], [21, 2, 1, 1, 1, 6],
    [22, 2, 1, 1, 1, 6], [23, 2, 1, 1, 1, 6], [24, 2, 1, 1, 1, 6], [25, 2, 1, 1, 1, 6],
    [26, 2, 1, 1, 1, 6], [2, 3, 1, 1, 1, 2], [3, 3, 2, 2, 2, 2], [4, 3, 1, 1, 1, 3],
    [5, 3, 2, 3, 2, 3], [6, 3, 1, 1, 1, 3], [7, 3, 2, 4, 2, 3], [8, 3, 1, 1, 1, 3],
    [9, 3, 2, 5, 2, 3], [10, 3, 1, 1, 1, 4], [11, 3, 2, 6, 2, 4], [12, 3, 1, 1, 1, 4],
    [13, 3, 2, 7, 2, 4], [14, 3, 1, 1, 1, 4], [15, 3, 2, 8, 2, 4], [16, 3, 1, 1, 1, 4],
    [17, 3, 2, 9, 2, 4], [2, 4, 2, 1, 3, 2], [3, 4, 1, 1, 1, 2], [4, 4, 2, 2, 2, 2],
    [5, 4, 2, 2, 3, 3], [6, 4, 1, 1, 1, 3], [7, 4, 2, 3, 2, 3], [8, 4, 2, 3, 3, 3],
    [9, 4, 1, 1, 1, 3], [10, 4, 2, 4, 2, 3], [11, 4, 2, 4, 3, 4], [12, 4, 1, 1, 1, 3],
    [13, 4, 2, 5, 2, 3], [2, 5, 2, 1, 3, 2], [3, 5, 3, 2, 3, 2], [4, 5, 1, 1, 1, 2],
    [5, 5, 3, 3, 3, 2], [6, 5, 2, 2, 3, 3], [7, 5, 3, 4, 3, 3], [8, 5, 1, 1, 1, 3],
    [9, 5, 3, 5, 3, 3], [10, 5, 2, 3, 3, 3], [2, 6, 2, 1, 3, 2], [3, 6, 2, 1, 4, 2],
    [4, 6, 3, 2, 4, 2], [5, 6, 1, 1, 1, 2], [6, 6, 3, 3, 3, 2], [7, 6, 2, 2, 3, 3],
    [8, 6, 3, 4, 2, 3], [2, 7, 2, 1, 3, 2], [3, 7, 4, 2, 4, 2], [4, 7, 3, 2, 3, 2],
    [5, 7, 4, 3, 4, 2], [6, 7, 1, 1, 1, 2], [7, 7, 4, 4, 4, 2], [2, 8, 3, 1, 5, 2],
    [3, 8, 2, 1, 4, 2], [4, 8, 2, 1, 5, 2], [5, 8, 3, 2, 4, 2], [6, 8, 4, 3, 5, 2],
    [2, 9, 3, 1, 5, 2], [3, 9, 5, 2, 5, 2], [4, 9, 4, 2, 5, 2], [5, 9, 5, 3, 5, 2],
    [2, 10, 3, 1, 5, 2], [3, 10, 5, 2, 4, 2], [4, 10, 2, 1, 5, 2], [5, 10, 2, 1, 6, 2],
    [2, 11, 3, 1, 5, 2], [3, 11, 6, 2, 6, 2], [4, 11, 5, 2, 7, 2], [2, 12, 4, 1, 7, 2],
    [3, 12, 3, 1, 7, 2], [4, 12, 5, 2, 6, 2], [2, 13, 4, 1, 7, 2], [3, 13, 7, 2, 7, 2],
    [4, 13, 5, 2, 5, 2], [2, 14, 4, 1, 7, 2], [3, 14, 3, 1, 7, 2], [2, 15, 4, 1, 7, 2],
    [3, 15, 8, 2, 8, 2], [2, 16, 5, 1, 9, 2], [3, 16, 8, 2, 7, 2], [2, 17, 5, 1, 9, 2],
    [3, 17, 9, 2, 9, 2], [2, 18, 5, 1, 9, 2], [2, 19, 5, 1, 9, 2], [2, 20, 6, 1, 11, 2],
    [2, 21, 6, 1, 11, 2], [2, 22, 6, 1, 11, 2], [2, 23, 6, 1, 11, 2], [2, 24, 7, 1, 13, 2],
    [2, 25, 7, 1, 13, 2], [2, 26, 7, 1, 13, 2],
]
# fmt: on
