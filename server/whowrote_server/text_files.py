"""Where the bytes of a user's file become text."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, BinaryIO, TextIO

import typer

from whowrote.files.lines import NOT_TEXT, is_garbled
from whowrote_server.problem import Problem

DEFAULT_ENCODING = "utf-8-sig"  # UTF-8, with or without a byte order mark.


def _check_encoding(encoding: str) -> str:
    try:
        "a".encode(encoding)
    except (LookupError, UnicodeError):
        raise typer.BadParameter(f"{encoding!r} is unknown. Try utf-16 or cp1252.") from None
    return encoding


FileArgument = Annotated[Path, typer.Argument(help="Markdown or plain text; - for standard input.")]
EncodingOption = Annotated[
    str,
    typer.Option(
        help="The file's encoding, such as utf-16 or cp1252.",
        show_default="UTF-8",
        callback=_check_encoding,
    ),
]


@contextmanager
def as_text(source: BinaryIO, name: str, encoding: str) -> Iterator[TextIO]:
    """Line ends stay as saved, so that offsets do too. See `is_garbled` for bad bytes."""
    try:
        with io.TextIOWrapper(source, encoding, "surrogateescape", newline="") as stream:
            yield stream
    except UnicodeError:  # UTF-16 cannot step over bad bytes.
        raise Problem(f"{name} {NOT_TEXT}") from None


def read_text(file: Path, encoding: str, characters: int) -> str:
    """The first `characters` of a file, or of standard input for `-`."""
    piped = str(file) == "-"
    name = "standard input" if piped else str(file)
    with as_text(sys.stdin.buffer if piped else file.open("rb"), name, encoding) as stream:
        text = stream.read(characters)
    if is_garbled(text):
        raise Problem(f"{name} {NOT_TEXT}")
    return text
