"""What is said beside a missing-cards report: how the list was read, and what was odd in it."""

from collections.abc import Sequence

from core.cards import AnyCard
from core.decks import Deck
from core.missing import Audit
from core.reading import Reading
from core.wording import counted

_SHOWN = 5
_QUOTED = 50


def tally(audit: Audit) -> str:
    return f"Read {counted(audit.held.total(), 'card')}. {_deck(audit.deck, audit.packs)}."


def surplus(audit: Audit, reading: Reading | None = None) -> list[str]:
    """Duplicates and cards that this deck does not have, with their lines if they are known."""
    lines: dict[AnyCard, list[int]] = {card: [] for card in audit.surplus}
    if lines and reading:
        for card, line in zip(reading.cards, reading.lines, strict=True):
            if card in lines:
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


def how_read(reading: Reading) -> list[str]:
    if not reading.skipped:
        return list(reading.notes)
    more = len(reading.skipped) - _SHOWN
    return [
        *reading.notes,
        f"Skipped {counted(len(reading.skipped), 'line')} as title or comment:",
        *(f"Line {line}: {_clipped(text)}" for line, text in reading.skipped[:_SHOWN]),
        *([f"and {more:,} more"] if more > 0 else []),
    ]


def _deck(deck: Deck, packs: int) -> str:
    return f"Deck: {deck.label}" + (f", {packs} packs" if packs > 1 else "")


def _on_lines(found: Sequence[int]) -> str:
    lines = list(dict.fromkeys(found))
    if not lines:
        return ""
    listed = ", ".join(map(str, lines[:_SHOWN])) + (", …" if len(lines) > _SHOWN else "")
    return f" ({'line' if len(lines) == 1 else 'lines'} {listed})"


def _clipped(text: str) -> str:
    return text if len(text) <= _QUOTED else f"{text[:_QUOTED]}…"
