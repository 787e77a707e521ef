"""A linear model over hashed runs of tokens. It is quick, and errs elsewhere than the encoder."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from whowrote.detect.tokens import Ids

BITS = 22
_MIX = np.uint64(0x9E3779B97F4A7C15)
_WORD_ORDERS = (1, 2, 3)
# A frame is the text with all but its commonest tokens blanked: "not just _ , it ' s".
_FRAME_ORDERS = (3, 4)


def hash_ngrams(ids: Ids, common: NDArray[np.bool_]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The distinct buckets in `ids`, and the token at which each one first ends."""
    words = ids.astype(np.uint64) + np.uint64(1)
    frames = words * common[ids] + np.uint64(1 << 20)
    rows = []
    for stream, orders in ((words, _WORD_ORDERS), (frames, _FRAME_ORDERS)):
        hashed = np.zeros(len(ids) + 1, np.uint64)
        for order in range(1, orders[-1] + 1):
            hashed[1:] = (hashed[:-1] + stream) * _MIX
            if order in orders:
                rows.append(hashed[1:] >> np.uint64(64 - BITS))
    buckets, first = np.unique(np.stack(rows, axis=1).astype(np.intp), return_index=True)
    return buckets, first // len(rows)


@dataclass(frozen=True, slots=True)
class NgramModel:
    weights: NDArray[np.int8]
    scale: float
    bias: float
    common: NDArray[np.bool_]

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as file:
            return cls(file["weights"], float(file["scale"]), float(file["bias"]), file["common"])

    def save(self, path: Path) -> None:
        np.savez_compressed(
            path, weights=self.weights, scale=self.scale, bias=self.bias, common=self.common
        )

    def token_weights(self, ids: Ids) -> NDArray[np.float64]:
        """What each token of one window adds. A run that is repeated counts once."""
        buckets, at = hash_ngrams(ids, self.common)
        return np.bincount(at, self.weights[buckets] * self.scale, len(ids)).astype(np.float64)
