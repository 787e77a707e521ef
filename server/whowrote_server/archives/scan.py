"""A scan from end to end: read, score, keep the progress, and write the results."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain, count, islice
from pathlib import Path

from filelock import FileLock, Timeout

from whowrote.detect.result import Sensitivity
from whowrote.files.replace import replacing
from whowrote_server.archives.journal import Journal
from whowrote_server.archives.progress import reading, show_skipped
from whowrote_server.archives.read.archive import Archive
from whowrote_server.archives.rows import BadRow, Result
from whowrote_server.archives.score import Batch, in_batches
from whowrote_server.archives.tally import Tally
from whowrote_server.archives.write import write_json_lines, writer_for
from whowrote_server.problem import Problem
from whowrote_server.terminal import err, printable

BAD_ROWS_SHOWN = 10  # When there is a file for all of them.

Scorer = Callable[[Iterator[Batch]], Iterator[list[Result | BadRow]]]


def bad_rows_file(out: Path) -> Path:
    return out.with_name(out.name + ".bad-rows.txt")


@dataclass(frozen=True)
class Scan:
    archive: Archive
    score: Scorer
    model: str
    sensitivity: Sensitivity

    def to_stdout(self) -> Tally:
        tally = Tally()
        with reading(self.archive, bar=not sys.stdout.isatty()) as rows:
            scored = chain.from_iterable(self.score(in_batches(rows)))
            write_json_lines(_counted(scored, tally, show_skipped), sys.stdout.buffer)
        sys.stdout.flush()
        return tally

    def to_file(self, out: Path, overwrite: bool) -> Tally:
        write = writer_for(out)
        journal = Journal(out.with_name(out.name + ".partial"), self._identity())
        tally = Tally()
        with _alone_on(out):
            if overwrite:
                journal.path.unlink(missing_ok=True)
            elif out.exists() and not journal.path.exists():
                raise Problem(f"{out} exists. Choose another name, or add --overwrite.")
            self._fill(journal)
            with (
                replacing(out) as draft,
                draft.open("wb") as file,
                bad_rows_file(out).open("w", encoding="utf-8") as bad,
            ):
                rows = _counted(journal.rows(), tally, lambda row: bad.write(printable(f"{row}\n")))
                write(rows, file)
            journal.path.unlink()
            if not tally.bad_rows:
                bad_rows_file(out).unlink()
        return tally

    def _fill(self, journal: Journal) -> None:
        done = journal.resume()
        if done:
            err.print(f"Resuming after {done:,} rows.")
        shown = count()
        try:
            with reading(self.archive) as rows:
                for scored in self.score(in_batches(islice(rows, done, None))):
                    journal.add(scored)
                    done += len(scored)
                    for row in scored:
                        if isinstance(row, BadRow) and next(shown) < BAD_ROWS_SHOWN:
                            show_skipped(row)
        except KeyboardInterrupt:
            err.print(f"Stopped after {done:,} rows. Run the same command to go on.")
            raise
        finally:
            if not done:
                journal.path.unlink()

    def _identity(self) -> dict[str, str]:
        files = [(file.stat(), str(file)) for file in self.archive.files]
        return {
            "input": repr([(name, stat.st_size, int(stat.st_mtime)) for stat, name in files]),
            "way of reading the input": repr(replace(self.archive, files=[])),
            "model": self.model,
            "sensitivity": self.sensitivity,
        }


def _counted(
    rows: Iterable[Result | BadRow], tally: Tally, note: Callable[[BadRow], object]
) -> Iterator[Result]:
    for row in rows:
        if isinstance(row, BadRow):
            tally.bad_rows += 1
            note(row)
        else:
            tally.add(row)
            yield row


@contextmanager
def _alone_on(out: Path) -> Iterator[None]:
    lock = out.with_name(f".{out.name}.lock")
    try:
        held = FileLock(lock).acquire(timeout=0)
    except Timeout:
        raise Problem(f"Another scan is writing {out}.") from None
    try:
        with held:
            yield
    finally:
        lock.unlink(missing_ok=True)
