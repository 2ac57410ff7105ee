"""Finds the cards in one line. What it cannot account for is left over, never dropped."""

import re
from dataclasses import dataclass, field

from core.cards import JOKER, AnyCard, Card
from core.reading import markup
from core.reading.doubts import resembles_card_word
from core.reading.tokens import Tokenizer
from core.reading.vocabulary import RANKS, SUITS

MAX_COPIES = 16  # Eight Pinochle packs.

CARDS: dict[str, AnyCard] = {
    f"{rank} {suit}": Card(RANKS[rank], SUITS[suit]) for rank in RANKS for suit in SUITS
} | {"joker": JOKER}

# These match shapes, whose letters `tokens` explains. The first rule that fits is taken.
_GAP = "[,(:-]{0,4}"
_RANK = "[RN](?!-?o-?S|T)"
_ONE = f"(?:C|[RN]{_GAP}(?:o-?)?S|S{_GAP}{_RANK})"
_RULES = {
    "gap": "[,(&-]{1,999}",
    "copies": f"[pq][:-]?{_ONE}|{_ONE}[(:-]?(?:q|p(?![CSRN]))",
    "cards": "C{1,999}",
    "label": "[wL]{1,8}[Nn]?(?:\\([Nn]T,)?:|T:?[Nn](?![oS,]|-o)|L[Nn](?!-?o)|[Nn]T:?|[LT]:?"
    "|R:(?=C|[RN]oS|S[RN])",
    "item": f"i[,(:-]{{0,4}}(?=[pq]|{_ONE})",
    "suits": "R:S(?:[,&]{0,2}S(?![RNM:])){1,3}",
    "pair": f"[RN]{_GAP}(?:o-?)?S",
    "ranks": "(?:[RN](?:,?[RN]){2,25}|[RN](?:,?[RN]){0,25},?&[RN]|[RN]-[RN]|M)oS",
    "holding": f"S{_GAP}(?:{_RANK}|[Mn](?!T))(?:[,&-]{{0,2}}(?:{_RANK}|[Mn](?!T))){{0,51}}",
    "void": "S(?::-*v?|-+|v)",
    "remark": "(?<=[CSRN]\\()[wL]{1,8}(?=,)",
    "stray": ".",
}
_RULE = re.compile("|".join(f"(?P<{name}>{rule})" for name, rule in _RULES.items()))
_OPENING_LABEL = re.compile(r"(?=[^:]*[wLT?!])[^CS:i]{1,24}:|(?:[,(-]*)w(?=[,-]?C,?C|[,-]?[RN]oS)")
_RANK_IN_RUN = re.compile("10|.")
_SPAN_OF_CARDS = re.compile(r"(?<![C-])C-C(?![C-])|(?<=,C|CC)-C(?![C-])")


@dataclass(slots=True)
class Phrase:
    """What a line says. Its cards are keys of `CARDS`, which keep how the rank was spelled."""

    shape: str
    texts: list[str]
    cards: list[str] = field(default_factory=list)
    strays: list[int] = field(default_factory=list)
    fault: str = ""
    notes: tuple[str, ...] = ()
    # Suits that lead several ranks, as in "♠ 2 3"; and of those, the ones with no colon to say so.
    holdings: int = 0
    bare_holdings: int = 0
    held: int = 0

    @property
    def is_clean(self) -> bool:
        return bool(self.cards) and not self.strays and not self.fault

    def note(self, note: str) -> None:
        if note not in self.notes:
            self.notes += (note,)


class Grammar:
    """Reads the lines of one list, each distinct line once."""

    def __init__(self) -> None:
        self.tokenizer = Tokenizer()
        self._known: dict[str, Phrase] = {}

    def read(self, line: str) -> Phrase:
        if line not in self._known:
            self._known[line] = self._read(line)
        return self._known[line]

    def _read(self, line: str) -> Phrase:
        before, heading, text = markup.split_heading(self.tokenizer.fold(line))
        text, comment = markup.split_comment(f"{before} missing: {text}" if heading else text)
        phrase = self._parse(text)
        if comment and phrase.cards:
            phrase.note("Comments after the cards were ignored.")
            named = {CARDS[card] for card in self._parse(comment).cards}
            if not named <= {CARDS[card] for card in phrase.cards}:
                phrase.fault = "Its comment names another card. Give the comment its own line."
        return phrase

    def _parse(self, text: str) -> Phrase:
        phrase = Phrase(*self.tokenizer.tokens(markup.strip(text)))
        shape, texts = phrase.shape, phrase.texts
        opening = _OPENING_LABEL.match(shape)
        if opening and ":" not in opening[0]:
            if (
                resembles_card_word(texts[opening.end() - 1])
                or shape.count("C") + shape.count("S") < 2
            ):
                opening = None
            else:
                phrase.note("A name before the cards was ignored.")
        for match in _RULE.finditer(shape, opening.end() if opening else 0):
            rule = match.lastgroup
            if rule == "gap":
                continue
            start, end = match.span()
            if rule == "cards":
                phrase.cards += texts[start:end]
            elif rule == "pair":
                phrase.cards.append(f"{texts[start]} {texts[end - 1]}")
            elif rule == "holding":
                _add_holding(phrase, start, end)
            else:
                _apply(phrase, str(rule), start, end)
                if len(phrase.strays) > 50:
                    break
        if "-" in shape or "p" in shape:
            _check_joins(phrase)
        return phrase


def _apply(phrase: Phrase, rule: str, start: int, end: int) -> None:
    shape, texts = phrase.shape[start:end], phrase.texts[start:end]
    if rule == "stray":
        phrase.strays.append(start)
    elif rule == "label":
        # A label leads cards. One that trails them makes a title of them: "Queen of Hearts deck".
        if phrase.cards and end == len(phrase.shape) and shape in ("L", "T"):
            phrase.strays.append(start)
    elif rule == "remark":
        if any(map(resembles_card_word, texts)) and len(texts) == 1:
            phrase.strays.append(start)
        phrase.note("Remarks in brackets were ignored.")
    elif rule == "suits":
        phrase.cards += (f"{texts[0]} {t}" for k, t in zip(shape, texts, strict=True) if k == "S")
    elif rule == "ranks":
        phrase.cards += (f"{rank} {texts[-1]}" for rank in _ranks(phrase, start, end - 2))
        phrase.holdings += 1
    elif rule == "copies":
        part = dict(zip(shape.replace("N", "R").replace("p", "q"), texts, strict=True))
        copies = int(part["q"])
        if not 1 <= copies <= MAX_COPIES:
            phrase.fault = f"A number of copies must be from 1 to {MAX_COPIES}."
        phrase.cards += [part.get("C") or f"{part['R']} {part['S']}"] * min(copies, MAX_COPIES)
        phrase.note("A number with an x, as in 2x or x2, was read as that many copies.")


def _add_holding(phrase: Phrase, start: int, end: int) -> None:
    """A suit and the ranks that follow it: most often just one."""
    shape, suit = phrase.shape[start:end], phrase.texts[start]
    if len(shape) == 2 and shape[1] in "RN":
        phrase.cards.append(f"{phrase.texts[start + 1]} {suit}")
        return
    ranks = _ranks(phrase, start + 1, end)
    phrase.cards += [f"{rank} {suit}" for rank in ranks]
    if len(ranks) > 1:
        phrase.holdings += 1
        phrase.held += len(ranks)
        if shape[1] != ":" or "M" in shape or "n" in shape:
            phrase.bare_holdings += 1


def _ranks(phrase: Phrase, start: int, end: int) -> list[str]:
    """The ranks in a stretch such as "2 3 K", "KT42" or "2-10"."""
    shape, texts = phrase.shape[start:end], phrase.texts[start:end]
    ranks: list[str] = []
    for at, (kind, text) in enumerate(zip(shape, texts, strict=True)):
        if kind in "RN":
            ranks.append(text)
        elif kind == "M" or (kind == "n" and _is_bridge_run(text)):
            ranks += _RANK_IN_RUN.findall(text)
        elif kind == "n":
            phrase.strays.append(start + at)
        elif kind == "-" and ranks and at + 1 < len(shape) and shape[at + 1] in "RN":
            ranks += _between(phrase, start + at, ranks[-1], texts[at + 1])
    return ranks


def _is_bridge_run(digits: str) -> bool:
    """Bridge players write a suit from the top down: 1072 is a holding, and 25 a mistake."""
    return len(digits) > 1 and re.fullmatch("(?:10)?9?8?7?6?5?4?3?2?", digits) is not None


def _between(phrase: Phrase, dash: int, low: str, high: str) -> list[str]:
    """A dash between two ranks is a range, but the dashes of "K-7-2" only separate."""
    if re.search("[RN]-[RN]-[RN]", phrase.shape[max(0, dash - 3) : dash + 4]):
        return []
    first, last = 1 if low == "1" else RANKS[low], RANKS[high]
    if first < last and not phrase.shape.endswith("-", 0, dash - 1):
        phrase.note("A range such as 2-10 was read as every rank from the first to the last.")
        return [
            str(rank) if rank <= 10 else "jack queen king".split()[rank - 11]
            for rank in range(first + 1, last)
        ]
    phrase.fault = "That may be a range or two cards. Write out each rank, with commas between."
    return []


def _check_joins(phrase: Phrase) -> None:
    shape = phrase.shape
    if re.search("[CSRN]p[CSRN]", shape) and not shape.lstrip("i-,(").startswith("p"):
        phrase.fault = "The copies could belong to either card. Put commas between the cards."
    if shape.startswith("-") and shape.count("-") > 1 and len(phrase.cards) != 2:
        return
    for match in re.finditer(f"(?<!-)(?:{_ONE}-{_ONE})(?!-)", shape):
        named = [
            t[-1] if k == "C" else t
            for k, t in zip(match[0], phrase.texts[match.start() : match.end()], strict=True)
            if k in "CS"
        ]
        if len({SUITS.get(suit) for suit in named}) == 1:
            phrase.fault = (
                "That may be a range or two cards. Write out each card, with commas between."
            )
