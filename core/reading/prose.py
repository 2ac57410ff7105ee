"""Reads free text line by line: cards, titles, counts, and suits that head their ranks."""

import re
from collections.abc import Iterable

from core.cards import Rank, Suit
from core.reading import doubts
from core.reading.grammar import NAME_NOTE, Holding, Phrase
from core.reading.tally import Tally
from core.reading.vocabulary import GONE, RANKS, REPORT

Line = tuple[int, str]

# These match shapes, whose letters `tokens` explains.
_COUNT = re.compile("(?:T:?)?([Nn])T?[:,]?")
_SUIT_ALONE = re.compile("[,(:-]{0,9}(?:[Nn]T)?S(?:[,(:-]|[Nn]T){0,9}")
_RANKS_ALONE = re.compile("[,(-]{0,9}[RNMn][RNMn,&-]{0,99}")
_VOIDS = re.compile("(?:S[:-]{0,4}v?){1,4}")
_SO_MANY_GONE = re.compile("[Nn]T?!,?$")  # My deck (4 missing)

_SINGULAR_SUITS = frozenset(suit.singular.lower() for suit in Suit)
_ENGLISH_WORD = re.compile(r"\w (?:as|ad|ah) \w")


def read_lines(lines: Iterable[Line], tally: Tally) -> None:
    prose = _Prose(tally)
    for number, text in lines:
        phrase = tally.grammar.read(text)
        if phrase.cards:
            prose.suit = ""
            prose.take(number, text, phrase)
        else:
            prose.consider(number, text, phrase)
    prose.finish()


def pass_over(number: int, text: str, phrase: Phrase, tally: Tally) -> None:
    """Skip a line that gave no card, unless it looks like an attempt at one."""
    tally.grammar.budget.spend(len(phrase.shape) / 50)
    if _heads_absent_cards(text, phrase, tally):
        tally.absent_heading = number, text
    if doubts.is_title(phrase.shape, phrase.texts, among_cards=bool(tally.cards)):
        tally.skip(number, text)
    else:
        tally.reject(number, text, phrase)


class _Prose:
    """What the lines so far mean for the next, and the doubts that only the whole list settles."""

    def __init__(self, tally: Tally) -> None:
        self.tally = tally
        self.suit = ""  # The suit that the last heading named.
        self.stated_count = ""
        self.was_numbered = False
        self.lone_suits: list[tuple[Line, int]] = []  # Each with the number of cards before it.
        self.holdings: list[tuple[Line, Holding]] = []
        self.suit_totals: list[Line] = []  # Such as "Spades: 12", which may be a sum.
        self.named_lines: list[Line] = []
        self.has_ranks_alone = False

    def take(self, number: int, text: str, phrase: Phrase) -> None:
        tally, shape = self.tally, phrase.shape
        if "!" in shape and (tally.cards or phrase.texts[0] != REPORT):
            tally.problem(number, text, doubts.ONLY_WHAT_YOU_HAVE)
        elif self.was_numbered and shape in ("N:S", "N-S"):
            tally.problem(number, text, "After its number in the list, that has no rank.")
        elif phrase.strays and not tally.cards and _is_sentence(text, phrase):
            tally.skip(number, text)
        else:
            if phrase.strays[:1] == (0,) and not tally.cards:
                phrase = self._without_count(text, phrase)
            if phrase.holdings:
                tally.grammar.budget.spend(0.1 * len(phrase.holdings))
                self.holdings += [((number, text), holding) for holding in phrase.holdings]
            if shape == "S:N" and phrase.texts[0] not in _SINGULAR_SUITS and not self.suit:
                self.suit_totals.append((number, text))
            if NAME_NOTE in phrase.notes:
                self.named_lines.append((number, text))
            self.was_numbered = shape[0] == "i"
            tally.add(number, text, phrase)

    def consider(self, number: int, text: str, phrase: Phrase) -> None:
        """Deal with a line that holds no card by itself."""
        tally, shape, texts = self.tally, phrase.shape, phrase.texts
        if self.suit and _RANKS_ALONE.fullmatch(shape):
            tally.grammar.budget.spend(0.1)
            self.has_ranks_alone = True
            self.take(number, text, tally.grammar.read(f"{self.suit}: {' '.join(texts)}"))
        elif _SUIT_ALONE.fullmatch(shape):
            self.suit = texts[shape.index("S")]
            self.lone_suits.append(((number, text), len(tally.cards)))
            tally.skip(number, text)
        elif _VOIDS.fullmatch(shape) and (not phrase.strays or "S:" in shape):
            tally.skip(number, text)
        elif (count := _COUNT.fullmatch(shape)) and (
            "T" in shape or not (tally.cards or self.stated_count)
        ):
            self.stated_count = self.stated_count or texts[count.start(1)]
            tally.skip(number, text)
        else:
            if text.startswith("#") and (heading := tally.grammar.read(text.lstrip("#"))).shape:
                self.suit = heading.texts[0] if heading.shape in ("S", "S:") else ""
            elif shape.strip(",(:-"):
                self.suit = ""
            pass_over(number, text, phrase, tally)

    def finish(self) -> None:
        total = len(self.tally.cards)
        self._check_holdings()
        self._check_lone_suits()
        self._check_suit_totals()
        if len(self.named_lines) == 1:
            self.tally.problem(*self.named_lines[0], "If the first word is a name, add a colon.")
        if self.holdings or self.has_ranks_alone:
            self.tally.note("Ranks grouped under a suit were all read as that suit.")
        if self.stated_count and self.stated_count.lstrip("0") != str(total):
            self.tally.note(f"The list gives a count of {self.stated_count[:9]}, but has {total}.")

    def _without_count(self, text: str, phrase: Phrase) -> Phrase:
        """A list pasted into one line may still begin with its count, if that is no rank."""
        count = re.match(r"([0-9]{1,4})[\s,:;]+", text)
        if count and (count[1].lstrip("0") not in RANKS or ":" in count[0]):
            rest = self.tally.grammar.read(text[count.end() :])
            if rest.is_clean and len(rest.cards) == int(count[1]) > 1:
                self.tally.note(f"The {count[1]} at the start was read as the number of cards.")
                return rest
        return phrase

    def _check_holdings(self) -> None:
        """Among cards written one by one, "Heart 4 7" more likely lost a suit than shares one."""
        held = [holding for _, holding in self.holdings]
        singles = 0 if self.has_ranks_alone else len(self.tally.cards) - sum(h.size for h in held)
        # "Heart 42" is two cards only where other ranks are run together too.
        has_runs = any("M" in h.shape or ("n" in h.shape and h.size > 2) for h in held)
        for line, (suit, shape, _) in self.holdings:
            is_announced = shape[1] == ":" and "M" not in shape and "n" not in shape
            usual_singles = 0 if suit in _SINGULAR_SUITS else 2 * len(held)
            if "n" in shape and not has_runs:
                self.tally.problem(*line, doubts.RANKS_ARE)
            elif singles > usual_singles and not is_announced:
                self.tally.problem(*line, "One suit has several ranks. Give each card its suit.")

    def _check_suit_totals(self) -> None:
        """A number for each suit is a count beside other cards, or where it is as high as 11."""
        if self.holdings or len(self.suit_totals) > len(Suit):
            return
        is_all = len(self.suit_totals) == len(self.tally.cards)
        for number, text in self.suit_totals:
            if not is_all or int(self.tally.grammar.read(text).texts[-1]) > Rank.TEN:
                self.tally.problem(number, text, "That may be a count. Remove it, or its colon.")

    def _check_lone_suits(self) -> None:
        """A suit alone is a heading or a void only in a list that is laid out by suit."""
        tally = self.tally
        for line, cards_before in self.lone_suits:
            phrase = tally.grammar.read(line[1])
            is_by_suit = self.has_ranks_alone or len(self.lone_suits) > 1
            is_heading = is_by_suit and cards_before < len(tally.cards)
            is_void = self.holdings or (self.has_ranks_alone and not phrase.strays)
            if not is_heading and not is_void:
                tally.problem(*line, doubts.NO_RANK)


def _heads_absent_cards(text: str, phrase: Phrase, tally: Tally) -> bool:
    """Whether the cards under a title may be those that are gone, as under "Still missing"."""
    if text.startswith("#"):  # A Markdown heading is short, and a comment may say anything.
        phrase = tally.grammar.read(text.lstrip("#"))
        return len(phrase.shape) <= 3 and not GONE.isdisjoint(phrase.texts) and not phrase.cards
    if "!" not in phrase.shape:
        return False
    describes_list = _SO_MANY_GONE.search(phrase.shape) or {REPORT, "jokers"} & set(phrase.texts)
    return bool(tally.cards) or not describes_list


def _is_sentence(text: str, phrase: Phrase) -> bool:
    """Whether a title's only "card" is an English word, as in "Sorted as usual"."""
    is_word = phrase.cards in (["a s"], ["a d"], ["a h"])
    return is_word and phrase.shape.count("w") > 1 and _ENGLISH_WORD.search(text) is not None
