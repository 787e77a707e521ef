"""The posts of an archive that can stand for how its people write."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date

from whowrote_server.archives.progress import show_skipped
from whowrote_server.archives.rows import BadRow, Post, storable
from whowrote_server.archives.score import with_text

_UNREADABLE = "that could not be read"


def peoples_texts(
    rows: Iterable[Post | BadRow], before: date, undated: bool, left_out: Counter[str]
) -> Iterator[str]:
    """Each text from before chatbots, once. `left_out` counts the other rows, by cause."""
    seen: set[bytes] = set()
    for row in rows:
        if isinstance(row, Post) and row.created is None and not undated:
            left_out["with no date (--undated takes these)"] += 1
        elif isinstance(row, Post) and row.created and row.created >= before:
            left_out[f"from {before} or later"] += 1
        elif isinstance(post := with_text(row), BadRow):
            if not left_out[_UNREADABLE]:
                show_skipped(post)
            left_out[_UNREADABLE] += 1
        # A bot's notice, repeated on every thread, would set the thresholds by itself.
        elif (digest := hashlib.sha256(storable(post[1]).encode()).digest()) in seen:
            left_out["that repeat another"] += 1
        else:
            seen.add(digest)
            yield post[1]
