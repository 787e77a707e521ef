"""Where the bytes of a user's file become text."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, BinaryIO, TextIO

import typer

from whowrote_server.problem import Problem

DEFAULT_ENCODING = "utf-8-sig"  # UTF-8, with or without a byte order mark.


def _check_encoding(encoding: str) -> str:
    try:
        "a".encode(encoding)
    except (LookupError, UnicodeError):
        raise typer.BadParameter(f"{encoding!r} is unknown. Try utf-16 or cp1252.") from None
    return encoding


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
    """Line ends are left as they are, so that offsets count the text as saved."""
    try:
        with io.TextIOWrapper(source, encoding, newline="") as stream:
            yield stream
    except UnicodeError:
        shown = "UTF-8" if encoding == DEFAULT_ENCODING else encoding
        raise Problem(
            f"{name} is not {shown} text. Save it as UTF-8, or name its encoding,"
            " such as --encoding cp1252 or --encoding utf-16."
        ) from None
