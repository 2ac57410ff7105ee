"""The result of parsing one line or cell."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from core.cards import AnyCard, Rank, Suit
from core.reading.count import Piece, Reason
from core.reading.mentions import Clue, Findings, Form, Habit, Mention, Place, Remark
from core.reading.tokens import Token
from core.reading.vocabulary import Kind

_RANK_HABITS = {
    **dict.fromkeys(["11", "12", "13"], Habit.COURT_AS_NUMBER),
    **dict.fromkeys("jq", Habit.ENGLISH_COURT),
    **dict.fromkeys("bvdrw", Habit.FOREIGN_COURT),
    **dict.fromkeys(["1", "one"], Habit.ACE_AS_1),
}


@dataclass
class Phrase:
    """Phrases are cached and shared between lists, so never change one after parsing."""

    text: str
    heading: Suit | None  # the suit named above this line
    lowest: Rank  # of the deck
    mentions: list[Mention] = field(default_factory=list)
    doubts: list[Piece] = field(default_factory=list)
    clues: list[Clue] = field(default_factory=list)
    # Tokens that no rule used, keyed by the number of mentions before them.
    strays: dict[int, list[Token]] = field(default_factory=dict)
    # Where suits stand relative to their ranks: "before", "after" or "above".
    suit_places: set[str] = field(default_factory=set)

    # The parser's state.
    suit: Token | None = None
    is_suit_used: bool = False
    copies: Token | None = None
    brackets: list[str] = field(default_factory=list)
    misspelt: list[Token] = field(default_factory=list)

    @property
    def cards(self) -> list[AnyCard]:
        return [card for mention in self.mentions for card in mention.cards]

    def written(self, *tokens: Token) -> str:
        return self.text[min([one.start for one in tokens]) : max([one.end for one in tokens])]

    def add(self, cards: Iterable[AnyCard], form: Form) -> None:
        copies = int(form is not Form.NONE)
        if self.copies and form <= Form.LISTED:
            form, copies, self.copies = Form.LISTED, self.copies.value, None
        guessed = self.misspelt[:1] if form <= Form.LISTED else []
        remarks = [Remark(Place.MISSPELT, self.written(one)) for one in guessed]
        remarks += [Remark(Place.BRACKET, bracket) for bracket in self.brackets[-1:]]
        self.mentions.append(Mention(tuple(cards), form, tuple(remarks), copies))

    def doubt(self, *tokens: Token) -> None:
        self.doubts.append(Piece(0, self.written(*tokens), Reason.TWO_WAYS))

    def note_spellings(self, tokens: list[Token]) -> None:
        misspelt = (token for token in tokens if token.spelling)
        self.doubts += [Piece(0, self.written(t), Reason.MISSPELT, t.spelling) for t in misspelt]

    def add_stray(self, token: Token) -> None:
        self.strays.setdefault(len(self.mentions), []).append(token)

    def set_suit(self, suit: Token | None, *, is_used: bool = False) -> None:
        """Set the suit for the next ranks. An unused one becomes a stray, except in "♠ Spades"."""
        named = suit.value.sign if suit and suit.word.isalpha() else None
        if self.suit and not self.is_suit_used and self.suit.word != named:
            self.add_stray(self.suit)
        self.suit, self.is_suit_used = suit, is_used

    def note(self, habit: Habit, *tokens: Token, cards: Iterable[AnyCard] = ()) -> None:
        numbers = [token.number or 0 for token in tokens if habit >= Habit.COUNT]
        self.clues.append(Clue(habit, self.written(*tokens), tuple(cards), max([0, *numbers])))

    def note_habits(self, *tokens: Token) -> None:
        for token in tokens:
            rank = getattr(token.value, "rank", token.value)
            if token.kind is Kind.SUIT and token.word in ("s", "h", "c", "d"):
                self.note(Habit.SUIT_AS_LETTER, token)
            elif isinstance(rank, Rank) and rank > Rank.TEN:
                named = Habit.OTHER_ACE if rank is Rank.ACE else Habit.NAMED_COURT
                self.note(_RANK_HABITS.get(token.rank_as_written, named), token)
            if token.kind is Kind.CARD and (written := self.written(token))[-1] in "shcd":
                is_like_a_plural = re.fullmatch(r"\d+s", written)
                self.note(Habit.LIKE_A_PLURAL if is_like_a_plural else Habit.LOWERCASE_CODE, token)

    def add_to(self, found: Findings, line: int, remarks: tuple[Remark, ...] = ()) -> None:
        for cards, form, own, copies, _ in self.mentions:
            found.mentions.append(Mention(cards, form, own + remarks, copies, line))
        found.doubts += [piece._replace(line=line) for piece in self.doubts]
        found.clues += [(clue, line) for clue in self.clues]
