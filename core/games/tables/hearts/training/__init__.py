"""Training of Expert. All but `simulator.py` and `rivals.py` need PyTorch."""
