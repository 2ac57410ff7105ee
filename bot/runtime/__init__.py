"""Route, load, move, save, reply: the way of every interaction, written once."""
