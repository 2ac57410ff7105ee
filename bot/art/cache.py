"""One cache for every sprite, bounded by bytes because sprites differ in size a thousandfold."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock
from typing import NamedTuple, TypeVarTuple

from isal import isal_zlib
from PIL import Image

Arguments = TypeVarTuple("Arguments")

_BOOKKEEPING_BYTES = 700
_ROW_POINTER_BYTES = 8
# Only the largest cards and the pile are this big. Inflating one is far cheaper than redrawing it.
_DEFLATE_ABOVE_PIXELS = 45_000


class _Deflated(NamedTuple):
    size: tuple[int, int]
    pixels: bytes

    def inflate(self) -> Image.Image:
        return Image.frombuffer("L", self.size, isal_zlib.decompress(self.pixels))


class SpriteCache:
    """Keeps the most recently used images of one byte a pixel. Callers must not alter them."""

    def __init__(self, budget: int) -> None:
        self.budget = budget
        self.used = 0
        self._sprites: OrderedDict[Hashable, Image.Image | _Deflated] = OrderedDict()
        self._lock = Lock()

    def __call__(
        self, draw: Callable[[*Arguments], Image.Image]
    ) -> Callable[[*Arguments], Image.Image]:
        @wraps(draw)
        def recall(*arguments: *Arguments) -> Image.Image:
            key = (draw, arguments)
            try:
                self._sprites.move_to_end(key)
                kept = self._sprites[key]
            except KeyError:
                kept = None
            if kept is None:
                kept = self._keep(key, draw(*arguments))
            return kept.inflate() if isinstance(kept, _Deflated) else kept

        return recall

    def _keep(self, key: Hashable, sprite: Image.Image) -> Image.Image | _Deflated:
        kept: Image.Image | _Deflated = sprite
        if sprite.width * sprite.height > _DEFLATE_ABOVE_PIXELS:
            kept = _Deflated(sprite.size, isal_zlib.compress(sprite.tobytes()))
        with self._lock:
            if key not in self._sprites:
                self._sprites[key] = kept
                self.used += _weight(kept)
            while self.used > self.budget:
                self.used -= _weight(self._sprites.popitem(last=False)[1])
        return kept


def _weight(kept: Image.Image | _Deflated) -> int:
    if isinstance(kept, _Deflated):
        return len(kept.pixels) + _BOOKKEEPING_BYTES
    return (kept.width + _ROW_POINTER_BYTES) * kept.height + _BOOKKEEPING_BYTES


drawn_once = SpriteCache(budget=12 * 2**20)
