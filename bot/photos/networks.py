"""Running the two trained networks, whose ONNX files are in this folder."""

import os
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np

from bot.photos.corners import Floats
from core.errors import refusal

FOLDER = Path(__file__).parent
_ONLY_FATAL_ERRORS = 4


@cache
def network(name: str) -> Callable[[Floats], Floats]:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Read when onnxruntime is first imported.
    try:
        import onnxruntime
    except ImportError:
        raise refusal(
            "I cannot read photos here, because onnxruntime is not installed. "
            "Type the cards instead."
        ) from None
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = _ONLY_FATAL_ERRORS
    options.enable_mem_pattern = False  # No two photos give the same shapes.
    weights = (FOLDER / f"{name}.onnx").read_bytes()
    session = onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])
    return lambda pixels: np.asarray(session.run(None, {"pixels": pixels})[0])
