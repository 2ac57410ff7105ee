import pytest

from bot.runtime.address import Address
from bot.ui.render import Presentation, render
from bot.ui.screen import Button, Buttons, Cards, Screen
from core.language import ENGLISH


@pytest.mark.parametrize(
    ("labels", "rows"),
    [("AB", [["A", "B", "Text"]]), ("ABC", [["A", "B", "C"], ["Text"]])],
)
def test_text_joins_the_last_row_only_where_a_phone_has_room(labels, rows):
    picture = Cards(lambda four_colour: b"", "No cards.", list)
    screen = Screen(picture, Buttons(*(Button(label, "pick", label) for label in labels)))
    view, _ = render(
        screen, Presentation(), Address("pile").custom_id, Button("Text", "text"), ENGLISH
    )
    _, *shown = view.to_components()[0]["components"]
    assert [[button["label"] for button in row["components"]] for row in shown] == rows
