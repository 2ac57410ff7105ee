"""From the bytes of a file to the cards in it."""

from core.errors import RuleError
from core.reading.reader import read_text
from core.reading.tally import Reading

MAX_BYTES = 1 << 20

# What Notepad, Excel and phones write for the vocabulary's languages. A list of cards is too
# short and too odd a text to choose well among every encoding there is.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1251"),
)


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise RuleError(
            "That file is over the limit of 1 MiB. "
            "Send just the list of cards, as a plain text, CSV or JSON file."
        )


def read_file(data: bytes) -> Reading:
    check_size(len(data))
    import chardet  # Slow to import, and typed text has no need of it.

    encoding = chardet.detect(data, max_bytes=MAX_BYTES, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise RuleError(
            "That file is not plain text: I cannot read a photo, a PDF, a workbook or a Word file. "
            "Save the list as .txt or .csv and send that, or type the cards."
        )
    return read_text(data.decode(encoding, errors="replace"))
