"""Which of a row's fields hold the text, the id, the date and the community."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple


class Names(NamedTuple):
    text: str | None = None
    id: str | None = None
    date: str | None = None
    community: str | None = None


# In order of preference.
_USUAL = {
    "text": ("text", "body", "selftext", "content", "commenttext", "comment", "message", "post"),
    "id": ("id", "postid", "commentid"),
    "date": ("created_utc", "created", "created_at", "creationdate", "date", "timestamp", "time"),
    "community": ("community", "subreddit", "forum", "site", "category"),
}


def _plain(name: str) -> str:
    return re.sub(r"[\s_\ufeff-]", "", name).casefold()


@dataclass(frozen=True)
class Columns:
    chosen: Names
    """What the user named. None means any usual name, and the empty string no column."""

    def find(self, fields: tuple[str, ...]) -> Names:
        return _find(self.chosen, fields)

    def no_text(self, fields: Iterable[str]) -> str:
        wanted = self.chosen.text or "text, body or selftext"
        return (
            f"no column named {wanted}, only: {', '.join(fields)[:200]}."
            " Name the right one with --text-column."
        )


@lru_cache(maxsize=64)  # An archive's rows come in a few shapes, millions of times each.
def _find(chosen: Names, fields: tuple[str, ...]) -> Names:
    present = {_plain(field): field for field in reversed(fields) if field.strip()}
    found = {}
    for role, name in chosen._asdict().items():
        wanted = map(_plain, _USUAL[role] if name is None else [name])
        found[role] = next((present[each] for each in wanted if each in present), None)
    return Names(**found)
