"""Bridge deals in Portable Bridge Notation, where dots part a hand's four suits."""

import re

from core.reading import prose
from core.reading.prose import Line
from core.reading.tally import Tally

_DEAL_TAG = re.compile(r'\[Deal\s{1,9}"([^"\n]{0,200})"', re.IGNORECASE)
_SEAT = r"[NESW]: ?"
_SUIT = r"(?:(?:10|[2-9TJQKA]){0,13}|-)"
_HAND = re.compile(rf"({_SUIT})\.({_SUIT})\.({_SUIT})\.({_SUIT})", re.IGNORECASE)
# Without a tag, a letter among the ranks tells a hand from a date or a version number.
_BARE_HAND = re.compile(
    rf"(?<![\w.])(?=[\d.-]{{0,16}}[TJQKA]){_HAND.pattern}(?![\w.])", re.IGNORECASE
)
_DOTS = re.compile(r"\.[\w-]{0,14}\.[\w-]{0,14}\.")
_ADVICE = "A hand is four suits with dots between, like AKQ2.T98.765.J43."


def has_deal(text: str) -> bool:
    return bool(_DEAL_TAG.search(text) or _DOTS.search(text) and _BARE_HAND.search(text))


def read_deals(lines: list[Line], tally: Tally) -> None:
    # In a tagged file only the deal counts: the auction and the play name its cards again.
    is_tagged = any(_DEAL_TAG.search(text) for _, text in lines)
    for number, text in lines:
        if is_tagged:
            deals = [] if text.startswith(("%", ";")) else _DEAL_TAG.findall(text)
        else:
            deals = [text] if _DOTS.search(text) and _BARE_HAND.search(text) else []
        for deal in deals:
            _read_deal(number, deal, tally)
        if deals:
            continue
        if is_tagged:
            tally.skipped.append((number, text))
        elif (phrase := tally.grammar.read(text)).cards:
            tally.add(number, text, phrase)
        else:
            prose.pass_over(number, text, phrase, tally)


def _read_deal(number: int, deal: str, tally: Tally) -> None:
    for word in re.sub(r"\b(?:[NESW]|north|east|south|west):", " ", deal, flags=re.I).split():
        if hand := _HAND.fullmatch(word.strip(',;"')):
            for suit, ranks in zip("shdc", hand.groups(), strict=True):
                cards = [f"{rank} {suit}" for rank in re.findall(r"10|\w", ranks.lower())]
                tally.cards += cards
                tally.lines += [number] * len(cards)
        elif word != "-":
            tally.problem(number, word, _ADVICE)
