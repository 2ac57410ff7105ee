"""A deck's random design: its lettering, inks and proportions."""

import math
from dataclasses import dataclass
from random import Random

from bot.art.palette import Colour
from bot.photos.training.fonts import Fonts
from bot.photos.training.stencils import SIGN_SETS, Typeface, any_typeface


@dataclass(frozen=True)
class Design:
    """Lengths are multiples of the rank's height, which is `rank_pixels`. A sign is a suit's."""

    fonts: Fonts
    rank_pixels: float
    width: float
    height: float
    rounding: float
    typeface: Typeface
    rank_width: float
    boldness: float
    sign_set: int
    sign_height: float
    sign_width: float
    gap: float  # between the rank and its sign
    margin: complex  # from the card's corner to the index
    sign_beside: bool
    four_corners: bool
    pip_height: float
    framed: bool  # whether a line runs around the pips
    bordered: bool  # whether a line runs around the whole face, outside the indices
    paper: Colour
    panel: Colour
    inks: tuple[Colour, ...]  # one for each suit

    @property
    def index_width(self) -> float:
        if self.sign_beside:
            return self.rank_width + self.gap + self.sign_width
        return max(self.rank_width, self.sign_width)

    @property
    def index_end(self) -> complex:
        """The point of the index that is farthest from the card's corner."""
        height = 1 if self.sign_beside else 1 + self.gap + self.sign_height
        return self.margin + complex(self.index_width, height)


def log_uniform(rng: Random, low: float, high: float) -> float:
    return math.exp(rng.uniform(math.log(low), math.log(high)))


def any_colour(rng: Random) -> Colour:
    grey, saturation = rng.uniform(0, 255), rng.random()
    return mixed((grey, grey, grey), [rng.uniform(0, 255) for _ in range(3)], saturation)


def mixed(first: tuple[float, ...], second: list[float] | Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


def any_design(rng: Random, fonts: Fonts, rank_pixels: float) -> Design:
    between = rng.uniform
    width = rng.triangular(5.5, 13, 7.5) if rng.random() < 0.8 else between(3, 5.5)
    sign_height = rng.triangular(0.45, 1.15, 0.7)
    sign_beside = rng.random() < 0.08 and width > 4
    paper = mixed((250, 250, 250), (240, 222, 165), rng.random() ** 4)
    inks = _inks(rng)
    if rng.random() < 0.025:
        paper, light = (25, 25, 28), rng.choice([(235, 235, 235), (220, 190, 110)])
        inks = (light, (225, 50, 50), light, (225, 50, 50))
    return Design(
        fonts=fonts,
        rank_pixels=rank_pixels,
        width=width,
        height=width * between(1.35, 1.6),
        rounding=width * between(0.03, 0.08),
        typeface=any_typeface(rng, fonts),
        rank_width=rng.triangular(0.36, 1.02, 0.6),
        boldness=max(0, between(-2.5, 1.8)),
        sign_set=rng.randrange(SIGN_SETS),
        sign_height=sign_height,
        sign_width=sign_height * rng.triangular(0.62, 1.1, 0.88),
        gap=rng.triangular(0.03, 0.42, 0.13),
        margin=complex(between(0.02, 0.085), between(0.03, 0.11)) * width,
        sign_beside=sign_beside,
        four_corners=width > 6 and not sign_beside and rng.random() < 0.35,
        pip_height=width * between(0.17, 0.3),
        framed=rng.random() < 0.12,
        bordered=rng.random() < 0.12,
        paper=paper,
        panel=mixed(paper, rng.choice([(250, 230, 130), (170, 210, 240)]), rng.random() ** 4),
        inks=inks,
    )


def _inks(rng: Random) -> tuple[Colour, ...]:
    black = mixed((8, 8, 8), (50, 48, 66), rng.random())
    red = (rng.randint(150, 245), rng.randint(5, 65), rng.randint(10, 70))
    if rng.random() < 0.87:
        return black, red, black, red
    green = (rng.randint(0, 50), rng.randint(100, 165), rng.randint(30, 90))
    blue = (rng.randint(0, 50), rng.randint(50, 130), rng.randint(150, 230))
    orange = (rng.randint(220, 250), rng.randint(110, 170), rng.randint(0, 40))
    poker, skat = (black, red, green, blue), (green, red, black, orange)
    return rng.choice([poker, poker, skat, (black, red, blue, orange)])
