"""`papers extract`: a JSON line for each paper that can be read, and a reason for each other."""

import json
import sys
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from functools import partial
from pathlib import Path

from whowrote_training.papers.latex.flatten import flatten
from whowrote_training.papers.latex.outline import outline
from whowrote_training.papers.latex.render import render
from whowrote_training.papers.paper import BrokenPaper, Paper
from whowrote_training.papers.projects import Failure, Note, Project, find_projects


def _read(project: Project, note: Note) -> Paper | Failure:
    try:
        flat = flatten(project.files, project.main, partial(note, project.source))
        paper = outline(render(flat), project.source)
    except (BrokenPaper, OSError) as error:
        return Failure(project.source, str(error))
    except Exception as error:  # Thousands of other people's files must not stop at one.
        return Failure(project.source, f"it could not be parsed ({error!r})")
    if not paper.abstract:
        note(project.source, "found no abstract")
    return paper


def read_papers(paths: Iterable[Path], note: Note) -> Iterator[Paper | Failure]:
    for path in paths:
        versions: dict[tuple[str, str], str] = {}
        empty = True
        for found in find_projects(path, note):
            empty = False
            result = found if isinstance(found, Failure) else _read(found, note)
            if isinstance(found, Project) and found.group and isinstance(result, Paper):
                key = found.group, result.title or result.abstract or result.source
                if (first := versions.setdefault(key, result.source)) != result.source:
                    note(result.source, f"left out as another version of {first}")
                    continue
            yield result
        if empty:
            yield Failure(str(path), "there is no .tex file or source archive in it")


def _say(source: str, message: str) -> None:
    line = f"{source}: {message}"  # Names and quotations come from other people's files.
    print("".join(char if char.isprintable() else " " for char in line), file=sys.stderr)


def extract_papers(paths: Iterable[Path]) -> int:
    """Prints the papers, and returns how many."""
    written = skipped = 0
    for result in read_papers(paths, _say):
        if isinstance(result, Failure):
            skipped += 1
            _say(result.source, f"skipped: {result.reason}")
        else:
            written += 1
            print(json.dumps(asdict(result)), flush=True)
    print(f"Papers extracted: {written:,}. Skipped: {skipped:,}.", file=sys.stderr)
    return written
