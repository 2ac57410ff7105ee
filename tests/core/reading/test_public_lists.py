"""Lists from public repositories. They are not ours to ship, so they live beside the checkout."""

import json
from pathlib import Path

import pytest

from core.cards import JOKER
from core.errors import RuleError
from core.reading import Question
from tests.core.reading.hands import read_file

FOLDER = Path(__file__).resolve().parents[3].parent / "shared" / "card-lists"
MANIFEST = FOLDER / "manifest.json"

if not MANIFEST.exists():
    pytest.skip("the public card lists are not in ../shared/card-lists", allow_module_level=True)


@pytest.mark.parametrize("entry", json.loads(MANIFEST.read_bytes()), ids=lambda e: e["file"])
def test_a_public_list_does_what_its_manifest_says(entry):
    try:
        reading = read_file((FOLDER / entry["file"]).read_bytes())
    except RuleError as error:
        if entry["expect"] == "read":
            raise
        refusal = str(error)
    else:
        if isinstance(reading, Question):
            assert entry["expect"] != "read"
            return
        cards = reading.cards
        assert entry["expect"] != "refuse"
        assert [c.suit.name[0] + c.rank.symbol for c in cards if c is not JOKER] == entry["cards"]
        assert cards.count(JOKER) == entry["jokers"]
        return
    assert "line " in refusal.lower()
