"""Printing, so that other people's text cannot drive the terminal."""

import re

from rich.console import Console

out = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
err = Console(markup=False, emoji=False, highlight=False, soft_wrap=True, stderr=True)

# Control codes except tab and newline, the marks that reorder text, and lone surrogates.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return _UNSAFE.sub("\N{REPLACEMENT CHARACTER}", re.sub("\r\n?", "\n", text))


def complain(problem: object) -> None:
    err.print(printable(f"whowrote: {problem}"), style="red")
