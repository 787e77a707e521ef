"""Fit the n-gram model: a linear SVM on crops."""

import math
import random
import zlib
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.svm import LinearSVC
from tokenizers import Tokenizer
from tqdm import trange

from whowrote.detect.ngrams import BITS, NgramModel, hash_ngrams
from whowrote.detect.tokens import WINDOW
from whowrote_training.detector.corpus import Post
from whowrote_training.detector.crops import Crops

_COMMON_TOKENS = 400
_HUMAN_SHARE = 0.62
_COST = 0.04


def _common_tokens(posts: Sequence[Post], vocabulary: int) -> NDArray[np.bool_]:
    counts = np.bincount(np.concatenate([post.tokens.ids for post in posts]), minlength=vocabulary)
    common = np.zeros(vocabulary, bool)
    common[np.argsort(-counts)[:_COMMON_TOKENS]] = True
    return common


def fit_ngrams(posts: Sequence[Post], tokenizer: Tokenizer, count: int, seed: int) -> NgramModel:
    rng = random.Random(seed)
    crops = Crops(posts, tokenizer)
    common = _common_tokens(posts, tokenizer.get_vocab_size())
    labels, rows, norms = [], [], []
    for _ in trange(count, desc="N-grams", unit="crop", mininterval=5):
        labels.append(rng.random() > _HUMAN_SHARE)
        ids = crops.plain(labels[-1], crops.length(rng), rng)
        rows.append(hash_ngrams(ids, common)[0].astype(np.int32))
        norms.append(len(ids) ** -0.5)
    sizes = [len(row) for row in rows]
    buckets = np.concatenate(rows)
    del rows
    seen = np.bincount(buckets, minlength=1 << BITS)
    # Rare runs mostly name one post, so they are damped instead of being boosted as in TF-IDF.
    gain = np.minimum(np.log(count / (seen + 1)) + 1, 6) / 4 * seen / (seen + 8)
    features = csr_matrix(
        (gain[buckets] * np.repeat(norms, sizes), buckets, np.cumsum([0, *sizes])),
        shape=(count, 1 << BITS),
    )
    svm = LinearSVC(C=_COST, dual=True, tol=0.05, random_state=seed).fit(features, labels)
    weights = svm.coef_[0] * gain
    scale = float(np.abs(weights).max()) / 127
    quantized = np.round(weights / scale).astype(np.int8)
    return NgramModel(quantized, scale, float(svm.intercept_[0]), common)


def favour_hard_posts(
    posts: Sequence[Post], tokenizer: Tokenizer, count: int, seed: int
) -> list[float]:
    """A factor for each post's weight, higher where n-grams from other threads get it wrong, so
    that the encoder's time goes where it adds something."""
    sides = [zlib.crc32(post.group.encode()) % 2 for post in posts]
    halves = [
        [post for post, at in zip(posts, sides, strict=True) if at == side] for side in (0, 1)
    ]
    if any({post.ai for post in half} != {True, False} for half in halves):
        return [1.0] * len(posts)
    models = [fit_ngrams(half, tokenizer, count // 2, seed) for half in halves]
    factors = []
    for post, side in zip(posts, sides, strict=True):
        model, ids = models[1 - side], post.tokens.ids[:WINDOW]
        score = float(model.token_weights(ids).sum()) / math.sqrt(len(ids)) + model.bias
        # From 0.3 for a post beyond the SVM's margin to 2.3 (AI) or 4.3 (people) for a miss.
        loss = min(max(1 - score if post.ai else 1 + score, 0), 1)
        factors.append(0.3 + loss * (2 if post.ai else 4))
    return factors
