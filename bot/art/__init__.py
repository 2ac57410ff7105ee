"""Card pictures. Each sprite is drawn once, when first needed; a picture only pastes and encodes."""

from bot.art.pictures import columns, deck, duel, duels, gaps, hands, pack, reveal

__all__ = ["columns", "deck", "duel", "duels", "gaps", "hands", "pack", "reveal"]
