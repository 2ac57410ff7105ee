"""A coverage-guided fuzzer for the reader, run by hand. docs/notations.md gives the command."""

import sys

from core.cards import STANDARD_DECK
from core.errors import RuleError

MAX_MESSAGE = 1200


def check(data: bytes) -> None:
    """Any bytes give a sound reading or a refusal that is fit to show, and nothing else."""
    from core.reading import read_file, read_text  # Late, so that atheris can instrument it.

    for read in (lambda: read_file(data), lambda: read_text(data.decode(errors="replace"))):
        try:
            reading = read()
        except RuleError as refusal:
            messages = [str(refusal)]
        else:
            assert len(reading.cards) == len(reading.lines) > 0
            assert min(reading.lines) >= 1
            messages = list(reading.notes)
        for message in messages:
            assert 0 < len(message) <= MAX_MESSAGE
            assert message.replace("\n", "").isprintable()


def main() -> None:
    from pathlib import Path

    import atheris

    from tests.core.reading.notations import NOTATIONS

    with atheris.instrument_imports(include=["core.reading"]):
        import core.reading  # noqa: F401

    corpus = Path(sys.argv[1])
    corpus.mkdir(exist_ok=True)
    for name, notation in NOTATIONS.items():
        (corpus / name).write_bytes(notation.write(STANDARD_DECK[::11]).encode())
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
