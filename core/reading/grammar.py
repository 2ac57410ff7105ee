"""Finds the cards in one line. What it cannot account for is left over, never dropped."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from core.cards import JOKER, AnyCard, Card, Rank
from core.reading import markup
from core.reading.budget import Budget
from core.reading.doubts import ONLY_WHAT_YOU_HAVE, TITLE_OR_CARD, resembles_card_word
from core.reading.tokens import Tokenizer
from core.reading.vocabulary import CAPTIONS, FOREIGN_INITIALS, GONE, RANKS, SUITS

MAX_COPIES = 16  # Eight Pinochle packs.
NAME_NOTE = "The word before each line's cards was taken for a name."
RANGE_NOTE = "A range such as 2-10 was read as every rank from the first to the last."
DASH_NOTE = "The dashes in a row of ranks such as 2-5-9 were read as commas."
_MAX_STRAYS = 50


class _Cards(dict[str, AnyCard]):
    def __missing__(self, words: str) -> AnyCard:
        rank, suit = words.split()
        card = self[words] = Card(RANKS[rank], SUITS[suit])
        return card


# From a rank's word, a space and a suit's word to the card.
CARDS = _Cards(joker=JOKER)

# These match shapes, whose letters `tokens` explains. The first rule that fits is taken.
_GAP = "[,(:-]{0,4}"
_RANK = "[RN](?!-?o-?S|T)"
_PAIR = f"[RN]{_GAP}(?:o-?)?S"
_ONE = f"(?:C|{_PAIR}|S{_GAP}{_RANK})"
_HELD = f"(?:{_RANK}|[Mn](?!T))"
_RULES = {
    "gap": "[,(&:-]{1,999}",
    "copies": f"[pq][:-]?{_ONE}|{_ONE}[(:-]?(?:q|p(?![CSRN]))",  # 2x AS, AS x2
    "cards": "C{1,999}",  # AS 10h
    "label": r"[wL]{1,8}[Nn]?:|T:?[Nn](?![oS,]|-o)|L[Nn](?!-?o)|[Nn]T|[LT]"  # Player 1, 48 cards
    "|R:(?=C|[RN]oS|S[RN])",  # Jack: AS KH
    "item": f"i{_GAP}(?=[pq]|{_ONE})",  # Card1:
    "suits": "R:S(?:[,&]{0,2}S(?![RNM:])){1,3}"  # Aces: spades, hearts
    "|^[RN][:-]S(?:[,&]{0,2}S){1,3},?$",  # 2 - S H C
    "pair": _PAIR,  # 4 of Spades
    "ranks": "(?:[RN](?:,?[RN]){2,25}|[RN](?:,?[RN]){0,25},?&[RN]|M)oS",  # 2, 3 and 4 of Spades
    "single": f"S{_GAP}{_RANK}(?![,&-]{{0,2}}{_HELD})",  # Spade 4
    "holding": f"S{_GAP}{_HELD}(?:[,&-]{{0,2}}{_HELD}){{0,51}}",  # Spades: 2 3 K, ♠ AQ72
    "void": "S(?::-{0,3}v?|-{1,3}|v)",  # ♥ -
    "remark": r"(?<=[CSRN]\()[wL]{1,8}(?=,)",  # (bent)
    "stray": ".",
}
_RULE = re.compile("|".join(f"(?P<{name}>{rule})" for name, rule in _RULES.items()))
_CAPTION = re.compile("(?=[^:]{0,24}[wLT?!])(?![^:]{0,24}[RN]o[w?])[^CS:i]{1,24}:")
_NAME = re.compile(f"[,(-]{{0,3}}(w)(?=[,-]?{_ONE}[,&]?{_ONE})")
_SPAN_OF_CARDS = re.compile(f"(?<!-){_ONE}-{_ONE}(?!-)")
_UNCLAIMED_COPIES = re.compile("[CSRN]p[CSRN]")
_CARD_AS_LABEL = re.compile(f"C:{_ONE}")
# "Name: Jack S", "Room: 4 C"
_SIGNATURE = re.compile("[wL]{1,8}:?(?=,?S?,?(?P<rank>[RN]))[RN]?,?(?P<initial>S),?[RN]?,?")
_CHAIN = re.compile("[RN]-[RN]-[RN]")
_RANK_IN_RUN = re.compile("10|.")
# Bridge players write a suit from the top down: 1072 is a holding, and 25 a mistake.
_DESCENDING = re.compile("(?=..)(?:10)?9?8?7?6?5?4?3?2?")
_MAY_BE_RANGE = "That may be a range or two cards. Write out each card, with commas between."


class Holding(NamedTuple):
    """Several ranks that share one mention of their suit."""

    suit: str
    shape: str
    size: int


@dataclass(slots=True)
class Phrase:
    """What a line says. Its cards are keys of `CARDS`, which keep how the rank was spelled."""

    shape: str
    texts: list[str]
    cards: list[str] = field(default_factory=list)
    strays: tuple[int, ...] = ()  # The places of the tokens that no rule took.
    holdings: list[Holding] = field(default_factory=list)
    notes: tuple[str, ...] = ()
    fault: str = ""
    labels: tuple[str, ...] = ()  # Those in the writer's own words, which may mean anything.

    @property
    def is_clean(self) -> bool:
        return bool(self.cards) and not self.strays and not self.fault

    @property
    def meaning(self) -> list[AnyCard]:
        return [CARDS[card] for card in self.cards]

    def note(self, note: str) -> None:
        if note not in self.notes:
            self.notes += (note,)


class Grammar:
    """Reads the lines of one list, each distinct line once."""

    def __init__(self) -> None:
        self.budget = Budget()
        self.tokenizer = Tokenizer(self.budget)
        self._by_line: dict[str, Phrase] = {}
        self._by_content: dict[tuple[str, str], Phrase] = {}

    def read(self, line: str) -> Phrase:
        return self._by_line.get(line) or self._read(line)

    def _read(self, line: str) -> Phrase:
        self.budget.spend(0.15)
        folded = self.tokenizer.fold(line)
        if plain := _plain_card(folded):
            self._by_line[line] = plain
            return plain
        text, comment = markup.split_comment(folded)
        content = markup.strip(text, self.budget), comment
        if not (phrase := self._by_content.get(content)):
            phrase = self._by_content[content] = self._parse(content[0])
            if comment and phrase.cards:
                phrase.note("Comments after the cards were ignored.")
                remark = self._parse(comment)
                if not GONE.isdisjoint(remark.texts):
                    phrase.fault = ONLY_WHAT_YOU_HAVE
                elif not set(remark.meaning) <= set(phrase.meaning):
                    phrase.fault = "Its comment names another card. Give the comment its own line."
        self._by_line[line] = phrase
        return phrase

    def _parse(self, text: str) -> Phrase:
        self.budget.spend()
        shape, texts = self.tokenizer.tokens(text)
        phrase = Phrase(shape, texts)
        cards = phrase.cards
        for match in _RULE.finditer(shape, _start(phrase)):
            rule = match.lastgroup
            if rule == "gap" or rule == "item":
                continue
            start, end = match.span()
            if rule == "cards":
                cards += texts[start:end]
            elif rule == "pair":
                cards.append(f"{texts[start]} {texts[end - 1]}")
            elif rule == "single":
                cards.append(f"{texts[end - 1]} {texts[start]}")
            else:
                self.budget.spend(0.3 + 0.1 * (end - start))
                _apply(phrase, rule, start, end)
                if len(phrase.strays) > _MAX_STRAYS:
                    break
        if cards and not phrase.fault:
            phrase.fault = _ambiguity(phrase, self.budget)
        return phrase


def _plain_card(text: str) -> Phrase | None:
    """A short cut for "4 of spades", which is also how every table's cells are put together."""
    rank, _, suit = text.partition(" of ")
    if suit in SUITS and rank in RANKS and rank != "0" and rank not in FOREIGN_INITIALS:
        return Phrase("RoS", [rank, "of", suit], [f"{rank} {suit}"])
    return None


def _start(phrase: Phrase) -> int:
    """Where the cards may begin: after "Dealt on 5 May:", or after the name in "Ann AS KH"."""
    if ":" in phrase.shape and (caption := _CAPTION.match(phrase.shape)):
        _keep_label(phrase, 0, caption.end())
        return caption.end()
    name = _NAME.match(phrase.shape) if "w" in phrase.shape else None
    if name and len(word := phrase.texts[name.start(1)]) > 2 and not resembles_card_word(word):
        phrase.note(NAME_NOTE)
        return name.end()
    return 0


def _keep_label(phrase: Phrase, start: int, end: int) -> None:
    if "w" in phrase.shape[start:end]:
        phrase.labels += (" ".join(filter(str.isalnum, phrase.texts[start:end])),)


def _apply(phrase: Phrase, rule: str | None, start: int, end: int) -> None:
    shape, texts = phrase.shape[start:end], phrase.texts[start:end]
    match rule:
        case "holding":
            _add_ranks(phrase, texts[0], start, end)
        case "ranks":
            _add_ranks(phrase, texts[-1], start, end)
        case "suits":
            phrase.cards += (f"{texts[0]} {text}" for text in texts[1:] if text in SUITS)
        case "copies":
            part = dict(zip(shape.replace("N", "R").replace("p", "q"), texts, strict=True))
            if not 1 <= (copies := int(part["q"])) <= MAX_COPIES:
                phrase.fault = f"A number of copies must be from 1 to {MAX_COPIES}."
            phrase.cards += [part.get("C") or f"{part['R']} {part['S']}"] * min(copies, MAX_COPIES)
            phrase.note("A number with an x, as in 2x or x2, was read as that many copies.")
        case "remark" if len(texts) > 1 or not resembles_card_word(texts[0]):
            phrase.note("Remarks in brackets were ignored.")
        # A label leads cards. One that trails them makes a title of them: "Queen of Hearts deck".
        case "label" if not (phrase.cards and end == len(phrase.shape) and len(shape) == 1):
            _keep_label(phrase, start, end)
        case "void":
            pass
        case "stray" if texts[0] in "♠♥♣♦" and _is_bridge_void(phrase.shape, end):
            pass
        case _:
            phrase.strays += (start,)


def _is_bridge_void(shape: str, end: int) -> bool:
    return shape[end : end + 1] in ("S", "") and "SM" in shape[max(0, end - 20) : end + 20]


def _add_ranks(phrase: Phrase, suit: str, start: int, end: int) -> None:
    """The cards of a stretch such as "2 3 K", "KT42" or "2-10"."""
    shape, texts = phrase.shape[start:end], phrase.texts[start:end]
    ranks: list[str] = []
    for at, (kind, text) in enumerate(zip(shape, texts, strict=True)):
        if kind in "RN":
            ranks.append(text)
        elif kind == "M" or (kind == "n" and _DESCENDING.fullmatch(text)):
            ranks += _RANK_IN_RUN.findall(text)
        elif kind == "n":
            phrase.strays += (start + at,)
        elif kind == "-" and ranks and _is_range(shape, at):
            ranks += _between(phrase, ranks[-1], texts[at + 1])
    if _CHAIN.search(shape):
        phrase.note(DASH_NOTE)
    if ranks.count("1") > 1:
        phrase.fault = "The ones may be ticks or Aces. Write out the ranks that you have."
    phrase.cards += [f"{rank} {suit}" for rank in ranks]
    phrase.holdings.append(Holding(suit, shape, len(ranks)))


def _is_range(shape: str, dash: int) -> bool:
    """A dash between two ranks is a range, but the dashes of "K-7-2" only separate."""
    is_between_ranks = shape[dash - 1] in "RN" and shape[dash + 1] in "RN"
    return is_between_ranks and not _CHAIN.search(shape, max(0, dash - 3), dash + 4)


def _between(phrase: Phrase, low: str, high: str) -> list[str]:
    first, last = 1 if low == "1" else RANKS[low], RANKS[high]
    if first >= last:
        phrase.fault = _MAY_BE_RANGE
    elif first + 1 < last:
        phrase.note(RANGE_NOTE)
    return [Rank(rank).word.lower() for rank in range(first + 1, last)]


def _ambiguity(phrase: Phrase, budget: Budget) -> str:
    """Why a line that parsed may still mean something else, if it may."""
    shape, texts = phrase.shape, phrase.texts
    if texts[0] in CAPTIONS and shape.rstrip(",") in ("LC", "L:C"):
        return TITLE_OR_CARD
    if (name := _SIGNATURE.fullmatch(shape)) and texts[name.start("initial")] in "shcd":
        is_spelled = len(texts[name.start("rank")]) > 2
        if texts[0] in CAPTIONS or (is_spelled and "R" in shape):
            return TITLE_OR_CARD
    if ":" in shape and _CARD_AS_LABEL.search(shape):
        return "What stands before the colon may be a label or a card. Use a word as the label."
    if "p" in shape and _UNCLAIMED_COPIES.search(shape) and shape.lstrip("i-,(")[0] != "p":
        return "The copies could belong to either card. Put commas between the cards."
    for span in _SPAN_OF_CARDS.finditer(shape) if "-" in shape else ():
        budget.spend(0.2)
        suits = {
            SUITS.get(texts[at].split()[-1]) for at in range(*span.span()) if shape[at] in "CS"
        }
        if len(suits) == 1:
            return _MAY_BE_RANGE
    return ""
