"""Croupier's own font: digits, signs and ranks. Pictures hold no words, so need no translation."""

import math

from PIL import Image

from bot.art.cache import drawn_once
from bot.art.pen import SOLID, new_pen

# Each character's width and centre line, 100 units tall.
_GLYPHS = {
    "0": (50, "M25 0 C44 0 50 22 50 50 C50 78 44 100 25 100 C6 100 0 78 0 50 C0 22 6 0 25 0"),
    "1": (20, "M0 16 Q13 11 20 0 L20 100"),
    "2": (52, "M2 24 C2 -8 51 -8 51 25 C51 54 4 66 1 100 L52 100"),
    "3": (52, "M4 0 L49 0 22 39 C62 35 62 100 25 100 C12 100 3 94 0 83"),
    "4": (58, "M44 100 L44 0 40 0 0 72 58 72"),
    "5": (52, "M47 0 L8 0 4 46 C24 30 52 38 52 68 C52 106 8 108 0 84"),
    "6": (52, "M44 4 C14 -10 0 20 0 62 C0 113 52 108 52 69 C52 32 6 32 0 64"),
    "7": (52, "M0 12 L0 0 52 0 C34 30 21 62 19 100"),
    "8": (
        52,
        "M26 46 C-4 44 -4 0 26 0 C56 0 56 44 26 46 C-9 48 -9 100 26 100 C61 100 61 48 26 46",
    ),
    "9": (52, "M8 96 C38 110 52 80 52 38 C52 -13 0 -8 0 31 C0 68 46 68 52 36"),
    "A": (66, "M2 100 L31 0 35 0 64 100 M13 71 L53 71"),
    "J": (54, "M24 0 L54 0 M42 0 L42 72 C42 110 0 108 0 76"),
    "K": (56, "M0 0 L0 100 M52 0 L0 62 M21 40 L56 100"),
    "Q": (62, "M29 0 C68 0 68 96 29 96 C-10 96 -10 0 29 0 M33 72 L62 101"),
    "×": (44, "M0 38 L44 86 M44 38 L0 86"),
    "-": (36, "M0 56 L36 56"),
    "=": (48, "M0 36 L48 36 M0 74 L48 74"),
    "/": (30, "M30 0 L0 100"),
    "+": (48, "M0 56 L48 56 M24 32 L24 80"),
}
# A ten must fit where one digit does, so it is a narrow glyph of its own, as on real cards.
_TEN = (74, "M0 0 L0 100 M53 0 C70 0 74 22 74 50 C74 78 70 100 53 100 "
        "C36 100 32 78 32 50 C32 22 36 0 53 0")  # fmt: skip

_WEIGHT = 21
_TRACKING = 0.1


@drawn_once
def glyph(symbol: str, height: int) -> Image.Image:
    """Draw the stencil of one character, or of a card's "10"."""
    width, path = _TEN if symbol == "10" else _GLYPHS[symbol]
    scale = (height - 1) / (100 + _WEIGHT)
    pen = new_pen(math.ceil((width + _WEIGHT) * scale), height)
    pen.at(0, 0.5, scale).at(_WEIGHT / 2, _WEIGHT / 2).line(path, _WEIGHT, SOLID)
    return pen.to_image()


def text(figures: str, height: int) -> Image.Image:
    """Draw the stencil of a short text such as "+15" or "×3"."""
    glyphs = [glyph(character, height) for character in figures]
    gap = round(height * _TRACKING)
    line = Image.new("L", (sum(each.width + gap for each in glyphs) - gap, height))
    x = 0
    for each in glyphs:
        line.paste(each, (x, 0))
        x += each.width + gap
    return line
