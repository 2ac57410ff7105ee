"""A command's input and output: reading and writing files, and making lines to print."""

import os
from pathlib import Path

from bot.ui.markup import printable
from core.errors import RuleError
from core.language import ENGLISH


def printed(*lines: object) -> list[str]:
    """Put messages into English that is safe for a terminal. None is left out."""
    return [printable(ENGLISH.text(line)) for line in lines if line is not None]


def read(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(most)
    except OSError as error:
        raise RuleError(f"{path} cannot be read: {error.strerror}.") from None


def write(output: Path, content: bytes) -> None:
    try:
        _replace(output, content)
    except OSError as error:
        raise RuleError(f"{output} cannot be written: {error.strerror}. Use --output.") from None


def _replace(output: Path, content: bytes) -> None:
    """Write beside the file and then rename, so that a full disk leaves the old file whole."""
    if output.exists() and not output.is_file():  # a device, such as /dev/null
        output.write_bytes(content)
        return
    target = output.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}")
    try:
        draft.write_bytes(content)
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
