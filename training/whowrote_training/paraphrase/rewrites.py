"""Sentences with faithful and wrong rewrites, as JSON Lines."""

import hashlib
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel

from whowrote import SetupError
from whowrote_training.rows import find_files, read_lines, read_rows


class _Line(BaseModel):
    source: str | tuple[str, int, int]
    """The sentence; or, to leave a person's words out, the digest of their post and offsets."""
    good: list[str]
    wrong: list[str] = []


@dataclass(frozen=True)
class Rewritten:
    source: str
    good: list[str]
    wrong: list[str]

    @property
    def held_out(self) -> bool:
        """One sentence in sixteen is kept from training, the same for every recipe."""
        return zlib.crc32(self.source.encode()) % 16 == 0


def post_digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def read_rewrites(files: Iterable[Path], posts: Iterable[Path] = ()) -> list[Rewritten]:
    """Lines that point into a post which is not among `posts` are left out."""
    texts = {post_digest(row.text): row.text for row in read_rows(posts)}
    found = []
    for path in find_files(files):
        for line in read_lines(path, _Line):
            if isinstance(line.source, str):
                found.append(Rewritten(line.source, line.good, line.wrong))
            elif text := texts.get(line.source[0]):
                found.append(Rewritten(text[slice(*line.source[1:])], line.good, line.wrong))
    if not found:
        raise SetupError("No rewrite has a source sentence. Give the posts that they point into.")
    return found
