"""Runs of words, letters and grammar as 32-bit hashes, and tables that give each a number."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from whowrote.translation.words import Words

if TYPE_CHECKING:
    from spacy.tokens import Doc

Keys = NDArray[np.uint32]
Floats = NDArray[np.float64]
_MIX, _HALF = np.uint64(0x9E3779B97F4A7C15), np.uint64(32)
_OPEN_CLASSES = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM", "X"})


def _runs(symbols: NDArray[np.uint64], longest: int, salt: int) -> list[Keys]:
    hashed, found = np.full(len(symbols) + 1, salt, np.uint64), []
    for length in range(longest):
        hashed = (hashed[:-1] + symbols[length:]) * _MIX
        hashed ^= hashed >> np.uint64(29)
        found.append((hashed >> _HALF).astype(np.uint32))
    return found


def runs(names: Iterable[str], longest: int, salt: int = 0) -> list[Keys]:
    """The runs of 1, 2 and up to `longest` names, in order. A start and an end count as names."""
    symbols = [1, *(crc32(name.encode()) for name in names), 2]
    return _runs(np.array(symbols, np.uint64), longest, salt)


def distinct(parts: Sequence[Keys]) -> Keys:
    keys = np.sort(np.concatenate(parts))
    return np.concatenate([keys[:1], keys[1:][keys[1:] != keys[:-1]]])


def unit_grams(names: Iterable[str]) -> Keys:
    """A key for each name, in order."""
    return runs(names, 1)[0][1:-1]


def links(units: Sequence[str], stems: Sequence[str]) -> Keys:
    """A key for each unit of a source (rows) with each stem of its translation (columns)."""
    rows, columns = (unit_grams(names).astype(np.uint64) for names in (units, stems))
    return (((rows[:, None] << _HALF | columns) * _MIX) >> _HALF).astype(np.uint32)


def text_grams(words: Words) -> dict[str, Keys]:
    """Runs of 1 to 3 words, and of 3 to 5 letters."""
    letters = np.frombuffer(f" {' '.join(words)} ".encode("utf-32-le"), "<u4").astype(np.uint64)
    return {"words": distinct(runs(words, 3)), "letters": distinct(_runs(letters, 5, salt=1)[2:])}


def grammar_grams(doc: "Doc") -> Keys:
    """Runs of tags, frames such as `of the JJ NN`, and each word's path up the parse."""
    tags = [token.tag_ for token in doc]
    frames = [token.tag_ if token.pos_ in _OPEN_CLASSES else token.text for token in doc]
    arcs = []
    for token, frame in zip(doc, frames, strict=True):
        head = token.head
        arc = f"{token.dep_} {token.i < head.i}"
        arcs += [f"{frame} {arc} {frames[head.i]}", f"{arc} {head.dep_} {head.head.dep_}"]
        if children := [child.dep_ for child in token.children]:
            arcs.append(f"{token.pos_} over {' '.join(children)}")
    return distinct([*runs(tags, 3, salt=2), *runs(frames, 4, salt=3), *runs(arcs, 1, salt=4)])


@dataclass(frozen=True, slots=True)
class Table:
    keys: Keys
    """Sorted."""
    values: NDArray[np.float32]

    def packed(self) -> tuple[NDArray[np.uint8], float]:
        """Five rows of bytes that compress well, and the step of the values.

        Four rows hold the gaps between keys, and the fifth each value in 63 steps either way.
        """
        gaps = np.diff(self.keys, prepend=np.uint32(0)).astype("<u4").view(np.uint8).reshape(-1, 4)
        step = float(np.abs(self.values).max(initial=1e-9)) / 63
        levels = np.round(self.values / step).astype(np.int8).view(np.uint8)
        return np.ascontiguousarray(np.vstack([gaps.T, levels])), step

    @classmethod
    def unpacked(cls, rows: NDArray[np.uint8], step: float) -> Self:
        keys = rows[:4].T.copy().view("<u4").cumsum(dtype=np.uint32)
        return cls(keys, rows[4].view(np.int8) * np.float32(step))

    def __getitem__(self, keys: Keys) -> Floats:
        """Zero for a key that is not in the table."""
        if not len(self.keys):
            return np.zeros(keys.shape)
        at = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
        return np.where(self.keys[at] == keys, self.values[at], 0).astype(np.float64)

    def lean(self, keys: Keys) -> float:
        """The table as a linear model, of a vector of length 1 that marks `keys`."""
        return float(self[keys].sum() / np.sqrt(max(len(keys), 1)))
