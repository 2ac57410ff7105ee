"""One cache for every sprite, bounded by bytes because sprites differ in size a thousandfold.

Inflating a sprite is far cheaper than drawing it, so all are kept deflated, and only
those in recent use are also kept ready to paste.
"""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import Generic, TypeVar, TypeVarTuple

from PIL import Image

from bot.art.deflate import zlib

Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")

_BOOKKEEPING_BYTES = 700
_ROW_POINTER_BYTES = 8
# Only the largest cards and the pile are this big, and each would push out many small sprites.
_LARGEST_READY = 45_000


class _Shelf(Generic[T]):
    """Keeps what was used most recently, up to a weight."""

    def __init__(self, budget: int) -> None:
        self.used = 0
        self._budget = budget
        self._items: OrderedDict[Hashable, tuple[T, int]] = OrderedDict()

    def take(self, key: Hashable) -> T | None:
        if key not in self._items:
            return None
        self._items.move_to_end(key)
        return self._items[key][0]

    def put(self, key: Hashable, item: T, weight: int) -> None:
        self._items[key] = item, weight + _BOOKKEEPING_BYTES
        self.used += weight + _BOOKKEEPING_BYTES
        while self.used > self._budget:
            _, (_, freed) = self._items.popitem(last=False)
            self.used -= freed


class SpriteCache:
    """For images of one byte a pixel, which callers must not alter. It serves one thread."""

    def __init__(self, ready_bytes: int, deflated_bytes: int) -> None:
        self._ready: _Shelf[Image.Image] = _Shelf(ready_bytes)
        self._deflated: _Shelf[tuple[str, tuple[int, int], bytes]] = _Shelf(deflated_bytes)

    @property
    def used(self) -> int:
        return self._ready.used + self._deflated.used

    def __call__(
        self, draw: Callable[[*Arguments], Image.Image]
    ) -> Callable[[*Arguments], Image.Image]:
        @wraps(draw)
        def recall(*arguments: *Arguments) -> Image.Image:
            key = (draw, arguments)
            return self._ready.take(key) or self._make_ready(key, lambda: draw(*arguments))

        return recall

    def _make_ready(self, key: Hashable, draw: Callable[[], Image.Image]) -> Image.Image:
        if deflated := self._deflated.take(key):
            mode, size, pixels = deflated
            sprite = Image.frombytes(mode, size, zlib.decompress(pixels))
        else:
            sprite = draw()
            pixels = zlib.compress(sprite.tobytes())
            self._deflated.put(key, (sprite.mode, sprite.size, pixels), len(pixels))
        if sprite.width * sprite.height <= _LARGEST_READY:
            self._ready.put(key, sprite, (sprite.width + _ROW_POINTER_BYTES) * sprite.height)
        return sprite


drawn_once = SpriteCache(ready_bytes=7 * 2**20, deflated_bytes=4 * 2**20)
