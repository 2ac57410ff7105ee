"""Tracks the suit and the heading that earlier lines set for the lines below them."""

from core.cards import Suit, suit_of
from core.reading.count import Piece, Reason
from core.reading.meanings import Context, answer_in, may_be_a_title
from core.reading.mentions import Findings, Place, Remark
from core.reading.phrase import Phrase
from core.reading.strays import BULLETS
from core.reading.vocabulary import Kind


class Outline:
    """Give it the lines or cells in order, and call `end` after the last."""

    def __init__(self, context: Context, found: Findings) -> None:
        self.context, self.found = context, found
        self.suit: Suit | None = None
        self._is_suit_a_heading = False  # If not, the suit is carried over from the last card.
        self._heading: tuple[Remark, ...] = ()
        # The latest "suit" and "heading" lines that have no card below them yet.
        self._pending: dict[str, tuple[int, str]] = {}

    def read(self, line: int, text: str, remarks: tuple[Remark, ...] = ()) -> None:
        phrase = self.context.phrase(text, self.suit)
        strays = phrase.strays.get(0, [])
        # The number in "Subtotal 12" is not a rank of the suit above.
        if phrase.suit_places == {"above"} and strays and strays[-1].kind is Kind.WORD:
            phrase = self.context.phrase(text)
        if phrase.mentions:
            self.add(line, phrase, remarks)
        elif phrase.suit and all(one.word in (*BULLETS, ":") for one in strays):
            self._set_pending("suit", line, text)
            self.suit, self._is_suit_a_heading = phrase.suit.value, True
            self._end_missing_section()
            phrase.add_to(self.found, line)
        elif phrase.suit or (strays and strays[0].kind in (Kind.RANK, Kind.HOLDING)):
            self.found.doubts.append(Piece(line, text))  # A lone rank or suit is not a heading.
        elif strays:
            self._begin_heading(line, text)
        else:  # It is blank, or a count.
            self._end_missing_section()
            phrase.add_to(self.found, line)

    def add(self, line: int, phrase: Phrase, remarks: tuple[Remark, ...] = ()) -> None:
        suit = suit_of(phrase.mentions[-1].cards[0])
        if "above" in phrase.suit_places and not self._is_suit_a_heading:
            self.found.doubts.append(Piece(line, phrase.text, Reason.TWO_WAYS))
        if "suit" in self._pending and "above" not in phrase.suit_places:
            # The cards name their own suits, so the suit above is an ordinary heading.
            self._begin_heading(*self._pending["suit"])
        if suit is not self.suit:
            is_said_first = "before" in phrase.suit_places or phrase.suit
            self.suit, self._is_suit_a_heading = suit if is_said_first else None, False
        self._pending.clear()
        phrase.add_to(self.found, line, self._heading + remarks)

    def add_unused(self, line: int, text: str) -> None:
        """Record text with no card in it: as a title if it may be one, else as a doubt."""
        is_a_title = not self.found.mentions and may_be_a_title(text, self.context.lexicon)
        (self.found.passed_over if is_a_title else self.found.doubts).append(Piece(line, text))

    def end(self) -> None:
        self._set_pending("suit")
        self._set_pending("heading")

    def _set_pending(self, what: str, line: int = 0, text: str = "") -> None:
        """Replace the pending suit or heading. The old one had no cards, so it is unused."""
        if what in self._pending:
            self.add_unused(*self._pending.pop(what))
        if text:
            self._pending[what] = line, text

    def _begin_heading(self, line: int, text: str) -> None:
        self._set_pending("heading", line, text)
        self._heading = (Remark(Place.HEADING, text),)
        self.found.heading_lines.setdefault(text, line)

    def _end_missing_section(self) -> None:
        """End a heading such as "Missing:" at a blank line or a new suit."""
        if self._heading and "heading" not in self._pending:
            answer = answer_in(self._heading[0].text, self.context.lexicon)
            self._heading = () if answer and answer.kind is Kind.ABSENT else self._heading
