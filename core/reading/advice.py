"""What to say about a line that cannot be read, and whether a line is a title or a damaged card."""

import difflib
import re
from itertools import pairwise

from core.messages import Message, say
from core.reading.phrases import Phrase
from core.reading.tags import role_of
from core.reading.tokens import HALVES, RANKS, SUITS, Kind, Token, only
from core.reading.vocabulary import SENSES, Lexicon, fold

WHICH_CARDS = say(
    'Which cards of the suit are there? Write them, "all" or "none". Start a title with #.'
)

_NO_CARD = say("That is no card that I know. Write it like 4S. Start a title with #.")
_LIKE_A_CODE = re.compile(
    r"\w\w?|\d\w{2,9}(?<!\d{4})|(?=.*\d)\w{3,4}|[A-Z]{3}|[a-z][A-Z]{2}|[A-Z][a-z][A-Z]|[A-Z]{2}[a-z]"
)
_BY_STRAY = {
    Kind.JOKERS: say('How many jokers are there? Write "2 jokers".'),
    Kind.PLURAL: say('Which suits are meant? Write each card with its suit, or "all kings".'),
    Kind.REST: say('Which cards are the rest? Write them, as in "all spades".'),
    Kind.VAGUE: say("Which cards are those? Write them out. Start a title with #."),
    Kind.TO: say('Cards are left out here. Write them all, or a range such as "2H to 9H".'),
    **dict.fromkeys(SUITS, WHICH_CARDS),
}


def advice(phrase: Phrase, lexicon: Lexicon) -> Message:
    strays = phrase.noted.strays
    at = phrase.tokens.index(strays[0]) if strays else 0
    near = phrase.tokens[max(at - 3, 0) : at + 12]
    for token in () if phrase.fault else only(phrase.tokens, Kind.WORD)[:12]:
        if meant := _meant(token, lexicon):
            return say('Is "{word}" meant to be "{meant}"?', word=token.text, meant=meant.title())
    if only(strays, *RANKS) and any(token.text == "?" for token in near):
        return say(
            "A ? stands where a suit should. If signs were lost in saving, save it as UTF-8."
        )
    if phrase.has_cards and sum(bool(role_of(token.text)) for token in phrase.tokens[:6]) > 1:
        return say(
            "This looks like a table on one line. Upload it as a file, or use the paste form."
        )
    if (
        not phrase.fault
        and only(near, *SUITS)
        and any(
            re.fullmatch("1[5-9]|[2-9].", t.text) for t in only(near, Kind.NUMBER, Kind.HOLDING)
        )
    ):
        return say("Ranks are 2 to 10, Jack, Queen, King and Ace.")
    if strays and not phrase.fault:
        return _about_stray(strays[0])
    return phrase.fault or _NO_CARD


def _about_stray(stray: Token) -> Message:
    if stray.kind is Kind.PIP:
        return say(
            '"{word}" has no suit, and may say how many. '
            'Give it a suit, write "x2", or take it out.',
            word=stray.text,
        )
    if stray.kind in (Kind.LETTER, Kind.NAME):
        return say(
            '"{word}" has no suit. Write it like King of Spades. Start a title with #.',
            word=stray.text,
        )
    return _BY_STRAY.get(stray.kind, _NO_CARD)


def looks_like_cards(tokens: list[Token], lexicon: Lexicon) -> bool:
    """Whether words without a whole card have too much of one to be a title."""
    words = [token for token in tokens[:200] if token.text[:1].isalnum() or token.kind in HALVES]
    halves = [t for t in only(words, *HALVES, Kind.HOLDING) if t.text != "a" or not words[1:]]
    slips = [token for token in words[:12] if _is_slip(token, lexicon)]
    signs, ranks = only(halves, Kind.PIP, Kind.LETTER), only(halves, *RANKS)
    after_of = [after for of, after in pairwise(words) if of.kind is Kind.OF]
    if signs[2:] or only(halves, Kind.PLURAL, Kind.REST, Kind.VAGUE):
        return True
    if any(token.kind in SUITS or _meant(token, lexicon) for token in after_of):
        return True
    if (
        len(words) < 4
        and only(words, Kind.WORD)
        and [t.kind for t in only(words, *SUITS)] == [Kind.SUIT]
    ):
        return True  # Twoof Spades
    if words[6:] or (words[1:] and only(words, Kind.LABEL, Kind.NOUN)):
        return bool(only(halves, *SUITS) and ranks and not words[6:])
    is_name = all(token.text.istitle() for token in words) and not signs  # Jack Smith
    is_half = ranks and (slips or only(halves, *SUITS) or not (is_name or words[4:]))
    return bool(is_half or (words and len(halves + slips + only(words, Kind.OF)) >= len(words)))


def _is_slip(token: Token, lexicon: Lexicon) -> bool:
    """Like a code, or like a card's word or a piece of one."""
    word = fold(token.text)
    if token.kind in HALVES or word in ("my", "ok", "no", "no."):
        return False
    is_piece = any(
        word in name or name in word[: len(name) + 2] for name in lexicon.card_words if name[3:]
    )
    return bool(
        _LIKE_A_CODE.fullmatch(token.text)
        or (is_piece and token.kind in (Kind.WORD, Kind.FILLER))
        or _meant(token, lexicon)
    )


def _meant(token: Token, lexicon: Lexicon) -> str | None:
    """The card word that this may be a slip for, in the list's own languages."""
    word = fold(token.text)
    if token.kind is not Kind.WORD or word in SENSES or not 2 < len(word) < 14:
        return None
    names = [
        name for name in lexicon.card_words if name[0] == word[0] or (name[5:] and name[2:] in word)
    ]
    close = difflib.get_close_matches(word, names, 1, 0.76)
    return next(iter(close or (name for name in names if name.startswith(word))), None)
