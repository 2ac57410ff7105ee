"""Tells a title from a damaged card, and suggests what the writer meant."""

import re
from difflib import get_close_matches

from core.reading.vocabulary import COLUMNS, FOREIGN_INITIALS, JOKERS, RANKS, SUITS

_CARD_WORDS = [word for word in (*SUITS, *RANKS, *JOKERS) if len(word) > 2]
_ALL_CARD_WORDS = " ".join(_CARD_WORDS)
_HOLDS_CARD_WORD = re.compile("spade|heart|club|diamond|joker|(?:ace|king|queen|jack|\\d)of")
_RANK, _SUIT = "|".join(RANKS), "|".join(SUITS)
# A card with a space out of place, or one character too many.
_SLIPPED_CARD = re.compile(f"(?:{_RANK})(?:.?(?:of|de))?.?(?:{_SUIT})|(?:{_SUIT}).?(?:{_RANK})")
_HOW_TO_WRITE = "Write a card like Spade 4, 4 of Spades or 4S, or start a remark with #."
RANKS_ARE = "Ranks are 2 to 10, J, Q, K and A, or the numbers 1 to 14."
NO_RANK = f"A suit has no rank. {_HOW_TO_WRITE}"
TITLE_OR_CARD = "That may be a title or a card. Start a title with #, or give the card alone."
ONLY_WHAT_YOU_HAVE = "It may name cards that are not there. List only the cards that you have."
RANGE_OR_DASH = "That may be a range, but other dashes only part ranks. Write out each card."
FLATTENED_TABLE = "That looks like a table that lost its line breaks. Upload it as a file."

_COMPASS = (["n"], ["w", "e"])  # The middle of a bridge diagram.

# These match shapes, whose letters `tokens` explains.
_PUNCTUATION = str.maketrans("", "", ",(:&-")
_HALF_A_CARD = re.compile("[RN]o(?![LTNn])|(?<![LT])oS|S[Nn?](?![wLT])")
_CARD_PART = re.compile("[RNSMn?pq]")
_LOST_SUIT = re.compile("L[Nn]:.?[RNS?]")
_LABELLED_NUMBER = re.compile("[LT][Nn]|[Nn]T")


def _with_one_letter_less(word: str) -> set[str]:
    return {word, *(word[:at] + word[at + 1 :] for at in range(len(word)))}


_NEAR_MISSES = {
    near for word in _CARD_WORDS for near in _with_one_letter_less(word) if len(near) > 2
}


def resembles_card_word(word: str) -> bool:
    """Whether a slip of the finger could have made it from a card's word."""
    return len(word) < 24 and (
        not _NEAR_MISSES.isdisjoint(_with_one_letter_less(word))
        or word in _ALL_CARD_WORDS
        or _HOLDS_CARD_WORD.search(word) is not None
    )


def is_title(shape: str, texts: list[str], *, among_cards: bool) -> bool:
    """Whether a line in which no card was found can be passed over.

    Above the first card a title is likely, and among the cards a mistake is.
    """
    bare = _LABELLED_NUMBER.sub("L", shape.translate(_PUNCTUATION))
    words = [text for kind, text in zip(shape, texts, strict=True) if kind in "w!"]
    has_label = "L" in bare or "T" in bare
    has_card_part = _CARD_PART.search(bare) is not None
    if texts in _COMPASS:
        return True
    if _attempts_a_card(bare, texts):
        return False
    if "i" in bare or (among_cards and "~" in bare):  # "7. Second hand", but not "7." or "..."
        return has_label and not has_card_part
    if not has_label and len(bare) <= 4 and _is_garbled_card(bare, words):
        return shape.endswith(":") and not has_card_part
    if len(words) >= 3 or (has_label and words and ("S" not in bare or len(words) > 1)):
        return True
    if _LOST_SUIT.search(shape) or (among_cards and has_card_part):
        return False
    is_date = len(bare) <= 6 and "n" in bare and not bare.strip("Nn")
    return has_label or bool(words) or is_date or not bare.strip("~")


def _attempts_a_card(bare: str, texts: list[str]) -> bool:
    """Whether a line has too much of a card in it to be a title, however many words it has."""
    has_rank = "R" in bare or ("N" in bare and "n" not in bare)  # A date has a large number too.
    return bool(
        _HALF_A_CARD.search(bare)
        or ("S" in bare and has_rank)
        or ("~" in bare and ("S" in bare or "R" in bare))  # "All the clubs"
        or (bare == "Sw" and not set(texts).isdisjoint("♠♥♣♦"))  # "♠ AKxx"
        or _SLIPPED_CARD.fullmatch("".join(texts[:9]).translate(_PUNCTUATION))
    )


def _is_garbled_card(bare: str, words: list[str]) -> bool:
    """Whether a short line is mostly pieces of a card: "Spde 4" is, and "Poker 2" is not."""
    has_rank, has_suit = "R" in bare or "N" in bare, "S" in bare
    if has_rank + has_suit + ("o" in bare) > 1:
        return True
    if has_rank or (has_suit and len(bare) == 2):
        return any(len(w) <= 3 or not w.isalpha() or resembles_card_word(w) for w in words)
    return 0 < len(words) == len(bare) and all(len(w) < 3 or resembles_card_word(w) for w in words)


def opens_with_column_names(text: str) -> bool:
    """As a table does when it is pasted into a box of one line: "id,suit,rank 1,Heart,4"."""
    opening = re.split(r"[\d:=]", text[:200].lower(), maxsplit=1)[0]
    roles = [COLUMNS[word] for word in re.findall(r"\w+", opening)[:6] if word in COLUMNS]
    has_cells = re.search(r"[,;|\t]", opening) is not None
    return ("suit" in roles or (has_cells and "card" in roles)) and len(set(roles)) > 1


def advice(shape: str, texts: list[str], strays: tuple[int, ...]) -> str:
    """One sentence on the likeliest cause of a line's trouble."""
    left_over = [(shape[at], texts[at]) for at in strays]
    kinds = {kind for kind, _ in left_over}
    for kind, text in left_over[:6]:
        if (
            kind == "w"
            and len(text) < 24
            and text not in COLUMNS
            and (close := get_close_matches(text, _CARD_WORDS, 1, 0.72))
        ):
            return f'Is "{text}" meant to be "{close[0].title()}"? Start any remark with #.'
    if "!" in kinds:
        return ONLY_WHAT_YOU_HAVE
    if "~" in shape:
        return "Write out every card: I do not fill in gaps."
    if ("?", "?") in left_over:
        return "Put the suit or rank where the ? is. If it was a suit sign, save the file as UTF-8."
    if any(text in FOREIGN_INITIALS - {"d"} for _, text in left_over):
        return "That letter differs between languages. Write J, Q or K, or the word."
    for kind, text in left_over:
        if kind in "w?M":
            return f'I do not know "{text[:20]}". {_HOW_TO_WRITE}'
    if kinds and kinds <= {"N", "n"} and "S" not in shape and "C" not in shape:
        return "Numbers alone are ambiguous, as programs number suits differently. Name each suit."
    if "n" in kinds and "S" in shape:
        return RANKS_ARE
    if kinds & {"R", "N", "n"}:
        text = next(text for kind, text in left_over if kind in "RNn")
        return f'"{text[:20].title()}" has no suit. {_HOW_TO_WRITE}'
    if kinds & {"L", "T"}:
        return TITLE_OR_CARD
    if "S" in kinds:
        return NO_RANK
    return _HOW_TO_WRITE
