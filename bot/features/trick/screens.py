"""The trick's screens, from the shuffle to the reveal."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial

from bot import art
from bot.features.shared import listed
from bot.ui.markup import bold
from bot.ui.screen import (
    Accent,
    Button,
    Buttons,
    Cards,
    Code,
    Download,
    Edge,
    Heading,
    Screen,
    Small,
    Text,
    Words,
)
from core.cards import Card, classic
from core.games.trick import Kind, Setup, Trick
from core.wording import ordinal

PRIVATELY = "private"
_UNDO = Button("Undo", "undo")


def screen(trick: Trick) -> Screen:
    if not trick.has_started:
        return _opening(trick)
    if trick.is_contradicted:
        return _contradiction(trick)
    return _reveal(trick) if trick.is_over else _question(trick)


def deck(trick: Trick) -> Screen:
    cards = trick.deck
    return Screen(
        Heading(f"{trick.setup.name}'s shuffled deck"),
        Cards(
            partial(art.deck, cards),
            f"The deck from the top: {listed(cards)}.",
            lambda: [Code(classic.one_to_a_line(cards))],
        ),
    )


def crossroads(trick: Trick, asked: Setup) -> Screen:
    wish = f"{asked.kind}/{asked.position or 0}/{asked.is_private:d}"
    return Screen(
        Heading(f"{asked.name}, your trick is under way"),
        Text(
            f"You have answered {len(trick.answers)} of {trick.rounds} questions about "
            f"{trick.setup.kind} cards. Go on from there, or start over with {asked.kind} cards?"
        ),
        Buttons(
            Button("Resume", "resume", PRIVATELY if asked.is_private else "", "primary"),
            Button("Start over", "replace", wish),
        ),
    )


def columns(
    cards: Sequence[Card], count: int, lit: Collection[Card] = (), chosen: int | None = None
) -> Cards:
    def text() -> Iterator[Words | Download]:
        """A list for each column, since the classic table's columns interleave when it wraps."""
        for at in range(count):
            yield from (Text(bold(f"Column {at}")), Code(classic.one_to_a_line(cards[at::count])))
        if lit:
            yield Text(bold("Still possible"))
            yield Code(classic.one_to_a_line(card for card in cards if card in lit))
        yield Download(
            classic.COLUMNS_FILE, lambda: classic.text_file(classic.columns(cards, count))
        )

    names = [f"{card} (lit)" if card in lit else str(card) for card in cards]
    alt = " ".join(f"Column {at}: {', '.join(names[at::count])}." for at in range(count))
    return Cards(partial(art.columns, cards, count, lit=lit or None, chosen=chosen), alt, text)


def _opening(trick: Trick) -> Screen:
    setup = trick.setup
    if setup.needs_position:
        promise = "First choose a position, and your card will turn up exactly there."
        go_on = Button("Choose a position", "aim", style="primary")
    else:
        feat = f"make it turn up {ordinal(setup.position)}" if setup.position else "find it"
        promise = f"Pick one and tell me only its column, {trick.rounds} times, and I will {feat}."
        go_on = Button("Start", "start", style="primary")
    return Screen(
        Heading(f"Think of a card, {setup.name}"),
        Text(f"I have shuffled the deck, and will lay out {setup.kind} cards. {promise}"),
        Buttons(Button("Show deck", "deck"), go_on),
    )


def _question(trick: Trick) -> Screen:
    count = trick.grid.columns
    choices = ", ".join(map(str, range(count - 1)))
    task = "find your card again" if trick.answers else "think of one of these cards"
    return Screen(
        Heading(f"{trick.setup.name}, {task}"),
        Small(f"Round {len(trick.answers) + 1} of {trick.rounds}"),
        columns(trick.layouts[-1].cards, count),
        Text(bold(f"Which column is your card in ({choices}, or {count - 1})?")),
        Edge(),
        Buttons(*(Button(f"Column {at}", "column", str(at), "primary") for at in range(count))),
        Buttons(_UNDO if trick.answers else None),
    )


def _contradiction(trick: Trick) -> Screen:
    return Screen(
        Heading(f"{trick.setup.name}, your answers contradict each other"),
        Text(
            f"No card was in column {', then '.join(map(str, trick.answers))}, so I name none. "
            "Take an answer back, or start over with a new shuffle."
        ),
        Buttons(_UNDO, Button("Start over", "restart")),
        accent=Accent.GREY,
    )


def _reveal(trick: Trick) -> Screen:
    dealt, secret = trick.reveal()
    lines, position = classic.one_to_a_line(dealt), trick.setup.position
    if trick.setup.kind is not Kind.CLASSIC:
        lines = [f"{number:>2}. {line}" for number, line in enumerate(lines, 1)]
    words: list[Words] = [
        Text("Finding secret card..."),
        *([Code(lines)] if dealt else []),
        Text(
            bold(f"Your secret card is: {secret}"),
            f"It came {ordinal(position)}, just where you asked." if position else None,
        ),
    ]
    alt = f"The {secret}, face up, with {len(dealt)} dealt before it."
    return Screen(
        Heading(f"Here it comes, {trick.setup.name}"),
        *words,
        Cards(partial(art.reveal, secret, len(dealt)), alt, lambda: words, is_spelled_out=True),
        Buttons(Button("Play again", "again", style="primary"), Button("Explain", "explain", "0")),
        Buttons(_UNDO),
        accent=Accent.GOLD,
    )
