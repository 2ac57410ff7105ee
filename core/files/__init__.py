"""Decodes a file's bytes as text."""

from core.errors import RuleError as RuleError
from core.errors import refusal
from core.messages import say as say

MAX_BYTES = 1 << 20

# What Notepad, Excel and phones write for the vocabulary's languages. A list of cards is too
# short and too odd a text to choose well among every encoding there is.
_ENCODINGS = frozenset({
    "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32",
    "cp1252", "cp1251", "cp866", "cp1250", "gb18030", "big5hkscs", "cp932", "cp949",
})  # fmt: skip


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise refusal(
            "That file is over the limit of 1 MiB. "
            "Send just the list of cards, as a plain text, CSV or JSON file."
        )


def decoded(data: bytes) -> str | None:
    """Return None if the file is not plain text."""
    encoding = encoding_of(data)
    return data.decode(encoding, errors="replace") if encoding else None


def encoding_of(data: bytes) -> str | None:
    """Return None if the file is not plain text. Any encoding but ASCII or Unicode is a guess."""
    import chardet  # Slow to import, and typed text has no need of it.

    if data.startswith(b"{\\rtf"):
        return None
    # A terminal's colour codes would make text look binary.
    sample = data.replace(b"\x1b", b" ")
    found = chardet.detect(
        sample, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, compat_names=False
    )
    return found["encoding"]


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")
