"""Lines of bounded length, so that no file can fill the memory."""

from collections.abc import Iterator
from typing import TextIO

from whowrote_server.text_files import NOT_TEXT, is_garbled

MAX_ROW = 4_000_000  # Characters.

# The line on which a row starts, and either its fields or what is wrong with it.
Row = tuple[int, dict[str, object] | str]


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
