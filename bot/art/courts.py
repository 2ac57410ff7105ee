"""The double-headed court cards: robes, what each figure holds, and who wears what."""

from typing import NamedTuple

from PIL import Image

from bot.art import portraits
from bot.art.palette import (
    BLACK,
    BLUE,
    BRONZE,
    CREAM,
    GOLD,
    GREEN,
    NAVY,
    PAPER,
    RED,
    SILVER,
    SKIN,
    Colour,
)
from bot.art.pen import Pen, new_pen, upside_down
from bot.art.pips import draw_pip
from bot.art.portraits import EDGE
from core.cards import AnyCard, Card, Rank, Suit

_WAIST = 150  # The figure is drawn down to here, and then again upside down.


class Costume(NamedTuple):
    robe: Colour
    sleeve: Colour
    hair: Colour
    beard: Colour


_COSTUMES = {
    Suit.SPADES: Costume(NAVY, RED, hair=BRONZE, beard=SILVER),
    Suit.HEARTS: Costume(RED, NAVY, hair=GOLD, beard=PAPER),
    Suit.CLUBS: Costume(GREEN, NAVY, hair=BRONZE, beard=BRONZE),
    Suit.DIAMONDS: Costume(BLUE, RED, hair=GOLD, beard=BRONZE),
}


def court(card: AnyCard, ink: Colour, width: int, height: int) -> Image.Image:
    """Draw a double-headed Jack, Queen, King or joker. The height must be even."""
    pen = new_pen(width, height // 2, CREAM).at(width / 2, 0, height / 2 / _WAIST)
    if isinstance(card, Card):
        _FIGURES[card.rank](pen, _COSTUMES[card.suit])
        if width > height:  # Only a wide frame has room for the suit beside the head.
            draw_pip(pen.at(-82, 44, 0.56), card.suit, ink)
    else:
        _jester(pen)
    _belt(pen)
    half = pen.to_image()
    whole = Image.new("RGB", (width, height))
    whole.paste(half)
    whole.paste(upside_down(half), (0, half.height))
    return whole


def bust(card: Card, width: int, height: int) -> Image.Image:
    """Draw a Jack, Queen or King from the waist up."""
    pen = new_pen(width, height, CREAM).at(width // 2, 0, height / _WAIST)
    _FIGURES[card.rank](pen, _COSTUMES[card.suit])
    return pen.to_image()


def _king(pen: Pen, costume: Costume) -> None:
    _robe(pen, costume)
    pen.symmetric("M0 90 L26 90 20 151 0 151", GOLD, EDGE)
    for y in (112, 123, 134):
        pen.line(f"M-20 {y - 6} L0 {y + 5} 20 {y - 6}", 4.5, costume.sleeve)
    for side in pen.both_sides():
        side.shape(
            "M22 86 Q34 90 46 94 C45 116 38 136 30 151 L12 151 C19 130 23 110 22 86", PAPER, EDGE
        )
        for x, y in ((37, 101), (29, 111), (35, 120), (25, 129), (27, 139)):
            side.at(x, y, degrees=14).symmetric("M0 -4 L2 2 0 4", BLACK)
    portraits.king(pen, costume.beard, costume.robe)
    sword = pen.at(66, 0)
    sword.symmetric("M0 8 L6 22 5 104 0 104", SILVER, EDGE)
    sword.shape("M0 11 L4.8 22 4 104 0 104", PAPER)
    sword.line("M0 12 L0 104", 0.8)
    _hand(sword, GOLD)
    sword.symmetric("M0 101 Q10 103 17 98 L18 104 Q10 110 0 108", GOLD, EDGE)
    sword.disc(0, 104.5, 3.2, RED, 0.9)


def _queen(pen: Pen, costume: Costume) -> None:
    pen.symmetric("M0 70 L40 58 Q52 62 48 70 Q58 76 52 84 Q60 92 52 100 L0 110", PAPER, EDGE)
    for side in pen.both_sides():
        side.line("M20 90 L48 70 M20 96 L52 84", 0.9, BRONZE)
    _robe(pen, costume)
    pen.symmetric("M0 92 L38 92 Q32 126 17 151 L0 151", GOLD, EDGE)
    pen.symmetric("M0 92 L29 92 Q24 126 9 151 L0 151", costume.sleeve, EDGE)
    pen.line("M-20 119 L15 132 -10 143 M20 119 L-15 132 10 143", 1.6, GOLD)
    pen.symmetric("M0 92 L28 94 Q22 119 0 121", PAPER, EDGE)
    portraits.queen(pen, costume.hair, costume.robe)
    pen.symmetric("M0 105 L4 111 0 117", RED, 0.9)
    rose = pen.at(70, 0)
    rose.line("M0 112 C-4 92 5 76 0 52", 2.6, GREEN)
    rose.shape("M0 90 Q2 74 17 72 Q16 88 0 90 M1 80 Q-12 78 -12 65 Q0 67 1 80", GREEN, EDGE)
    for scale, turn, colour in ((1, 0, RED), (0.56, 36, PAPER)):
        for degrees in range(turn, 360, 72):
            petal = rose.at(0, 46, scale, degrees)
            petal.symmetric("M0 -15 C8 -21 15 -10 0 0", colour, EDGE)
    rose.disc(0, 46, 3.6, GOLD, 0.9)
    _hand(rose, GREEN)


def _jack(pen: Pen, costume: Costume) -> None:
    _robe(pen, costume)
    pen.symmetric("M0 92 L30 92 26 151 0 151", GOLD, EDGE)
    for side in pen.both_sides():
        side.line("M10 104 L10 150 M21 100 L19 150", 4.5, costume.sleeve)
        side.shape("M0 102 L15 88 40 94 Q34 110 16 115", PAPER, EDGE)
        side.line("M16 109 Q28 106 33 97", 1.6, costume.robe)
    for y in (114, 125, 136):
        pen.disc(0, y, 2.6, PAPER, 0.9)
    portraits.jack(pen, costume.hair, costume.robe)
    halberd = pen.at(68, 0)
    halberd.symmetric("M0 30 L2.5 30 2.5 112 0 112", BRONZE, EDGE)
    halberd.symmetric("M0 6 Q3 18 6 26 L2.5 36 0 36", SILVER, EDGE)
    halberd.shape("M2 46 Q10 46 14 35 C25 46 25 60 14 71 Q10 60 2 60", SILVER, EDGE)
    halberd.shape("M-2 47 Q-9 49 -15 58 Q-8 56 -2 59", SILVER, EDGE)
    halberd.symmetric("M0 42 L4 42 4 64 0 64", GOLD, EDGE)
    _hand(halberd, BRONZE)


def _jester(pen: Pen) -> None:
    _robe(pen, Costume(RED, NAVY, hair=GOLD, beard=GOLD))
    for x in (-16, 0, 16):
        pen.at(x, 130).symmetric("M0 -13 L8 0 0 13", PAPER if x else NAVY, EDGE)
    portraits.jester(pen, GOLD, NAVY)


def _robe(pen: Pen, costume: Costume) -> None:
    pen.symmetric(
        "M0 88 L24 88 C44 96 74 96 86 114 C92 126 94 140 94 151 L0 151", costume.sleeve, EDGE
    )
    for side in pen.both_sides():
        side.line("M56 112 Q70 104 79 108 M54 124 Q74 114 87 121 M50 137 Q74 126 90 135", 2.6, GOLD)
    pen.symmetric("M0 88 L24 88 Q44 95 64 99 C66 120 62 138 56 151 L0 151", costume.robe, EDGE)
    for side in pen.both_sides():
        side.shape("M59 98 L66 99 C68 120 64 138 58 151 L51 151 C57 138 61 120 59 98", GOLD, EDGE)
        for x, y in ((52, 105), (50, 117), (47, 129), (43, 139)):
            side.at(x, y, degrees=12).symmetric("M0 -4 L3 0 0 4", GOLD)


def _hand(pen: Pen, grip: Colour) -> None:
    """Draw a hand that grips a sword, rose or halberd."""
    pen.symmetric("M0 106 L2.6 106 2.6 136 0 136", grip, EDGE)
    pen.shape("M6 116 L17 117 19 135 5 132", PAPER, EDGE)
    pen.shape("M-6 112 C4 108 12 114 11 122 C11 132 0 134 -6 131 Q-11 122 -6 112", SKIN, EDGE)
    pen.line("M-8 117 L1 117 M-8 122 L2 122 M-7 126.5 L1 126.5", 0.8)


def _belt(pen: Pen) -> None:
    """Draw the belt, which hides the seam between the two halves."""
    pen.symmetric("M0 144 L95 144 95 152 0 152", GOLD, EDGE)
    for x in range(-84, 85, 14):
        pen.at(x, _WAIST).symmetric("M0 -4 L4.5 0 0 4", RED if x % 28 else NAVY)
    pen.disc(0, _WAIST, 11, GOLD, EDGE)
    pen.disc(0, _WAIST, 6, RED, EDGE)


_FIGURES = {Rank.JACK: _jack, Rank.QUEEN: _queen, Rank.KING: _king}
