"""Every version of every public message of a table, held against the cards hidden at the time."""

import re

from core.games.tables.codes import CARD
from tests.wire.tables import step_of


def hidden_cards(kind, position):
    """Worked out from where the cards lie, and not from the view that the bot makes of it."""
    if kind == "hearts":
        return set().union(*position.hands, *position.passed) - set(position.played)
    if kind == "eights":
        # The news may still name a discard that has since been shuffled back and drawn.
        recycled = {move for _, move in position.events} if position.refills else set()
        return set().union(*position.hands, position.stock) - recycled
    if kind == "bluff":
        return set(position.held) if position.due or "fold" in position.betting else set()
    face_up = {position.dealer[0]}.union(*(box.held for box in position.boxes))
    return {position.dealer[1]} - face_up if position.due else set()


def face_up_at_the_end(kind, hand):
    """The cards that the result of the last hand may name, which a new deal can hide again."""
    if kind == "hearts":
        return set(hand.played[-8:])
    if kind == "bluff":
        return set(hand.held) - hidden_cards(kind, hand)
    return set(hand.dealer).union(*(box.held for box in hand.boxes))


def cards_shown(message):
    parts = [part for one in message.parts for part in (one, *one.get("options", ()))]
    labels = [part.get(key, "") for part in parts for key in ("label", "value", "custom_id")]
    words = " ".join([message.text, *filter(None, message.alt_texts), *labels])
    codes = set(re.findall(r"\w+", words))
    return {
        code
        for code, card in CARD.items()
        if code in codes or any(name in words for name in (card.short, str(card), card.classic))
    }


def leaks(kind, course, messages):
    """`course` is every state that the table has been in."""
    positions = {table.step: table.position for table in course}
    last_hands = {table.step: table.last_hand for table in course if table.last_hand}
    for message in messages:
        position = message.buttons and positions[step_of(message)]  # A lobby has none.
        hidden = hidden_cards(kind, position) if position else set(CARD)
        if position and (last_hand := last_hands.get(step_of(message))):
            hidden -= face_up_at_the_end(kind, last_hand)
        if shown := cards_shown(message) & hidden:
            yield f"{kind} showed everyone the hidden {sorted(shown)}: {message}"
