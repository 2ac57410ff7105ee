"""Gathers what is found in a list, and ends in a reading or a refusal."""

import re
from dataclasses import dataclass

from core.cards import AnyCard
from core.errors import RuleError
from core.reading import doubts
from core.reading.grammar import CARDS, DASH_NOTE, RANGE_NOTE, Grammar, Phrase
from core.reading.vocabulary import CLASHES, FOREIGN_INITIALS, RANKS

MAX_PROBLEMS = 5
MAX_NOTES = 10
MAX_CARDS = 600_000  # More than fit in a file, unless it multiplies them.
_QUOTE_LENGTH = 48
_LONGEST_TYPED = 6000


@dataclass(frozen=True, slots=True)
class Reading:
    """The cards of a list in their order, and all that was assumed or passed over on the way."""

    cards: tuple[AnyCard, ...]
    lines: tuple[int, ...]  # The line of each card, from 1.
    skipped: tuple[tuple[int, str], ...]  # Titles, headers and comments, with their lines.
    notes: tuple[str, ...]


def quote(text: str, length: int = _QUOTE_LENGTH) -> str:
    """Someone's text, made short and safe to show."""
    clipped = text if len(text) <= length else f"{text[: length - 1]}…"
    return " ".join("".join(c if c.isprintable() else " " for c in clipped).split())


class Tally:
    def __init__(self) -> None:
        self.grammar = Grammar()
        self.cards: list[str] = []
        self.lines: list[int] = []
        self.skipped: list[tuple[int, str]] = []
        self._notes: dict[str, None] = {}
        self.absent_heading: tuple[int, str] | None = None  # No card may follow it.
        self._first_noted: dict[str, tuple[int, str]] = {}
        self._labels: dict[str, None] = {}
        self._problems: dict[tuple[int, str], str] = {}

    def skip(self, line: int, text: str) -> None:
        self.grammar.budget.spend()
        self.skipped.append((line, text.strip()))

    def note(self, note: str) -> None:
        if len(self._notes) < MAX_NOTES:
            self._notes[note] = None

    def add(self, line: int, text: str, phrase: Phrase, copies: int = 1) -> None:
        """Take the cards of a phrase that has to be cards and nothing else."""
        cards = phrase.cards
        if not cards or phrase.strays or phrase.fault:
            self.reject(line, text, phrase)
            return
        if self.absent_heading:
            self.problem(*self.absent_heading, doubts.ONLY_WHAT_YOU_HAVE)
            self.absent_heading = None
        if copies != 1:
            cards = cards * copies
        if len(self.cards) + len(cards) > MAX_CARDS:
            raise RuleError(f"That list has over {MAX_CARDS:,} cards. Send only a few packs.")
        self.cards += cards
        self.lines += [line] * len(cards)
        for note in phrase.notes:
            if note not in self._first_noted:
                self._first_noted[note] = line, text
                self.note(note)
        for label in phrase.labels:
            self._labels[label] = None

    def reject(self, line: int, text: str, phrase: Phrase) -> None:
        if phrase.cards and doubts.opens_with_column_names(text):
            self.problem(line, text, doubts.FLATTENED_TABLE)
            return
        for entry, said in self._faulty_entries(text, phrase) or [(text, phrase)]:
            self._explain(line, entry, said)

    def _faulty_entries(self, text: str, phrase: Phrase) -> list[tuple[str, Phrase]]:
        """Typed text is all one line. Where commas part its cards, each is judged by itself."""
        if phrase.fault or len(text) > _LONGEST_TYPED:
            return []
        entries = [(entry, self.grammar.read(entry)) for entry in re.split("[,;]", text)]
        faulty = [(entry, said) for entry, said in entries if said.strays]
        are_halves = sum(said.shape.strip(",(") in ("R", "N", "S") for _, said in faulty) > 1
        return [] if are_halves or any(said.shape == "N" for _, said in faulty) else faulty

    def _explain(self, line: int, text: str, phrase: Phrase) -> None:
        self.grammar.budget.spend(50)  # Finding a suggestion is slow.
        if phrase.strays and len(text) > _QUOTE_LENGTH:
            # In a long line, show the place of the trouble and not its beginning.
            at = text.lower().find(phrase.texts[phrase.strays[0]])
            text = f"…{text[at - 16 :]}" if at > 32 else text
        self.problem(
            line, text, phrase.fault or doubts.advice(phrase.shape, phrase.texts, phrase.strays)
        )

    def problem(self, line: int, text: str, advice: str) -> None:
        """Record the first trouble with a piece of text, and give up after a few of them."""
        self.grammar.budget.spend()
        place = line, quote(text)
        if place not in self._problems:
            if len(self._problems) == MAX_PROBLEMS:
                raise self._refusal("There are more after these.")
            self._problems[place] = advice

    def reading(self) -> Reading:
        if DASH_NOTE in self._first_noted and RANGE_NOTE in self._first_noted:
            self.problem(*self._first_noted[RANGE_NOTE], doubts.RANGE_OR_DASH)
        if self._problems:
            raise self._refusal()
        if not self.cards:
            seen = f' It begins "{quote(self.skipped[0][1])}".' if self.skipped else ""
            raise RuleError(
                f"I found no cards in that list.{seen} Write cards like Spade 4, 4 of Spades or 4S."
            )
        spellings = {card.partition(" ")[0] for card in set(self.cards)}
        self._refuse_clashes(spellings)
        if self._labels:
            self.note(f"These labels were ignored: {quote(', '.join(self._labels), 100)}.")
        return Reading(
            cards=tuple(map(CARDS.__getitem__, self.cards)),
            lines=tuple(self.lines),
            skipped=tuple(self.skipped),
            notes=(*_notes_on(spellings), *self._notes),
        )

    def _refusal(self, *ending: str) -> RuleError:
        in_order = sorted(self._problems.items(), key=lambda problem: problem[0][0])
        problems = (f'Line {line}, "{text}": {advice}' for (line, text), advice in in_order)
        return RuleError("\n".join(("I could not read all of that list.", *problems, *ending)))

    def _refuse_clashes(self, spellings: set[str]) -> None:
        for one, other, cause in CLASHES:
            if one & spellings and other & spellings:
                raise RuleError(
                    f"The ranks are ambiguous: {cause} ({self._first_use(one)}, "
                    f"{self._first_use(other)}). Write 10, J, Q, K and A instead."
                )

    def _first_use(self, spellings: frozenset[str]) -> str:
        uses = (card for card in dict.fromkeys(self.cards) if card.split()[0] in spellings)
        card = next(uses)
        return f"{card.split()[0].upper()} on line {self.lines[self.cards.index(card)]}"


def _notes_on(spellings: set[str]) -> list[str]:
    notes = []
    courts = "11, 12, 13 were read as Jack, Queen, King" if spellings & {"11", "12", "13"} else ""
    ace = "".join(spellings & {"1", "14"})
    if courts:
        notes.append(f"{courts}, and {ace} as the Ace." if ace else f"{courts}.")
    elif ace:
        notes.append(f"{ace} was read as the Ace.")
    for spelling in sorted(spellings & {"0", *FOREIGN_INITIALS}):
        notes.append(f"{spelling.upper()} was read as {RANKS[spelling].word}.")
    return notes
