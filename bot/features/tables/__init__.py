"""The games that are played at a table. Each is one `Description`, which `game.py` serves."""
