"""How often people's posts of a given length score as high as a given score."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from typing import Self

import numpy as np
from pydantic import BaseModel

from whowrote.detect.result import MIN_WORDS
from whowrote.errors import SetupError

BAND_STARTS = (MIN_WORDS, 60, 150, 300)
MIN_POSTS = 1500
# Thresholds lie among the top few posts of a band, too few to read a rate from one by one. So the
# top 1.5% are fitted with an exponential tail, which is read one standard error on the safe side.
_TAIL = 0.015
_RATES = np.geomspace(1, _TAIL, 40)
_LOWEST_RATE = 1e-5


class Band(BaseModel, frozen=True):
    from_words: int
    posts: int
    scores: list[float]
    """The scores that people's posts reach at each of `_RATES`."""
    tail_scale: float

    @classmethod
    def fit(cls, from_words: int, scores: Sequence[float]) -> Self:
        knots = np.quantile(scores, 1 - _RATES)
        tail = np.sort(scores)[-math.ceil(_TAIL * len(scores)) :] - knots[-1]
        scale = max(float(tail.mean()), 1e-3) * (1 + len(tail) ** -0.5)
        return cls(
            from_words=from_words,
            posts=len(scores),
            scores=knots.round(4).tolist(),
            tail_scale=round(scale, 4),
        )

    def rate(self, score: float) -> float:
        if score <= self.scores[-1]:
            return float(np.interp(score, self.scores, _RATES))
        return max(_TAIL * math.exp((self.scores[-1] - score) / self.tail_scale), _LOWEST_RATE)


class Calibration(BaseModel, frozen=True):
    bands: list[Band]

    @classmethod
    def fit(cls, posts: Sequence[tuple[int, float]], min_posts: int = MIN_POSTS) -> Self:
        """From the words and score of each person's post. A thin band joins its neighbour."""
        if len(posts) < min_posts:
            raise SetupError(
                f"Only {len(posts):,} of these posts have {MIN_WORDS} or more words of English"
                f" prose. Setting a threshold for rare false flags takes at least {min_posts:,}."
            )
        words, scores = np.array(posts).T
        starts = [BAND_STARTS[0]]
        for start in BAND_STARTS[1:]:
            below = ((words >= starts[-1]) & (words < start)).sum()
            if min(below, (words >= start).sum()) >= min_posts:
                starts.append(start)
        band = np.searchsorted(starts, words, side="right") - 1
        return cls(
            bands=[Band.fit(start, scores[band == at].tolist()) for at, start in enumerate(starts)]
        )

    def human_rate(self, words: int, score: float) -> float:
        index = bisect_right(self.bands, words, key=lambda band: band.from_words) - 1
        return float(f"{self.bands[index].rate(score):.3g}")
