"""What no game accounts for: a crash, or other cards. A file that has either is not Correct."""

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
# Each crash has one of these, which are much quicker to look for.
_CRASH_HINTS = (
    "traceback", "exception", "error", "panic", "fault", "dumped", "terminate", "smashing",
    "abort", "assertion", "exit", "return", "open",
)  # fmt: skip
_NAME = pattern(r"(?:\bname ?[:?]|missing cards of)[^:\n]*")  # which may be Jack Spade
# Beyond any whole decks: nothing, the trick's cards, the deal's hands, or a deck that is one short.
_SHOWN_FIRST = (0, 21, 48, 51)


def mark(output: Transcript) -> Mark | None:
    """Once the programs have been marked. None if nothing is left over."""
    for line in output.lines_with(*_CRASH_HINTS):
        if _CRASH.search(output.lines[line - 1]):
            return not_checked(say("The program seems to crash here."), line)
    starts = output.pack_starts | output.table_starts
    for end, shown in _between_games(output):
        if not (end in starts and _is_deck(shown)):
            return not_checked(say("This card belongs to no game that I can check."), shown[0].line)
    return None


def marks_of_decks(output: Transcript) -> Iterator[Mark]:
    """The faults of the decks that a trick shows first."""
    for end, shown in _between_games(output):
        if end in output.table_starts and _is_deck(shown):
            if line := next((line for line, card in shown if not card), None):
                yield output.impossible_card(line)
            elif alike := too_alike([card for _, card in shown if card], shown[0].line):
                yield alike


def _is_deck(shown: list[Shown]) -> bool:
    return len(shown) % len(STANDARD_DECK) in _SHOWN_FIRST


def _between_games(output: Transcript) -> Iterator[tuple[int, list[Shown]]]:
    """Each run of cards that no game accounts for, with the line at which a game goes on."""
    lines, start = output.lines, 0
    for end in [*sorted(output.accounted_for), len(lines) + 1]:
        between = "\n".join(lines[start : end - 1])
        if between and (shown := list(cards_in(_NAME.sub("", between), start + 1))):
            yield end, shown
        start = end
