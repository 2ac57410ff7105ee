from PIL import Image

from bot.art import cache, lettering, palette, pictures
from bot.art.cache import SpriteCache
from core.cards import EVERY_CARD, JOKER


def counting(cache, drawn):
    @cache
    def square(shade, side=100):
        drawn.append(shade)
        return Image.new("L", (side, side), shade)

    return square


def bytes_in(cache):
    return cache._ready.currsize + cache._deflated.currsize


def test_a_sprite_that_is_no_longer_ready_is_inflated_and_not_drawn_again():
    drawn = []
    square = counting(SpriteCache(ready_bytes=25_000, deflated_bytes=25_000), drawn)
    for shade in [*range(9), *range(9)]:
        assert square(shade).tobytes() == bytes([shade]) * 10_000
    assert drawn == list(range(9))


def test_the_cache_keeps_its_budget_by_dropping_the_least_recently_used():
    drawn, cache = [], SpriteCache(ready_bytes=25_000, deflated_bytes=3_000)
    square = counting(cache, drawn)
    for shade in (0, 1, 0, 2, 0, 3, 0, 4, 0, 5, 0, 6, 0, 1):
        square(shade)
        assert bytes_in(cache) <= 28_000
    assert drawn == [0, 1, 2, 3, 4, 5, 6, 1]


def test_a_large_sprite_is_kept_only_deflated():
    drawn, cache = [], SpriteCache(ready_bytes=250_000, deflated_bytes=25_000)
    square = counting(cache, drawn)
    assert square(7, 300).tobytes() == square(7, 300).tobytes()
    assert (drawn, 0 < bytes_in(cache) < 10_000) == ([7], True)


def test_every_ink_is_in_the_palette_exactly_and_has_a_dimmed_twin() -> None:
    channels = palette.PALETTE_BYTES
    assert len(channels) == 256 * 3
    for ink in (palette.FELT, palette.SHADE, palette.PAPER, palette.RED, palette.SILVER):
        sprite = palette.to_sprite(Image.new("RGB", (1, 1), ink))
        for shown, expected in ((sprite, ink), (palette.dimmed(sprite), palette.faded(ink))):
            [index] = shown.tobytes()
            assert tuple(channels[index * 3 : index * 3 + 3]) == expected


def test_a_picture_is_the_same_from_inflated_sprites():
    def drawn():
        held = dict.fromkeys(EVERY_CARD, 2)
        return (
            pictures.pack(held),
            pictures.gaps(held, {JOKER: 1}),
            pictures.duel(None, EVERY_CARD[9], winner=1),
        )

    first = drawn()
    cache.drawn_once._ready.clear()
    assert drawn() == first


def test_the_lettering_can_spell_no_word():
    letters = {symbol for symbol in lettering._GLYPHS if symbol.isalpha()}
    assert letters == {"A", "K", "Q", "J"}
