"""JSON Lines, which is also what Reddit dumps hold."""

import json
from collections.abc import Iterator
from typing import TextIO

from whowrote.files.lines import Row, bounded_lines, fault_in


def read_json_lines(stream: TextIO) -> Iterator[Row]:
    for number, line in enumerate(bounded_lines(stream), 1):
        # Joined files have byte order marks inside, and some Reddit dumps have runs of NULs.
        if line := line.strip("\0\ufeff \t\r\n"):
            yield number, fault_in(line) or _parse(line)


def _parse(line: str) -> dict[str, object] | str:
    try:
        fields = json.loads(line)
    except RecursionError:
        return "it is nested too deeply."
    except ValueError as error:
        cause = error.msg if isinstance(error, json.JSONDecodeError) else "a number is too long"
        return f"it is not JSON ({cause}). Each line must be one whole object."
    return fields if isinstance(fields, dict) else "it is not an object. Each line must be one."
