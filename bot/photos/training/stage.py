"""Laying cards on a table, and keeping track of how much of each index still shows."""

import cmath
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from bot.art.palette import Colour
from bot.photos.corners import Corner
from bot.photos.training.faces import RIM, Face, Points
from core.cards import Suit


class Label(NamedTuple):
    corner: Corner
    symbol: str
    suit: Suit
    rank_shown: float
    sign_shown: float

    @property
    def is_whole(self) -> bool:
        return self.rank_shown >= 0.9 and self.sign_shown >= 0.8

    @property
    def is_covered(self) -> bool:
        """Between whole and covered is a margin, in which training accepts either answer."""
        return self.rank_shown < 0.7 or self.sign_shown < 0.5

    @property
    def is_findable(self) -> bool:
        return self.rank_shown >= 0.6 and self.sign_shown >= 0.35


class Stage:
    def __init__(self, table: Image.Image, rank_pixels: float, tilt: complex = 0) -> None:
        """`tilt` imitates a slanted camera, which stretches one axis and squeezes the other."""
        self.image = table
        self._rank_pixels = rank_pixels
        self._tilt = tilt
        self._laid: list[tuple[Corner, Face, Points]] = []
        # At each pixel, how many indices had been laid before the topmost card. It hides those.
        self._cover = Image.new("I", table.size)

    def lay(self, face: Face, origin: complex, turn: complex) -> None:
        """Put a card's top left corner at `origin`, scaled and rotated by the factor `turn`."""
        across, down = self.slanted(turn), self.slanted(turn * 1j)
        width, height = face.image.width - 2 * RIM, face.image.height - 2 * RIM
        corners = ((0, 0), (width, 0), (width, height), (0, height))
        outline = [origin + across * x + down * y for x, y in corners]
        if not self._paste(face.image, origin - (across + down) * RIM, across, down, outline):
            return
        points = [(point.real - 0.5, point.imag - 0.5) for point in outline]
        ImageDraw.Draw(self._cover).polygon(points, len(self._laid))
        for index in face.indices:
            centre = origin + across * index.centre.real + down * index.centre.imag
            unit = down * self._rank_pixels * (-1j if index.upright else 1j)
            ink = np.stack([index.rank_ink, index.sign_ink])
            ink = origin + across * ink.real + down * ink.imag
            self._laid.append((Corner(centre, unit), face, ink))

    def lay_finger(self, tip: complex, angle: float, radius: float, skin: Colour) -> None:
        end = tip + cmath.rect(radius * 8, angle)
        for image, ink in ((self.image, skin), (self._cover, len(self._laid))):
            draw = ImageDraw.Draw(image)
            draw.line([(tip.real, tip.imag), (end.real, end.imag)], ink, round(2 * radius))
            draw.circle((tip.real, tip.imag), radius, ink)

    def labels(self) -> list[Label]:
        cover = np.pad(np.asarray(self._cover), 1, constant_values=len(self._laid))
        labels = []
        for number, (corner, face, ink) in enumerate(self._laid):
            rows = (ink.imag + 1).clip(0, self.image.height + 1).astype(int)
            columns = (ink.real + 1).clip(0, self.image.width + 1).astype(int)
            rank_shown, sign_shown = (cover[rows, columns] <= number).mean(1).tolist()
            if rank_shown > 0.15:
                labels.append(Label(corner, face.symbol, face.suit, rank_shown, sign_shown))
        return labels

    def slanted(self, step: complex) -> complex:
        """Convert a vector on the table to what the slanted camera sees."""
        return step + self._tilt * step.conjugate()

    def _paste(
        self,
        card: Image.Image,
        origin: complex,
        across: complex,
        down: complex,
        outline: list[complex],
    ) -> bool:
        """Paste the card, and return whether any of it is in the picture."""
        xs, ys = [point.real for point in outline], [point.imag for point in outline]
        left, top = max(0, int(min(xs)) - RIM), max(0, int(min(ys)) - RIM)
        right = min(self.image.width, int(max(xs)) + RIM)
        bottom = min(self.image.height, int(max(ys)) + RIM)
        if right <= left or bottom <= top:
            return False
        area = across.real * down.imag - across.imag * down.real
        a, b, d, e = (each / area for each in (down.imag, -down.real, -across.imag, across.real))
        x, y = left - origin.real, top - origin.imag
        matrix = (a, b, a * x + b * y, d, e, d * x + e * y)
        size = (right - left, bottom - top)
        seen = card.transform(size, Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR)
        self.image.paste(seen, (left, top), seen)
        return True
