"""Train the finder and the namer on drawn scenes, on one core.

    python -m bot.photos.training FOLDER

FOLDER gets the fonts, the scenes, `finder.onnx` and `namer.onnx`, and checkpoints from which the
same command resumes. Copy the two networks into `bot/photos/` to use them.
"""

import gc
import pickle
from functools import partial
from pathlib import Path
from random import Random

import torch
import typer

from bot.photos.training import finding, fonts, naming, networks
from bot.photos.training.fitting import fit
from bot.photos.training.scenes import Scene, scenes_of_one_deck

_DECKS_PER_FILE = 500


def train(
    folder: Path,
    seed: int = 1,
    decks: int = 20_000,
    finder_rounds: int = 48,
    namer_rounds: int = 46,
) -> None:
    """Train the networks that read photos of cards, on scenes of so many invented decks."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    finder, namer = networks.new_finder(), networks.new_namer()
    scenes = _scenes(folder, seed, decks)
    gc.freeze()  # Or each garbage collection would walk through a million labels.

    fit(finder, partial(finding.losses, scenes), finder_rounds, seed, folder / "finder.pt")
    networks.export(finder, folder / "finder.onnx")
    print("Collecting the finder's marks, for the namer to learn from", flush=True)
    found = naming.finder_marks(scenes, finder)
    fit(namer, partial(naming.losses, scenes, found), namer_rounds, seed, folder / "namer.pt")
    networks.export(namer, folder / "namer.onnx")


def _scenes(folder: Path, seed: int, decks: int) -> list[Scene]:
    lettering = fonts.fetch(folder / "fonts")
    scenes: list[Scene] = []
    for first in range(0, decks, _DECKS_PER_FILE):
        last = min(decks, first + _DECKS_PER_FILE)
        file = folder / f"scenes-{seed}-{first}-{last}.pickle"
        if not file.exists():
            rngs = (Random(f"{seed} deck {number}") for number in range(first, last))
            drawn = [scene for each in rngs for scene in scenes_of_one_deck(each, lettering)]
            temporary = file.with_suffix(".tmp")
            temporary.write_bytes(pickle.dumps(drawn))
            temporary.replace(file)
            print(f"scenes: {last:,} of {decks:,} decks drawn", flush=True)
        scenes += pickle.loads(file.read_bytes())
    return scenes


if __name__ == "__main__":
    typer.run(train)
