"""A list from top to bottom: which headings stand over which cards, and what other lines are.

Every format hands its lines and cells to an `Outline`, so that all are held to the same rules.
"""

import re
from collections.abc import Iterable

from core.cards import Suit
from core.messages import say
from core.reading import advice, tags
from core.reading.findings import Extent, Findings, Line, Meaning, Mention, Tag, suit_of
from core.reading.phrases import Phrase, Phrases
from core.reading.tokens import SUITS, Kind, only, written

_COMMENT = re.compile(r"\s*(?:#+(?!\d)|//)\s*")
_RULE = re.compile(r"[\s|+:]*+[-=*_~][-=*_~\s|+:]{2,}")
_MOST_ASIDES = 200  # Telling a title from a damaged card is slow, and no real list has more.


class Outline:
    def __init__(self, phrases: Phrases, opening: Iterable[Line] = ()) -> None:
        self.phrases, self.found = phrases, Findings()
        self._titles: tuple[Tag, ...] = ()  # over the whole list
        self._headings: tuple[Tag, ...] = ()  # over this part of it
        self._waiting: list[tuple[Line, Tag]] = []  # headings with no card under them yet
        self._status: Tag | None = None  # the last heading or label that said held or absent
        self._suit: Suit | None = None  # of the ranks under a suit's heading
        for line in opening:
            self.line(line)

    def line(self, line: Line, outer: tuple[Tag, ...] = ()) -> None:
        """A line that may be anything."""
        comment = _COMMENT.match(line.text)
        phrase = self.phrases.read(line.text[comment.end() :] if comment else line.text)
        has_no_suit = self._suit is not None and not (phrase.items or comment)
        if has_no_suit and (ranks := self.phrases.read(line.text, self._suit)).is_sound:
            if self.found.mentions and self.found.mentions[-1].is_bare:
                self.found.mentions.pop()  # The suit's line was only a heading.
            return self._mention(line, ranks, outer)
        if phrase.says_nothing or _RULE.fullmatch(line.text):
            self.found.spellings.update(dict.fromkeys(phrase.noted.spellings, line))
            return self._blank()
        if _is_caption(phrase):
            return self.found.skipped.append(line)
        if phrase.has_cards and not comment:
            return self.cards(line, phrase, outer)
        if not (phrase.tokens and phrase.tokens[0].kind in (Kind.HAVE, Kind.EXCEPT)):
            self._suit = None
        if phrase.items and not (phrase.has_cards or phrase.noted.strays):
            return self._suit_line(line, phrase, is_heading=bool(comment))
        return self._aside(line, phrase, is_comment=bool(comment))

    def cards(self, line: Line, phrase: Phrase, outer: tuple[Tag, ...] = ()) -> None:
        """A line or a cell that has to be cards."""
        self._suit = None
        self._mention(line, phrase, outer) if phrase.is_sound else self._refuse(line, phrase)

    def finish(self) -> Findings:
        for line, tag in self._waiting:
            is_unread = self.found.mentions and tag.meaning not in (Meaning.NOTHING, Meaning.HELD)
            (self.found.unread if is_unread else self.found.skipped).append(line)
        self.found.skipped = sorted({line for line in self.found.skipped if line.text})
        self.found.require_no_problem()
        return self.found

    def _mention(self, line: Line, phrase: Phrase, outer: tuple[Tag, ...]) -> None:
        found, noted = self.found, phrase.noted
        if self._waiting:
            # Of the lines above the first card, the last is a heading and the others are titles.
            self._headings = waiting = tuple(tag for _, tag in self._waiting)
            if not found.mentions:
                self._titles, self._headings = waiting[:-1], waiting[-1:]
            self._status = next((t for t in self._headings[::-1] if t.is_status), self._status)
            found.skipped += [line for line, _ in self._waiting]
            self._waiting.clear()
        for item in (*noted.implied, *phrase.items):
            own = (*self._headings, *outer, *item.tags)
            if self._status and not any(tag.is_status for tag in own):
                # After "Have: AS" a line with no label is held too. After "Lost: AS", who knows?
                is_held = self._status.meaning is Meaning.HELD
                own = (self._status if is_held else self._status.perhaps("{} …"), *own)
            # A cross may mean that a suit is gone, or only that it is not whole.
            says_which = any(
                t.meaning is Meaning.HELD or (t.is_status and t.is_words) for t in item.tags
            )
            is_bare = item.extent is Extent.IMPLIED and not says_which and item not in noted.implied
            found.mentions.append(
                Mention(item.cards, item.extent, self._titles + own, line, is_bare)
            )
        if phrase.label and phrase.label.is_status:
            self._status = phrase.label
        found.counts += [(count, line) for count in noted.counts]
        for spelling in noted.spellings:
            found.spellings.setdefault(spelling, line)

    def _suit_line(self, line: Line, phrase: Phrase, *, is_heading: bool) -> None:
        """ "Hearts:" heads the lines below. "Hearts ✓" may also be all that is said of them."""
        item = phrase.items[0]
        self._suit = None if item.cards[13:] or phrase.items[1:] else suit_of(item.cards[0])
        if (
            is_heading
            or line.text.rstrip().endswith(":")
            or not all(t.is_status or t.is_loose for t in item.tags)
        ):
            self._waiting += [
                (line, tag._replace(is_loose=True)) for tag in item.tags if tag.text[0].isalnum()
            ]
            self.found.counts += [(count, line) for count in phrase.noted.counts]
        if not (is_heading or line.text.rstrip().endswith(":")):
            self._mention(line, phrase, ())

    def _blank(self) -> None:
        """A blank line makes a title of what is above the cards, and may end an absent part."""
        if not self._waiting:
            self._headings = tuple(t for t in self._headings if t.meaning is not Meaning.ABSENT)
        elif not (self.found.mentions or self._waiting[-1][1].is_status):
            self._waiting.append((Line(0, ""), tags.heading("")))

    def _aside(self, line: Line, phrase: Phrase, *, is_comment: bool) -> None:
        if len(self._waiting) + len(self.found.skipped) > _MOST_ASIDES:
            return self.found.problem(
                line, say("Too many lines are not cards. Send only the list.")
            )
        rest = [
            t
            for t in phrase.tokens
            if t.kind not in (Kind.NOUN, Kind.FILLER, Kind.COLON, Kind.COMMA)
        ]
        is_plain = only(phrase.tokens, Kind.NOUN, Kind.COUNT) or not only(
            phrase.tokens, Kind.FILLER
        )
        if (
            is_plain and len(rest) == 1 and (rest[0].kind is Kind.COUNT or rest[0].text.isdecimal())
        ):  # Total: 48
            is_bare = not only(phrase.tokens, Kind.NOUN) and not rest[0].text[4:]
            total = rest[0].value if rest[0].kind is Kind.COUNT else int(rest[0].text[:9])
            self.found.totals.append((total, is_bare, line))
            return self.found.skipped.append(line)
        tag = tags.heading(written(phrase.tokens))
        # Below the first card, a title is unlikely, and half a card is enough to refuse.
        is_damaged = phrase.noted.strays and (self.found.mentions or not phrase.tokens[1:])
        if not is_comment and (
            is_damaged or advice.looks_like_cards(phrase.tokens, self.phrases.lexicon)
        ):
            return self._refuse(line, phrase)
        return self._waiting.append((line, tag))

    def _refuse(self, line: Line, phrase: Phrase) -> None:
        """Typed text is all one line, so a long one is quoted where the trouble is."""
        suspects = only(phrase.tokens, Kind.WORD) or phrase.noted.strays
        near = phrase.tokens.index(suspects[0]) if suspects else 0
        text = f"…{written(phrase.tokens[near - 4 : near + 30])}" if near > 10 else line.text
        if Line(line.number, text) not in self.found.problems:
            self.found.problem(Line(line.number, text), advice.advice(phrase, self.phrases.lexicon))


def _is_caption(phrase: Phrase) -> bool:
    """ "Room 4C" and "Time: 3s" name no card."""
    if phrase.tokens[0].kind not in (Kind.WORD, Kind.LABEL, Kind.MONTH):
        return False
    said = tags.senses(written(phrase.tokens[:24])) or [set()]
    in_words = any(token.text[1:] for token in only(phrase.tokens, *SUITS, Kind.NAME))
    is_code = not phrase.has_cards or not (in_words or phrase.items[1:])
    return is_code and "caption" in said[0] and not any("absent" in word for word in said)
