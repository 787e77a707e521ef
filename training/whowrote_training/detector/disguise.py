"""The quick edits with which people hide a model's habits. Some posts of both labels get them, so
that an em dash alone does not flag a person, nor a typo alone clear a model."""

import random
import re

_DASH = re.compile(r"\s?[—–]\s?(?=\D)")
_APOSTROPHE = re.compile(r"(?<=\w)'(?=\w)")
_LONG_WORD = re.compile(r"[a-z]{5,}")


def _typo(word: str, rng: random.Random) -> str:
    if rng.random() > 0.06:
        return word
    at = rng.randrange(1, len(word) - 2)
    return word[:at] + word[at + 1] + rng.choice(("", word[at])) + word[at + 2 :]


def disguise(sentences: list[str], rng: random.Random) -> list[str]:
    if rng.random() < 0.35:
        swap = rng.choice((", ", " - ", ". ", " -- "))
        sentences = [_DASH.sub(swap, each) for each in sentences]
    if rng.random() < 0.04:
        sentences = [_APOSTROPHE.sub("", each) for each in sentences]
    if rng.random() < 0.04:
        sentences = [_LONG_WORD.sub(lambda word: _typo(word[0], rng), each) for each in sentences]
    return sentences
