"""Works out which columns of a table hold its cards, from their names and what is in them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from core.cards import AnyCard
from core.errors import RuleError
from core.reading import leftovers
from core.reading.grammar import MAX_COPIES, Grammar, Phrase
from core.reading.tally import Tally, quote
from core.reading.vocabulary import COLUMNS, COPIES, JOKERS, RANKS, SUITS

Row = Sequence[str]

SAMPLE_ROWS = 60
MAX_COLUMNS = 40

_TIMES = re.compile(r"\d+x|x\d+")
_NOT_A_LETTER = re.compile(r"[^\w#♠♥♣♦✓✗]|_")


@dataclass(frozen=True, slots=True)
class Layout:
    """Where a row's cards are. Each source is a pattern for `str.format`, like "{2} of {1}"."""

    sources: tuple[str, ...]
    used: tuple[int, ...]
    ignored: dict[int, str]
    roles: tuple[str, ...]
    copies: int | None = None

    def read(self, line: int, text: str, row: Row, tally: Tally) -> None:
        copies = 1 if self.copies is None else _copies(row[self.copies], tally.grammar)
        if copies is None:
            tally.problem(line, text, f"Give a number of copies from 0 to {MAX_COPIES}.")
            return
        taken: list[Phrase] = []
        for source, at in zip(self.sources, self.used, strict=False):
            if row[at] or len(self.sources) == 1:
                phrase = tally.grammar.read(source.format(*row))
                if phrase.strays and any(row[at].lower() in JOKERS for at in self.used):
                    phrase = tally.grammar.read("joker") if len(self.sources) == 1 else phrase
                # In a sentence the "A" of "A 10" would be an article.
                if (phrase.holdings or row[at].startswith(("A ", "a "))) and source != f"{{{at}}}":
                    tally.problem(line, text, "Give each row one rank.")
                tally.add(line, text, phrase, copies)
                taken.append(phrase)
        cards: set[AnyCard] = set()
        for at in self.ignored:
            if row[at] and (not row[at].isdigit() or self.roles[at] == "rank"):
                cards = cards or {card for phrase in taken for card in phrase.meaning}
                if loss := leftovers.loss(row[at], self.roles[at], cards, tally.grammar):
                    tally.problem(line, text, loss)

    def explain(self, tally: Tally) -> None:
        if self.ignored:
            names = quote(", ".join(self.ignored.values()), 100)
            tally.note(f"These columns or fields were ignored: {names}.")
        if self.copies is not None:
            tally.note("Each card was counted as many times as its row says.")


@dataclass(frozen=True, slots=True)
class _Column:
    at: int
    name: str
    role: str  # What its name says that it holds.
    kind: str  # What most of its cells are, so that one damaged cell is named and not obeyed.
    words: list[str]
    cells: Row

    @property
    def counts_up(self) -> bool:
        first = int(self.words[0] == "1")
        return all(word == str(number) for number, word in enumerate(self.words, first))


def role(name: str, grammar: Grammar) -> str:
    """What a column's name says that it holds: a meaning from `COLUMNS`, or ""."""
    return COLUMNS.get(_word(name, grammar).rstrip("0123456789"), "")  # As in "card2".


def find_layout(line: int, names: Row, rows: Sequence[Row], grammar: Grammar) -> Layout | None:
    """The layout that a sample of rows shows, or None if no column holds cards.

    A table with no header has empty names.
    """
    grammar.budget.spend(len(names) * (1 + len(rows) / 20))
    columns = [
        _column(at, name, cells, grammar)
        for at, (name, cells) in enumerate(zip(names, zip(*rows, strict=True), strict=True))
    ]
    usable = [column for column in columns if column.role not in ("other", "copies", "absent")]
    whole = [column for column in usable if column.kind == "card"]
    whole = [column for column in whole if column.role == "card"] or whole
    suits = [column for column in usable if "suit" in (column.kind, column.role)]
    suits = [column for column in suits if column.role == "suit"] or suits
    ranks = [
        c for c in usable if c not in suits and c.role != "owner" and "rank" in (c.kind, c.role)
    ]
    ranks = ranks or [column for column in usable if column.role == "value"]
    by_suit = [column for column in usable if _word(column.name, grammar) in SUITS]

    if len(by_suit) > 1 and not whole:
        used = by_suit
        sources = [f"{{{column.at}}} of {_word(column.name, grammar)}" for column in used]
    elif whole and (whole[0].role or not (suits and suits[0].role and ranks)):
        used = [c for c in whole if c is whole[0] or not _repeats(whole[0], c, grammar)]
        sources = [f"{{{column.at}}}" for column in used]
    elif suits and ranks and all(_agree(suits[0], other) for other in suits[1:]):
        if suits[0].kind == "rank":
            raise RuleError(
                f"The suits are numbers (line {line}), which is ambiguous: programs number them "
                "differently. Write Spades, Hearts, Clubs and Diamonds, or S, H, C and D."
            )
        used = [_rank_column(line, ranks, suits[0]), suits[0]]
        sources = [f"{{{used[0].at}}} of {{{used[1].at}}}"]
    elif suits and any(column.role == "copies" for column in columns):
        raise RuleError(
            f"That table (line {line}) counts suits but gives no ranks. Name each card."
        )
    else:
        return None

    copies = next((column for column in columns if column.role == "copies"), None)
    ignored = [c for c in columns if c not in used and c is not copies and (c.name or any(c.cells))]
    for column in ignored:
        _refuse_if_it_counts(line, column)
        cards = (grammar.read(sources[0].format(*row)) for row in rows)
        leads = column.at < min(other.at for other in used)
        if not column.name and leftovers.may_be_ranks(column.words, cards, leads=leads):
            raise RuleError(
                f"Column {column.at + 1} (from line {line}) may hold ranks. Give each card its own "
                "suit if it does, or name the columns in a first line, such as: suit, rank, score."
            )
    return Layout(
        tuple(sources),
        tuple(column.at for column in used),
        {column.at: column.name or f"column {column.at + 1}" for column in ignored},
        tuple(column.role for column in columns),
        copies.at if copies else None,
    )


def _word(cell: str, grammar: Grammar) -> str:
    word = grammar.tokenizer.fold(cell[:40]).removesuffix(".0")
    return word if word.isalnum() else _NOT_A_LETTER.sub("", word)


def _column(at: int, name: str, cells: Row, grammar: Grammar) -> _Column:
    named = role(name, grammar)
    if named == "other":
        return _Column(at, name, named, "", [], cells)
    word_of = {cell: _word(cell, grammar) for cell in set(cells)}
    if not name and [word_of[cell] for cell in cells[:3]] == ["a", "b", "c"]:
        named = "owner"  # The rows are lettered.
    kinds: Counter[str] = Counter()
    for cell, count in Counter(filter(None, cells)).items():
        kinds[_kind(cell, word_of[cell], grammar)] += count
    jokers = kinds.pop("joker", 0)
    common = (kind for kind in ("card", "suit", "rank") if 0 < kinds[kind] * 2 >= kinds.total())
    kind = "card" if jokers and not kinds else next(common, "")
    return _Column(at, name, named, kind, [word_of[cell] for cell in cells], cells)


def _kind(cell: str, word: str, grammar: Grammar) -> str:
    if word in JOKERS:
        return "joker"
    if word in SUITS:
        return "suit"
    if word.isdigit():
        return "rank" if word.lstrip("0") in RANKS or word == "0" else ""
    if word in RANKS and word != "as":
        return "rank"
    return "card" if grammar.read(cell).is_clean else ""


def _agree(one: _Column, other: _Column) -> bool:
    meanings = RANKS if one.kind == "rank" else SUITS
    pairs = zip(one.words, other.words, strict=True)
    return all(meanings.get(a) == meanings.get(b) for a, b in pairs)


def _repeats(first: _Column, other: _Column, grammar: Grammar) -> bool:
    """Whether a column names the first one's cards again in another way: a code, or a picture."""
    again = sum(
        a != b and grammar.read(a).meaning == grammar.read(b).meaning
        for a, b in zip(first.cells, other.cells, strict=True)
    )
    return again * 2 > len(first.cells)


def _rank_column(line: int, candidates: list[_Column], suits: _Column) -> _Column:
    """Of several columns of small numbers, the one that is no id and no score."""

    def merit(column: _Column) -> tuple[bool, ...]:
        names_courts = any(word in RANKS and word.isalpha() for word in column.words)
        is_index = column.at == 0 and column.counts_up and len(set(suits.words[:13])) > 1
        return names_courts, column.role == "rank", column.role != "", not is_index

    best, *others = sorted(candidates, key=merit, reverse=True)
    for other in others:
        if merit(other) == merit(best) and not _agree(best, other):
            raise RuleError(
                f"Column {best.at + 1} and column {other.at + 1} (from line {line}) could each be "
                "the rank. Name the columns in a first line, such as: suit, rank, score. If both "
                "are ranks, put a colon after the suit."
            )
    return best


def _refuse_if_it_counts(line: int, column: _Column) -> None:
    """To ignore a column that says how many there are of each card would give a wrong report."""
    words = set(column.words)
    small = set("01234" if column.name else "012345678")
    is_small = words <= small and words != {"1"} and not (words and column.counts_up)
    is_ticked = {COPIES.get(word or "no") for word in words} == {0, 1}
    is_times = any(_TIMES.fullmatch(word) for word in words)
    if column.role == "absent" or (not column.role and (is_small or is_ticked or is_times)):
        name = quote(column.name, 20) or column.at + 1
        raise RuleError(
            f"Column {name} (from line {line}) may say how many there are of each card. Name it "
            '"quantity" in a first line of column names if it does, and remove it if not.'
        )


def _copies(cell: str, grammar: Grammar) -> int | None:
    word = grammar.tokenizer.fold(cell).strip().removesuffix(".0")
    if (number := word.strip("x ")).isdecimal() and len(number) <= 2:
        return int(number) if int(number) <= MAX_COPIES else None
    return COPIES.get(word)
