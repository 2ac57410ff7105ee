"""The rules of each game, as frozen values whose methods are the moves."""
