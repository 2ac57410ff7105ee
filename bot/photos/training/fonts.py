"""The fonts for drawing scenes. They are fetched from npm, and never committed."""

import shutil
import subprocess
import tarfile
from dataclasses import dataclass
from pathlib import Path

# Packages of @fontsource. Roboto Slab is under Apache 2.0, and the rest under the OFL 1.1.
_SLAB = """aleo arvo besley bitter brawler bree-serif courier-prime domine hepta-slab
    ibm-plex-mono@5.3.2 ibm-plex-serif patua-one pt-mono roboto-slab rokkitt sanchez slabo-27px
    zilla-slab"""
_OTHER = """abril-fatface arimo barlow-condensed@5.3.1 bodoni-moda comic-neue dm-serif-text dosis
    eb-garamond fira-sans germania-one jost libre-baskerville@5.3.1 literata lobster-two lora
    montserrat noto-serif nunito@5.3.1 old-standard-tt oswald philosopher pt-sans-narrow pt-serif
    roboto-condensed rubik saira-condensed source-serif-4@5.3.1 stix-two-text tinos"""
_SYMBOLS = "noto-sans-symbols-2@5.3.1"
_EMOJI = "noto-emoji@5.3.2"
_USUAL_VERSION = "5.3.0"


@dataclass(frozen=True)
class Fonts:
    """Font files, by use. Without any, scenes use Croupier's own shapes and Pillow's font."""

    slab: tuple[Path, ...] = ()
    other: tuple[Path, ...] = ()
    symbols: Path | None = None
    emoji: Path | None = None


def fetch(folder: Path) -> Fonts:
    folder.mkdir(parents=True, exist_ok=True)
    return Fonts(
        slab=_text_fonts(folder, _SLAB),
        other=_text_fonts(folder, _OTHER),
        symbols=next(_unpack(folder, _SYMBOLS).glob("*-2-symbols-400-normal.woff")),
        emoji=next(_unpack(folder, _EMOJI).glob("*-emoji-emoji-400-normal.woff")),
    )


def cyrillic_of(font: Path) -> Path | None:
    twin = font.with_name(font.name.replace("-latin-", "-cyrillic-"))
    return twin if twin.exists() else None


def _text_fonts(folder: Path, packages: str) -> tuple[Path, ...]:
    unpacked = [_unpack(folder, package) for package in packages.split()]
    return tuple(font for each in unpacked for font in sorted(each.glob("*-latin-[3457]00-*")))


def _unpack(folder: Path, package: str) -> Path:
    name, _, version = package.partition("@")
    version = version or _USUAL_VERSION
    archive, target = folder / f"fontsource-{name}-{version}.tgz", folder / name
    if target.exists():
        return target
    if not archive.exists():
        npm = shutil.which("npm")
        if npm is None:
            raise SystemExit("Training fetches its fonts with npm. Install Node.js first.")
        subprocess.run([npm, "pack", "-s", f"@fontsource/{name}@{version}"], cwd=folder, check=True)
    temporary = folder / f"{name}.tmp"
    temporary.mkdir(exist_ok=True)
    with tarfile.open(archive) as files:
        for member in files:
            if member.name.endswith("-normal.woff") and (content := files.extractfile(member)):
                (temporary / Path(member.name).name).write_bytes(content.read())
    return temporary.rename(target)
