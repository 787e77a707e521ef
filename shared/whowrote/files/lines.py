"""Lines of bounded length, so that no file can fill the memory."""

import re
from collections.abc import Iterator
from typing import TextIO

NOT_TEXT = (
    "is not text in this encoding. Save it as UTF-8, or name its encoding,"
    " such as --encoding cp1252 or --encoding utf-16."
)
MAX_ROW = 4_000_000  # Characters.

# The line on which a row starts, and either its fields or what is wrong with it.
Row = tuple[int, dict[str, object] | str]


def is_garbled(text: str) -> bool:
    """Whether it holds bytes that did not decode, which `surrogateescape` lets through."""
    mostly_nuls = 4 * text.count("\0") > len(text)  # As UTF-16 looks when read as UTF-8.
    return mostly_nuls or (not text.isascii() and bool(re.search("[\udc80-\udcff]", text)))


def fault_in(row: str) -> str | None:
    """What makes a row unreadable in any format."""
    if len(row) > MAX_ROW:
        return f"it is longer than {MAX_ROW:,} characters."
    return f"it {NOT_TEXT}" if is_garbled(row) else None


def bounded_lines(stream: TextIO) -> Iterator[str]:
    """Each line, cut after MAX_ROW + 1 characters."""
    while line := stream.readline(MAX_ROW + 1):
        yield line
        while len(line) > MAX_ROW and not line.endswith(("\n", "\r")):
            line = stream.readline(MAX_ROW + 1)
