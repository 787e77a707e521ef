"""The posts that stories are learnt from."""

import random
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator

from whowrote import SetupError
from whowrote.story.cues import BEATS, CUE_MARKS
from whowrote.story.decency import SEXUAL
from whowrote.story.result import Verdict
from whowrote.text.sentences import ends_sentence
from whowrote_training.likelihood import Encoder
from whowrote_training.rows import Record, Split, find_files, read_lines, split_of

MIN_SCORE = 6
FEWEST_TOKENS, MOST_TOKENS = 105, 596
_NOTE = r"(?:edit(?:ed)?|update|eta|tl[;:,]? ?dr)\b"
_LEADING_NOTE = re.compile(rf"\A\W*{_NOTE}.*\n", re.IGNORECASE)
_TAIL = re.compile(rf"(?:^[^\w\n]*(?:\w+ )?{_NOTE}|\b{_NOTE} ?\d?:)[\s\S]*", re.I | re.MULTILINE)
_MARKUP = re.compile(r"&(?:amp;)?#x200B;|[*\\\u200b]")
# Notes to the forum, which the model would learn to open with.
_ASIDE = re.compile(r"throw ?away|on mobile|formatting|first language|https?:|&\w+;", re.IGNORECASE)


class Told(Record, frozen=True):
    title: str
    text: str
    verdict: Annotated[str, BeforeValidator(lambda value: str(value).strip().upper())]


class Post(Told, frozen=True):
    score: int
    split: Split | None = None


def verdict_of(post: Told) -> Verdict:
    return "YTA" if post.verdict == "YTA" else "NTA"


def story_of(text: str) -> str:
    """Without its EDIT, UPDATE and TL;DR notes, which can give the verdict away."""
    text = _TAIL.sub("", _LEADING_NOTE.sub("", _MARKUP.sub("", text).replace("’", "'")))
    return "\n\n".join(" ".join(words) for line in text.splitlines() if (words := line.split()))


def read_written(paths: Sequence[Path]) -> list[Told]:
    rows = (row for path in find_files(paths) for row in read_lines(path, Told))
    return [row for row in rows if row.verdict in BEATS]


def read_posts(paths: Sequence[Path], encoder: Encoder, seed: int) -> dict[Split, list[Told]]:
    """Each split's usable posts, shuffled, with the verdicts taking turns."""
    kept: dict[Split, dict[str, list[Told]]] = {
        split: {verdict: [] for verdict in BEATS} for split in ("train", "dev", "test")
    }
    for post in (post for path in find_files(paths) for post in read_lines(path, Post)):
        if post.verdict not in BEATS or post.score < MIN_SCORE:
            continue
        text = story_of(post.text)
        if (
            ends_sentence(text)
            and not (SEXUAL.search(f"{post.title} {post.text}") or _ASIDE.search(text))
            and not CUE_MARKS.search(text)
            and FEWEST_TOKENS <= len(encoder.ids(text)) <= MOST_TOKENS
        ):
            told = Told(title=post.title, text=text, verdict=post.verdict)
            kept[post.split or split_of(post.title)][post.verdict].append(told)
    rng, splits = random.Random(seed), {}
    for split, sides in kept.items():
        pairs = zip(*(rng.sample(side, len(side)) for side in sides.values()), strict=False)
        splits[split] = [post for pair in pairs for post in pair]
        if not splits[split]:
            raise SetupError(
                f"The {split} split needs a YTA and an NTA post with a score of {MIN_SCORE} or"
                f" more and {FEWEST_TOKENS} to {MOST_TOKENS} tokens."
            )
    return splits
