"""Ranks, suit signs and ornaments as stencils, in many shapes."""

import re
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from bot.art.lettering import glyph
from bot.art.pen import SOLID, Pen, new_pen
from bot.art.pips import pip
from bot.photos.training.fonts import Fonts, cyrillic_of
from bot.photos.training.strokes import STROKES
from core.cards import Suit

Typeface = Path | int
"""A font file, or the seed of a set of stroked letters."""

_HEIGHT = 56
_STROKED_TYPEFACES = 300
SIGN_SETS = 500
_OWN_ART_EVERY = 25


def any_typeface(rng: Random, fonts: Fonts) -> Typeface:
    files = rng.choices([fonts.slab, fonts.other, ()], [35, 27, 38])[0]
    return rng.choice(files) if files else rng.randrange(_STROKED_TYPEFACES)


@cache
def letter(typeface: Typeface, symbol: str) -> Image.Image:
    if isinstance(typeface, Path):
        file = typeface if symbol.isascii() else cyrillic_of(typeface)
        return typeset(file, symbol) if file else letter(len(typeface.name), symbol)
    if typeface % _OWN_ART_EVERY == 0 and symbol in "023456789JQKA":
        return _trimmed(glyph(symbol, _HEIGHT))
    if symbol in STROKES:
        return _stroked(typeface, symbol)
    if symbol == "9":
        return _stroked(typeface, "6").rotate(180)
    return typeset(None, symbol if symbol.isascii() else "X")


@cache
def typeset(file: Path | None, text: str) -> Image.Image:
    font = _font(file)
    image = Image.new("L", (_HEIGHT * 2 * (len(text) + 1), _HEIGHT * 3))
    ImageDraw.Draw(image).text((_HEIGHT // 2, _HEIGHT // 2), text, SOLID, font)
    return _trimmed(image)


def ten(typeface: Typeface, rng: Random) -> Image.Image:
    """Draw a 10, whose 1 is often a plain bar."""
    zero = letter(typeface, "0")
    if rng.random() < 0.45:
        middle_row = np.asarray(zero)[zero.height // 2]
        one = Image.new("L", (max(2, int(middle_row.sum()) // SOLID // 2), zero.height), SOLID)
    else:
        one = letter(typeface, "1")
        one = one.resize((round(one.width * rng.uniform(0.6, 1)), zero.height))
    gap = round(zero.height * rng.uniform(0.03, 0.2))
    image = Image.new("L", (one.width + gap + zero.width, zero.height))
    image.paste(one, (0, 0))
    image.paste(zero, (one.width + gap, 0))
    return image


def reshaped(stencil: Image.Image, waist: float, boldness: float) -> Image.Image:
    """Move a stencil's middle up or down by `waist` of its height, and thicken its strokes."""
    along = np.linspace(0, 1, stencil.height)
    rows = (along + waist * np.sin(np.pi * along)) * (stencil.height - 1)
    pixels = np.asarray(stencil)[rows.round().astype(int)]
    if boldness <= 0:
        return Image.fromarray(pixels)
    blurred = Image.fromarray(np.pad(pixels, 4)).filter(ImageFilter.BoxBlur(boldness))
    return _trimmed(Image.fromarray(np.minimum(np.asarray(blurred), 85) * 3))


@cache
def sign(sign_set: int, suit: Suit, fonts: Fonts) -> Image.Image:
    if sign_set % _OWN_ART_EVERY == 0:
        return _trimmed(pip(suit, _HEIGHT))
    if sign_set % _OWN_ART_EVERY == 1 and fonts.symbols:
        return typeset(fonts.symbols, suit.sign)
    rng = Random(f"sign {sign_set} {suit.name}")
    pen = new_pen(80, 80).at(40, 40, 0.6)
    draw = {Suit.SPADES: _spade, Suit.HEARTS: _heart, Suit.CLUBS: _club, Suit.DIAMONDS: _diamond}
    draw[suit](pen, rng)
    return _trimmed(pen.to_image())


def ornament(rng: Random, fonts: Fonts) -> Image.Image:
    """Pick a small picture that is not a suit sign."""
    if fonts.symbols and rng.random() < 0.4:
        return typeset(fonts.symbols, rng.choice("★☆●■✿✪✶❀♚♛♞☀✚✖◐☂⚜❖✺"))
    if fonts.emoji:
        return typeset(fonts.emoji, chr(rng.randrange(0x1F330, 0x1F47F)))
    return typeset(None, rng.choice("*#@%&"))


def _spade(pen: Pen, rng: Random) -> None:
    between = rng.uniform
    wide, foot = between(8, 20), between(28, 40)
    pen.symmetric(
        f"M0 -50 C{between(5, 18)} {between(-36, -22)} 44 {between(-20, -4)} 44 {wide} "
        f"C44 {foot} {between(8, 16)} {foot + between(2, 12)} 0 {between(10, 24)}",
        SOLID,
    )
    _stem(pen, rng)


def _heart(pen: Pen, rng: Random) -> None:
    between = rng.uniform
    top, wide = between(21, 28), between(-28, -16)
    pen.symmetric(
        f"M0 {between(-33, -16)} C3 -40 {top - 12} -48 {top} -48 C{top + 13} -48 47 -38 47 {wide} "
        f"C47 {between(-4, 12)} {between(8, 24)} {between(16, 32)} 0 50",
        SOLID,
    )


def _club(pen: Pen, rng: Random) -> None:
    radius, reach, low = rng.uniform(19, 25), rng.uniform(23, 29), rng.uniform(6, 15)
    for x, y in ((0, radius - 50), (-reach, low), (reach, low)):
        pen.disc(x, y, radius, SOLID)
        pen.line(f"M0 4 L{x} {y}", radius * 0.4, SOLID)
    pen.disc(0, 2, rng.uniform(3, 14), SOLID)
    _stem(pen, rng)


def _diamond(pen: Pen, rng: Random) -> None:
    bulge = rng.uniform(0.76, 1.04)
    x, y = 20 * bulge, 25 * bulge
    pen.symmetric(f"M0 -50 Q{x} {-y} 40 0 Q{x} {y} 0 50", SOLID)


def _stem(pen: Pen, rng: Random) -> None:
    neck, foot = rng.uniform(1.5, 5), rng.uniform(8, 24)
    pen.symmetric(f"M0 0 L{neck} 0 Q{neck} {rng.uniform(26, 48)} {foot} 50 L0 50", SOLID)


def _stroked(typeface: int, symbol: str) -> Image.Image:
    style, rng = Random(f"typeface {typeface}"), Random(f"letter {typeface} {symbol}")
    weight, has_serifs = style.triangular(6, 23, 12), style.random() < 0.75
    serif_weight = weight * style.uniform(0.55, 1)
    lines, _, serifs = rng.choice(STROKES[symbol]).partition("|")
    # Equal coordinates get the same nudge, so that strokes which met still meet.
    nudges = {str(number): number + rng.gauss(0, 1.2) for number in range(-20, 121)}
    pen = new_pen(64, 80).at(16, 10, 0.5)
    for path, width in ((lines, weight), (serifs if has_serifs else "", serif_weight)):
        pen.line(re.sub(r"-?\d+", lambda found: f"{nudges[found[0]]:.1f}", path), width, SOLID)
    return _trimmed(pen.to_image())


@cache
def _font(file: Path | None) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    size = _HEIGHT * 1.4
    return ImageFont.truetype(file, size) if file else ImageFont.load_default(size)


def _trimmed(stencil: Image.Image) -> Image.Image:
    return stencil.crop(stencil.getbbox())
