"""Tells a title from a damaged card, and suggests what the writer meant."""

import re
from difflib import get_close_matches

from core.reading.vocabulary import FOREIGN_INITIALS, JOKERS, RANKS, SUITS

_CARD_WORDS = [word for word in (*SUITS, *RANKS, *JOKERS) if len(word) > 2]
_HOLDS_CARD_WORD = re.compile("spade|heart|club|diamond|joker|(?:ace|king|queen|jack|\\d)of")
_HOW_TO_WRITE = "Write a card like Spade 4, 4 of Spades or 4S, or start a remark with #."

_HALF_A_CARD = re.compile("[RN]o(?![LTNn])|(?<![LT])oS|S[Nn?](?![wLT])")
_LABELLED_NUMBER = re.compile("[LT]N|NT")


def _with_one_letter_less(word: str) -> set[str]:
    return {word, *(word[:at] + word[at + 1 :] for at in range(len(word)))}


_NEAR_MISSES = {
    near for word in _CARD_WORDS for near in _with_one_letter_less(word) if len(near) > 2
}


def resembles_card_word(word: str) -> bool:
    """Whether one slip of the finger, or a lost space, could have made it from a card's word."""
    return len(word) < 24 and (
        not _NEAR_MISSES.isdisjoint(_with_one_letter_less(word))
        or _HOLDS_CARD_WORD.search(word) is not None
    )


def is_title(shape: str, texts: list[str], *, among_cards: bool) -> bool:
    """Whether a line in which no card was found can be passed over.

    Above the first card a title is likely, and among the cards a mistake is.
    """
    bare = _LABELLED_NUMBER.sub("L", re.sub("[,(:&-]", "", shape))
    plain_words = bare.count("w") + bare.count("!")
    if _HALF_A_CARD.search(bare) or bare.count("i") > 1:
        return False
    if "L" in bare or "T" in bare:
        return not re.search("[Nn]:[RNS?]{1,2}$|[RN?][RN?]", shape) or not among_cards
    if "i" in bare or (among_cards and "~" in bare):
        return False
    if plain_words >= 3:
        return True
    if not plain_words:
        is_date = not among_cards and len(bare) <= 6 and re.fullmatch("[Nn]*n[Nn]*", bare)
        return bool(is_date) or not bare.strip("~")
    if among_cards and re.search("[RNSMn?pq]", bare):
        return False
    unknown = [text for kind, text in zip(shape, texts, strict=True) if kind == "w"]
    if len(bare.replace("o", "")) > 2:
        return True
    return not unknown or not all(len(w) < 3 or resembles_card_word(w) for w in unknown)


def advice(shape: str, texts: list[str], strays: list[int]) -> str:
    """One sentence on the likeliest cause of a line's trouble."""
    left_over = [(shape[at], texts[at]) for at in strays]
    kinds = {kind for kind, _ in left_over}
    for kind, text in left_over[:6]:
        if (
            kind == "w"
            and len(text) < 24
            and (close := get_close_matches(text, _CARD_WORDS, 1, 0.72))
        ):
            return f'Is "{text}" meant to be "{close[0].title()}"?'
    if "!" in kinds:
        return "It may name a card that is not there. List only the cards that you have."
    if "~" in kinds:
        return "Write out every card: I do not fill in gaps."
    if ("?", "?") in left_over:
        return "Put the suit or rank where the ? is. If it was a suit sign, save the file as UTF-8."
    if any(text in FOREIGN_INITIALS - {"d"} for _, text in left_over):
        return "That letter differs between languages. Write J, Q or K, or the word."
    for kind, text in left_over:
        if kind in "w?M":
            return f'I do not know "{text[:20]}". {_HOW_TO_WRITE}'
    if kinds <= {"N", "n"} and "S" not in shape and "C" not in shape:
        return "Numbers alone are ambiguous, as programs number suits differently. Name each suit."
    if "n" in kinds and "S" in shape:
        return "Ranks are 2 to 10, J, Q, K and A, or the numbers 1 to 14."
    if kinds & {"R", "N", "n"}:
        text = next(text for kind, text in left_over if kind in "RNn")
        return f'"{text[:20].title()}" has no suit. {_HOW_TO_WRITE}'
    if "S" in kinds:
        return f"A suit has no rank. {_HOW_TO_WRITE}"
    return _HOW_TO_WRITE
