"""The slips that a small language model makes when it rewrites a forum sentence."""

import random
import re

from whowrote_training.retention.spoil import CHANGED, PARTIAL

_CODE = re.compile(r"`[^`]+`")
_YES_OR_NO = re.compile(
    r"(is|are|was|were|do|does|did|can|could|should|would|will|has|have)"
    r" (i|you|it|we|they|he|she|there|this|that) (.+)\?",
    re.IGNORECASE,
)


def slip(text: str, other: str, code: list[str], rng: random.Random) -> tuple[str, float]:
    """`text` gone wrong, and its retention. `other` and `code` are from other sentences."""
    if (own := _CODE.findall(text)) and rng.random() < 0.8:
        old = rng.choice(own)
        if others := [each for each in own if each != old] or [c for c in code if c != old]:
            new = rng.choice(others)
            return _CODE.sub(lambda at: {old: new, new: old}.get(at[0], at[0]), text), CHANGED
    if asked := _YES_OR_NO.fullmatch(text):
        return f"{asked[2].capitalize()} {asked[1].lower()} {asked[3]}.", 0.3
    words, end = text.rstrip(".?!").split(), text[len(text.rstrip(".?!")) :]
    cut, tail = round(len(words) * rng.uniform(0.45, 0.7)), other.rstrip(".?!").split()
    stuttered = words[:cut] + words[max(0, cut - rng.randint(2, 5)) :]
    joint = rng.choice(["and", "because", "but", "so", "if"])
    run_on = [*words, joint, *" ".join(tail[: rng.randint(4, 9)]).lower().split()]
    return " ".join(rng.choice([words[:cut], stuttered, run_on])) + end, PARTIAL


def find_code(texts: list[str]) -> list[str]:
    return [span for text in texts for span in _CODE.findall(text)]
