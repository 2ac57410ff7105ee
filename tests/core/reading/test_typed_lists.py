"""Lists in the ways that people type them, model-written and model-labelled."""

import json
from collections import Counter
from pathlib import Path

import pytest

from core.cards.decks import Deck
from tests.core.reading.hands import codes, report_on

LISTS = json.loads(Path(__file__).with_name("typed_lists.json").read_bytes())


@pytest.mark.parametrize("entry", LISTS, ids=lambda entry: entry["text"][:30])
def test_a_typed_list_never_gets_a_wrong_report_and_a_plain_one_is_read(entry):
    reading = report_on(entry["text"], Deck(entry["deck"]).cards(entry["packs"]))
    if reading or entry["expect"] == "read":
        assert Counter(codes(reading).split()) == Counter((entry["cards"] or "unsaid").split())
