"""Training of the finder and the namer, on scenes that are drawn here. See `__main__`."""
