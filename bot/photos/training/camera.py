"""What light and a phone's camera do to a scene."""

import io
from random import Random

import numpy as np
from PIL import Image, ImageFilter

from bot.photos.corners import Floats
from bot.photos.training.designs import log_uniform


def photograph(image: Image.Image, chance: Random, rank_height: float) -> bytes:
    """A JPEG of the scene. Blur is held to what leaves ranks of this height legible."""
    softness = chance.random() ** 2 * min(rank_height, 24) * 0.075
    if chance.random() < 0.15:
        shake = (round(chance.gauss(0, rank_height / 18)), round(chance.gauss(0, rank_height / 18)))
        image = Image.blend(image, image.rotate(0, translate=shake), chance.uniform(0.2, 0.5))
    if softness > 0.3:
        image = image.filter(ImageFilter.GaussianBlur(softness))
    if chance.random() < 0.35:
        image = image.filter(ImageFilter.UnsharpMask(chance.uniform(1, 2), chance.randint(40, 150)))
    if chance.random() < 0.3:
        grey = image.convert("L").convert("RGB")
        image = Image.blend(
            image, grey, min(1, chance.uniform(-0.4, 0.75) + (chance.random() < 0.1))
        )
    pixels = np.asarray(image).transpose(2, 0, 1).astype(np.float32, order="C")
    has_glare = chance.random() < 0.3
    if has_glare:
        glare = np.clip(_patches(chance, image.size) * 2 - 0.7, 0, 1) * chance.uniform(0.2, 0.75)
        pixels += (255 - pixels) * glare
    light = 1 - _patches(chance, image.size) * chance.uniform(0, 0.5)
    if chance.random() < 0.25:
        shadow = np.clip((_patches(chance, image.size) - 0.5) * chance.uniform(4, 40), 0, 1)
        light *= 1 - shadow * chance.uniform(0.2, 0.6)
    exposure = (
        chance.uniform(0.8, 1.35) if chance.random() < 0.75 else log_uniform(chance, 0.3, 0.9)
    )
    if has_glare:  # Together with too much light, it would wipe out the ink.
        exposure = min(exposure, 1.05)
    warmth = chance.gauss(0.02, 0.1) if chance.random() < 0.85 else chance.uniform(0.1, 0.4)
    cast = np.exp([warmth / 2, chance.gauss(0, 0.03) - max(0, warmth / 4), -warmth]) * exposure
    pixels *= light * cast.astype(np.float32)[:, None, None]
    grain = np.frombuffer(chance.randbytes(light.size), np.int8).reshape(light.shape)
    pixels += grain * np.float32(chance.random() ** 2 * 0.1 * exposure)
    planes = [Image.fromarray(plane) for plane in pixels.clip(0, 255).astype(np.uint8)]
    file = io.BytesIO()
    subsampling = chance.choice(["4:2:0", "4:4:4"])
    Image.merge("RGB", planes).save(
        file, "JPEG", quality=chance.randint(45, 95), subsampling=subsampling
    )
    return file.getvalue()


def _patches(chance: Random, size: tuple[int, int]) -> Floats:
    """Smooth hills and hollows, from 0 to 1."""
    count = chance.randint(2, 4)
    coarse = Image.frombytes("L", (count, count), chance.randbytes(count * count))
    return np.asarray(coarse.resize(size, Image.Resampling.BICUBIC), np.float32) / np.float32(255)
