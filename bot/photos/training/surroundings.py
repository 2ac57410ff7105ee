"""What lies under and around the cards: cloth, wood, text, keyboards and clutter."""

import string
from random import Random

from PIL import Image, ImageDraw

from bot.photos.training import stencils
from bot.photos.training.designs import any_colour, log_uniform, mixed
from bot.photos.training.fonts import Fonts
from core.cards import Suit

_SMOOTH = Image.Resampling.BILINEAR
_SURFACES = ((30, 120, 70), (130, 80, 40), (200, 165, 120), (20, 20, 24), (235, 235, 230))
_CHARACTERS = string.ascii_letters + string.digits * 3 + "AKQJ" * 3 + ".,+*&@"


def table(rng: Random, fonts: Fonts, side: int) -> Image.Image:
    colour = mixed(rng.choice(_SURFACES), any_colour(rng), rng.random() ** 2)
    image = Image.new("RGB", (side, side), colour)
    for _ in range(rng.randint(1, 3)):
        across, down = (round(log_uniform(rng, 2, side)) for _ in range(2))
        grain = Image.frombytes("L", (across, down), rng.randbytes(across * down))
        grain = grain.resize(
            image.size, Image.Resampling.NEAREST if rng.random() < 0.2 else _SMOOTH
        )
        ink = mixed(colour, any_colour(rng), rng.random() ** 1.5)
        image.paste(ink, (0, 0), grain)
    if rng.random() < 0.3:
        _clutter(image, rng, fonts)
    if rng.random() < 0.3:
        _print(image, rng, fonts)
    return image


def _clutter(image: Image.Image, rng: Random, fonts: Fonts) -> None:
    draw = ImageDraw.Draw(image)
    for _ in range(rng.randint(3, 25)):
        x, y = rng.randrange(image.width), rng.randrange(image.height)
        size, ink = round(log_uniform(rng, 6, 90)), any_colour(rng)
        kind = rng.randrange(5)
        if kind == 0:
            draw.ellipse((x, y, x + size, y + size * rng.uniform(0.3, 2)), ink)
        elif kind == 1:
            end = (rng.randrange(image.width), rng.randrange(image.height))
            draw.line([(x, y), end], ink, 1 + size // 8)
        elif kind == 2:
            suit = rng.choice(list(Suit))
            sign = stencils.sign(rng.randrange(stencils.SIGN_SETS), suit, fonts)
            image.paste(ink, (x, y), sign.resize((size, size)))
        else:
            image.paste(ink, (x, y), stencils.ornament(rng, fonts).resize((size, size)))


def _print(image: Image.Image, rng: Random, fonts: Fonts) -> None:
    """Draw lines of text, or the keys of a keyboard."""
    height, keys = round(log_uniform(rng, 6, 30)), rng.random() < 0.3
    paper, ink = rng.choice(
        [
            ((240, 240, 235), (20, 20, 20)),
            ((240, 240, 235), (200, 30, 30)),
            ((25, 25, 25), (230, 230, 230)),
            (any_colour(rng), any_colour(rng)),
        ]
    )
    sheet = Image.new("RGB", (height * 12, height * 9), paper)
    draw, typeface = ImageDraw.Draw(sheet), stencils.any_typeface(rng, fonts)
    line = round(height * (3 if keys else rng.uniform(1.15, 2)))
    for y in range(height // 2, sheet.height - height, line):
        x = rng.randrange(height)
        while x < sheet.width:
            character = rng.choice(_CHARACTERS)
            stencil = stencils.letter(typeface, character)
            size = (stencil.width * height // 56 + 1, stencil.height * height // 56 + 1)
            sheet.paste(ink, (x, y + height - size[1]), stencil.resize(size, _SMOOTH))
            if keys:
                key = (x - height, y - height * 0.8, x + height * 1.7, y + height * 1.9)
                draw.rounded_rectangle(key, height // 3, None, mixed(paper, ink, 0.4))
            x += line if keys else size[0] + 1 + height * (rng.random() < 0.25)
    turned = sheet.convert("RGBA").rotate(rng.uniform(0, 360), _SMOOTH, True)
    x, y = rng.randrange(image.width), rng.randrange(image.height)
    image.paste(turned, (x - turned.width // 2, y - turned.height // 2), turned)
