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
    gravest,
    mildest,
    not_checked,
    too_alike,
    with_duplicate,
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
_WORDS = pattern(r"\b(?!card)[a-z]{2}|^\d+\n")  # which part two blocks; "Card 3:" does not
_BEFORE_SECRET = pattern(r"card ?(?:is|was)\W*(?:the\W*)?\Z")
_SECRET_LABEL = pattern(r"secret card ?:\W*\Z")  # which may head the ten cards too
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
    impossible: Mark | None = None  # for the first of the likes of "11 of Clubs"

    @property
    def is_secret(self) -> bool:
        before = self.before[-_NEAR:]
        is_named = _SECRET_LABEL.search(before) or _AFTER_SECRET.match(self.after)
        return bool(_BEFORE_SECRET.search(before) or (is_named and len(self.lines) == 1))

    @cached_property
    def has_table_shape(self) -> bool:
        return list(Counter(self.lines).values()) == [_GRID.columns] * _GRID.rows

    @property
    def is_table(self) -> bool:
        """The whole deck may be shown in rows too, but with no heading and no question."""
        if _HEADING.search(self.before[-_NEAR:]):
            return True
        return self.has_table_shape and bool(_COLUMN.search(self.dialogue))

    @cached_property
    def dialogue(self) -> str:
        return _HEADING.sub("\n", self.after)

    @property
    def firsts(self) -> set[int]:
        """What its heading and its question call the first column."""
        lines = self.dialogue.split("\n")
        offers = [offer[0] for text in lines for offer in _OFFERED.findall(text)[:1]]
        return {*map(int, _HEADING.findall(self.before)[-1:] + offers)}

    def answer(self, first: int) -> int | None:
        """The column that was typed after this table, from 0, if the output shows it for sure."""
        columns, is_asked_again = set(), False
        for text in map(str.strip, self.dialogue.split("\n")):
            if not (found := _TYPED.search(text)):
                continue
            # Where the answer is not shown, the next words may follow the question: "Round: 2".
            prompt = _CLAUSE.findall(text[: found.start(1)])
            clauses = [clause for clause in prompt if any(map(str.isalpha, clause))]
            if is_asked_again or not clauses or _QUESTION.search(clauses[-1]):
                column = int(found[1]) - first
                is_asked_again = column not in range(_GRID.columns)
                columns |= set() if is_asked_again else {column}
        return columns.pop() if len(columns) == 1 else None


def mark(output: Transcript) -> Mark | None:
    """None if there is no trick in it."""
    if not output.mentions("column", "secret", "pile"):
        return None
    marks: list[Mark] = []
    tables: list[_Block] = []
    dealt: list[_Block] = []
    has_start = False  # whether the file shows that no table of this game was cut off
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
    return gravest(marks) if marks else None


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
    impossible = [table.impossible for table in tables if table.impossible]
    return (
        next(iter(impossible), None)
        or _misshapen(tables)
        or not_checked(reason, first.lines[0] if first else None)
    )


def _misshapen(tables: list[_Block]) -> Mark | None:
    shapes = {tuple(Counter(table.lines).values()) for table in tables}
    # Whole rows, as many in every round, are how the program deals. Else some were not read.
    if (
        len(tables) >= _ROUNDS
        and len(shapes) == 1
        and not tables[0].has_table_shape
        and set(*shapes) == {_GRID.columns}
    ):
        return wrong(tables[0].lines[0], say("A table should have seven rows of three cards."))
    reason = say("I cannot read this table as seven rows of three cards.")
    lines = (table.lines[0] for table in tables if not table.has_table_shape)
    return next((not_checked(reason, line) for line in lines), None)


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
    # After the ten cards, more on later lines are the next game's deck.
    is_one_card = secret.lines.count(secret.lines[0]) == 1 if dealt else len(secret.lines) == 1
    if not (tables and is_one_card) or (len(tables) < _ROUNDS and not has_start):
        return _unfinished(tables, secret)
    for block in (*tables, *dealt, secret):
        if block.impossible:
            return block.impossible
    if misshapen := _misshapen(tables):
        return misshapen
    # Where it is unclear how the columns are numbered, either way may be the right one.
    firsts = {first for table in tables for first in table.firsts} or {0, 1}
    return mildest(_mark_reading(tables, dealt, secret, first) for first in sorted(firsts))


def _mark_reading(tables: list[_Block], dealt: list[_Block], secret: _Block, first: int) -> Mark:
    answers = [table.answer(first) for table in tables]
    *redeals, last_piles = map(_piles, tables, answers)
    marks = [*map(_mark_redeal, tables[1:], redeals), _mark_reveal(dealt, secret, last_piles)]
    if len(tables) != _ROUNDS:
        # Only if each step follows from the last is it one game, and all of it.
        # A fourth table with no answer may just show the last pile.
        if (None in answers and len(tables) > _ROUNDS) or gravest(marks) != CORRECT:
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
    return gravest(marks)


def _piles(table: _Block, answer: int | None) -> list[Pile]:
    """Every right way to pick the table up. With no answer, any column may have been named."""
    return [
        pile
        for column in (range(_GRID.columns) if answer is None else [answer])
        for pile in _GRID.every_gathering(table.cards, column, _MIDDLE)
    ]


def _differences(cards: Sequence[Card], piles: list[Pile]) -> Iterator[tuple[int, Pile]]:
    """Where these cards differ from the pile that they are most like, with that pile."""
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
    if not is_whole:  # The secret card can still be told.
        cards, lines, piles = [], [], [pile[_SETUP.spot :] for pile in piles]
    for at, pile in _differences([*cards, secret.cards[0]], piles):
        if at == len(cards):
            detail = say("The secret card should be {card}.", card=pile[at])
            return gravest([*marks, wrong(secret.lines[0], detail)])
        detail = say("The card to deal out here is {card}.", card=pile[at])
        return wrong(lines[at], detail)
    return gravest([*marks, CORRECT])


def _mark_count(dealt: list[_Block], secret: _Block, piles: list[Pile]) -> Mark:
    """One card too few or too many is a fault. Any other list may be shortened, or an extra."""
    if len(dealt) == 1 and "\n" not in secret.before.strip():
        cards, lines = dealt[0].cards, [*dealt[0].lines, secret.lines[0]]
        if abs(len(cards) - _SETUP.spot) == 1 and not any(_differences(cards, piles)):
            detail = say("Exactly ten cards should come before the secret card.")
            return wrong(lines[min(len(cards), _SETUP.spot)], detail)
    reason = say("I did not find exactly ten cards between the last table and the secret card.")
    return not_checked(reason, secret.lines[0])
