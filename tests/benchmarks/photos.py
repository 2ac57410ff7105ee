"""Measure the photo counter on labelled photos.

    python -m tests.benchmarks.photos FOLDER

FOLDER holds the photos and `photos.json`: a list with each one's `file`, its `indices` (English or
other), its `cards` and its `partly hidden` cards, which count neither way. Cards are like `10H AS`.
"""

import argparse
import io
import json
import time
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from statistics import median

from PIL import Image

from bot.photos import Sighting
from bot.photos.counter import count
from core.cards import Card

_PHONE_SIDE = 4032


def names(cards: Iterable[Card]) -> set[str]:
    return {card.rank.symbol + card.suit.name[0] for card in cards}


def timed(data: bytes) -> tuple[Sighting, float]:
    started = time.process_time()
    return count(data), time.process_time() - started


def resaved(file: Path, long_side: int, quality: int) -> bytes:
    image = Image.open(file).convert("RGB")
    size = [round(side * long_side / max(image.size)) for side in image.size]
    copy = io.BytesIO()
    image.resize(size, Image.Resampling.BICUBIC).save(copy, "JPEG", quality=quality)
    return copy.getvalue()


def twelve_megapixels(file: Path) -> bytes:
    """Enlarged and given grain, so that it takes as long to decode as a phone's photo."""
    image = Image.open(file).convert("RGB")
    size = (_PHONE_SIDE, _PHONE_SIDE * 3 // 4)[:: 1 if image.width >= image.height else -1]
    image = Image.blend(image.resize(size), Image.effect_noise(size, 60).convert("RGB"), 0.06)
    copy = io.BytesIO()
    image.save(copy, "JPEG", quality=92)
    return copy.getvalue()


def measure(folder: Path, shrink_to: int | None, marked: Path | None) -> None:
    totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
    seconds = []
    for photo in json.loads((folder / "photos.json").read_text("utf-8")):
        file = folder / photo["file"]
        sighting, spent = timed(resaved(file, shrink_to, 70) if shrink_to else file.read_bytes())
        seconds.append(spent)
        there, seen = set(photo["cards"].split()), names(sighting.cards)
        missed, false = there - seen, seen - there - set(photo["partly hidden"].split())
        totals[photo["indices"]].update(
            photos=1,
            exact=not (missed or false),
            cards=len(there),
            found=len(there & seen),
            false=len(false),
            unsure=sighting.unsure_spots,
        )
        if missed or false or sighting.unsure_spots:
            print(
                f"{file.name}: missed {sorted(missed)}, false {sorted(false)}, "
                f"{sighting.unsure_spots} unsure marks {sorted(names(sighting.unsure))}"
            )
        if marked:
            (marked / f"{file.stem}.jpg").write_bytes(sighting.marked)
    for indices, total in totals.items():
        print(
            f"{indices} indices: {total['found']} of {total['cards']} cards found, "
            f"{total['false']} false, {total['unsure']} unsure marks, "
            f"{total['exact']} of {total['photos']} photos exactly right"
        )
    print(f"CPU: median {median(seconds):.2f} s, most {max(seconds):.2f} s")


def measure_phone_size(folder: Path) -> None:
    photos = json.loads((folder / "photos.json").read_text("utf-8"))
    sizes, seconds = [], []
    for photo in photos:
        copy = twelve_megapixels(folder / photo["file"])
        sizes.append(len(copy))
        seconds.append(timed(copy)[1])
    print(
        f"CPU at 12 megapixels (median {median(sizes) / 1e6:.1f} MB): "
        f"median {median(seconds):.2f} s, most {max(seconds):.2f} s"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Measure the photo counter on labelled photos.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--shrink-to", type=int, help="resave at this long side, as chat apps do")
    parser.add_argument("--marked", type=Path, help="a folder for the marked photos")
    options = parser.parse_args()
    measure(options.folder, options.shrink_to, options.marked)
    if not options.shrink_to:
        measure_phone_size(options.folder)
