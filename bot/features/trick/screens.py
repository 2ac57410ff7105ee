"""The trick's screens, from the shuffle to the reveal."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial

from bot import art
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
from core.cards import Card, classic, listings
from core.games.trick import Kind, Setup, Trick
from core.messages import Message, listed, say, say_counted
from core.ordinals import ordinal

PRIVATELY = "private"
_UNDO = Button(say("Undo"), "undo")


def screen(trick: Trick) -> Screen:
    if not trick.has_started:
        return _opening(trick)
    if trick.is_contradicted:
        return _contradiction(trick)
    return _reveal(trick) if trick.is_over else _question(trick)


def deck(trick: Trick) -> Screen:
    cards = trick.deck
    return Screen(
        Heading(say("{name}'s shuffled deck", name=trick.setup.name)),
        Cards(
            partial(art.deck, cards),
            say("The deck from the top: {cards}.", cards=listed(cards)),
            lambda: [Code(listings.one_to_a_line(cards))],
        ),
    )


def resume_offer(trick: Trick, asked: Setup) -> Screen:
    wish = f"{asked.kind}/{asked.position or 0}/{asked.is_private:d}"
    so_far = say_counted(
        "You have answered {answered} of {count} question about {size} cards.",
        "You have answered {answered} of {count} questions about {size} cards.",
        trick.rounds,
        answered=len(trick.answers),
        size=trick.setup.kind,
    )
    choice = say_counted(
        "Go on from there, or start over with {count} card?",
        "Go on from there, or start over with {count} cards?",
        asked.kind,
    )
    return Screen(
        Heading(say("{name}, your trick is under way", name=asked.name)),
        Text(listed([so_far, choice], "spaces")),
        Buttons(
            Button(say("Resume"), "resume", PRIVATELY if asked.is_private else "", "primary"),
            Button(say("Start over"), "replace", wish),
        ),
    )


def columns(
    cards: Sequence[Card], count: int, lit: Collection[Card] = (), chosen: int | None = None
) -> Cards:
    def text() -> Iterator[Words | Download]:
        """A list for each column, since the classic table's columns interleave when it wraps."""
        for at in range(count):
            yield from (Text(bold(_column(at))), Code(listings.one_to_a_line(cards[at::count])))
        if lit:
            yield Text(bold(say("Still possible")))
            yield Code(listings.one_to_a_line([card for card in cards if card in lit]))
        yield Download(
            classic.COLUMNS_FILE, lambda _: classic.text_file(classic.columns(cards, count))
        )

    # This runs on every move, so for speed only lit cards become messages.
    names = [say("{card} (lit)", card=card) if card in lit else card for card in cards]
    told = (
        say("Column {number}: {cards}.", number=at, cards=listed(names[at::count]))
        for at in range(count)
    )
    alt = listed(told, "spaces")
    return Cards(partial(art.columns, cards, count, lit=lit or None, chosen=chosen), alt, text)


def _column(number: int) -> Message:
    return say("Column {number}", number=number)


def _opening(trick: Trick) -> Screen:
    setup = trick.setup
    shuffled = say_counted(
        "I have shuffled the deck, and will lay out {count} card.",
        "I have shuffled the deck, and will lay out {count} cards.",
        setup.kind,
    )
    if setup.needs_position:
        go_on = Button(say("Choose a position"), "aim", style="primary")
    else:
        go_on = Button(say("Start"), "start", style="primary")
    return Screen(
        Heading(say("Think of a card, {name}", name=setup.name)),
        Text(listed([shuffled, _promise(trick)], "spaces")),
        Buttons(Button(say("Show deck"), "deck"), go_on),
    )


def _promise(trick: Trick) -> Message:
    if trick.setup.needs_position:
        return say("First choose a position, and your card will turn up exactly there.")
    if position := trick.setup.position:
        return say_counted(
            "Pick one and tell me only its column, {count} time, and I will make it turn up {nth}.",
            "Pick one and tell me only its column, {count} times, "
            "and I will make it turn up {nth}.",
            trick.rounds,
            nth=ordinal(position),
        )
    return say_counted(
        "Pick one and tell me only its column, {count} time, and I will find it.",
        "Pick one and tell me only its column, {count} times, and I will find it.",
        trick.rounds,
    )


def _question(trick: Trick) -> Screen:
    count, name = trick.grid.columns, trick.setup.name
    question = say(
        "Which column is your card in ({others}, or {last})?",
        others=listed(range(count - 1)),
        last=count - 1,
    )
    return Screen(
        Heading(
            say("{name}, find your card again", name=name)
            if trick.answers
            else say("{name}, think of one of these cards", name=name)
        ),
        Small(say("Round {number} of {total}", number=len(trick.answers) + 1, total=trick.rounds)),
        columns(trick.layouts[-1].cards, count),
        Text(bold(question)),
        Edge(),
        Buttons(*(Button(_column(at), "column", str(at), "primary") for at in range(count))),
        Buttons(_UNDO if trick.answers else None),
    )


def _contradiction(trick: Trick) -> Screen:
    answers: object = trick.answers[0]
    for answer in trick.answers[1:]:
        answers = say("{earlier}, then {number}", earlier=answers, number=answer)
    return Screen(
        Heading(say("{name}, your answers contradict each other", name=trick.setup.name)),
        Text(
            say(
                "No card was in column {answers}, so I name none. "
                "Take an answer back, or start over with a new shuffle.",
                answers=answers,
            )
        ),
        Buttons(_UNDO, Button(say("Start over"), "restart")),
        accent=Accent.GREY,
    )


def _reveal(trick: Trick) -> Screen:
    dealt, secret = trick.reveal()
    listing = listings.one_to_a_line if trick.setup.kind is Kind.CLASSIC else listings.counted_out
    lines, position = listing(dealt), trick.setup.position
    words: list[Words] = [
        Text(say("Finding secret card...")),
        *([Code(lines)] if dealt else []),
        Text(
            bold(say("Your secret card is: {card}", card=secret)),
            say("It came {nth}, just where you asked.", nth=ordinal(position))
            if position
            else None,
        ),
    ]
    alt = say_counted(
        "The {card}, face up, with {count} dealt before it.",
        "The {card}, face up, with {count} dealt before it.",
        len(dealt),
        card=secret,
    )
    return Screen(
        Heading(say("Here it comes, {name}", name=trick.setup.name)),
        *words,
        Cards(partial(art.reveal, secret, len(dealt)), alt, lambda: words, is_spelled_out=True),
        Buttons(
            Button(say("Play again"), "again", style="primary"),
            Button(say("Explain"), "explain", "0"),
        ),
        Buttons(_UNDO),
        accent=Accent.GOLD,
    )
