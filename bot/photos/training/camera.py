"""What light and a phone's camera do to a scene."""

import io
from random import Random

import numpy as np
from PIL import Image, ImageFilter

from bot.photos.corners import Floats
from bot.photos.training.designs import log_uniform


def photograph(image: Image.Image, rng: Random, rank_height: float) -> bytes:
    """Return the scene as a JPEG, blurred no more than leaves ranks of this height legible."""
    softness = rng.random() ** 2 * min(rank_height, 24) * 0.075
    if rng.random() < 0.15:
        shake = (round(rng.gauss(0, rank_height / 18)), round(rng.gauss(0, rank_height / 18)))
        image = Image.blend(image, image.rotate(0, translate=shake), rng.uniform(0.2, 0.5))
    if softness > 0.3:
        image = image.filter(ImageFilter.GaussianBlur(softness))
    if rng.random() < 0.35:
        image = image.filter(ImageFilter.UnsharpMask(rng.uniform(1, 2), rng.randint(40, 150)))
    if rng.random() < 0.3:
        grey = image.convert("L").convert("RGB")
        image = Image.blend(image, grey, min(1, rng.uniform(-0.4, 0.75) + (rng.random() < 0.1)))
    pixels = np.asarray(image).transpose(2, 0, 1).astype(np.float32, order="C")
    has_glare = rng.random() < 0.3
    if has_glare:
        glare = np.clip(_patches(rng, image.size) * 2 - 0.7, 0, 1) * rng.uniform(0.2, 0.75)
        pixels += (255 - pixels) * glare
    light = 1 - _patches(rng, image.size) * rng.uniform(0, 0.5)
    if rng.random() < 0.25:
        shadow = np.clip((_patches(rng, image.size) - 0.5) * rng.uniform(4, 40), 0, 1)
        light *= 1 - shadow * rng.uniform(0.2, 0.6)
    exposure = rng.uniform(0.8, 1.35) if rng.random() < 0.75 else log_uniform(rng, 0.3, 0.9)
    if has_glare:  # Glare and overexposure together would wipe out the ink.
        exposure = min(exposure, 1.05)
    warmth = rng.gauss(0.02, 0.1) if rng.random() < 0.85 else rng.uniform(0.1, 0.4)
    cast = np.exp([warmth / 2, rng.gauss(0, 0.03) - max(0, warmth / 4), -warmth]) * exposure
    pixels *= light * cast.astype(np.float32)[:, None, None]
    grain = np.frombuffer(rng.randbytes(light.size), np.int8).reshape(light.shape)
    pixels += grain * np.float32(rng.random() ** 2 * 0.1 * exposure)
    planes = [Image.fromarray(plane) for plane in pixels.clip(0, 255).astype(np.uint8)]
    file = io.BytesIO()
    subsampling = rng.choice(["4:2:0", "4:4:4"])
    Image.merge("RGB", planes).save(
        file, "JPEG", quality=rng.randint(45, 95), subsampling=subsampling
    )
    return file.getvalue()


def _patches(rng: Random, size: tuple[int, int]) -> Floats:
    """Return smooth random noise, from 0 to 1."""
    count = rng.randint(2, 4)
    coarse = Image.frombytes("L", (count, count), rng.randbytes(count * count))
    return np.asarray(coarse.resize(size, Image.Resampling.BICUBIC), np.float32) / np.float32(255)
