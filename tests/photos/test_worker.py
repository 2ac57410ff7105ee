"""The worker process: it starts when needed, ends when idle, and its death costs one refusal."""

import asyncio
import pickle
import subprocess
import sys
import time

import psutil
import pytest

from bot.photos import worker as worker_module
from bot.photos.sample import sample_photo
from bot.photos.worker import Worker, count_in_worker
from core.errors import RuleError
from tests.photos.pictures import SAMPLE_CARDS

PHOTO = sample_photo()


@pytest.fixture
def worker():
    worker = Worker()
    yield worker
    worker.stop()


def process_of(worker):
    return psutil.Process(worker._process.pid)


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def test_photos_at_once_each_get_their_own_answer(worker, monkeypatch):
    monkeypatch.setattr(worker_module, "_worker", worker)
    photos = (PHOTO, PHOTO[:999], PHOTO)
    first, cut, last = await asyncio.gather(*map(count_in_worker, photos), return_exceptions=True)
    assert first.cards == last.cards == SAMPLE_CARDS
    assert "damaged" in str(cut)


def test_one_modest_process_without_the_token_reads_every_photo(worker, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "secret")
    worker.count(PHOTO)
    process = process_of(worker)
    with pytest.raises(RuleError, match="damaged"):
        worker.count(PHOTO[:999])
    worker.count(PHOTO)
    assert process_of(worker) == process
    assert "secret" not in process.environ().values()
    if sys.platform != "win32":
        assert process.nice() >= 10


def test_an_idle_worker_ends_and_costs_no_refusal():
    worker = Worker(idle_seconds=0.2)
    for _ in range(2):
        assert worker.count(PHOTO).cards == SAMPLE_CARDS
        wait_until(lambda: not psutil.pid_exists(worker._process.pid))
    worker.stop()


@pytest.mark.parametrize("mishap", [psutil.Process.kill, psutil.Process.suspend])
def test_a_worker_that_dies_or_hangs_costs_one_refusal(worker, monkeypatch, mishap):
    worker.count(PHOTO)
    process, receive = process_of(worker), pickle.load

    def receive_then_strike(pipe):
        """The first reply says that the worker has taken the photo."""
        reply = receive(pipe)
        mishap(process)
        return reply

    with monkeypatch.context() as patch:
        patch.setattr(pickle, "load", receive_then_strike)
        patch.setattr(worker, "_timeout_seconds", 2)
        with pytest.raises(RuleError, match="failed"):
            worker.count(PHOTO)
    assert has_ended(process)
    assert worker.count(PHOTO).cards == SAMPLE_CARDS


_BOT = """
import asyncio, sys
from bot.photos.sample import sample_photo
from bot.photos.worker import count_in_worker
sighting = asyncio.run(count_in_worker(sample_photo()))
loaded = {"onnxruntime", "numpy", "PIL", "pi_heif"} & set(sys.modules)
print(len(sighting.cards), *loaded, flush=True)
input()
"""


def test_the_bot_loads_no_heavy_library_and_its_death_ends_the_worker():
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", _BOT], text=True, **streams) as bot:
        assert bot.stdout.readline().split() == [str(len(SAMPLE_CARDS))]
        [child] = psutil.Process(bot.pid).children()
        bot.kill()
    wait_until(lambda: has_ended(child))
