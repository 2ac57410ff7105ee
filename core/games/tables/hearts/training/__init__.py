"""Self-play training of Expert. All but `simulator.py` needs PyTorch."""
