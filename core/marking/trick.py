"""Marks the trick: three tables, each picked up by its answer, then ten cards and the eleventh."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from operator import ne

from core.cards import STANDARD_DECK, Card
from core.games.trick import Setup
from core.marking.marks import (
    CORRECT,
    Mark,
    Result,
    best,
    not_checked,
    too_alike,
    with_duplicate,
    worst,
    wrong,
)
from core.marking.transcript import ANY_CARD, Transcript, card_of, pattern
from core.messages import listed, say

_SETUP = Setup("")
_GRID = _SETUP.kind.grid
_ROUNDS = len(_SETUP.places)
_MIDDLE = _SETUP.places[0]

_HEADING = pattern(r"col(?:umn)?[^\w\n]{0,3}(\d)(?:[^\w\n]{0,9}col(?:umn)?[^\w\n]{0,3}\d){2}")
_OFFER = r"\b(?:0(?:\D{1,5}1\D{1,6}| ?- ?| to )2|1(?:\D{1,5}2\D{1,6}| ?- ?| to )3)\b"
_OFFERED = pattern(_OFFER)
_COLUMN = pattern(r"column|\bpile\b")
_QUESTION = pattern(rf"{_COLUMN.pattern}|\b(?:where|which|enter|choice|choose|select)\b|{_OFFER}")
_TYPED = pattern(rf"(?:^|[:?>)\]]|{_OFFER} ) ?(-?\d{{1,9}})$")
_CLAUSE = pattern(r"[^:?]+")
_OPENING = pattern(r"welcome|your name")
_LATER = pattern(r"(?:round|deal|step) ?#?2|second|again|^\W*\.\.\.\W*$")
# Words separate two blocks of cards, but a label such as "Card 3:" does not.
_WORDS = pattern(r"\b(?!card)[a-z]{2}|^\d+\n")
_BEFORE_SECRET = pattern(r"card ?(?:is|was)\W*(?:the\W*)?\Z")
_SECRET_LABEL = pattern(r"secret card ?:\W*\Z")  # This may also head the ten dealt cards.
_AFTER_SECRET = pattern(r" ?(?:is|was) your (?:secret )?card")
_NEAR = 200  # how far before its cards a heading or a label can stand

Pile = tuple[Card, ...]


@dataclass
class _Block:
    """Cards with no words between them, and the words on either side."""

    before: str
    after: str = ""
    cards: list[Card] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)  # of each card
    impossible: Mark | None = None  # the mark for its first impossible card, such as "11 of Clubs"

    @property
    def is_secret(self) -> bool:
        before = self.before[-_NEAR:]
        is_named = _SECRET_LABEL.search(before) or _AFTER_SECRET.match(self.after)
        return bool(_BEFORE_SECRET.search(before) or (is_named and len(self.lines) == 1))

    @cached_property
    def shape(self) -> tuple[int, ...]:
        """The number of cards on each line."""
        return tuple(Counter(self.lines).values())

    @property
    def has_table_shape(self) -> bool:
        return self.shape == (_GRID.columns,) * _GRID.rows

    @property
    def is_table(self) -> bool:
        """Needs a heading or a question, since the whole deck may be shown in rows too."""
        if _HEADING.search(self.before[-_NEAR:]):
            return True
        return self.has_table_shape and bool(_COLUMN.search(self.dialogue))

    @cached_property
    def dialogue(self) -> str:
        return _HEADING.sub("\n", self.after)

    @property
    def first_numbers(self) -> set[int]:
        """The numbers (0 or 1) that the heading and the question give the first column."""
        lines = self.dialogue.split("\n")
        offers = [offer[0] for text in lines for offer in _OFFERED.findall(text)[:1]]
        return {*map(int, _HEADING.findall(self.before)[-1:] + offers)}

    def answer(self, first: int) -> int | None:
        """Return the column typed after this table, from 0, or None if that is unclear."""
        columns, is_asked_again = set(), False
        for text in map(str.strip, self.dialogue.split("\n")):
            if not (found := _TYPED.search(text)):
                continue
            # If answers are not echoed, other text may follow the question, such as "Round: 2".
            prompt = _CLAUSE.findall(text[: found.start(1)])
            clauses = [clause for clause in prompt if any(map(str.isalpha, clause))]
            if is_asked_again or not clauses or _QUESTION.search(clauses[-1]):
                column = int(found[1]) - first
                is_asked_again = column not in range(_GRID.columns)
                columns |= set() if is_asked_again else {column}
        return columns.pop() if len(columns) == 1 else None


def mark(output: Transcript) -> Mark | None:
    """Return None if the output has no trick."""
    if not output.mentions("column", "secret", "pile"):
        return None
    marks: list[Mark] = []
    tables: list[_Block] = []
    dealt: list[_Block] = []
    has_start = False  # whether this game's first table is known to be in the file
    blocks = _blocks(output)
    for block in blocks:
        if block.is_table:
            output.accounted_for.update(block.lines)
            output.table_starts.add(block.lines[0])
            has_start |= not tables and bool(_OPENING.search(block.before))
            if dealt:
                marks.append(_unfinished(tables))
                tables, dealt, has_start = [], [], False
            tables.append(block)
        elif block.is_secret:
            output.accounted_for.add(block.lines[0])
            has_start |= len(tables) == _ROUNDS - 1 and _opens_the_file(tables, blocks)
            marks.append(_mark_game(tables, dealt, block, has_start=has_start))
            tables, dealt, has_start = [], [], bool(tables)
        elif tables:
            output.accounted_for.update(block.lines)
            dealt.append(block)
        else:
            has_start |= len(block.lines) == len(STANDARD_DECK)
    if tables:
        marks.append(_unfinished(tables))
    return worst(marks) if marks else None


def _opens_the_file(tables: list[_Block], blocks: list[_Block]) -> bool:
    """Whether the file begins with a whole table, and has no trace of a round before it."""
    before = tables[0].before
    lines = _HEADING.sub("\n", before).split("\n")
    is_whole = bool(_HEADING.search(before)) == bool(_HEADING.search(tables[1].before))
    asked = {re.sub(r"[\d ]", "", text) for text in tables[0].dialogue.split("\n")[:3]}
    has_question = any(
        text.isdecimal() or (_QUESTION.search(text) and re.sub(r"[\d ]", "", text) in asked)
        for text in lines
    )
    return tables[0] is blocks[0] and is_whole and not (has_question or _LATER.search(before))


def _unfinished(tables: list[_Block], secret: _Block | None = None) -> Mark:
    reason = say("The game that starts here is not three tables, ten cards and a secret card.")
    first = tables[0] if tables else secret
    return _mark_unreadable(tables) or not_checked(reason, first.lines[0] if first else None)


def _mark_unreadable(tables: list[_Block], *others: _Block) -> Mark | None:
    """Check for impossible cards, and for tables that are not seven rows of three."""
    for block in (*tables, *others):
        if block.impossible:
            return block.impossible
    if not (misshapen := [table for table in tables if not table.has_table_shape]):
        return None
    line, shapes = misshapen[0].lines[0], {table.shape for table in tables}
    # The same full rows in every round are the program's fault. Otherwise cards may be unread.
    if len(tables) >= _ROUNDS and len(shapes) == 1 and set(*shapes) == {_GRID.columns}:
        return wrong(line, say("A table should have seven rows of three cards."))
    return not_checked(say("I cannot read this table as seven rows of three cards."), line)


def _blocks(output: Transcript) -> list[_Block]:
    blocks: list[_Block] = []
    end = 0
    for found in ANY_CARD.finditer(output.text):
        gap, end = output.text[end : found.start()], found.end()
        if not blocks or (not gap.isspace() and _WORDS.search(gap)):
            if blocks:
                blocks[-1].after = gap
            blocks.append(_Block(gap))
        block, line = blocks[-1], output.line_at(found.start())
        block.lines.append(line)
        if card := card_of(found):
            block.cards.append(card)
        else:
            block.impossible = block.impossible or output.impossible_card(line)
    if blocks:
        blocks[-1].after = output.text[end:]
    return blocks


def _mark_game(
    tables: list[_Block], dealt: list[_Block], secret: _Block, *, has_start: bool
) -> Mark:
    # Cards on the lines below the secret one may be the next game's deck.
    is_one_card = secret.lines.count(secret.lines[0]) == 1 if dealt else len(secret.lines) == 1
    if not (tables and is_one_card) or (len(tables) < _ROUNDS and not has_start):
        return _unfinished(tables, secret)
    if unreadable := _mark_unreadable(tables, *dealt, secret):
        return unreadable
    # Where it is unclear how the columns are numbered, either way may be the right one.
    first_numbers = {first for table in tables for first in table.first_numbers} or {0, 1}
    return best(_mark_reading(tables, dealt, secret, first) for first in sorted(first_numbers))


def _mark_reading(tables: list[_Block], dealt: list[_Block], secret: _Block, first: int) -> Mark:
    answers = [table.answer(first) for table in tables]
    *redeals, last_piles = map(_valid_piles, tables, answers)
    marks = [*map(_mark_redeal, tables[1:], redeals), _mark_reveal(dealt, secret, last_piles)]
    if len(tables) != _ROUNDS:
        # The wrong number of tables is Wrong only if every step is right, which proves it one game.
        # A fourth table with no answer may just show the last pile.
        if (None in answers and len(tables) > _ROUNDS) or worst(marks) != CORRECT:
            return _unfinished(tables, secret)
        line = [*tables, *dealt][min(len(tables), _ROUNDS)].lines[0]
        return wrong(line, say("The ten cards should come after exactly three tables."))
    if None in answers:
        reason = say(
            "I cannot tell which column was typed for this table. "
            "Copy the output from the terminal, with the answers."
        )
        marks.append(not_checked(reason, tables[answers.index(None)].lines[-1]))
    [(commonest, copies)] = Counter(tables[0].cards).most_common(1)
    if alike := too_alike(tables[0].cards, tables[0].lines[0]):
        marks.append(alike)
    elif copies > 1:
        remark = say("The table holds {card} more than once.", card=commonest)
        marks.append(Mark(Result.CORRECT, remark))
    return worst(marks)


def _valid_piles(table: _Block, answer: int | None) -> list[Pile]:
    """Return every right way to pick the table up. With no answer, try every column."""
    return [
        pile
        for column in (range(_GRID.columns) if answer is None else [answer])
        for pile in _GRID.every_gathering(table.cards, column, _MIDDLE)
    ]


def _differences(cards: Sequence[Card], piles: list[Pile]) -> Iterator[tuple[int, Pile]]:
    """Find the pile most like these cards, and yield (index, that pile) for each difference."""
    nearest = min(piles, key=lambda pile: sum(map(ne, cards, pile)))
    return ((at, nearest) for at, card in enumerate(cards) if card != nearest[at])


def _mark_redeal(table: _Block, piles: list[Pile]) -> Mark:
    for at, pile in _differences(table.cards, piles):
        start = at - at % _GRID.columns
        row = listed(pile[start : start + _GRID.columns])
        detail = say("With the named column in the middle, this row should be {cards}.", cards=row)
        repeated = (card for card in table.cards if table.cards.count(card) > pile.count(card))
        return with_duplicate(wrong(table.lines[at], detail), repeated)
    return CORRECT


def _mark_reveal(dealt: list[_Block], secret: _Block, piles: list[Pile]) -> Mark:
    cards = [card for block in dealt for card in block.cards]
    lines = [line for block in dealt for line in block.lines]
    is_whole = len(cards) == _SETUP.spot
    marks = [] if is_whole else [_mark_count(dealt, secret, piles)]
    if not is_whole:  # Check only the secret card.
        cards, lines, piles = [], [], [pile[_SETUP.spot :] for pile in piles]
    for at, pile in _differences([*cards, secret.cards[0]], piles):
        if at == len(cards):
            detail = say("The secret card should be {card}.", card=pile[at])
            return worst([*marks, wrong(secret.lines[0], detail)])
        detail = say("The card to deal out here is {card}.", card=pile[at])
        return wrong(lines[at], detail)
    return worst([*marks, CORRECT])


def _mark_count(dealt: list[_Block], secret: _Block, piles: list[Pile]) -> Mark:
    """Nine or eleven right cards are Wrong. Any other list may be abridged, or something else."""
    if len(dealt) == 1 and "\n" not in secret.before.strip():
        cards, lines = dealt[0].cards, [*dealt[0].lines, secret.lines[0]]
        if abs(len(cards) - _SETUP.spot) == 1 and not any(_differences(cards, piles)):
            detail = say("Exactly ten cards should come before the secret card.")
            return wrong(lines[min(len(cards), _SETUP.spot)], detail)
    reason = say("I did not find exactly ten cards between the last table and the secret card.")
    return not_checked(reason, secret.lines[0])
