import pytest
from playwright.sync_api import expect

from tests.bot.browser import CHROMIUM, demo
from tests.bot.club import cards_in
from tests.bot.test_missing_photos import needs_photos
from tests.bot.test_trick import column_of

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH (apt-get install chromium)"),
]


def test_taps_alone_lead_from_the_first_screen_to_the_reveal():
    with demo() as visitor:

        def tap(label):
            expect(visitor.button(label)).to_be_in_viewport(ratio=1)
            visitor.press(label)

        expect(visitor.last).to_be_in_viewport(ratio=1)
        expect(visitor.last).to_contain_text("Viewing as")
        tap("Card trick")
        tap("Start")
        assert len({visitor.button(f"Column {at}").bounding_box()["y"] for at in range(3)}) == 1
        card = cards_in(visitor.alt)[4]
        for _ in range(3):
            tap(f"Column {column_of(card, visitor)}")
        expect(visitor.last.get_by_text(f"Your secret card is: {card}")).to_be_in_viewport()


def test_what_is_typed_is_answered_and_every_new_reply_comes_into_view():
    with demo() as visitor:
        visitor.become("Jack")
        for text, answer in [
            ("/deal", "Jack's deal"),
            ("hello", "I answer only to commands."),
            ("/trick", "Think of a card, Jack"),
            ("/projects", "I answer only to commands."),
        ]:
            visitor.send(text)
            expect(visitor.last.get_by_text(answer)).to_be_in_viewport()
        visitor.press("Duel Croupier")
        expect(visitor.last.get_by_text("Jack challenges Croupier")).to_be_in_viewport()


@needs_photos
def test_the_welcome_counts_a_drawn_sample():
    with demo() as visitor:
        visitor.press("Count a drawn sample")
        expect(visitor.last).to_contain_text("This sample is drawn", timeout=30_000)
        photo = visitor.last.locator("img[alt^='Your photo']")
        expect(photo).to_be_visible()
        visitor.press("Confirm")
        expect(visitor.last).to_contain_text("Card2: Heart Q")
        expect(visitor.last).to_contain_text("missingCards.txt")


def test_a_menu_opens_above_a_long_message():
    with demo() as visitor:
        visitor.run("hearts", solo=["True"])
        visitor.press("Rules")
        visitor.page.wait_for_timeout(2000)  # The page follows a new message for a while.
        visitor.page.get_by_text("Choose three cards to pass").last.tap()
        visitor.page.wait_for_timeout(500)
        expect(visitor.page.get_by_role("option").filter(visible=True).first).to_be_in_viewport()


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
        expect(visitor.last).to_contain_text("@Jack Mary challenges you to a duel.")
        visitor.press("Take left")
        expect(
            visitor.page.locator(".channel-message").get_by_text("Mary drew")
        ).to_be_in_viewport()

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
