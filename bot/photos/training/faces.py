"""The cards of a design: faces with their indices, jokers and backs."""

from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from bot.art.backs import back as own_back
from bot.art.courts import court as own_court
from bot.art.palette import PALETTE_BYTES, Colour
from bot.art.pen import upside_down
from bot.photos.training import stencils
from bot.photos.training.designs import Design, any_colour, mixed
from core.cards import Card, Rank, Suit

Points = NDArray[np.complex128]

_COURT_INKS = ((200, 30, 40), (235, 190, 50), (35, 65, 150), (20, 20, 25), (245, 245, 240))
_EXTRA_INKS = ((40, 130, 80), (230, 180, 150), (110, 170, 220), (130, 80, 40))
_COURT_LETTERS = "JQKBDVRДHCW"


class Index(NamedTuple):
    """An index's position, in its card's pixels."""

    centre: complex
    upright: bool
    rank_ink: Points
    sign_ink: Points


class Face(NamedTuple):
    # Includes a rim of shadow. Its alpha is premultiplied, as Pillow needs to rotate it.
    image: Image.Image
    symbol: str = ""
    suit: Suit = Suit.SPADES
    indices: tuple[Index, ...] = ()


RIM = 3


def face(design: Design, symbol: str, suit: Suit, rng: Random) -> Face:
    image = _blank(design)
    _print_middle(image, design, symbol, suit, rng)
    if design.bordered:
        inset = design.margin * design.rank_pixels * rng.uniform(0.5, 0.85)
        border = (inset.real, inset.imag, image.width - inset.real, image.height - inset.imag)
        ImageDraw.Draw(image).rectangle(border, None, design.inks[0])
    rank = _rank(design, symbol, rng)
    sign = _sign(design, suit, design.sign_width, design.sign_height)
    pixels = design.rank_pixels
    if design.sign_beside:
        centre = design.margin * pixels + complex(rank.width, pixels) / 2
        to_sign = complex((rank.width + sign.width) / 2 + design.gap * pixels)
    else:
        centre = (design.margin + complex(design.index_width, 1) / 2) * pixels
        centre += max(0, rank.width / 2 + 1 - centre.real)
        to_sign = ((rank.height + sign.height) / 2 + design.gap * pixels) * 1j
    centres = [centre, image.width - centre.conjugate()][: 1 + design.four_corners]
    indices = []
    for at in centres:
        rank_ink, sign_ink = _ink_points(rank) + at, _ink_points(sign) + at + to_sign
        far = complex(*image.size)
        indices += [
            Index(at, True, rank_ink, sign_ink),
            Index(far - at, False, far - rank_ink, far - sign_ink),
        ]
        _stamp_twice(image, rank, design.inks[suit], at)
        _stamp_twice(image, sign, design.inks[suit], at + to_sign)
    return Face(_cut_out(image, design, rng), symbol, suit, tuple(indices))


def joker(design: Design, rng: Random) -> Face:
    """Draw a card with a word or a picture in its corner, which must not be read as an index."""
    image, ink = _blank(design), rng.choice(design.inks)
    _print_figure(image, design, Suit.SPADES, rng, framed=False)
    word = rng.choice(["JOKER", "JOKER", "JOLLY", "Joker", "*", "J*", "*JOKER", "$"])
    height = rng.uniform(0.45, 0.9) if len(word) > 2 else 1
    at = design.margin + complex(design.index_width, height) / 2
    for character in word:
        if character == "*":
            stencil = stencils.ornament(rng, design.fonts)
        else:
            stencil = stencils.letter(design.typeface, character)
        _stamp_twice(
            image, _sized(stencil, design, height * 0.8, height), ink, at * design.rank_pixels
        )
        at += height * 1.15j
    return Face(_cut_out(image, design, rng))


def back(design: Design, rng: Random) -> Face:
    image = _blank(design)
    border = round(image.width * rng.uniform(0, 0.08))
    size = (image.width - 2 * border, image.height - 2 * border)
    if rng.random() < 0.1:
        image.paste(in_colour(own_back(136, 196)).resize(size), (border, border))
        return Face(_cut_out(image, design, rng))
    ink = rng.choice([*_COURT_INKS[:4], any_colour(rng)])
    ground, ink = rng.sample([ink, design.paper], 2)
    pattern, side = Image.new("RGB", size, ground), rng.uniform(0.5, 2)
    motifs = [_sized(_motif(design, rng), design, side, side) for _ in range(2)]
    step = round(motifs[0].width * rng.uniform(0.8, 1.6)) + 1
    for row, y in enumerate(range(2, size[1], step)):
        for column, x in enumerate(range(2, size[0], step)):
            pattern.paste(ink, (x, y), motifs[(row + column) % 2])
    image.paste(pattern, (border, border))
    return Face(_cut_out(image, design, rng))


def in_colour(sprite: Image.Image) -> Image.Image:
    """Convert one of Croupier's sprites from palette indices to RGB."""
    image = sprite.copy()
    image.putpalette(PALETTE_BYTES)
    return image.convert("RGB")


def _rank(design: Design, symbol: str, rng: Random) -> Image.Image:
    width, height = design.rank_width * rng.uniform(0.9, 1.1), 1.0
    if symbol == "10":
        stencil = stencils.ten(design.typeface, rng)
        width = min(1.3, width * rng.uniform(1.05, 1.65))
    else:
        stencil = stencils.letter(design.typeface, symbol)
        usual = stencils.letter(design.typeface, "8")
        natural = (stencil.width / stencil.height) / (usual.width / usual.height)
        width = min(1.25, width * natural ** (1 if natural < 0.7 else rng.uniform(0.3, 1)))
        if symbol in "QД":
            height = rng.uniform(1, 1.18)
    stencil = stencils.reshaped(stencil, rng.gauss(0, 0.03), design.boldness)
    return _sized(stencil, design, width, height)


def _print_middle(image: Image.Image, design: Design, symbol: str, suit: Suit, rng: Random) -> None:
    if symbol in _COURT_LETTERS:
        _print_figure(image, design, suit, rng, framed=rng.random() < 0.75)
        return
    if design.framed:
        ImageDraw.Draw(image).rectangle(_panel(image, design), design.panel, design.inks[0])
    pixels, count = design.rank_pixels, int(symbol) if symbol.isdigit() else 1
    height = design.pip_height * (rng.uniform(1, 2.5) if count == 1 else 1)
    width = height * rng.uniform(0.72, 1)
    x = max(design.width * 0.27, design.index_end.real + width / 2 + rng.uniform(-0.1, 0.2))
    y = design.margin.imag + height / 2 + design.height * rng.uniform(-0.01, 0.11)
    if design.sign_beside:
        x, y = design.width * 0.27, design.index_end.imag + height / 2 + rng.uniform(0.1, 0.5)
    pip, middle = _sign(design, suit, width, height), complex(design.width, design.height) / 2
    places = [middle] if count % 2 or x > middle.real else []
    if x < middle.real and count > 1:
        rows = [y, middle.imag] if 6 <= count <= 8 else [y]
        rows += [y + (middle.imag - y) * 2 / 3] if count > 8 else []
        columns = [middle.real] if count < 4 else [x, design.width - x]
        places += [complex(column, row) for column in columns for row in rows]
        places += [complex(middle.real, (y + middle.imag) / 2.2)] if count in (8, 10) else []
    for place in places:
        _stamp_twice(image, pip, design.inks[suit], place * pixels, place.imag < middle.imag)


def _print_figure(
    image: Image.Image, design: Design, suit: Suit, rng: Random, framed: bool
) -> None:
    left, top, right, bottom = _panel(image, design)
    size = (right - left, bottom - top)
    if rng.random() < 0.25:
        figure = _own_figure(Card(Rank(rng.randint(11, 13)), suit)).resize(size)
    else:
        figure = _doodle(size, design, rng)
    image.paste(figure, (left, top))
    if framed:
        ink = rng.choice([design.inks[0], design.inks[suit], _COURT_INKS[2]])
        line = max(1, round(design.rank_pixels * rng.uniform(0.02, 0.08)))
        ImageDraw.Draw(image).rectangle((left, top, right, bottom), None, ink, line)
    if rng.random() < 0.85:
        height = design.pip_height * rng.uniform(0.7, 1.05)
        pip = _sign(design, suit, height * 0.85, height)
        at = complex(left + pip.width * 0.6, top + pip.height * rng.uniform(0.55, 0.8))
        _stamp_twice(image, Image.new("L", pip.size, 255), design.paper, at)
        _stamp_twice(image, pip, design.inks[suit], at)


def _doodle(size: tuple[int, int], design: Design, rng: Random) -> Image.Image:
    """Draw random shapes, stripes and ornaments that look as busy as a court figure."""
    image = Image.new("RGB", size, design.panel)
    draw, (width, height) = ImageDraw.Draw(image), size
    inks = [*_COURT_INKS, *rng.sample(_EXTRA_INKS, rng.randint(0, 3))]
    for number in range(30):
        x, y = rng.uniform(0, width), rng.uniform(0.15, 0.55) * height
        reach, ink = width * (0.4 - number / 100), rng.choice(inks)
        points = [(x + rng.gauss(0, reach / 2), y + rng.gauss(0, reach / 2)) for _ in "abcd"]
        if number % 3 == 0:
            draw.polygon(points, ink, inks[3])
        elif number % 3 == 1:
            for shift in range(0, rng.randint(1, 5) * 3, 3):
                draw.line([(px + shift, py + shift) for px, py in points[:3]], ink)
        else:
            side = rng.uniform(0.3, 1.6)
            trinket = _sized(_trinket(design, rng), design, side, side)
            image.paste(ink, (round(x), round(y)), trinket)
    top_half = image.crop((0, 0, width, height // 2))
    image.paste(upside_down(top_half), (0, height - height // 2))
    return image


@cache
def _own_figure(card: Card) -> Image.Image:
    return own_court(card, _COURT_INKS[0], 120, 190).convert("RGB")


def _motif(design: Design, rng: Random) -> Image.Image:
    """Pick an ornament or a suit sign, and sometimes repeat it four times as a rosette."""
    motif = _trinket(design, rng)
    if rng.random() < 0.6:
        return motif
    petal = motif.resize((24, 24)).rotate(rng.choice([0, 180]))
    rosette = Image.new("L", (56, 56))
    for _ in range(4):
        rosette.paste(255, (16, 3), petal)
        rosette = rosette.rotate(90)
    return rosette.rotate(rng.choice([0, 45]))


def _trinket(design: Design, rng: Random) -> Image.Image:
    ornament = stencils.ornament(rng, design.fonts)
    sign = stencils.sign(design.sign_set, rng.choice(list(Suit)), design.fonts)
    return rng.choice([ornament, sign])


def _sign(design: Design, suit: Suit, width: float, height: float) -> Image.Image:
    return _sized(stencils.sign(design.sign_set, suit, design.fonts), design, width, height)


def _panel(image: Image.Image, design: Design) -> tuple[int, int, int, int]:
    """Return the box of a face that lies between its indices."""
    left, top = design.index_end.real + design.gap / 2 + 0.05, design.margin.imag * 1.4
    if design.sign_beside:
        left, top = design.margin.real, design.index_end.imag + design.gap
    x = min(round(left * design.rank_pixels), image.width // 2 - 2)
    y = min(round(top * design.rank_pixels), image.height // 2 - 2)
    return x, y, image.width - x, image.height - y


def _blank(design: Design) -> Image.Image:
    size = (round(design.width * design.rank_pixels), round(design.height * design.rank_pixels))
    return Image.new("RGB", size, design.paper)


def _cut_out(image: Image.Image, design: Design, rng: Random) -> Image.Image:
    """Round the corners, and add the edge and the shadow by which cards are told apart."""
    card = Image.new("RGBA", (image.width + 2 * RIM, image.height + 2 * RIM))
    card.paste(image, (RIM, RIM))
    radius, darkness = design.rounding * design.rank_pixels, rng.uniform(0.05, 0.6)
    box = (RIM - 1, RIM - 1, card.width - RIM, card.height - RIM)
    draw = ImageDraw.Draw(card)
    thick = RIM + round(radius)
    outside = (box[0] - thick, box[1] - thick, box[2] + thick, box[3] + thick)
    draw.rounded_rectangle(outside, radius + thick, None, (0, 0, 0, 0), thick)
    shadow = (1, 1, card.width - 2, card.height - 2)
    draw.rounded_rectangle(shadow, radius + 1, None, (0, 0, 0, round(130 * darkness)), 2)
    draw.rounded_rectangle(box, radius, None, (*mixed(design.paper, (0, 0, 0), darkness), 255))
    return card.convert("RGBa")


def _sized(stencil: Image.Image, design: Design, width: float, height: float) -> Image.Image:
    across, down = (max(2, round(side * design.rank_pixels)) for side in (width, height))
    return stencil.resize((across, down), Image.Resampling.HAMMING)


def _stamp_twice(
    image: Image.Image, stencil: Image.Image, ink: Colour, at: complex, twice: bool = True
) -> None:
    """Paste a stencil centred on a point, and again upside down in the card's other half."""
    x, y = round(at.real - stencil.width / 2), round(at.imag - stencil.height / 2)
    image.paste(ink, (x, y), stencil)
    if twice:
        opposite = (image.width - x - stencil.width, image.height - y - stencil.height)
        image.paste(ink, opposite, upside_down(stencil))


def _ink_points(stencil: Image.Image) -> Points:
    """Sample 40 inked points, relative to the stencil's centre, to measure how much of it shows."""
    pixels = np.asarray(stencil)
    rows, columns = np.nonzero(pixels >= pixels.max() / 2)
    points = columns + 0.5 - stencil.width / 2 + (rows + 0.5 - stencil.height / 2) * 1j
    return np.asarray(points[np.linspace(0, len(points) - 1, 40).astype(int)], np.complex128)
