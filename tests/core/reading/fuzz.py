"""A coverage-guided fuzzer for the reader, run by hand. docs/notations.md gives the command."""

import sys

from core.cards import STANDARD_DECK
from core.errors import RuleError
from core.language import ENGLISH

MAX_MESSAGE = 1200


def check(data: bytes) -> None:
    """Any bytes give a count or a refusal that is fit to show, and nothing else."""
    from core.missing import doubts  # Late, so that atheris can instrument them.
    from tests.core.reading.hands import read

    for source in (data, data.decode(errors="replace")):
        try:
            count = read(source)
        except RuleError as refusal:
            messages = [str(refusal)]
        else:
            assert len(count.groups) <= 25
            names = map(doubts.group_name, count.groups)
            messages = map(ENGLISH.text, [*doubts.why_a_draft(count), *names])
        for message in messages:
            assert 0 < len(message) <= MAX_MESSAGE
            assert message.replace("\n", "").isprintable()


def main() -> None:
    from pathlib import Path

    import atheris

    from tests.core.reading.notations import NOTATIONS

    with atheris.instrument_imports(include=["core.reading"]):
        import core.reading.reader  # noqa: F401

    corpus = Path(sys.argv[1])
    corpus.mkdir(exist_ok=True)
    for name, notation in NOTATIONS.items():
        (corpus / name).write_bytes(notation.write(STANDARD_DECK[::11]).encode())
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
