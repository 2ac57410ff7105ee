"""/missing with a photo, which the real worker counts."""

import io
from importlib.util import find_spec

import pytest
from PIL import Image

from bot.features.missing.notes import kept
from bot.photos.sample import sample_photo
from tests.bot.test_missing import FOUND, offered, stored_states

needs_photos = pytest.mark.skipif(not find_spec("onnxruntime"), reason="needs onnxruntime")
pytestmark = needs_photos

SAMPLE_FILE = b"Card1 Spade 4\nCard2 Heart Q\nCard3 Club 9\n"


def as_jpeg(picture):
    picture.save(file := io.BytesIO(), "JPEG", quality=92)
    return file.getvalue()


def halves_of_the_sample():
    """They overlap, so some cards are in both."""
    whole = Image.open(io.BytesIO(sample_photo()))
    width, height = whole.size
    boxes = (0, 0, width, height * 2 // 3), (0, height // 3, width, height)
    return [as_jpeg(whole.crop(box)) for box in boxes]


async def test_a_photo_is_always_a_draft_and_share_never_posts_it(club):
    draft = await club.run(club.mary, "missing", file=("IMG_0412.txt", sample_photo()))
    assert draft.private
    assert list(draft.attachments) == ["photo1.jpg", "cards.png"]
    assert "Are these really gone? One may be hidden under its neighbour." in draft.lines
    assert offered(draft) == ["4 of Spades", "Queen of Hearts", "9 of Clubs"]
    assert len(str(await stored_states(club))) < 1000

    report = await club.press(club.mary, draft, "Confirm")
    assert report.code[0][0] == "The Missing Cards of Mary:"
    assert await report.file("missingCards.txt") == SAMPLE_FILE
    assert kept.get(int(draft.buttons["Confirm"].split(":")[3])) is None
    shared = await club.press(club.mary, report, "Share")
    assert list(shared.attachments) == ["cards.png", "missingCards.txt"]


async def test_a_card_that_was_hidden_is_added_and_the_photo_stays(club):
    draft = await club.run(club.mary, "missing", file=("a.jpg", sample_photo()), deck="jokers")
    draft = await club.choose_in(club.mary, draft, FOUND, "Joker", "4 of Spades")
    assert "photo1.jpg" in draft.attachments
    report = await club.press(club.mary, draft, "Confirm")
    assert report.code[0][1:] == ["Card1: Heart Q", "Card2: Club 9", "Card3: Joker"]


async def add(club, draft, photo):
    form = await club.press(club.mary, draft, "Add a photo")
    return await club.submit(club.mary, form, file=[("b.jpg", photo)])


async def test_photos_of_one_deck_count_a_card_once(club):
    top, bottom = halves_of_the_sample()
    draft = await club.run(club.mary, "missing", file=("a.jpg", top))
    assert "Read 49 cards." not in draft.text
    assert (await add(club, draft, b"AS KH")).is_refusal("not a photo")
    draft = await add(club, draft, bottom)
    assert "Read 49 cards." in draft.text
    assert list(draft.attachments) == ["photo1.jpg", "photo2.jpg", "cards.png"]
    assert (
        await (await club.press(club.mary, draft, "Confirm")).file("missingCards.txt")
        == SAMPLE_FILE
    )


async def test_each_pack_has_its_own_photo(club):
    draft = await club.run(club.mary, "missing", file=("a.jpg", sample_photo()), packs=2)
    assert "let no card be in two photos." in draft.text
    for _ in range(2):
        draft = await add(club, draft, sample_photo())
        assert "Read 98 cards." in draft.text


async def test_a_photo_with_no_card_gets_advice(club):
    table = as_jpeg(Image.new("RGB", (800, 600), "darkgreen"))
    assert (await club.run(club.mary, "missing", file=("a.jpg", table))).is_refusal("even light")
    assert not await stored_states(club)


async def test_with_pictures_off_a_draft_has_no_photo(club):
    await club.press(club.mary, await club.run(club.mary, "settings"), "Text")
    draft = await club.run(club.mary, "missing", file=("a.jpg", sample_photo()))
    assert not draft.attachments
    assert "rings" not in draft.text
    assert "Queen of Hearts" in draft.text
