"""Examines one file: decides whether it is an output, and marks each program in it."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from core.errors import RuleError, refusal
from core.files import decoded
from core.files.archives import File
from core.marking import deal, duel, hands, leftovers, trick
from core.marking.marks import Mark, Program, Result, Row, not_checked, worst
from core.marking.transcript import Transcript
from core.messages import Message, say
from core.shortening import quote

MAX_KIB = 256

_SOURCE = re.compile(
    r"(?:\.(?:c|cc|cpp|cxx|h|hpp|cs|java|kt|py|ipynb|js|ts|go|rs|rb|php|swift|vb|sh|bat)"
    r"|(?<![a-z])makefile)$"
)
_NOT_TEXT = re.compile(
    r"\.(?:png|jpe?g|gif|bmp|heic|webp|mp4|mov|pdf|docx?|odt|rtf|pages|pptx?|xlsx?|html?"
    r"|exe|dll|o|obj|pdb|ilk|class|jar|pyc|rar|7z|tar|t?gz)$"
)
_README = re.compile(r"read[ _-]?me|\.md$")
_REPORT_NAME = re.compile(r"missing[ _-]?cards")
# Match only at the start of a line, to skip code that a compiler's warning quotes.
_CODE = re.compile(
    rb"\n[ \t]*(?:# ?include|using namespace|import [\w.*]+;? *$|def \w+\("
    rb"|(?:public|int|void) [\w ]+[({]|(?:std::)?cout *<<|print(?:f|ln)? ?\("
    rb"|System\.out|Console\.Write|//|/\*|\*/|\"\"\"|[{}] *$)",
    re.MULTILINE,
)
# Executables and most other binary files have four zero bytes near the start. Text does not.
_BINARY = re.compile(rb"(?s:.{0,64}\0{4})|%PDF|\{\\rtf|\x89PNG|\xff\xd8\xff|GIF8|PK\x03\x04")
_BYTE_ORDER_MARKS = b"\xef\xbb\xbf\xff\xfe"
_IS_SOURCE = say("This is source code, which I never run. Send what the program printed.")
_IS_NOT_TEXT = say("This is not plain text. Send what the program printed, as a .txt file.")


@dataclass
class Output:
    """An examined file, with its rows of results or the reason why it has none."""

    path: str
    rows: list[Row] = field(default_factory=list)
    reason: Message | str = ""
    is_source: bool = False
    may_be_output: bool = False  # whether its name suggests an output, even if it has no rows
    listings: list[deal.Listing] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    leftover: Mark | None = None
    size: int = 0  # characters of text

    @cached_property
    def name(self) -> str:
        return self.path.rpartition("/")[2].lower()

    @property
    def report_prefix(self) -> str | None:
        """The "ann_" of ann_missingCards.txt. None if this is not such a file."""
        has_only_a_list = self.listings and not self.rows
        found = has_only_a_list and _REPORT_NAME.search(self.name)
        return self.name[: found.start()] if found else None

    def row(self, program: Program | None, mark: Mark) -> Row:
        quoted = quote(self.lines[mark.line - 1], 100) if mark.line else ""
        return Row(self.path, program, mark, quoted)

    def with_leftover(self, mark: Mark) -> Mark:
        return self.leftover if self.leftover and mark.result is Result.CORRECT else mark

    def unchecked(self) -> Row:
        return self.row(None, not_checked(self.reason))


def examine(file: File) -> Output:
    output = Output(file.path)
    if _SOURCE.search(output.name):
        output.reason, output.is_source = _IS_SOURCE, True
    elif _NOT_TEXT.search(output.name):
        output.reason = _IS_NOT_TEXT
    elif _README.search(output.name):
        output.reason = say(
            "A README or a report may just quote an output. Send that as a .txt file."
        )
    else:
        output.may_be_output = output.name.endswith((".txt", ".zip"))
        try:
            _mark(output, _text_of(file))
        except RuleError as error:
            output.reason = error.lines[0]
    return output


def _text_of(file: File) -> str:
    data = file.read((MAX_KIB << 10) + 1)
    if len(data) > MAX_KIB << 10:
        raise refusal("This file is over {most} KiB, too long for an output.", most=MAX_KIB)
    # Recognise binary files and source code first, since guessing an encoding takes much memory.
    if _BINARY.match(data):
        raise RuleError(_IS_NOT_TEXT)
    narrow = data.replace(b"\0", b"").replace(b"\r", b"\n").lstrip(_BYTE_ORDER_MARKS)
    if any(islice(_CODE.finditer(b"\n" + narrow), 2, None)):  # a third line of code
        raise RuleError(_IS_SOURCE)
    if (text := decoded(data) if data else "") is None:
        raise RuleError(_IS_NOT_TEXT)
    return text


def _marks(transcript: Transcript, listings: list[deal.Listing]) -> dict[Program, Mark]:
    # The duel goes last, since it looks for prompts only in lines that no other game claimed.
    of_deal = deal.mark(transcript, listings) if deal.is_announced(transcript) else None
    of_trick, of_duel = trick.mark(transcript), duel.mark(transcript)
    if not (of_deal or of_duel or of_trick):  # A duel or a trick may number its cards too.
        of_deal = deal.mark(transcript, listings)
    if of_deal:
        of_deal = worst([of_deal, *hands.marks(transcript, listings)])
    if of_trick:
        of_trick = worst([of_trick, *leftovers.marks_of_decks(transcript)])
    marks = {Program.DEAL: of_deal, Program.DUEL: of_duel, Program.TRICK: of_trick}
    return {program: mark for program, mark in marks.items() if mark}


def _mark(output: Output, text: str) -> None:
    output.size = len(text)
    if not text.strip():
        if not _REPORT_NAME.search(output.name):
            raise refusal("This file is empty.")
        output.listings = [deal.Listing()]
        return
    transcript = Transcript(text)
    output.lines, output.listings = transcript.lines, deal.listings_in(transcript)
    if output.report_prefix is not None and not any(one.is_pack for one in output.listings):
        deal.account_for(transcript, output.listings)
        output.leftover = leftovers.mark(transcript)
        return  # `submissions` marks it against the deal in the same folder.
    found = _marks(transcript, output.listings)
    if not found:
        raise refusal("I found no output of the deal, the duel or the trick in this file.")
    output.leftover = leftovers.mark(transcript)
    output.rows = [output.row(program, output.with_leftover(found[program])) for program in found]
