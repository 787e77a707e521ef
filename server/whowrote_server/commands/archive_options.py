"""The options that say how to read an archive, which `scan` and `calibrate` share."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from whowrote_server.text_files import DEFAULT_ENCODING, EncodingOption

if TYPE_CHECKING:
    from whowrote_server.archives.read.archive import Archive


@dataclass(frozen=True)
class ArchiveOptions:
    files: Annotated[
        list[Path], typer.Argument(help="CSV, JSON Lines, Reddit .zst or Stack Exchange XML.")
    ]
    format: Annotated[
        Literal["csv", "jsonl", "xml"] | None,
        typer.Option(help="Where the file's name does not say."),
    ] = None
    encoding: EncodingOption = DEFAULT_ENCODING
    text_column: Annotated[
        str | None, typer.Option(help="If not text, body, selftext or the like.")
    ] = None
    id_column: Annotated[str | None, typer.Option(help="If not id.")] = None
    date_column: Annotated[str | None, typer.Option(help="If not created, date or the like.")] = (
        None
    )
    community_column: Annotated[str | None, typer.Option(help="If not community or subreddit.")] = (
        None
    )
    date_format: Annotated[
        str | None, typer.Option(help="Such as %d/%m/%Y, if dates are not ISO 8601 or Unix time.")
    ] = None

    def archive(self) -> "Archive":
        from whowrote.files.columns import Columns, Names
        from whowrote_server.archives.read.archive import Archive

        chosen = Names(self.text_column, self.id_column, self.date_column, self.community_column)
        return Archive(self.files, self.format, self.encoding, Columns(chosen), self.date_format)
