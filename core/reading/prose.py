"""Reads free text line by line: cards, titles, counts, and suits that head their ranks."""

import re
from collections.abc import Iterable

from core.reading import doubts
from core.reading.grammar import Phrase
from core.reading.tally import Tally

Line = tuple[int, str]

_COUNT = re.compile(r"(?:T:?)?([Nn])T?[:,]?")
_SUIT_ALONE = re.compile(r"[,(:-]*(?:[Nn]T)?S(?:[,(:-]|[Nn]T)*")
_RANKS_ALONE = re.compile(r"[,(-]*[RNMn][RNMn,&-]*")
_VOIDS = re.compile(r"(?:S[:-]*v?)+")
_ABSENT = "It may name cards that are not there. List only the cards that you have."


def read_lines(lines: Iterable[Line], tally: Tally) -> None:
    prose = _Prose(tally)
    for number, text in lines:
        prose.read(number, text)
    prose.finish()


def pass_over(number: int, text: str, phrase: Phrase, tally: Tally) -> None:
    """Skip a line that gave no card, unless it looks like an attempt at one."""
    if not phrase.fault and doubts.is_title(
        phrase.shape, phrase.texts, among_cards=bool(tally.cards)
    ):
        tally.skipped.append((number, text))
    else:
        tally.reject(number, text, phrase)


class _Prose:
    def __init__(self, tally: Tally) -> None:
        self.tally = tally
        self.stated_count: str | None = None
        self.suit = ""  # The suit that the last heading named.
        self.lone_suits: list[tuple[Line, int, bool]] = []
        self.absent_heading: Line | None = None
        self.first_bare_holding: Line | None = None
        self.holdings = self.held = 0
        self.only_short_numbers = True

    def read(self, number: int, text: str) -> None:
        tally = self.tally
        phrase = tally.grammar.read(text)
        if phrase.cards:
            self.suit = ""
            self._take(number, text, phrase)
        elif self.suit and _RANKS_ALONE.fullmatch(phrase.shape):
            self._take(number, text, tally.grammar.read(f"{self.suit}: {' '.join(phrase.texts)}"))
        elif _SUIT_ALONE.fullmatch(phrase.shape):
            self.suit = phrase.texts[phrase.shape.index("S")]
            self.lone_suits.append(((number, text), len(tally.cards), not phrase.strays))
            tally.skipped.append((number, text))
        elif _VOIDS.fullmatch(phrase.shape) and not phrase.strays:
            tally.skipped.append((number, text))
        elif (count := _COUNT.fullmatch(phrase.shape)) and self._may_count(phrase):
            self.stated_count = self.stated_count or phrase.texts[count.start(1)]
            tally.skipped.append((number, text))
        else:
            if "!" in phrase.shape and tally.cards:
                self.absent_heading = number, text
            self.suit = self.suit if not phrase.shape.strip(",(:-") else ""
            pass_over(number, text, phrase, tally)

    def _may_count(self, phrase: Phrase) -> bool:
        return "T" in phrase.shape or not (self.tally.cards or self.stated_count)

    def _take(self, number: int, text: str, phrase: Phrase) -> None:
        tally = self.tally
        if self.absent_heading:
            tally.problem(*self.absent_heading, _ABSENT)
            self.absent_heading = None
        if "!" in phrase.shape and tally.cards:
            tally.problem(number, text, _ABSENT)
            return
        if phrase.strays and not tally.cards:
            if _is_sentence(text, phrase):
                tally.skipped.append((number, text))
                return
            if phrase.strays[0] == 0 and (count := re.match(r"(\d{1,4})[\s,:;]+(?=\S)", text)):
                rest = tally.grammar.read(text[count.end() :])
                if rest.is_clean and len(rest.cards) == int(count[1]) > 1:
                    phrase = rest
        if phrase.holdings:
            self.holdings += phrase.holdings
            self.held += phrase.held
            if phrase.bare_holdings and not self.first_bare_holding:
                self.first_bare_holding = number, text
        tally.add(number, text, phrase)

    def finish(self) -> None:
        tally = self.tally
        total = len(tally.cards)
        self._check_lone_suits()
        # Among cards written one by one, "Heart 4 7" more likely lost a suit than shares one.
        if line := self.first_bare_holding:
            is_one_number = (
                self.held == total == 2 and tally.grammar.read(line[1]).shape[-1:] == "n"
            )
            if total - self.held > 2 * self.holdings or is_one_number:
                tally.problem(*line, "One suit has several ranks here. Give each card its suit.")
        if self.holdings:
            tally.note("Ranks grouped under a suit were all read as that suit.")
        if self.stated_count and self.stated_count.lstrip("0") != str(total):
            tally.note(f"The list gives a count of {self.stated_count[:9]}, but it names {total}.")

    def _check_lone_suits(self) -> None:
        """A suit alone is a heading or a void only in a list that is laid out by suit."""
        tally = self.tally
        for line, position, is_marked in self.lone_suits:
            heads_cards = position < len(tally.cards)
            among_headings = len(self.lone_suits) > 1 and heads_cards
            is_void = self.first_bare_holding is not None
            heads_ranks = heads_cards and len(self.lone_suits) == 1 and self.suit and not position
            if not (among_headings or is_void or heads_ranks or (is_marked and self.holdings)):
                tally.reject(*line, tally.grammar.read(line[1]))


def _is_sentence(text: str, phrase: Phrase) -> bool:
    """Whether a title's only "card" is an English word, as in "Sorted as usual"."""
    is_word = all(card in ("a s", "a d", "a h") for card in phrase.cards)
    return is_word and phrase.shape.count("w") >= 2 and bool(re.search(r"\w a[sdh] \w", text))
