import subprocess
import sys
from pathlib import Path


def test_nothing_in_bot_or_core_is_unused():
    """pyproject.toml lists the names that are used in ways which vulture cannot see."""
    found = subprocess.run(
        [sys.executable, "-m", "vulture"],
        cwd=Path(__file__).parents[1],
        capture_output=True,
        text=True,
        check=False,
    )
    assert found.returncode == 0, found.stdout + found.stderr
