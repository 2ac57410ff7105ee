"""Works out which columns of a table hold its cards, from their names and what is in them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from core.cards import JOKER
from core.errors import RuleError
from core.reading.grammar import CARDS, MAX_COPIES, Grammar
from core.reading.tally import Tally, quote
from core.reading.vocabulary import ABSENT, COLUMNS, COPIES, JOKERS, RANKS, SUITS

Row = Sequence[str]

SAMPLE_ROWS = 60
MAX_COLUMNS = 40


@dataclass(frozen=True, slots=True)
class Layout:
    """Each source is the column of a whole card, or the columns of a rank and of its suit."""

    sources: tuple[tuple[int, ...], ...]
    copies: int | None
    ignored: dict[int, str]

    def read(self, line: int, text: str, row: Row, tally: Tally) -> None:
        copies = 1 if self.copies is None else _copies(row[self.copies], tally.grammar)
        if copies is None:
            tally.problem(line, text, f"Give a number of copies from 0 to {MAX_COPIES}.")
            return
        if any(row[at].lower() in _GONE for at in self.ignored):
            tally.problem(line, text, "It may not be there. List only the cards that you have.")
        for source in self.sources:
            cells = [row[at] for at in source]
            if len(self.sources) > 1 and not any(cells):
                continue
            is_joker = len(cells) > 1 and any(cell.lower() in JOKERS for cell in cells)
            phrase = tally.grammar.read("joker" if is_joker else " of ".join(cells))
            if len(cells) > 1 and phrase.holdings:
                tally.problem(line, text, "Give each row one rank.")
            else:
                tally.add(line, text, phrase, copies)

    def explain(self, tally: Tally) -> None:
        if self.ignored:
            names = quote(", ".join(self.ignored.values()), 100)
            tally.note(f"These columns or fields were ignored: {names}.")
        if self.copies is not None:
            tally.note("Each card was counted as many times as its row says.")


_GONE = ABSENT - {"no", "not", "but", "minus", "нет"}


def role(name: str, grammar: Grammar) -> str:
    """What a column's name says that it holds: a key of the vocabulary's `COLUMNS`, or ""."""
    return COLUMNS.get(re.sub(r"[^\w#]|_", "", grammar.tokenizer.fold(name[:40])), "")


def find_layout(
    line: int, names: Row | None, rows: Sequence[Row], grammar: Grammar
) -> Layout | None:
    """The layout that a sample of rows shows, or None if no column holds cards."""
    columns = [[cell for cell in column] for column in zip(*rows, strict=True)]
    roles = [role(name, grammar) for name in names] if names else [""] * len(columns)
    kinds = [_kind(column, grammar) for column in columns]
    usable = [at for at, r in enumerate(roles) if r not in ("other", "copies", "absent")]
    whole = [at for at in usable if kinds[at] == "card"]
    suits = [at for at in usable if kinds[at] == "suit" or roles[at] == "suit"]
    ranks = [
        at for at in usable if at not in suits and (kinds[at] == "rank" or roles[at] == "rank")
    ]
    ranks = ranks or [at for at in usable if roles[at] == "value"]

    sources: list[tuple[int, ...]]
    if whole:
        if suits and any(at not in whole for at in ranks) and not names and len(suits) > len(whole):
            return None
        sources = [
            (at,)
            for at in whole
            if at == whole[0] or not _repeats(columns[whole[0]], columns[at], grammar)
        ]
    elif suits and ranks:
        suit = min(suits, key=lambda at: kinds[at] != "suit")
        if any(
            not _same(columns[suit], columns[at], SUITS, grammar)
            for at in suits
            if kinds[at] == "suit"
        ):
            return None
        if kinds[suit] == "rank":
            raise RuleError(
                f"The suits are numbers (line {line}), which is ambiguous: programs number them "
                "differently. Write Spades, Hearts, Clubs and Diamonds, or S, H, C and D."
            )
        sources = [(_rank_column(line, ranks, roles, columns, columns[suit], grammar), suit)]
    else:
        return None

    if "absent" in roles:
        raise RuleError(
            f"A column says which cards are missing (line {line}). List only the cards that you have."
        )
    copies = roles.index("copies") if "copies" in roles else None
    used = {copies, *(at for source in sources for at in source)}
    ignored = {
        at: names[at] if names and names[at] else f"column {at + 1}"
        for at, column in enumerate(columns)
        if at not in used and (any(column) or names and names[at])
    }
    for at in ignored:
        if not names and _may_be_copies(columns[at]):
            raise RuleError(
                f"Column {at + 1} (from line {line}) may say how many there are of each card, or "
                "something else. Add a first line that names the columns, such as: card, quantity."
            )
    return Layout(tuple(sources), copies, ignored)


def _kind(column: list[str], grammar: Grammar) -> str:
    """What most of a column's cells are, so that one damaged cell is named and not obeyed."""
    kinds = [_cell_kind(cell, grammar) for cell in column if cell]
    kinds = [kind for kind in kinds if kind != "joker"] or ["card"] * len(kinds)
    for kind in ("card", "suit", "rank"):
        if kinds and kinds.count(kind) * 2 >= len(kinds):
            return kind
    return ""


def _cell_kind(cell: str, grammar: Grammar) -> str:
    phrase = grammar.read(cell)
    if phrase.is_clean:
        return "joker" if CARDS[phrase.cards[0]] is JOKER else "card"
    shape = phrase.shape.strip("(,")
    return "suit" if shape == "S" else "rank" if shape in ("R", "N") else ""


def _word(cell: str, grammar: Grammar) -> str:
    return "".join(filter(str.isalnum, grammar.tokenizer.fold(cell[:40]))) or cell[:1]


def _same(one: list[str], other: list[str], meanings: dict[str, object], grammar: Grammar) -> bool:
    return all(
        meanings.get(_word(a, grammar)) == meanings.get(_word(b, grammar))
        for a, b in zip(one, other, strict=True)
    )


def _repeats(first: list[str], other: list[str], grammar: Grammar) -> bool:
    """Whether a column names the first one's cards again in another way, as a code or a picture."""
    again = sum(
        a != b
        and [CARDS[c] for c in grammar.read(a).cards] == [CARDS[c] for c in grammar.read(b).cards]
        for a, b in zip(first, other, strict=True)
    )
    return again * 2 > len(first)


def _rank_column(
    line: int,
    candidates: list[int],
    roles: list[str],
    columns: list[list[str]],
    suits: list[str],
    grammar: Grammar,
) -> int:
    def merit(at: int) -> tuple[bool, ...]:
        column = columns[at]
        names_courts = any(grammar.read(cell).shape.strip("(,") == "R" for cell in column)
        is_index = at == 0 and _counts_up(column) and len(set(suits[:13])) > 1
        return names_courts, roles[at] == "rank", roles[at] != "", not is_index

    best, *others = sorted(candidates, key=merit, reverse=True)
    for other in others:
        if merit(other) == merit(best) and not _same(columns[best], columns[other], RANKS, grammar):
            raise RuleError(
                f"Column {best + 1} and column {other + 1} (from line {line}) could each be the rank. "
                "Name the columns in a first line, such as: suit, rank, score. If both are ranks, "
                "put a colon after the suit."
            )
    return best


def _counts_up(column: list[str]) -> bool:
    numbers = [cell.strip("([{.)") for cell in column]
    return any(numbers == [str(n + first) for n in range(len(numbers))] for first in (0, 1))


def _may_be_copies(column: list[str]) -> bool:
    values = {cell.lower() for cell in column}
    if values & {"no", "false", "✗", "❌"} or values == {"x", ""}:
        return True
    return values <= set("01234") and values != {"1"} and not _counts_up(column)


def _copies(cell: str, grammar: Grammar) -> int | None:
    word = grammar.tokenizer.fold(cell).strip()
    if re.fullmatch(r"[0-9]{1,2}(\.0)?", word):
        return int(float(word)) if float(word) <= MAX_COPIES else None
    return COPIES.get(word)
