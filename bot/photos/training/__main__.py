"""Train the finder and the namer on drawn scenes, on one core.

    python -m bot.photos.training FOLDER

FOLDER gets the fonts, the scenes, `finder.onnx` and `namer.onnx`, and checkpoints from which the
same command goes on. Copy the two networks into `bot/photos/` to use them.
"""

import argparse
import gc
import pickle
from functools import partial
from pathlib import Path
from random import Random

import torch

from bot.photos.training import finding, fonts, naming, networks
from bot.photos.training.fitting import fit
from bot.photos.training.scenes import Scene, scenes_of_one_deck

_DECKS_A_FILE = 500


def train(folder: Path, seed: int, decks: int, finder_rounds: int, namer_rounds: int) -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    finder, namer = networks.new_finder(), networks.new_namer()
    scenes = _scenes(folder, seed, decks)
    gc.freeze()  # Or each collection would walk through a million labels.

    fit(finder, partial(finding.losses, scenes), finder_rounds, seed, folder / "finder.pt")
    networks.export(finder, folder / "finder.onnx")
    print("Collecting the finder's marks, for the namer to learn from", flush=True)
    found = naming.finds(scenes, finder)
    fit(namer, partial(naming.losses, scenes, found), namer_rounds, seed, folder / "namer.pt")
    networks.export(namer, folder / "namer.onnx")


def _scenes(folder: Path, seed: int, decks: int) -> list[Scene]:
    lettering = fonts.fetch(folder / "fonts")
    scenes: list[Scene] = []
    for first in range(0, decks, _DECKS_A_FILE):
        last = min(decks, first + _DECKS_A_FILE)
        file = folder / f"scenes-{seed}-{first}-{last}.pickle"
        if not file.exists():
            chances = (Random(f"{seed} deck {number}") for number in range(first, last))
            drawn = [scene for each in chances for scene in scenes_of_one_deck(each, lettering)]
            draft = file.with_suffix(".tmp")
            draft.write_bytes(pickle.dumps(drawn))
            draft.replace(file)
            print(f"scenes: {last:,} of {decks:,} decks drawn", flush=True)
        scenes += pickle.loads(file.read_bytes())
    return scenes


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train the networks that read photos of cards.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--decks", type=int, default=20_000, help="how many designs to draw")
    parser.add_argument("--finder-rounds", type=int, default=48)
    parser.add_argument("--namer-rounds", type=int, default=46)
    options = parser.parse_args()
    train(options.folder, options.seed, options.decks, options.finder_rounds, options.namer_rounds)
