"""Training posts as tokens, each with the weight at which it is drawn."""

import hashlib
import math
import random
from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from pathlib import Path

from tokenizers import Tokenizer
from tqdm import tqdm

from whowrote import SetupError
from whowrote.detect.tokens import Tokens, tokenize
from whowrote.text import extract_prose
from whowrote_training.detector.disguise import disguise
from whowrote_training.detector.era import RECENT, undate
from whowrote_training.rows import find_files, read_file
from whowrote_training.stages import once

_MIN_WORDS = 22
# A source's share is its factor times the square root of its size. Mirrors and forum-like text
# count most; models' rewrites of people's news and stories, which keep much of the person, least.
_AI_FACTORS = {
    "mirrors": 4.0, "forum_mirrors": 3.0, "arena_hard": 1.8, "rappterbook": 2.0,
    "spiral_chat": 1.5, "grid_reddit": 1.5, "persuasion_2026": 1.3, "reddit_synthpai": 1.3,
    "so_kabir": 1.4, "so_dasilva": 1.4, "biscope": 0.6, "detectrl": 0.4, "evobench": 0.35,
    "l2r": 0.35, "imbd": 0.3, "l2d": 0.4, "glimpse": 0.4, "mixset": 0.4, "adadetect": 0.4,
}  # fmt: skip
# People's essays, news and reviews are scarce beside the models', and would otherwise pass for AI.
_HUMAN_FACTORS = {
    "mined": 3.0, "corrections": 7.0, "outfox": 2.0, "l2r": 2.5, "detectrl": 1.5, "adadetect": 3.0,
    "biscope": 2.0, "imbd": 2.5, "evobench": 2.5, "l2d": 2.5, "m4_llama2": 2.0, "maide_up": 2.0,
}  # fmt: skip


@dataclass(slots=True)
class Post:
    tokens: Tokens
    ai: bool
    source: str
    group: str
    weight: float


def source_weight(source: str, ai: bool, size: int, small: int = 60) -> float:
    """The weight of each of a source's `size` posts. Below `small` posts, the source's share
    shrinks in step with its size, so that no post counts for too much."""
    factor = (_AI_FACTORS if ai else _HUMAN_FACTORS).get(source, 1.0)
    return factor / math.sqrt(max(size, small))


def _read_posts(path: Path, tokenizer: Tokenizer, hold_out: Set[str]) -> list[Post]:
    rng = random.Random(path.name)
    posts = []
    for number, row in enumerate(read_file(path)):
        if row.label == "mixed" or (row.label == "ai" and {row.source, row.generator} & hold_out):
            continue
        prose = extract_prose(row.text)
        if prose.words < _MIN_WORDS or prose.foreign:
            continue
        sentences = prose.texts
        if len(sentences) > 3 and sentences[-1][-1].isalnum():
            sentences.pop()  # Often cut by a token limit, on one side of a source only.
        # The people most at risk of a false flag are seen twice as often.
        at_risk = row.label == "human" and (row.polished or bool(RECENT.search(row.text)))
        tokens = tokenize(tokenizer, [undate(each, rng) for each in disguise(sentences, rng)])
        group = row.group or f"{row.source}:{number}"
        posts.append(Post(tokens, row.label == "ai", row.source, group, 2.0 if at_risk else 1.0))
    return posts


def load_corpus(
    paths: Sequence[Path], tokenizer: Tokenizer, cache: Path, hold_out: Set[str] = frozenset()
) -> list[Post]:
    """Read `paths`, keeping each file's tokens in `cache` for the next run."""
    cache.mkdir(parents=True, exist_ok=True)
    setting = repr((version("whowrote"), sorted(tokenizer.get_vocab().items()), sorted(hold_out)))
    posts: list[Post] = []
    for path in tqdm(find_files(paths), "Reading", unit="file"):
        key = hashlib.sha256((setting + path.name).encode() + path.read_bytes()).hexdigest()
        posts += once(cache / f"{key[:24]}.pickle", partial(_read_posts, path, tokenizer, hold_out))
    if {post.ai for post in posts} != {True, False}:
        raise SetupError(f"Training needs both human and ai rows of {_MIN_WORDS} or more words.")
    sizes = Counter((post.source, post.ai) for post in posts)
    for post in posts:
        post.weight *= source_weight(post.source, post.ai, sizes[post.source, post.ai], 500)
    return posts
