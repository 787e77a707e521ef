"""Well-formed sentences from people's posts."""

import random
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from whowrote import SetupError
from whowrote.paraphrase.sentences import find_sentences
from whowrote.text.language import is_foreign
from whowrote_training.rows import read_rows

_WELL_FORMED = re.compile(r"[A-Z`](?:\S* ){5,34}\S*[\w`)\"][.?!]")


def forum_posts(data: list[Path], seed: int, label: str = "human") -> list[str]:
    """In random order. If any rows are from Reddit or Stack Exchange, only those."""
    rows = [row for row in read_rows(data) if row.label == label]
    texts = [row.text for row in rows if row.on_forum] or [row.text for row in rows]
    return random.Random(seed).sample(texts, len(texts))


def well_formed(post: str) -> Iterator[str]:
    """Sentences of 6 to 35 words, with a capital, a stop, and brackets and quotes that close."""
    for found in find_sentences(post):
        text = post[found.start : found.end]
        closed = text.count("(") == text.count(")") and text.count('"') % 2 == 0
        if closed and _WELL_FORMED.fullmatch(text) and not is_foreign(text):
            yield text


def forum_sentences(data: list[Path], count: int, seed: int) -> list[str]:
    """Up to `count` different sentences, each from another post."""
    rng = random.Random(seed)
    choices = (list(well_formed(post)) for post in forum_posts(data, seed))
    drawn = list(dict.fromkeys(islice((rng.choice(each) for each in choices if each), count)))
    if not drawn:
        raise SetupError(f"{data[0]} has no human rows with whole sentences in them.")
    return drawn
