"""Two texts become pairs of matching parts, each short enough for the retention model."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from tokenizers import Tokenizer

from whowrote.text.characters import plain_characters
from whowrote.text.sentences import split_sentences

WINDOW = 160
"""The most tokens that the model reads at once, over both texts."""
PADDING, START, END = 0, 1, 2
KINDS = 6
"""On either side, a token is absent from the other, is there, or is there after the same token."""
_SENTENCE_BONUS = 2.0


@dataclass(frozen=True, slots=True)
class Token:
    id: int
    word: str
    """Without case or the space before it."""
    opens_sentence: bool


Tokens = Sequence[Token]


def read_tokens(tokenizer: Tokenizer, text: str) -> list[Token]:
    plain = " ".join(plain_characters(unicodedata.normalize("NFC", text)).text.split())
    encoded = tokenizer.encode(plain)
    ends = {end for _, end in split_sentences(plain)}
    return [
        Token(number, piece.lstrip("▁").lower(), start in ends)
        for number, piece, (start, _) in zip(
            encoded.ids, encoded.tokens, encoded.offsets, strict=True
        )
    ]


def _bigrams(tokens: Tokens) -> list[tuple[str, str]]:
    return list(pairwise(["", *(token.word for token in tokens)]))


def _matches(tokens: Tokens, other: Tokens) -> list[int]:
    words, bigrams = {token.word for token in other}, set(_bigrams(other))
    return [(bigram[1] in words) + (bigram in bigrams) for bigram in _bigrams(tokens)]


def model_input(first: Tokens, second: Tokens) -> tuple[list[int], list[int]]:
    """The id and the kind of each token."""
    ids = [START, *(token.id for token in first), END, *(token.id for token in second), END]
    kinds = [2, *_matches(first, second), 2, *(3 + each for each in _matches(second, first)), 5]
    return ids, kinds


def _middle(tokens: Tokens) -> int:
    """The start of a sentence near the middle, or else the middle itself."""
    size = len(tokens)
    starts = [at for at in range(size // 8, size - size // 8) if tokens[at].opens_sentence]
    return min(starts, key=lambda at: abs(at - size // 2), default=size // 2)


def _matching_cut(left: Tokens, right: Tokens, other: Tokens) -> int:
    """Where to cut `other`, so that its two parts share the most wording with these two."""
    before, after = (
        Counter([*_bigrams(part), *(token.word for token in part)]) for part in (left, right)
    )

    def lean(key: str | tuple[str, str]) -> float:
        # Cubed, so that words which both parts use count for almost nothing.
        return ((before[key] - after[key]) / max(1, before[key] + after[key])) ** 3

    gain = np.cumsum([0, *(lean(bigram) + lean(bigram[1]) for bigram in _bigrams(other))])
    gain += _SENTENCE_BONUS * np.array([False, *(t.opens_sentence for t in other[1:]), False])
    # Where wording cannot tell, as in a text that repeats itself, cut in proportion.
    even = len(other) * len(left) / (len(left) + len(right))
    return int(np.argmax(gain - 0.05 * np.abs(np.arange(len(gain)) - even)))


def matching_parts(first: Tokens, second: Tokens) -> Iterator[tuple[Tokens, Tokens]]:
    """Halve both texts in step until each pair fits the window. Every token is in one pair."""
    if len(first) + len(second) <= WINDOW:
        yield first, second
    elif len(first) < len(second):
        yield from ((one, other) for other, one in matching_parts(second, first))
    else:
        middle = _middle(first)
        cut = _matching_cut(first[:middle], first[middle:], second)
        yield from matching_parts(first[:middle], second[:cut])
        yield from matching_parts(first[middle:], second[cut:])
