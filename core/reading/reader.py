"""The entry point: checks a list's size, detects its layout, and returns its count."""

import re
from collections import Counter
from dataclasses import replace
from itertools import islice

from core.cards import AnyCard
from core.cards.decks import Deck
from core.errors import RuleError, refusal
from core.files import check_size, decoded, is_workbook
from core.files.sheets import sheet_of_text, sheets_of
from core.files.values import Purpose, Sheet
from core.messages import say
from core.reading.bridge import with_hands_as_cards
from core.reading.columns import use_remarks
from core.reading.count import Count, Piece, Reason
from core.reading.grouping import count_of
from core.reading.habits import doubts_from_habits
from core.reading.lines import read_lines
from core.reading.meanings import Context, answer_in_header
from core.reading.mentions import Findings, Form
from core.reading.outline import Outline
from core.reading.tables import has_a_header, read_table
from core.reading.trees import read_tree
from core.reading.vocabulary import Kind, clean

MAX_LINES = 10_000
MAX_WORDS = 35_000

_WORD = re.compile(r"\w{1,8}|[^\s\"]")
_TOO_MANY_LINES = say("That list has over {most} lines. Send only the cards.", most=MAX_LINES)
_TOO_MANY_WORDS = say("That list has over {most} words. Send only the cards.", most=MAX_WORDS)
_NO_CARDS = say("I found no cards in that list. Write cards like Spade 4, 4 of Spades or 4S.")
_NOT_A_LIST = say(
    "I cannot read that file: it is not a photo, plain text or a workbook that I can open. "
    "Save the list as .txt or .csv and send that, or type the cards."
)
_TOO_LARGE = say("Copy the cards into a new workbook, or save them as .csv.")
_FOR_CARDS = Purpose(most_unpacked=4 << 20, too_large=_TOO_LARGE, unreadable=_NOT_A_LIST)


def read_file(data: bytes, deck: Counter[AnyCard], name: str = "") -> Count:
    check_size(len(data))
    if is_workbook(data):
        return _count(_outline_of_sheets(sheets_of(data, _FOR_CARDS), deck), name)
    if (text := decoded(data)) is None:
        raise RuleError(_NOT_A_LIST)
    return _count(_outline_of(text, deck), name)


def read_text(text: str, deck: Counter[AnyCard] | None = None) -> Count:
    """Count the cards. Raise `RuleError` if there are none, or the text is too long.

    >>> count = read_text("2 of spades, qh and ten of clubs")
    >>> [str(card) for card in count.cards], count.is_plain
    (['2 of Spades', 'Queen of Hearts', '10 of Clubs'], True)
    >>> count = read_text("AS 2S\\nDog ate: 4S")
    >>> [piece.text for piece in count.doubts], count.is_plain
    (['Dog ate:'], False)
    """
    return _count(_outline_of(text, deck or Deck.STANDARD.cards()))


def named_cards(text: str) -> list[AnyCard]:
    """Return every card that a player's guess names, ignoring any remarks."""
    found = _outline_of(text, Deck.STANDARD.cards()).found
    if not (named := [one for one in found.mentions if one.form not in (Form.WHOLE, Form.NONE)]):
        raise RuleError(_NO_CARDS)
    for _, word, _, spelling in found.doubts:
        if spelling:  # A wrong reading would cost one of three guesses.
            raise refusal('Is "{word}" meant to be "{known}"?', word=word, known=spelling)
    return [card for mention in named for card in mention.cards]


def _outline_of(text: str, deck: Counter[AnyCard]) -> Outline:
    _check_length(text)
    text = with_hands_as_cards(clean(text))
    _check_length(text)  # Unicode normalisation can turn one character into eighteen.
    outline = Outline(Context(text, deck), Findings())
    if not read_tree(text, outline):
        may_be_a_table = "\n" in text.strip() and any(sign in text for sign in ",;\t|")
        if may_be_a_table and has_a_header(sheet := sheet_of_text(text), outline.context):
            read_table(sheet, outline)
        else:
            read_lines(text, outline)
    outline.end()
    return outline


def _outline_of_sheets(sheets: list[Sheet], deck: Counter[AnyCard]) -> Outline:
    sheets = [sheet for sheet in sheets if any(map(any, sheet.rows))]
    rows = (row for sheet in sheets for row in ([sheet.name], *sheet.rows))
    text = "\n".join(" ".join(filter(None, row)) for row in rows if any(row))
    _check_length(text)
    context, found = Context(clean(text), deck), Findings()
    for sheet in sheets:
        cells = [[cell and clean(cell) for cell in row] for row in sheet.rows]
        outline = Outline(context, found)
        read_table(replace(sheet, rows=cells), outline, is_alone=len(sheets) == 1)
        outline.end()
    if any(sheet.has_conditional_looks for sheet in sheets):
        found.doubts.append(Piece(0, "", Reason.UNSEEN_LOOKS))
    return Outline(context, found)


def _count(outline: Outline, file_name: str = "") -> Count:
    found, context = outline.found, outline.context
    if not found.mentions:
        raise RuleError(_NO_CARDS)
    is_few = 2 * sum(len(mention.cards) for mention in found.mentions) < context.deck.total()
    answer = answer_in_header(file_name, context.lexicon)
    if is_few and answer and answer.kind is Kind.ABSENT:
        found.doubts.append(Piece(0, file_name, Reason.FILE_NAME))
    found.doubts += doubts_from_habits(found)
    use_remarks(found, context)
    return count_of(found, context)


def _check_length(text: str) -> None:
    if text.count("\n") > MAX_LINES:
        raise RuleError(_TOO_MANY_LINES)
    if len(text) > MAX_WORDS and next(islice(_WORD.finditer(text), MAX_WORDS, None), None):
        raise RuleError(_TOO_MANY_WORDS)
