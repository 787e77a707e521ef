"""A progress bar over the bytes of an archive, shown only on a terminal."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from rich import progress

from whowrote_server.archives.read.archive import Archive
from whowrote_server.archives.rows import BadRow, Post
from whowrote_server.terminal import err, printable


@contextmanager
def reading(archive: Archive, bar: bool = True) -> Iterator[Iterator[Post | BadRow]]:
    """The archive's rows, with their progress shown."""
    display = progress.Progress(
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TextColumn("{task.fields[rows]:,} rows,"),
        progress.TimeRemainingColumn(),
        progress.TextColumn("left"),
        console=err,
        transient=True,
        redirect_stdout=False,
        refresh_per_second=2,
        disable=not (bar and err.is_terminal),
    )
    task = display.add_task("", total=archive.size(), rows=0)

    def rows() -> Iterator[Post | BadRow]:
        for count, row in enumerate(archive.posts(partial(display.advance, task)), 1):
            if count % 100 == 0:
                display.update(task, rows=count)
            yield row

    with display:
        yield rows()


def show_skipped(row: BadRow) -> None:
    err.print(printable(f"Skipped {row}"), style="yellow")
