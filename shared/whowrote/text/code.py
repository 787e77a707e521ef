"""Recognise code, logs and stack traces that their author did not fence."""

import re
from collections.abc import Iterator

from whowrote.text.language import function_words
from whowrote.text.mapped import Span

_SIGN = re.compile(
    r"""[{}]\s*$ | [\w)\]"'];\s*$ | \w\ ?[-+:]?=\ ?[\w"'\[({] | \w\(.{0,200}\):?\s*$ | \|.{0,80}\|
    | ^\s*(?: at\ [\w$.<>/]+\ ?\( | File\ ".{0,300}",\ line | Traceback\ \( | Caused\ by: | \$\ \w
        | (?:import|from|package|\#include)\ [\w.<]+(?:$|\ import|\ as) | \[?\d{4}-\d\d-\d\d[T\ ]\d
        | // | /\* )""",
    re.VERBOSE | re.IGNORECASE,
)
_LINE = re.compile(r"[^\n]+")
_SYMBOL = re.compile(r"[={}<>\[\]_#$\\|/*;]")


def code_lines(text: str) -> Iterator[Span]:
    """The lines that have a sign of code and too little English to be a sentence about it."""
    for line in _LINE.finditer(text):
        # Each sign is within reach of one end of a line of code, so long lines cost no more.
        if len(line[0]) < 400 and _SIGN.search(line[0]):
            common, words = function_words(line[0])
            if common < 3 or common < words / 6:
                yield line.span()


def is_indented_prose(block: str) -> bool:
    """Whether a block that Markdown takes for code is only an indented paragraph."""
    common, words = function_words(block)
    return words >= 8 and common >= words / 5 and len(_SYMBOL.findall(block)) <= words / 12
