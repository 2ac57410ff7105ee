"""Runs the examples in docs/notations.md."""

import re
from pathlib import Path

import pytest

from tests.core.reading.hands import draft_of, report_on, tally

PAGE = Path(__file__).parents[3] / "docs" / "notations.md"


def examples(last_heading: str) -> list[tuple[str, str]]:
    """The example and its result, from each row of the tables that end in this heading."""
    page = PAGE.read_text(encoding="utf-8")
    tables = re.findall(rf"\| {last_heading} \|\n\|[-|]+\n((?:\|.*\n)+)", page)
    assert tables
    rows = (row.split(" | ") for table in tables for row in table.splitlines())
    return [(text.strip("`").replace("⏎", "\n"), result.strip("`| ")) for _, text, result in rows]


@pytest.mark.parametrize(("text", "cards"), examples("Read as"))
def test_a_plain_example_is_reported_as_the_page_says(text, cards):
    assert tally(report_on(text)) == tally(cards)


@pytest.mark.parametrize(("text", "cards"), examples("Proposed"))
def test_a_draft_proposes_what_the_page_says(text, cards):
    assert tally(draft_of(text).cards) == tally(cards)
