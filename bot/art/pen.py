"""Smooth vector drawing: Pillow has no curves or anti-aliasing, so draw large and shrink.

Shapes are SVG paths with the absolute commands M, L, Q and C. Points are complex numbers,
x + yj with y downwards, so that one multiplication both scales and turns them.
"""

import cmath
import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.art.palette import BLACK, Colour, to_sprite

Ink = Colour | int
SOLID = 255  # Full coverage in a stencil, which is a greyscale mask to paste a colour through.

_SUPERSAMPLING = 4
_CURVE_STEPS = 12
# Thinner lines need no round joints: the notch at a bend vanishes when the image is shrunk.
_HAIRLINE = 7


@dataclass(frozen=True)
class Pen:
    """Draws on an oversized canvas, in coordinates that can be moved, scaled and rotated."""

    canvas: Image.Image
    draw: ImageDraw.ImageDraw
    origin: complex = 0
    unit: complex = _SUPERSAMPLING
    mirrored: bool = False

    def at(self, x: float, y: float, scale: float = 1, degrees: float = 0) -> "Pen":
        """Return a pen with its origin at this point, scaled, and rotated clockwise."""
        turn = cmath.rect(scale, math.radians(-degrees if self.mirrored else degrees))
        return replace(self, origin=self._place(complex(x, y)), unit=self.unit * turn)

    def both_sides(self) -> tuple["Pen", "Pen"]:
        return self, replace(self, mirrored=not self.mirrored)

    def shape(self, path: str, fill: Ink, edge: float = 0, edge_ink: Ink = BLACK) -> None:
        for points in _flatten(path):
            self._polygon(points, fill, edge, edge_ink)

    def symmetric(self, right_half: str, fill: Ink, edge: float = 0, edge_ink: Ink = BLACK) -> None:
        for points in _flatten(right_half):
            left_half = (-point.conjugate() for point in reversed(points))
            self._polygon((*points, *left_half), fill, edge, edge_ink)

    def line(self, path: str, width: float, ink: Ink = BLACK) -> None:
        for points in _flatten(path):
            self._polyline(self._pixels(points), width, ink)

    def disc(
        self, x: float, y: float, radius: float, fill: Ink, edge: float = 0, edge_ink: Ink = BLACK
    ) -> None:
        [centre] = self._pixels([complex(x, y)])
        if edge:
            self.draw.circle(centre, (radius + edge / 2) * abs(self.unit), edge_ink)
        self.draw.circle(centre, (radius - edge / 2) * abs(self.unit), fill)

    def to_image(self) -> Image.Image:
        """Return the whole canvas, shrunk to its true size."""
        return self.canvas.reduce(_SUPERSAMPLING)

    def to_sprite(self) -> Image.Image:
        return to_sprite(self.to_image())

    def _place(self, point: complex) -> complex:
        return self.origin + self.unit * (-point.conjugate() if self.mirrored else point)

    def _pixels(self, points: Iterable[complex]) -> list[tuple[float, float]]:
        return [(point.real, point.imag) for point in map(self._place, points)]

    def _polygon(self, points: Iterable[complex], fill: Ink, edge: float, edge_ink: Ink) -> None:
        pixels = self._pixels(points)
        self.draw.polygon(pixels, fill)
        if edge:
            self._polyline([*pixels, pixels[0]], edge, edge_ink)

    def _polyline(self, pixels: list[tuple[float, float]], width: float, ink: Ink) -> None:
        thickness = max(1, round(width * abs(self.unit)))
        self.draw.line(pixels, ink, thickness)
        if thickness >= _HAIRLINE:
            for x, y in pixels:
                self.draw.circle((int(x), int(y)), (thickness - 1) / 2, ink)


def new_pen(width: int, height: int, background: Colour | None = None) -> Pen:
    """Start an RGB drawing, or a stencil if there is no background colour."""
    size = (width * _SUPERSAMPLING, height * _SUPERSAMPLING)
    canvas = Image.new("RGB", size, background) if background else Image.new("L", size)
    return Pen(canvas, ImageDraw.Draw(canvas))


def rounded_box(left: float, top: float, right: float, bottom: float, radius: float) -> str:
    x0, y0, x1, y1 = left + radius, top + radius, right - radius, bottom - radius
    return (
        f"M{x0} {top} L{x1} {top} Q{right} {top} {right} {y0} L{right} {y1} "
        f"Q{right} {bottom} {x1} {bottom} L{x0} {bottom} Q{left} {bottom} {left} {y1} "
        f"L{left} {y0} Q{left} {top} {x0} {top}"
    )


def stamp(image: Image.Image, stencil: Image.Image, ink: Ink, x: float, y: float) -> None:
    """Paste a colour through a stencil, centred on a point."""
    image.paste(ink, (round(x - stencil.width / 2), round(y - stencil.height / 2)), stencil)


def upside_down(image: Image.Image) -> Image.Image:
    return image.transpose(Image.Transpose.ROTATE_180)


@lru_cache(maxsize=512)
def _flatten(path: str) -> list[list[complex]]:
    """Convert a path to lists of points, one list for each M command."""
    runs: list[list[complex]] = []
    for command, text in re.findall(r"([MLQC])([^MLQC]*)", path):
        numbers = [float(number) for number in text.split()]
        points = list(map(complex, numbers[::2], numbers[1::2]))
        if command == "M":
            runs.append(points)
        elif command == "L":
            runs[-1] += points
        else:
            runs[-1] += _bezier([runs[-1][-1], *points])
    return runs


def _bezier(controls: list[complex]) -> list[complex]:
    weights = _bernstein_weights(len(controls) - 1)
    return [sum(map(complex.__mul__, controls, step)) for step in weights]


@lru_cache(maxsize=2)
def _bernstein_weights(degree: int) -> list[list[float]]:
    shares = [step / _CURVE_STEPS for step in range(1, _CURVE_STEPS + 1)]
    return [
        [math.comb(degree, k) * t**k * (1 - t) ** (degree - k) for k in range(degree + 1)]
        for t in shares
    ]
