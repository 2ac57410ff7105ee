"""The trick's screens, from the shuffle to the reveal."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial

from bot.art import pictures
from bot.ui import screen as ui
from bot.ui.markup import bold
from core.cards import Card, classic, listings
from core.games.trick import Kind, Setup, Trick
from core.messages import Message, listed, say, say_counted
from core.ordinals import ordinal

PRIVATELY = "private"
_UNDO = ui.Button(say("Undo"), "undo")


def screen(trick: Trick) -> ui.Screen:
    if not trick.has_started:
        return _opening(trick)
    if trick.is_contradicted:
        return _contradiction(trick)
    return _reveal(trick) if trick.is_over else _question(trick)


def deck(trick: Trick) -> ui.Screen:
    cards = trick.deck
    return ui.Screen(
        ui.Heading(say("{name}'s shuffled deck", name=trick.setup.name)),
        ui.Cards(
            partial(pictures.deck, cards),
            say("The deck from the top: {cards}.", cards=listed(cards)),
            lambda: [ui.Code(listings.one_to_a_line(cards))],
        ),
    )


def resume_offer(trick: Trick, asked: Setup) -> ui.Screen:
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
    return ui.Screen(
        ui.Heading(say("{name}, your trick is under way", name=asked.name)),
        ui.Text(listed([so_far, choice], "spaces")),
        ui.Buttons(
            ui.Button(say("Resume"), "resume", PRIVATELY if asked.is_private else "", "primary"),
            ui.Button(say("Start over"), "replace", wish),
        ),
    )


def columns(
    cards: Sequence[Card], count: int, lit: Collection[Card] = (), chosen: int | None = None
) -> ui.Cards:
    def text() -> Iterator[ui.Words | ui.Download]:
        """A list for each column, since the classic table's columns interleave when it wraps."""
        for at in range(count):
            yield from (
                ui.Text(bold(_column(at))),
                ui.Code(listings.one_to_a_line(cards[at::count])),
            )
        if lit:
            yield ui.Text(bold(say("Still possible")))
            yield ui.Code(listings.one_to_a_line([card for card in cards if card in lit]))
        yield ui.Download(
            classic.COLUMNS_FILE, lambda _: classic.text_file(classic.columns(cards, count))
        )

    # This runs on every move, so for speed only lit cards become messages.
    names = [say("{card} (lit)", card=card) if card in lit else card for card in cards]
    told = (
        say("Column {number}: {cards}.", number=at, cards=listed(names[at::count]))
        for at in range(count)
    )
    alt = listed(told, "spaces")
    return ui.Cards(
        partial(pictures.columns, cards, count, lit=lit or None, chosen=chosen), alt, text
    )


def _column(number: int) -> Message:
    return say("Column {number}", number=number)


def _opening(trick: Trick) -> ui.Screen:
    setup = trick.setup
    shuffled = say_counted(
        "I have shuffled the deck, and will lay out {count} card.",
        "I have shuffled the deck, and will lay out {count} cards.",
        setup.kind,
    )
    if setup.needs_position:
        go_on = ui.Button(say("Choose a position"), "aim", style="primary")
    else:
        go_on = ui.Button(say("Start"), "start", style="primary")
    return ui.Screen(
        ui.Heading(say("Think of a card, {name}", name=setup.name)),
        ui.Text(listed([shuffled, _promise(trick)], "spaces")),
        ui.Buttons(ui.Button(say("Show deck"), "deck"), go_on),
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


def _question(trick: Trick) -> ui.Screen:
    count, name = trick.grid.columns, trick.setup.name
    question = say(
        "Which column is your card in ({others}, or {last})?",
        others=listed(range(count - 1)),
        last=count - 1,
    )
    title = say("{name}, think of one of these cards", name=name)
    if trick.answers:
        title = say("{name}, find your card again", name=name)
    return ui.Screen(
        ui.Heading(title),
        ui.Small(
            say("Round {number} of {total}", number=len(trick.answers) + 1, total=trick.rounds)
        ),
        columns(trick.layouts[-1].cards, count),
        ui.Text(bold(question)),
        ui.Edge(),
        ui.Buttons(*(ui.Button(_column(at), "column", str(at), "primary") for at in range(count))),
        ui.Buttons(_UNDO if trick.answers else None),
    )


def _contradiction(trick: Trick) -> ui.Screen:
    answers: object = trick.answers[0]
    for answer in trick.answers[1:]:
        answers = say("{earlier}, then {number}", earlier=answers, number=answer)
    return ui.Screen(
        ui.Heading(say("{name}, your answers contradict each other", name=trick.setup.name)),
        ui.Text(
            say(
                "No card was in column {answers}, so I name none. "
                "Take an answer back, or start over with a new shuffle.",
                answers=answers,
            )
        ),
        ui.Buttons(_UNDO, ui.Button(say("Start over"), "restart")),
        accent=ui.Accent.GREY,
    )


def _reveal(trick: Trick) -> ui.Screen:
    dealt, secret = trick.reveal()
    listing = listings.one_to_a_line if trick.setup.kind is Kind.CLASSIC else listings.counted_out
    lines, position = listing(dealt), trick.setup.position
    as_asked = say("It came {nth}, just where you asked.", nth=ordinal(len(dealt) + 1))
    words: list[ui.Words] = [
        ui.Text(say("Finding secret card...")),
        *([ui.Code(lines)] if dealt else []),
        ui.Text(
            bold(say("Your secret card is: {card}", card=secret)), as_asked if position else None
        ),
    ]
    alt = say_counted(
        "The {card}, face up, with {count} dealt before it.",
        "The {card}, face up, with {count} dealt before it.",
        len(dealt),
        card=secret,
    )
    return ui.Screen(
        ui.Heading(say("Here it comes, {name}", name=trick.setup.name)),
        *words,
        ui.Cards(
            partial(pictures.reveal, secret, len(dealt)), alt, lambda: words, is_spelled_out=True
        ),
        ui.Buttons(
            ui.Button(say("Play again"), "again", style="primary"),
            ui.Button(say("Explain"), "explain", "0"),
        ),
        ui.Buttons(_UNDO),
        accent=ui.Accent.GOLD,
    )
