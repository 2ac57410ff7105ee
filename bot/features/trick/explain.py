"""Explains why the trick works, using the member's own rounds."""

from bot.features.trick.screens import columns
from bot.runtime.address import UnknownButtonError
from bot.ui.screen import Button, Buttons, Heading, Screen, Text
from core.games.trick import Trick
from core.messages import listed, say, say_as, say_counted
from core.ordinals import ordinal


def page(trick: Trick, number: int) -> Screen:
    """A page for each round, and a last one for the pile as it was dealt out."""
    _, secret = trick.reveal()
    if not 0 <= number <= trick.rounds:
        raise UnknownButtonError
    is_last = number == trick.rounds
    cards, count = trick.layouts[number].cards, trick.grid.columns
    place = {"page": number + 1, "pages": trick.rounds + 1}
    title = say("How I found {name}'s card: {page} of {pages}", name=trick.setup.name, **place)
    if is_last:
        picture, text = columns(cards, count, {secret}), _why_it_works(trick)
    else:
        picture = columns(cards, count, trick.layouts[number + 1].possible, trick.answers[number])
        text = _round(trick, number)
    return Screen(
        Heading(title),
        picture,
        text,
        Buttons(
            Button(say_as("page", "Back"), "page", str(number - 1), disabled=number == 0),
            Button(say_as("page", "Next"), "page", str(number + 1), "primary", disabled=is_last),
        ),
    )


def _round(trick: Trick, number: int) -> Text:
    before, after = trick.layouts[number : number + 2]
    places = [place for place, card in enumerate(after.cards, 1) if card in after.possible]
    possible, turn = len(before.possible), ordinal(trick.setup.places[number] + 1)
    if len(places) == 1:
        left = say_counted(
            "Of {count} possible card, only the lit one was in it.",
            "Of {count} possible cards, only the lit one was in it.",
            possible,
        )
        moved = say(
            "I picked that column up {turn}, which put it {nth} in the pile.",
            turn=turn,
            nth=ordinal(places[0]),
        )
    else:
        left = say_counted(
            "Of {count} possible card, the {lit} lit ones were in it.",
            "Of {count} possible cards, the {lit} lit ones were in it.",
            possible,
            lit=len(places),
        )
        moved = say(
            "I picked that column up {turn}, which put them in places {first} to {last} "
            "in the pile.",
            turn=turn,
            first=places[0],
            last=places[-1],
        )
    answer = say("The answer was column {number}.", number=trick.answers[number])
    spread = say("Dealing row by row then spreads neighbours over different columns.")
    return Text(
        listed([answer, left], "spaces"), moved, spread if number + 1 < trick.rounds else None
    )


def _why_it_works(trick: Trick) -> Text:
    setup, count = trick.setup, trick.grid.columns
    narrowing = " → ".join(str(len(layout.possible)) for layout in trick.layouts)
    if setup.position:
        digits = " + ".join(f"{place}×{count**power}" for power, place in enumerate(setup.places))
        reason = say_counted(
            "To put {count} card before it, I wrote {count} = {digits}, and laid that "
            "many columns on top of the named one in each round.",
            "To put {count} cards before it, I wrote {count} = {digits}, and laid that "
            "many columns on top of the named one in each round.",
            setup.spot,
            digits=digits,
        )
    else:
        reason = say(
            "Picking the named column up {turn} every time squeezes any "
            "card towards that same place, so I only had to count.",
            turn=ordinal(setup.places[0] + 1),
        )
    return Text(
        say(
            "Each answer left about one card in {columns}: {narrowing}.",
            columns=count,
            narrowing=narrowing,
        ),
        say(
            "This is the last pile, row by row, with the secret card {nth}.",
            nth=ordinal(setup.spot + 1),
        ),
        reason,
    )
