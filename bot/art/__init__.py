"""Card pictures. A sprite is drawn when first needed; after that a picture only pastes it."""

from bot.art.pictures import columns, deck, duel, duels, gaps, hands, pack, reveal

__all__ = ["columns", "deck", "duel", "duels", "gaps", "hands", "pack", "reveal"]
