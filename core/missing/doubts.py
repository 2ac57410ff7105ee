"""A draft's text: why it must be confirmed, and what its groups are called."""

import re
from collections.abc import Iterable, Iterator, Sequence
from colorsys import rgb_to_hsv

from core.cards import JOKER, AnyCard
from core.files.values import Look
from core.messages import Listed, Message, listed, say, say_counted
from core.reading.count import Count, Group, Piece, Reason, Unmentioned
from core.shortening import abridged, quote

QUESTION = say("Which of these are in the deck?")

_QUOTED = 4
_CARDS_OF_A_GROUP = 5
_LONGEST_NAME = 36
# A square of each colour, with its place on the colour wheel in degrees.
_SQUARES = {"🟥": 0, "🟧": 30, "🟨": 55, "🟩": 120, "🟦": 215, "🟪": 285}


def why_a_draft(count: Count) -> list[Message]:
    lines = quoted([*count.doubts, *count.passed_over])
    if cards := some_cards(card for card in count.deck if card in count.overfull):
        lines.append(
            say("The list gives these more often than the deck has them: {cards}", cards=cards)
        )
    if count.unaccounted:
        lines.append(
            say_counted(
                "The list names missing cards, but says nothing of {count} other.",
                "The list names missing cards, but says nothing of {count} others.",
                len(count.unaccounted),
            )
        )
    return lines


def quoted(pieces: Sequence[Piece]) -> list[Message]:
    # Misspellings and ambiguities can change the cards, so quote them before unused text.
    ordered = sorted(pieces, key=lambda piece: piece.reason is Reason.UNUSED)
    lines = [_line(piece) for piece in sorted(ordered[:_QUOTED], key=lambda piece: piece.line)]
    if more := len(pieces[_QUOTED:]):
        lines.append(say_counted("and {count} more", "and {count} more", more))
    return lines


def group_name(group: Group) -> Message | Listed:
    """Name a group in the member's own words, if there are any."""
    parts = [_name(part) for part in group.name[:3]]
    return listed(parts) if parts else say("No mark")


def group_cards(cards: Sequence[AnyCard]) -> Message:
    shown = some_cards(cards, _CARDS_OF_A_GROUP)
    return say_counted("{count} card: {cards}", "{count} cards: {cards}", len(cards), cards=shown)


def some_cards(cards: Iterable[AnyCard], most: int = 12) -> str:
    return " ".join(abridged(("🃏" if card is JOKER else card.short for card in cards), most))


def _line(piece: Piece) -> Message:
    line, spelling = str(piece.line), piece.spelling
    if isinstance(piece.text, Look):
        return say(
            "Line {line}: a cell looks different ({look}).", line=line, look=_name(piece.text)
        )
    text = quote(piece.text)
    if piece.reason is Reason.FILE_NAME:
        return say(
            'The file is called "{name}", so these may be the cards that are gone.', name=text
        )
    if piece.reason is Reason.UNSEEN_LOOKS:
        return say("The workbook colours some cells by rules, and I cannot see those colours.")
    if piece.reason is Reason.MISSPELT:
        return say(
            'Line {line}: I read "{text}" as "{spelling}".', line=line, text=text, spelling=spelling
        )
    if piece.reason is Reason.TWO_WAYS:
        return say('Line {line}: "{text}" can be read two ways.', line=line, text=text)
    if piece.reason is Reason.WRONG_COUNT:
        return say(
            'Line {line}: "{text}" does not match the cards that I read.', line=line, text=text
        )
    return say('Line {line}: I passed over "{text}".', line=line, text=text)


def _name(part: str | Look | Unmentioned) -> Message | Listed | str:
    if part is Unmentioned.SUITS:
        return say("The other suits, whole")
    if part is Unmentioned.CARDS:
        return say("Every other card")
    return listed(_words_for(part)) if isinstance(part, Look) else quote(part, _LONGEST_NAME) or "?"


def _words_for(look: Look) -> Iterator[Message]:
    if look.fill:
        yield say("{colour} background", colour=_square(look.fill))
    if look.ink:
        yield say("{colour} text", colour=_square(look.ink))
    if look.comment:
        yield say("comment: {text}", text=quote(look.comment, _LONGEST_NAME))
    styles = (
        (look.struck, say("struck out")),
        (look.hidden, say("hidden")),
        (look.bold, say("bold")),
        (look.italic, say("italic")),
        (look.underlined, say("underlined")),
        (look.font, say("another font")),
    )
    yield from (words for is_so, words in styles if is_so)


def _square(colour: str) -> str:
    """Return the emoji of the nearest colour. A theme colour has no RGB value to match."""
    if not re.fullmatch("[0-9A-Fa-f]{6}", colour):
        return "🎨"
    hue, saturation, _ = rgb_to_hsv(*bytes.fromhex(colour))
    if saturation < 0.06:
        return "⬜"
    return min(_SQUARES, key=lambda one: 180 - abs(abs(360 * hue - _SQUARES[one]) - 180))
