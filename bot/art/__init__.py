"""Card pictures. A sprite is drawn when first needed; after that a picture only pastes it."""

from bot.art.blackjack_table import BlackjackHand, blackjack
from bot.art.bluff_table import bluff
from bot.art.eights_table import eights
from bot.art.hearts_table import hearts, hearts_passing
from bot.art.pictures import columns, deck, duel, duels, gaps, hands, pack, reveal
from bot.art.seats import SEAT_EMOJI

__all__ = [
    "SEAT_EMOJI",
    "BlackjackHand",
    "blackjack",
    "bluff",
    "columns",
    "deck",
    "duel",
    "duels",
    "eights",
    "gaps",
    "hands",
    "hearts",
    "hearts_passing",
    "pack",
    "reveal",
]
