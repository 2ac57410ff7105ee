"""What is said beside a missing-cards report: how the list was read, and what was odd in it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice

from core.cards import AnyCard
from core.cards.decks import Deck
from core.missing.audit import Audit
from core.reading import Placed, Question, Reading
from core.reading.findings import Line, quote
from core.wording import counted

_SHOWN = 5
_CARDS_SHOWN = 14

QUESTION = "Which of these are in the deck?"


def tally(audit: Audit) -> str:
    return f"Read {counted(audit.held.total(), 'card')}. {_deck(audit.deck, audit.packs)}."


def surplus(audit: Audit, reading: Reading | None = None) -> list[str]:
    """Duplicates and cards that this deck does not have, with their lines if they are known."""
    lines: dict[AnyCard, list[int]] = {card: [] for card in audit.surplus}
    if lines and reading:
        for card, line in reading.placed:
            if card in lines and line:
                lines[card].append(line)
    remarks = []
    for card, found in lines.items():
        fault = "Duplicate" if audit.expected[card] else "Not in this deck"
        times = f" ×{audit.held[card]:,}" if audit.held[card] > 1 else ""
        remarks.append(f"{fault}: {card.classic}{times}{_on_lines(found)}")
    return remarks


def suggestion(audit: Audit) -> str | None:
    fit = audit.better_fit()
    return f"Another deck fits this list much better. {_deck(*fit)}." if fit else None


def agreement(audit: Audit, reading: Reading) -> list[str]:
    """Whether the cards that a list calls missing are those that it lacks."""
    absent = Counter(reading.absent) & audit.expected
    held, unnamed = absent - audit.gaps, audit.gaps - absent
    if not absent:
        return []
    if not (held or unnamed):
        return ["The cards that the list calls missing agree with this report."]
    return [
        "The cards that the list calls missing do not agree with those that it holds.",
        *([f"Called missing, but listed as held: {_some(held.elements())}"] if held else []),
        *([f"Neither held nor called missing: {_some(unnamed.elements())}"] if unnamed else []),
    ]


def how_read(reading: Reading) -> list[str]:
    skipped = f"Skipped {counted(len(reading.skipped), 'line')} as title or comment:"
    return [*reading.notes, *([skipped, *_quoted(reading.skipped)] if reading.skipped else [])]


def why_asked(question: Question) -> str:
    if question.names_only_absent:
        return (
            "This list names only missing cards. Are they all that is gone? "
            "If so, choose every other card. If not, send the cards that you have."
        )
    if question.groups[1:]:
        return "Some cards are set apart from others, and I will not guess what that means."
    return "Part of this list may change what its cards mean, and I will not guess."


def unread(question: Question) -> list[str]:
    heading = "I did not understand these lines, and your answer leaves them out:"
    return [heading, *_quoted(question.unread)] if question.unread else []


def group_name(tag: str | None) -> str:
    return "Every other card" if tag is None else quote(tag, 80) or "No mark"


def some_cards(placed: Placed) -> str:
    return f"{counted(len(placed), 'card')}: {_some(card for card, _ in placed)}"


def _some(cards: Iterable[AnyCard]) -> str:
    shown = [card.short for card in islice(cards, _CARDS_SHOWN + 1)]
    return " ".join(shown[:_CARDS_SHOWN] + ["…"] * len(shown[_CARDS_SHOWN:]))


def _quoted(lines: Sequence[Line]) -> list[str]:
    more = [f"and {len(lines) - _SHOWN:,} more"] if lines[_SHOWN:] else []
    return [*(f"Line {number}: {quote(text)}" for number, text in lines[:_SHOWN]), *more]


def _deck(deck: Deck, packs: int) -> str:
    return f"Deck: {deck.label}" + (f", {packs} packs" if packs > 1 else "")


def _on_lines(found: Sequence[int]) -> str:
    lines = list(dict.fromkeys(found))
    if not lines:
        return ""
    listed = ", ".join(map(str, lines[:_SHOWN])) + (", …" if len(lines) > _SHOWN else "")
    return f" ({'line' if len(lines) == 1 else 'lines'} {listed})"
