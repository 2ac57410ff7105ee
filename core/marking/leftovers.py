"""Finds crashes, and cards outside any game. A file with either is never Correct."""

from collections.abc import Iterator

from core.cards import STANDARD_DECK
from core.marking.marks import Mark, not_checked, too_alike
from core.marking.transcript import Shown, Transcript, cards_in, pattern
from core.messages import say

_CRASH = pattern(
    r"traceback \(most|exception in thread|(?:unhandled|uncaught|floating point) exception"
    r"|^(?-i:[\w.]*[a-zA-Z](?:Error|Exception))\b|(?:fatal|runtime|bus) error|^panic:|panicked at"
    r"|segmentation fault|core dumped|terminate called|stack smashing|^abort(?:ed$| trap)"
    r"|assertion\b.{0,200}failed|(?:could not|cannot|unable to|failed to) open"
    r"|(?:exit (?:code|status)|exited with code|return value|process returned)[ :=]*-?[1-9]"
)
# Every match of _CRASH contains one of these words, which are much quicker to find.
_CRASH_HINTS = (
    "traceback", "exception", "error", "panic", "fault", "dumped", "terminate", "smashing",
    "abort", "assertion", "exit", "return", "open",
)  # fmt: skip
# A name such as Jack Spade is not a card.
_NAME = pattern(r"(?:\bname ?[:?]|missing cards of)[^:\n]*")
# Cards that may precede a game, beyond whole decks: none, the trick's, four hands, or all but one.
_SHOWN_FIRST = (0, 21, 48, 51)


def mark(output: Transcript) -> Mark | None:
    """Call after the games are marked. Return None if nothing is left over."""
    for line in output.lines_with(*_CRASH_HINTS):
        if _CRASH.search(output.lines[line - 1]):
            return not_checked(say("The program seems to crash here."), line)
    starts = output.pack_starts | output.table_starts
    for end, shown in _between_games(output):
        if not (end in starts and _is_deck(shown)):
            return not_checked(say("This card belongs to no game that I can check."), shown[0].line)
    return None


def marks_of_decks(output: Transcript) -> Iterator[Mark]:
    """Check the decks that are shown before a trick."""
    for end, shown in _between_games(output):
        if end in output.table_starts and _is_deck(shown):
            if line := next((line for line, card in shown if not card), None):
                yield output.impossible_card(line)
            elif alike := too_alike([card for _, card in shown if card], shown[0].line):
                yield alike


def _is_deck(shown: list[Shown]) -> bool:
    return len(shown) % len(STANDARD_DECK) in _SHOWN_FIRST


def _between_games(output: Transcript) -> Iterator[tuple[int, list[Shown]]]:
    """Yield (the line where the next game starts, cards) for each run of cards outside a game."""
    lines, start = output.lines, 0
    for end in [*sorted(output.accounted_for), len(lines) + 1]:
        between = "\n".join(lines[start : end - 1])
        if between and (shown := list(cards_in(_NAME.sub("", between), start + 1))):
            yield end, shown
        start = end
