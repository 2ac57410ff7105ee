import pytest
from playwright.sync_api import expect

from tests.bot.browser import CHROMIUM, demo
from tests.bot.club import cards_in
from tests.bot.test_trick import column_of


@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH (apt-get install chromium)")
def test_all_five_commands_in_a_phone_sized_browser(tmp_path):
    with demo() as visitor:
        visitor.run("deal")
        held = cards_in(visitor.alt)
        picture = visitor.last.locator("img[alt^='Player 1']")
        assert picture.evaluate("image => image.naturalWidth") > 500

        upload = tmp_path / "20-Arid-7.txt"
        upload.write_text("\n".join(card.classic for card in held))
        visitor.run("missing", file=upload)
        expect(visitor.last).to_contain_text("The Missing Cards of 20-Arid-7:")
        expect(visitor.last).to_contain_text("missingCards.txt")

        visitor.run("duel", opponent=["Jack"])
        visitor.become("Jack")
        visitor.press("Take left")
        expect(visitor.last).to_contain_text("Mary drew")

        visitor.run("trick")
        visitor.press("Start")
        card = cards_in(visitor.alt)[4]
        for _ in range(3):
            visitor.press(f"Column {column_of(card, visitor)}")
        expect(visitor.last).to_contain_text(f"Your secret card is: {card}")

        visitor.run("eligible")
        visitor.press("Undergraduate Student", "Project B")
        visitor.fill("3,6")
        expect(visitor.last).to_contain_text("You qualify for Project B.")
