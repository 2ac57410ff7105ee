"""Crazy Eights: `rules.py` plays it, `view.py` is what a seat knows, and `computer.py` chooses."""
