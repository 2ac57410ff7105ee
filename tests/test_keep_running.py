import re
import shutil
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not shutil.which("sh"), reason="there is no POSIX shell here")
KEEP_RUNNING = ["sh", str(Path(__file__).parents[1] / "deploy" / "keep-running"), "sh", "-c"]


@pytest.mark.parametrize(
    ("status", "pauses"), [(1, "5 10 20 40 80 160 320 640 900 900"), (78, "900 " * 9 + "900")]
)
def test_pauses_double_up_to_a_quarter_of_an_hour(tmp_path, monkeypatch, status, pauses):
    (tmp_path / "sleep").write_text("#!/bin/sh\n")
    (tmp_path / "sleep").chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    crash_ten_times = f'echo >> starts; [ "$(wc -l < starts)" -le 10 ] && exit {status}; exit 0'
    ended = subprocess.run(
        [*KEEP_RUNNING, crash_ten_times], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    assert " ".join(re.findall(r"in (\d+) s", ended.stderr)) == pauses


def test_a_stop_is_passed_on_and_waited_for():
    drains = "trap 'sleep 0.2; echo drained; exit 0' TERM; "
    drains += "sleep 0.2; echo up; while :; do sleep 0.1; done"
    with subprocess.Popen([*KEEP_RUNNING, drains], stdout=subprocess.PIPE, text=True) as running:
        assert running.stdout.readline() == "up\n"
        running.terminate()
        assert (running.stdout.read(), running.wait()) == ("drained\n", 0)
