"""A string that remembers where each of its characters came from."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Mapped:
    """Character `i` of `text` stands for `starts[i]:ends[i]` of the text as sent."""

    text: str
    starts: NDArray[np.intp]
    ends: NDArray[np.intp]

    @classmethod
    def of(cls, text: str) -> Self:
        offsets = np.arange(len(text) + 1)
        return cls(text, offsets[:-1], offsets[1:])

    def without(self, spans: Iterable[Span]) -> Self:
        """Cut out `spans`, which are in order and do not overlap."""
        keep = np.ones(len(self.text), dtype=bool)
        pieces, done = [], 0
        for start, end in spans:
            keep[start:end] = False
            pieces.append(self.text[done:start])
            done = end
        if not pieces:
            return self
        return type(self)("".join(pieces) + self.text[done:], self.starts[keep], self.ends[keep])

    def source(self, start: int, end: int) -> Span:
        """Where the non-empty `text[start:end]` lies in the text as sent."""
        return int(self.starts[start]), int(self.ends[end - 1])
