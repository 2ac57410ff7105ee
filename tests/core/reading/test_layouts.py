"""Layouts that the reader need not know: each is read exactly or refused, and never misread."""

import json
import random
from collections import Counter
from collections.abc import Callable
from itertools import zip_longest

import pytest

from core.cards import STANDARD_DECK, Card, Rank, Suit
from core.language import ENGLISH
from tests.core.reading.hands import code, report_on

Hand = list[Card]
Layout = Callable[[Hand], str]

_PLAYERS = ("Ann", "Bob", "Cleo", "Dmitri")


def _parts(card: Card) -> dict[str, str]:
    return {
        "r": card.rank.symbol,
        "rank": card.rank.word,
        "s": card.suit.name[0],
        "suit": card.suit.plural,
        "sign": "♠♥♣♦"[card.suit],
    }


def _grouped(
    by: str, line: str, item: str, between: str, lines: str = "\n", top: str = ""
) -> Layout:
    """A line for each rank or suit, in which `{items}` stands for its cards."""

    def write(hand: Hand) -> str:
        groups: dict[object, list[dict[str, str]]] = {}
        for card in hand:
            groups.setdefault(getattr(card, by), []).append(_parts(card))
        return top + lines.join(
            line.format(items=between.join(item.format(**c) for c in g), size=len(g), **g[0])
            for g in groups.values()
        )

    return write


def _rows(width: int, line: str, item: str, between: str, top: str = "") -> Layout:
    def write(hand: Hand) -> str:
        items = [item.format(**_parts(card)) for card in hand]
        rows = enumerate((items[at : at + width] for at in range(0, len(items), width)), 1)
        return top + "\n".join(
            line.format(items=between.join(row), n=n, who=_PLAYERS[n % 4]) for n, row in rows
        )

    return write


def _ticks(tick: str, blank: str, between: str, *, suits_across: bool) -> Layout:
    def write(hand: Hand) -> str:
        grid = [["", *(suit.plural for suit in Suit)]] + [
            [rank.symbol, *(tick if Card(rank, suit) in hand else blank for suit in Suit)]
            for rank in Rank
        ]
        return "\n".join(map(between.join, grid if suits_across else zip(*grid, strict=True)))

    return write


def _suit_columns(between: str, blank: str) -> Layout:
    def write(hand: Hand) -> str:
        columns = [[s.plural, *(c.rank.symbol for c in hand if c.suit is s)] for s in Suit]
        return "\n".join(map(between.join, zip_longest(*columns, fillvalue=blank)))

    return write


def _objects(*keys: str) -> Layout:
    return lambda hand: json.dumps([
        dict(zip(keys, map(code, hand[at:]), strict=False)) for at in range(0, len(hand), len(keys))
    ])  # fmt: skip


LAYOUTS = {
    "rank, dash": _grouped("rank", "{r} - {items}", "{suit}", ", "),
    "rank, colon": _grouped("rank", "{r}: {items}", "{s}", " "),
    "rank, letters run together": _grouped("rank", "{r}: {items}", "{s}", ""),
    "rank, plural": _grouped("rank", "{r}s: {items}", "{suit}", ", "),
    "rank, plural and dash": _grouped("rank", "{r}s - {items}", "{suit}", ", "),
    "rank, plural word": _grouped("rank", "{rank}s: {items}", "{suit}", " and "),
    "rank, signs": _grouped("rank", "{r} {items}", "{sign}", ""),
    "rank, spaces": _grouped("rank", "{r} {items}", "{suit}", " "),
    "rank, CSV": _grouped("rank", "{r},{items}", "{suit}", ","),
    "rank, header": _grouped("rank", "{r};{items}", "{suit}", ";", top="rank;suit;;;\n"),
    "rank, quoted": _grouped("rank", '{r},"{items}"', "{s}", ",", top="rank,suits\n"),
    "rank, brackets": _grouped("rank", "{r} ({items})", "{suit}", ", "),
    "rank, of": _grouped("rank", "{rank} of {items}", "{suit}", "/"),
    "rank, one line": _grouped("rank", "{r}: {items}", "{s}", " ", "; "),
    "rank, heading": _grouped("rank", "{r}\n{items}", "{suit}", "\n"),
    "rank, whole cards": _grouped("rank", "{r}s: {items}", "{r}{s}", " "),
    "suit, dashes": _grouped("suit", "{suit}: {items}", "{r}", "-"),
    "suit, semicolons": _grouped("suit", "{suit};{items}", "{r}", ";"),
    "suit, tabs": _grouped("suit", "{suit}\t{items}", "{r}", "\t"),
    "suit, slashes": _grouped("suit", "{sign} {items}", "{r}", "/"),
    "suit, last": _grouped("suit", "{items} {sign}", "{r}", " "),
    "suit, last after of": _grouped("suit", "{items} of {suit}", "{rank}", ", "),
    "suit, last on one line": _grouped("suit", "{items} of {suit}", "{r}", ", ", ", "),
    "suit, last in brackets": _grouped("suit", "{items} ({suit})", "{r}", ", "),
    "suit, letter last": _grouped("suit", "{items}{s}", "{r}", " "),
    "suit, counted": _grouped("suit", "{suit} ({size}): {items}", "{r}", " "),
    "suit, counted after": _grouped("suit", "{suit}: {items} ({size} cards)", "{r}", " "),
    "suit, counted before": _grouped("suit", "{size} {suit}: {items}", "{r}", " "),
    "suit, header": _grouped("suit", "{suit},{items}", "{r}", ",", top="suit,rank,rank2,rank3\n"),
    "suit, cell of ranks": _grouped("suit", "{suit},{items}", "{r}", " ", top="suit,cards\n"),
    "suit, one line": _grouped("suit", "{s} {items}", "{r}", " ", " | "),
    "rows, named": _rows(2, "{who},{items}", "{r}{s}", ",", "player,card,card2\n"),
    "rows, odd names": _rows(2, "{n},{items}", "{r}{s}", ",", "id,card,kicker\n"),
    "rows, halves": _rows(2, "{items}", "{suit},{r}", ",", "suit,rank,suit2,rank2\n"),
    "rows, halves with ids": _rows(2, "{n},{items}", "{r},{s}", ","),
    "rows, ids": _rows(3, "{n}\t{items}", "{rank} of {suit}", "\t"),
    "rows, names": _rows(3, "{who} | {items}", "{sign}{r}", " | "),
    "rows, tricks": _rows(4, "Trick {n}: {items}", "{s}{r}", " - "),
    "rows, numbered": _rows(2, "{n}) {items}", "{r} {suit}", " & "),
    "rows, cell of cards": _rows(3, "{who};{items}", "{r}{s}", " ", "name;hand\n"),
    "ticks": _ticks("x", "", ",", suits_across=True),
    "ones and zeros": _ticks("1", "0", "\t", suits_across=True),
    "ones and blanks": _ticks("1", "", ",", suits_across=True),
    "ones, ranks across": _ticks("1", "", ";", suits_across=False),
    "ticks, ranks across": _ticks("✓", "-", " ", suits_across=False),
    "columns": _suit_columns("\t", ""),
    "columns of spaces": _suit_columns("  ", " "),
    "columns with dashes": _suit_columns(" | ", "-"),
    "JSON pairs": _objects("card", "other"),
    "JSON under an id": _objects("card", "id"),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_layout_is_read_exactly_or_refused(name):
    chance = random.Random(name)
    for size in [3, 4, 5, 6, 8, 13, 26, 48, 52] * 12:
        hand = chance.sample(STANDARD_DECK, size)
        if chance.random() < 0.5:
            hand.sort(key=lambda card: card.rank)
        text = LAYOUTS[name](hand)
        reading = report_on(text)
        # With no other dash to go by, "4-9" is a range.
        if reading and not any("range" in ENGLISH.text(note) for note in reading.notes):
            assert Counter(reading.cards) == Counter(hand), text
