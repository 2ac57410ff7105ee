"""Reports on the cards that a deck lacks."""
