"""Training examples: crops whose length, ending and era say nothing about their label."""

import random
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from whowrote.detect.tokens import WINDOW, Ids, tokenize
from whowrote_training.detector.corpus import Post
from whowrote_training.detector.era import RECENT_WORDS

# Crop lengths in tokens, and how often each is drawn.
LENGTHS = {44: 3, 60: 4, 80: 4, 108: 4, 144: 3, 192: 2, WINDOW: 1}
_FILL = 0.75


class Crops:
    """Draws the length first and the post second, so both labels have the same lengths."""

    def __init__(self, posts: Sequence[Post], tokenizer: Tokenizer) -> None:
        def ids(text: str) -> list[int]:
            return [int(token) for token in tokenize(tokenizer, [text]).ids]

        self._posts = posts
        self._recent = [ids(word) for word in RECENT_WORDS]
        self._marks = {ids(f"a{mark}")[-1] for mark in ".,!?"}
        self._threads: dict[tuple[str, bool], list[Post]] = defaultdict(list)
        for post in posts:
            self._threads[post.group, post.ai].append(post)
        sizes = np.array([len(post.tokens.ids) for post in posts])
        weights = np.array([post.weight for post in posts])
        labels = np.array([post.ai for post in posts])
        self._odds = {}
        for ai in (False, True):
            for length in LENGTHS:
                # Short crops come mostly from short posts, which are what users will send.
                fits = np.where(sizes >= _FILL * length, np.minimum(1, 2 * length / sizes), 1e-9)
                self._odds[ai, length] = np.cumsum(weights * np.sqrt(fits) * (labels == ai))

    @staticmethod
    def length(rng: random.Random) -> int:
        return rng.choices(list(LENGTHS), list(LENGTHS.values()))[0]

    def _post(self, ai: bool, length: int, rng: random.Random) -> Post:
        odds = self._odds[ai, min(LENGTHS, key=lambda size: abs(size - length))]
        return self._posts[int(np.searchsorted(odds, rng.random() * odds[-1], side="right"))]

    def _cut(self, post: Post, length: int, rng: random.Random, fill: float = _FILL) -> Ids:
        bounds, size = post.tokens.bounds, len(post.tokens.ids)
        starts = bounds[: max(1, int(np.searchsorted(bounds, size - _FILL * length, "right")))]
        start = 0 if rng.random() < 0.25 else int(rng.choice(starts))
        end = int(bounds[np.searchsorted(bounds, start + length, "right") - 1])
        if end - start < fill * length:
            end = min(size, start + length)
        return self._disturb(post.tokens.ids[start:end].tolist(), rng)[:length]

    def _disturb(self, ids: list[int], rng: random.Random) -> Ids:
        """Drop some punctuation and put in recent words, for both labels alike."""
        if rng.random() < 0.25 and len(ids) > 1 and ids[-1] in self._marks:
            ids.pop()
        if rng.random() < 0.06:
            ids = [old for old in ids if old not in self._marks or rng.random() < 0.6] or ids
        if rng.random() < 0.12:
            for _ in range(rng.randint(1, 3)):
                at = rng.randrange(len(ids))
                ids[at : at + rng.randint(0, 1)] = rng.choice(self._recent)
        return np.array(ids, np.int32)

    def plain(self, ai: bool, length: int, rng: random.Random) -> Ids:
        return self._cut(self._post(ai, length, rng), length, rng)

    def joined(self, length: int, rng: random.Random) -> tuple[Ids, NDArray[np.bool_]]:
        """Two posts in one, with a label for each token. A fifth have one label throughout, and
        half stay in one thread where they can, so a change of topic is not taken for the seam."""
        ai = rng.random() < 0.5
        size = int(length * rng.uniform(0.3, 0.8))
        post = self._post(ai, size, rng)
        first = self._cut(post, size, rng, fill=0.3)
        other_ai = ai if rng.random() < 0.2 else not ai
        size = length - len(first)
        thread = self._threads.get((post.group, other_ai)) if other_ai != ai else None
        near = thread and rng.random() < 0.5
        other = rng.choice(thread) if thread and near else self._post(other_ai, size, rng)
        second = self._cut(other, size, rng)
        return np.concatenate([first, second]), np.repeat([ai, other_ai], [len(first), len(second)])
