"""One cache for every sprite, bounded by bytes because sprites differ in size a thousandfold."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock
from typing import TypeVarTuple

from PIL import Image

Arguments = TypeVarTuple("Arguments")

_BOOKKEEPING_BYTES = 700
_ROW_POINTER_BYTES = 8


class SpriteCache:
    """Keeps the most recently used images of one byte a pixel. Callers must not alter them."""

    def __init__(self, budget: int) -> None:
        self.budget = budget
        self.used = 0
        self._sprites: OrderedDict[Hashable, Image.Image] = OrderedDict()
        self._lock = Lock()

    def __call__(
        self, draw: Callable[[*Arguments], Image.Image]
    ) -> Callable[[*Arguments], Image.Image]:
        @wraps(draw)
        def recall(*arguments: *Arguments) -> Image.Image:
            key = (draw, arguments)
            try:
                self._sprites.move_to_end(key)
                return self._sprites[key]
            except KeyError:
                pass
            return self._keep(key, draw(*arguments))

        return recall

    def _keep(self, key: Hashable, sprite: Image.Image) -> Image.Image:
        with self._lock:
            if key not in self._sprites:
                self._sprites[key] = sprite
                self.used += _weight(sprite)
            while self.used > self.budget:
                self.used -= _weight(self._sprites.popitem(last=False)[1])
        return sprite


def _weight(sprite: Image.Image) -> int:
    return (sprite.width + _ROW_POINTER_BYTES) * sprite.height + _BOOKKEEPING_BYTES


drawn_once = SpriteCache(budget=7 * 2**20)
