"""Posts with two authors, made by joining a person's row and a model's."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from whowrote.text.mapped import Span
from whowrote_training.rows import Row


@dataclass(frozen=True)
class Joined:
    text: str
    ai: Span


def join_rows(rows: Sequence[Row], count: int, seed: int) -> list[Joined]:
    """`count` random pairs, the person first in every other one."""
    rng = random.Random(seed)
    people = [row.text for row in rows if row.label == "human"]
    # A row that was cut inside a code fence would turn all that follows it into code.
    models = [row.text for row in rows if row.label == "ai" and row.text.count("```") % 2 == 0]
    joined = []
    for index in range(count if people and models else 0):
        human, ai = rng.choice(people), rng.choice(models)
        if index % 2:
            joined.append(Joined(f"{ai}\n\n{human}", (0, len(ai))))
        else:
            joined.append(Joined(f"{human}\n\n{ai}", (len(human) + 2, len(human) + 2 + len(ai))))
    return joined


def f1(right: float, found: float, wanted: float) -> float:
    return 2 * right / (found + wanted) if found + wanted else 0.0
