"""What a member makes of the bot's messages."""

from bot.runtime import address
from bot.ui.screen import Accent
from core.cards import STANDARD_DECK

BUSY = "nothing was changed"
UNCONFIRMED = "did not confirm"
TOO_FAST = "faster than I can deal"
BROKEN = "Something went wrong"


def is_refusal(message):
    accents = [part.get("accent_color") for part in message.parts]
    return message.private and Accent.RED.value in accents


def game_id(message):
    button = next(iter(message.buttons.values()))
    return address.parse(button["custom_id"])[0].game


def dealt_cards(message):
    """The cards of a deal, whether it is shown as a picture or as text."""
    words = " ".join([message.text, *message.alt_texts]).replace("\n", ",") + ","
    return [card for card in STANDARD_DECK if str(card) in words or f"{card.classic}," in words]


def right_guess(message):
    dealt = dealt_cards(message)
    return [card for card in STANDARD_DECK if card not in dealt]


def wrong_guess(message, number=0):
    """Each number gives another, since the same one cannot be made twice."""
    return dealt_cards(message)[number : number + 4]


def typed(cards):
    return ", ".join(card.classic for card in cards)
