"""Has both models read sentences, and totals their evidence."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from whowrote.detect.encoder import Encoder
from whowrote.detect.folder import Gate
from whowrote.detect.ngrams import NgramModel
from whowrote.detect.scoring import Evidence
from whowrote.detect.tokens import split_windows, tokenize

_STRETCH = 64


def strongest_stretch(weights: NDArray[np.float64]) -> float:
    """The n-gram score of a window, or of its highest 64 tokens in a row if that is more."""
    totals = np.concatenate([[0], weights.cumsum()])
    size = min(_STRETCH, len(weights))
    best = (totals[size:] - totals[:-size]).max() / size**0.5
    return float(max(best, totals[-1] / len(weights) ** 0.5))


@dataclass(frozen=True)
class Reader:
    tokenizer: Tokenizer
    ngrams: NgramModel
    encoder: Encoder
    gate: Gate

    def read(self, posts: Sequence[Sequence[str]]) -> list[Evidence]:
        """The evidence on each post, given as its sentences."""
        readings, doubtful, slots = [], [], []
        for sentences in posts:
            tokens = tokenize(self.tokenizer, sentences)
            # One row for each model, after a zero from which the running totals start.
            values = np.zeros((2, len(tokens.ids) + 1))
            for start, end in split_windows(tokens):
                ids, (logits, weights) = tokens.ids[start:end], values[:, start + 1 : end + 1]
                weights[:] = self.ngrams.token_weights(ids)
                if strongest_stretch(weights) < self.gate.below:
                    logits[:] = self.gate.logit
                else:
                    doubtful.append(ids)
                    slots.append(logits)
            readings.append((tokens.bounds, values))
        for slot, found in zip(slots, self.encoder.logits(doubtful), strict=True):
            slot[:] = found
        return [
            Evidence(bounds.tolist(), *values.cumsum(axis=1)[:, bounds].tolist())
            for bounds, values in readings
        ]
