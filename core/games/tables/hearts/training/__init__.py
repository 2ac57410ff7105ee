"""Self-play training of Expert. Only `simulator.py` is of use without PyTorch."""
