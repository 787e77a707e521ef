"""Pairs to learn from, each with the retention that it should get."""

import random
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from pydantic import AliasChoices, BaseModel, Field
from sklearn.feature_extraction.text import TfidfVectorizer

from whowrote.paraphrase.grammar import Parser
from whowrote_training.paraphrase.rewrites import Rewritten
from whowrote_training.retention.slips import find_code, slip
from whowrote_training.retention.spoil import CHANGED, spoil
from whowrote_training.rows import find_files, read_lines

# Each source's share of the training pairs. Any other source gets `_OTHER_SHARE`.
_SHARES = {
    "stsb": 20, "paws": 18, "rewrites_good": 24, "rewrites_wrong": 14, "spoilt": 12,
    "wmt_human": 3, "wmt_system": 1, "parabank2": 2, "minimal": 1.5, "quora": 3,
    "near_questions": 2, "unrelated": 1, "retyped": 0.5, "slips": 4,
}  # fmt: skip
_OTHER_SHARE = 10
# What "is a paraphrase" is worth in the sources that mean it loosely or have errors.
_TRUST = {"quora": 0.85, "parabank2": 0.9, "wmt_system": 0.9, "wmt_human": 0.93, "paws": 0.97}


class Example(NamedTuple):
    first: str
    second: str
    retention: float


Sources = dict[str, list[Example]]


class _Line(BaseModel):
    first: str = Field(validation_alias=AliasChoices("source_text", "sentence1"))
    second: str = Field(validation_alias=AliasChoices("target_text", "sentence2"))
    rating: bool | float = Field(validation_alias=AliasChoices("score", "is_paraphrase"))
    split: str = "train"


def read_pairs(paths: Sequence[Path]) -> dict[str, Sources]:
    """By split, then by file. A file with no `train` split lends nine tenths of its `dev`."""
    splits: dict[str, Sources] = defaultdict(lambda: defaultdict(list))
    for path in find_files(paths):
        name, lines = path.name.split(".")[0], list(read_lines(path, _Line))
        lend = all(line.split != "train" for line in lines)
        for line in lines:
            retention = line.rating
            if isinstance(retention, bool):
                retention = _TRUST.get(name, 1.0) if retention else CHANGED
            # By its words in any order, which keeps a sentence's scrambled kin on one side.
            words = " ".join(sorted(line.first.lower().strip(".").replace(",", "").split()))
            lent = lend and line.split == "dev" and zlib.crc32(words.encode()) % 10 > 0
            splits["train" if lent else line.split][name].append(
                Example(line.first, line.second, retention)
            )
    return splits


def rewrite_pairs(rewrites: Sequence[Rewritten]) -> Sources:
    return {
        "rewrites_good": [Example(r.source, text, 1) for r in rewrites for text in r.good],
        "rewrites_wrong": [Example(r.source, text, CHANGED) for r in rewrites for text in r.wrong],
    }


def _draw(examples: Sequence[Example], count: int, rng: random.Random) -> list[Example]:
    """No example comes again before all have come."""
    passes, rest = divmod(count, len(examples))
    return [*examples] * passes + rng.sample(examples, rest)


def _spoilt(faithful: Sequence[Example], rng: random.Random) -> Iterator[Example]:
    """Mostly the rewrite is spoilt, so that neither new wording nor old tells the label."""
    texts = [rng.choices(example[:2], [1, 4])[0] for example in faithful]
    docs = list(Parser().pipeline.pipe(texts))
    for example, doc in zip(faithful, docs, strict=True):
        if spoilt := spoil(doc, rng.choice(docs), rng):
            yield Example(example.first, *spoilt)


def _near_questions(duplicates: Sequence[Example], count: int) -> Iterator[Example]:
    """Questions that share a topic and some wording, but too little to be one question."""
    questions = [example.first for example in duplicates]
    vectors = TfidfVectorizer(sublinear_tf=True).fit_transform(questions)
    for at in range(min(count, len(questions))):
        likeness = (vectors @ vectors[at].toarray()[0]).round(2)
        if likeness.max(where=likeness < 1, initial=0) < 0.55:  # No duplicate of its own is here.
            yield Example(questions[at], questions[(likeness * (likeness < 1)).argmax()], 0.3)


def mix(public: Sources, rewrites: Sequence[Rewritten], count: int, rng: random.Random) -> Sources:
    """About `count` pairs, by source."""
    given = public | rewrite_pairs(rewrites)
    given["rewrites_wrong"] += [
        Example(rng.choice(r.good), text, CHANGED) for r in rewrites for text in r.wrong if r.good
    ]
    given["rewrites_good"] += [
        Example(one, other, 1)
        for r in rewrites
        if len(r.good) > 1
        for one, other in [rng.sample(r.good, 2)]
    ]
    given = {name: examples for name, examples in given.items() if examples}
    made = ["spoilt", "unrelated", "retyped", *["near_questions"] * ("quora" in given)]
    made += ["slips"] * ("rewrites_good" in given)
    shares = {name: _SHARES.get(name, _OTHER_SHARE) for name in [*given, *made]}
    counts = {name: round(count * share / sum(shares.values())) for name, share in shares.items()}
    drawn = {name: _draw(examples, counts[name], rng) for name, examples in given.items()}

    faithful = [e for name in drawn if name != "paws" for e in drawn[name] if e.retention > 0.91]
    drawn["spoilt"] = list(_spoilt(_draw(faithful, counts["spoilt"], rng), rng))
    drawn["unrelated"] = [
        Example(example.first, rng.choice(faithful).second, 0)
        for example in _draw(faithful, counts["unrelated"], rng)
    ]
    drawn["retyped"] = [
        Example(text, rng.choice([text.lower(), text]).rstrip(".!?"), 1)
        for text, _, _ in _draw(faithful, counts["retyped"], rng)
    ]
    if "quora" in given:
        questions = rng.sample(given["quora"], len(given["quora"]))
        near = _near_questions(questions, 8 * counts["near_questions"])
        drawn["near_questions"] = list(islice(near, counts["near_questions"]))
    if good := given.get("rewrites_good"):
        code = find_code([example.first for example in good])
        drawn["slips"] = [
            Example(example.first, *slip(example.second, rng.choice(good).first, code, rng))
            for example in _draw(good, counts["slips"], rng)
        ]
    return drawn
