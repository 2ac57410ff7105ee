"""The rules of every game, as frozen values and plain functions."""
