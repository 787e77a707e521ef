"""Sentences become tokens, and tokens become windows that the models can read."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from whowrote.text.mapped import Span

WINDOW = 256
Ids = NDArray[np.int32]
_LOOSE_SPACE = re.compile(r" (?=[,.;:!?)]+(?: |$))|(?<=\() ")


@dataclass(frozen=True, slots=True)
class Tokens:
    ids: Ids
    bounds: NDArray[np.intp]
    """Sentence `i` is `ids[bounds[i]:bounds[i + 1]]`."""


def tokenize(tokenizer: Tokenizer, sentences: Sequence[str]) -> Tokens:
    """Case, spacing and line breaks are dropped here, so they cannot move a score."""
    plain = [" " + " ".join(text.lower().replace("…", "...").split()) for text in sentences]
    plain = [_LOOSE_SPACE.sub("", text) for text in plain]
    encoded = [each.ids for each in tokenizer.encode_batch_fast(plain, add_special_tokens=False)]
    ids = np.fromiter(chain.from_iterable(encoded), np.int32)
    return Tokens(ids, np.cumsum([0, *map(len, encoded)]))


def split_windows(tokens: Tokens) -> list[Span]:
    """Cover the tokens with windows of similar size, cut between sentences where one is near."""
    total, start, windows = len(tokens.ids), 0, []
    while start < total:
        left = total - start
        end = total
        if left > WINDOW:
            even = start + left // -(-left // (WINDOW - 32))
            first, last = np.searchsorted(tokens.bounds, [even - 32, even + 33])
            end = int(min(tokens.bounds[first:last], key=lambda at: abs(at - even), default=even))
        windows.append((start, end))
        start = end
    return windows
