"""How well the highlights find the AI part of a post with two authors."""

from collections.abc import Sequence

import numpy as np

from whowrote import Detector
from whowrote.text import extract_prose
from whowrote_training.joins import f1, join_rows
from whowrote_training.rows import Row
from whowrote_training.scoring import detect_all


def passage_f1(detector: Detector, rows: Sequence[Row], count: int, seed: int) -> list[float]:
    """Character F1 over all the joined posts: on every character, and on those of prose alone."""
    joins = join_rows(rows, count, seed)
    totals = np.zeros((2, 3))
    results = detect_all(detector, [join.text for join in joins], "Joined posts")
    for join, result in zip(joins, results, strict=True):
        wanted, found, is_prose = np.zeros((3, len(join.text)), bool)
        wanted[slice(*join.ai)] = True
        for passage in result.passages:
            found[passage.start : passage.end] = True
        prose = extract_prose(join.text)
        for sentence in prose.sentences:
            is_prose[slice(*prose.mapped.source(*sentence))] = True
        counted = np.stack([wanted & found, found, wanted])
        totals += [counted.sum(axis=1), counted[:, is_prose].sum(axis=1)]
    return [f1(*each) for each in totals]
