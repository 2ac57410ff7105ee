"""One cache for every sprite, bounded by bytes because sprites differ in size a thousandfold.

Decompressing a sprite is far cheaper than drawing it, so all are kept compressed, and
those in recent use are also kept ready to paste.
"""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import NamedTuple, ParamSpec

from cachetools import LRUCache
from PIL import Image

from bot.art.png import zlib

P = ParamSpec("P")

_BOOKKEEPING_BYTES = 700
_ROW_POINTER_BYTES = 8
# Only the largest cards and the pile are this big, and each would push out many small sprites.
_LARGEST_READY = 45_000


class _Deflated(NamedTuple):
    mode: str
    size: tuple[int, int]
    pixels: bytes


class SpriteCache:
    """A decorator for sprites of one byte a pixel. Callers must not alter them. Not thread-safe."""

    def __init__(self, ready_bytes: int, deflated_bytes: int) -> None:
        self._ready = LRUCache[Hashable, Image.Image](ready_bytes, _ready_weight)
        self._deflated = LRUCache[Hashable, _Deflated](deflated_bytes, _deflated_weight)

    def __call__(self, draw: Callable[P, Image.Image]) -> Callable[P, Image.Image]:
        @wraps(draw)
        def cached(*args: P.args, **kwargs: P.kwargs) -> Image.Image:
            key = (draw, args, *kwargs.items())
            try:
                return self._ready[key]
            except KeyError:
                kept = self._deflated.get(key)
            if kept:
                sprite = Image.frombytes(kept.mode, kept.size, zlib.decompress(kept.pixels))
            else:
                sprite = draw(*args, **kwargs)
                pixels = zlib.compress(sprite.tobytes())
                self._deflated[key] = _Deflated(sprite.mode, sprite.size, pixels)
            if sprite.width * sprite.height <= _LARGEST_READY:
                self._ready[key] = sprite
            return sprite

        return cached


def _ready_weight(sprite: Image.Image) -> int:
    return (sprite.width + _ROW_POINTER_BYTES) * sprite.height + _BOOKKEEPING_BYTES


def _deflated_weight(sprite: _Deflated) -> int:
    return len(sprite.pixels) + _BOOKKEEPING_BYTES


drawn_once = SpriteCache(ready_bytes=7 * 2**20, deflated_bytes=6 * 2**20)
