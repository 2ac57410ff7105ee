"""Reads a list of cards as a person or a program wrote it, or says why it cannot.

    files → reader → prose | tables | json_lists | bridge → grammar → markup, tokens → vocabulary

Tables and JSON are cut down to the cells that name cards (`columns`), so that one grammar reads
them all, and `leftovers` checks the other cells. `tally` keeps what was found, and `doubts` tells a
title from a damaged card.
"""

from core.reading.files import MAX_BYTES, check_size, read_file
from core.reading.reader import read_text
from core.reading.tally import Reading

__all__ = ["MAX_BYTES", "Reading", "check_size", "read_file", "read_text"]
