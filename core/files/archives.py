"""The files of a ZIP, read in memory and within limits."""

import io
import unicodedata
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from core.errors import refusal

MAX_MIB = 25
MAX_UNPACKED_MIB = 100
MAX_FILES = 10_000

_ENCRYPTED, _NAMED_IN_UTF_8 = 0x1, 0x800
# zipfile cannot unpack the other methods a little at a time.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError, NotImplementedError)


class File(NamedTuple):
    """A file in a ZIP, or a folder if the path ends in a slash."""

    path: str
    read: Callable[[int], bytes]  # reads at most that many bytes, or raises RuleError


def is_archive(name: str) -> bool:
    """Decide by the name, since Word files and .jar files are ZIPs too."""
    return name.lower().endswith(".zip")


def check_size(size: int) -> None:
    if size > MAX_MIB << 20:
        raise refusal("That file is over {most} MiB. Send only the text files.", most=MAX_MIB)


def files_in(data: bytes) -> list[File]:
    check_size(len(data))
    # Count the index entries by their signature, since parsing a huge index takes seconds.
    if data.count(b"PK\x01\x02") > MAX_FILES:
        raise refusal("That ZIP has over {most} files. Send only the text files.", most=MAX_FILES)
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except _DAMAGE:
        raise refusal("That ZIP is damaged or incomplete. Download it again.") from None
    parts = archive.infolist()
    if any(part.flag_bits & _ENCRYPTED for part in parts):
        raise refusal("That ZIP is encrypted. Send one without a password.")
    if sum(part.file_size for part in parts) > MAX_UNPACKED_MIB << 20:
        raise refusal(
            "That ZIP unpacks to over {most} MiB. Send only the text files.", most=MAX_UNPACKED_MIB
        )
    files = [File(_path_of(part), partial(unpack, archive, part)) for part in parts]
    for path, _ in files:
        if is_archive(path) and "__MACOSX/" not in path:
            raise refusal(
                "That ZIP holds another ZIP, {name}. Unpack the inner ones first.", name=path[-100:]
            )
    return files


def _path_of(part: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so, and old Windows tools write backslashes."""
    path = part.filename
    if not part.flag_bits & _NAMED_IN_UTF_8:
        with suppress(UnicodeError):
            path = path.encode("cp437").decode()
    return unicodedata.normalize("NFC", path).replace("\\", "/")


def unpack(archive: zipfile.ZipFile, part: zipfile.ZipInfo, most: int) -> bytes:
    """Read at most `most` bytes. `ZipFile.read` has no limit, and the stated size may be false."""
    if part.compress_type in _METHODS:
        with suppress(*_DAMAGE), archive.open(part) as file:
            return file.read(most)
    raise refusal("This file is damaged, or packed in a way that I cannot unpack.")
