from PIL import Image

from bot.art import palette
from bot.art.cache import SpriteCache


def test_the_cache_forgets_the_least_recently_used_sprite() -> None:
    cache = SpriteCache(budget=25_000)
    drawn = []

    @cache
    def square(shade: int) -> Image.Image:
        drawn.append(shade)
        return Image.new("L", (100, 100), shade)

    for shade in (1, 2, 1, 3, 1, 2):
        assert square(shade).getpixel((0, 0)) == shade
        assert cache.used <= cache.budget
    assert drawn == [1, 2, 3, 2]


def test_a_large_sprite_is_kept_small_and_comes_back_whole() -> None:
    cache = SpriteCache(budget=25_000)
    gradient = Image.linear_gradient("L").resize((300, 200))
    recall = cache(gradient.copy)
    assert recall().tobytes() == recall().tobytes() == gradient.tobytes()
    assert 0 < cache.used < 300 * 200 / 4


def test_every_ink_is_in_the_palette_exactly_and_has_a_dimmed_twin() -> None:
    channels = palette.palette_bytes()
    assert len(channels) == 256 * 3
    for ink in (palette.FELT, palette.SHADE, palette.PAPER, palette.RED, palette.SILVER):
        sprite = palette.to_sprite(Image.new("RGB", (1, 1), ink))
        for shown, expected in ((sprite, ink), (palette.dimmed(sprite), palette.faded(ink))):
            [index] = shown.tobytes()
            assert tuple(channels[index * 3 : index * 3 + 3]) == expected
