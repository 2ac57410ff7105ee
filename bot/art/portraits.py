"""The court cards' heads. The origin is above the crown, and the chin is 90 units below it."""

from bot.art.palette import BLACK, BRONZE, GOLD, NAVY, PAPER, RED, SKIN, Colour, blend
from bot.art.pen import Pen

EDGE = 1.3
_FINE = 0.9
_BLUSH = blend(SKIN, RED, 0.2)
_BROAD_FACE = "M0 36 L20 36 C22 50 22 64 19 74 C15 84 7 90 0 90"
_SLENDER_FACE = "M0 36 L19 36 C22 50 21 62 18 72 C14 82 6 89 0 89"
_NECK = "M0 80 L10 80 C10 92 12 96 20 100 L0 116"


def king(pen: Pen, hair: Colour, cloth: Colour) -> None:
    pen.symmetric("M0 36 L24 36 C32 48 30 64 33 76 L30 92 0 90", hair, EDGE)
    for side in pen.both_sides():
        side.line("M24 44 C27 56 25 68 28 80", _FINE)
        _curl(side.at(31, 85), hair)
    pen.symmetric(_BROAD_FACE, SKIN, EDGE)
    pen.symmetric("M0 74 C10 74 17 73 21 62 C26 84 16 104 0 114", hair, EDGE)
    for side in pen.both_sides():
        side.line("M17 82 Q16 94 9 102 M10 87 Q10 97 4 106 M3 90 Q4 96 1 102", _FINE)
    pen.symmetric("M0 77 L6 78 Q4 84 0 84", RED, _FINE)
    for side in pen.both_sides():
        side.shape("M0 72 C8 68 12 77 21 73 C18 83 6 81 0 76", hair, EDGE)
    _eyes_and_nose(pen, brow="M4 50 Q10 45 17 49", weight=2.2)

    pen.symmetric("M0 10 C14 10 26 16 25 34 L0 34", cloth, EDGE)
    pen.symmetric("M0 8 L7 19 Q9 28 13 26 L18 13 Q21 27 25 25 L33 14 25 36 0 36", GOLD, EDGE)
    for side in pen.both_sides():
        side.disc(18, 12, 2.8, PAPER, _FINE)
        side.disc(33, 13, 2.8, PAPER, _FINE)
    pen.disc(0, 7, 3.4, PAPER, _FINE)
    pen.symmetric("M0 17 L3.5 23 0 29", RED, _FINE)
    _circlet(pen, cloth)


def queen(pen: Pen, hair: Colour, cloth: Colour) -> None:
    pen.symmetric(
        "M0 28 C22 28 31 42 30 58 C29 70 38 76 36 88 "
        "C35 96 42 102 34 110 C26 114 18 106 18 98 L0 96",
        hair,
        EDGE,
    )
    pen.symmetric(_NECK, SKIN, EDGE)
    pen.symmetric(_SLENDER_FACE, SKIN, EDGE)
    for side in pen.both_sides():
        side.shape("M0 36 L22 36 Q27 48 21 62 C19 50 8 50 0 40", hair, EDGE)
        side.line("M26 58 C24 72 33 78 31 90 Q30 98 34 103 M22 80 C27 88 23 98 28 106", _FINE)
        side.disc(12, 70, 4, _BLUSH)
        side.disc(20.5, 74, 2.6, PAPER, _FINE)
        side.line("M15.5 58 L18 56", EDGE)
        for x, y in ((11, 97), (7.5, 100.5), (2.7, 102.5)):
            side.disc(x, y, 2.3, PAPER, _FINE)
    _eyes_and_nose(pen.at(0, 6, 0.92), brow="M5 50 Q11 46 16 50", weight=1.1)
    pen.symmetric("M0 76.5 Q2.5 74 6.5 78 Q4 82.5 0 82.5", RED)
    pen.line("M-6 78 Q0 79.6 6 78", 0.7)

    for degrees, length in ((-44, 0.84), (44, 0.84), (-22, 0.93), (22, 0.93), (0, 1)):
        petal = pen.at(0, 55, length, degrees)
        petal.symmetric("M0 -46 C2 -38 9 -36 8 -29 L4 -21 0 -21", GOLD, EDGE)
        petal.disc(0, -47, 3, PAPER, _FINE)
        petal.disc(0, -32, 2.6, cloth)
    pen.symmetric("M0 28 Q14 28 25 36 L23 42 Q12 35 0 35", GOLD, EDGE)
    pen.disc(0, 31.5, 3, RED, _FINE)


def jack(pen: Pen, hair: Colour, cloth: Colour) -> None:
    pen.symmetric("M0 36 L24 36 C31 48 30 62 31 74 L26 84 0 80", hair, EDGE)
    for side in pen.both_sides():
        side.line("M24 46 Q27 60 25 72", _FINE)
        _curl(side.at(27, 78), hair)
    pen.symmetric("M0 84 L13 84 17 98 0 106", PAPER, EDGE)
    pen.symmetric(_BROAD_FACE, SKIN, EDGE)
    _eyes_and_nose(pen.at(0, 2), brow="M4 50 Q10 46 16 49", weight=1.7)
    pen.symmetric("M0 78 L5 78 Q3 82 0 82", _BLUSH)
    pen.line("M-7 77 Q0 80 7 76.5", EDGE)

    pen.shape("M10 28 C8 8 30 0 50 8 C42 9 44 14 36 16 C37 21 26 22 20 32", PAPER, EDGE)
    pen.shape("M-24 38 C-42 32 -34 12 -8 13 C10 13 36 20 30 32 L24 40", cloth, EDGE)
    pen.line("M-20 32 Q-26 24 -19 18 M-8 31 Q-11 22 -6 16 M5 31 Q6 23 5 18", 2, GOLD)
    pen.shape("M17 34 C12 14 30 2 50 8 C40 10 42 15 34 17 C35 23 26 24 22 35", PAPER, EDGE)
    pen.line("M20 32 Q22 12 42 8", _FINE)
    pen.shape("M-25 33 Q0 28 26 34 L24 43 Q0 37 -23 42", GOLD, EDGE)
    pen.disc(19, 36, 4.5, RED, EDGE)


def jester(pen: Pen, hair: Colour, cloth: Colour) -> None:
    for side in pen.both_sides():
        side.shape("M0 86 L18 84 46 104 24 104 22 124 0 104", hair, EDGE)
        side.disc(46, 105, 4, PAPER, EDGE)
    pen.symmetric(_BROAD_FACE, SKIN, EDGE)
    for side, colour in zip(pen.both_sides(), (cloth, RED), strict=True):
        side.disc(13, 69, 4, _BLUSH)
        side.shape("M0 40 C2 14 34 4 40 38 C32 28 26 32 22 46", colour, EDGE)
        side.disc(40, 41, 4, GOLD, EDGE)
    pen.symmetric("M0 8 Q4 24 12 38 L0 38", GOLD, EDGE)
    pen.disc(0, 8, 4, RED, EDGE)
    _circlet(pen.at(0, 3), NAVY)
    _eyes_and_nose(pen.at(0, 2), brow="M5 49 Q11 43 16 49", weight=1.4)
    pen.symmetric("M0 76 Q6 76 11 73 Q8 84 0 84", PAPER, 1.6, RED)


def _eyes_and_nose(pen: Pen, brow: str, weight: float) -> None:
    for side in pen.both_sides():
        side.line(brow, weight)
        side.shape("M5 57 Q10 51 16 56.5 Q10 61 5 57", PAPER, 0.6)
        side.line("M5 57 Q10 51 16 56.5", 1.5)
    for x in (-9.4, 11.2):  # Both pupils sit to one side: a glance is livelier than a stare.
        pen.disc(x, 56.3, 2.4, BLACK)
    pen.line("M2 55 Q2 62 4.5 67 Q2 70.5 -3 68.5", 1.1, blend(BRONZE, BLACK, 1 / 3))


def _curl(pen: Pen, hair: Colour) -> None:
    pen.disc(0, 0, 7.5, hair, EDGE)
    pen.line("M-4 -4 C4 -7 7 3 1 4 C-3 4 -3 -1 0.5 -0.5", _FINE)


def _circlet(pen: Pen, jewel: Colour) -> None:
    pen.symmetric("M0 32 Q14 32 26 34 L24 43 Q12 41 0 41", GOLD, EDGE)
    pen.disc(0, 36.5, 2.8, RED)
    for side in pen.both_sides():
        side.disc(10, 36.8, 2, jewel)
        side.disc(19, 37.8, 2.2, RED)
