"""What the lines above mean for the next one: its suit, and its heading."""

from core.cards import Suit, suit_of
from core.reading.count import Piece, Reason
from core.reading.meanings import Setting, answer_in, may_be_a_title
from core.reading.mentions import Findings, Place, Remark
from core.reading.phrase import Phrase
from core.reading.strays import BULLETS
from core.reading.vocabulary import Kind


class Outline:
    """Every layout hands it its lines or its cells in order, and calls `end` after the last."""

    def __init__(self, setting: Setting, found: Findings) -> None:
        self.setting, self.found = setting, found
        self.suit: Suit | None = None
        self._is_suit_a_heading = False  # or else it is only that of the last card
        self._heading: tuple[Remark, ...] = ()
        self._bare: dict[str, tuple[int, str]] = {}  # a suit and a heading, with no card below yet

    def read(self, line: int, text: str, remarks: tuple[Remark, ...] = ()) -> None:
        phrase = self.setting.phrase(text, self.suit)
        strays = phrase.strays.get(0, [])
        # The number in "Subtotal 12" is no rank of the suit above.
        if phrase.suit_places == {"above"} and strays and strays[-1].kind is Kind.WORD:
            phrase = self.setting.phrase(text)
        if phrase.mentions:
            self.add(line, phrase, remarks)
        elif phrase.suit and all(one.word in (*BULLETS, ":") for one in strays):
            self._begin("suit", line, text)
            self.suit, self._is_suit_a_heading = phrase.suit.value, True
            self._end_absence()
            phrase.add_to(self.found, line)
        elif phrase.suit or (strays and strays[0].kind in (Kind.RANK, Kind.HOLDING)):
            self.found.doubts.append(Piece(line, text))  # Half a card is no heading.
        elif strays:
            self._begin_heading(line, text)
        else:  # It is blank, or a count.
            self._end_absence()
            phrase.add_to(self.found, line)

    def add(self, line: int, phrase: Phrase, remarks: tuple[Remark, ...] = ()) -> None:
        suit = suit_of(phrase.mentions[-1].cards[0])
        if "above" in phrase.suit_places and not self._is_suit_a_heading:
            self.found.doubts.append(Piece(line, phrase.text, Reason.TWO_WAYS))
        if "suit" in self._bare and "above" not in phrase.suit_places:
            self._begin_heading(*self._bare["suit"])  # Its cards name their suit themselves.
        if suit is not self.suit:
            is_said_first = "before" in phrase.suit_places or phrase.suit
            self.suit, self._is_suit_a_heading = suit if is_said_first else None, False
        self._bare.clear()
        phrase.add_to(self.found, line, self._heading + remarks)

    def leave_over(self, line: int, text: str) -> None:
        """Text that holds no card. Above the first card, it may be a title."""
        is_a_title = not self.found.mentions and may_be_a_title(text, self.setting.lexicon)
        (self.found.passed_over if is_a_title else self.found.doubts).append(Piece(line, text))

    def end(self) -> None:
        self._begin("suit")
        self._begin("heading")

    def _begin(self, what: str, line: int = 0, text: str = "") -> None:
        """An earlier one, which no card has followed, is left over."""
        if what in self._bare:
            self.leave_over(*self._bare.pop(what))
        if text:
            self._bare[what] = line, text

    def _begin_heading(self, line: int, text: str) -> None:
        self._begin("heading", line, text)
        self._heading = (Remark(Place.HEADING, text),)
        self.found.heading_lines.setdefault(text, line)

    def _end_absence(self) -> None:
        """After a blank line or in a new suit, "Missing:" need not hold any more."""
        if self._heading and "heading" not in self._bare:
            answer = answer_in(self._heading[0].text, self.setting.lexicon)
            self._heading = () if answer and answer.kind is Kind.ABSENT else self._heading
