"""Hearts: `rules.py` plays it, `view.py` is what a seat knows, and `levels.py` chooses."""

import os

# NumPy reads this when it is imported. Expert's matrices are too small to share out, and a thread
# that is woken for one then spins for a tenth of a second.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
