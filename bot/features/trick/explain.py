"""Why the trick works, told from the member's own rounds."""

from bot.features.trick.screens import columns
from bot.runtime.address import UnknownButtonError
from bot.ui.screen import Button, Buttons, Heading, Screen, Text
from core.games.trick import Trick
from core.wording import counted, ordinal


def page(trick: Trick, number: int) -> Screen:
    """A page for each round, and a last one for the pile as it was dealt out."""
    _, secret = trick.reveal()
    if not 0 <= number <= trick.rounds:
        raise UnknownButtonError
    is_last = number == trick.rounds
    cards, count = trick.layouts[number].cards, trick.grid.columns
    return Screen(
        Heading(f"How I found {trick.setup.name}'s card: {number + 1} of {trick.rounds + 1}"),
        columns(cards, count, {secret})
        if is_last
        else columns(cards, count, trick.layouts[number + 1].possible, trick.answers[number]),
        _why_it_works(trick) if is_last else _round(trick, number),
        Buttons(
            Button("Back", "page", str(number - 1), disabled=number == 0),
            Button("Next", "page", str(number + 1), "primary", disabled=is_last),
        ),
    )


def _round(trick: Trick, number: int) -> Text:
    before, after = trick.layouts[number : number + 2]
    places = [place for place, card in enumerate(after.cards, 1) if card in after.possible]
    if len(places) == 1:
        left, lay = "only the lit one was", f"it {ordinal(places[0])}"
    else:
        left, lay = (
            f"the {len(places)} lit ones were",
            f"them in places {places[0]} to {places[-1]}",
        )
    return Text(
        f"The answer was column {trick.answers[number]}. "
        f"Of {counted(len(before.possible), 'possible card')}, {left} in it.",
        f"I picked that column up {ordinal(trick.setup.places[number] + 1)}, "
        f"which put {lay} in the pile.",
        "Dealing row by row then spreads neighbours over different columns."
        if number + 1 < trick.rounds
        else None,
    )


def _why_it_works(trick: Trick) -> Text:
    setup, count = trick.setup, trick.grid.columns
    narrowing = " → ".join(str(len(layout.possible)) for layout in trick.layouts)
    if setup.position:
        digits = " + ".join(f"{place}×{count**power}" for power, place in enumerate(setup.places))
        reason = (
            f"To put {setup.spot} cards before it, I wrote {setup.spot} = {digits}, and laid that "
            "many columns on top of the named one in each round."
        )
    else:
        reason = (
            f"Picking the named column up {ordinal(setup.places[0] + 1)} every time squeezes any "
            "card towards that same place, so I only had to count."
        )
    return Text(
        f"Each answer left about one card in {count}: {narrowing}.",
        f"This is the last pile, row by row, with the secret card {ordinal(setup.spot + 1)}.",
        reason,
    )
