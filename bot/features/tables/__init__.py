"""The games that are played at a table. `game` serves them all, and each adds its own screen."""

from bot.features.tables import blackjack, bluff, eights, hearts

TABLES = (hearts.hearts, eights.eights, blackjack.blackjack, bluff.bluff)
