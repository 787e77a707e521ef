"""Runs of sentences with one label, which stand in for documents."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize_scalar

from whowrote.translation.features import Mode
from whowrote.translation.grams import Floats
from whowrote.translation.model import Settings, pooled
from whowrote_training.translation.examples import Example, Ints, is_machine

SIZES = (1, 2, 3, 5, 10, 20)


def runs_of(examples: Sequence[Example], size: int, one_system: bool = False) -> Ints:
    """A row of indices for each run of modern rows. Runs do not overlap.

    They are consecutive rows of a group or, with `one_system`, one translator's or engine's next.
    """
    members = defaultdict(list)
    for index, each in enumerate(examples):
        if not each.older:
            place = (each.source, each.lang_pair, each.system) if one_system else each.group
            members[place, each.label].append(index)
    whole = [index for rows in members.values() for index in rows[: len(rows) // size * size]]
    return np.array(whole, np.intp).reshape(-1, size)


def tune_settings(examples: Sequence[Example], logits: dict[Mode, Floats]) -> Settings:
    """Fit the pooling to held-out logits, and quote the worse accuracy of the two kinds of run."""
    signs = np.where(is_machine(examples), 1, -1)
    runs = {size: [runs_of(examples, size, kind) for kind in (False, True)] for size in SIZES}
    right = [(signs * each)[run] for each in logits.values() for kind in runs[10] for run in kind]

    def loss(likeness: float) -> float:
        return float(np.logaddexp(0, [-pooled(run, likeness) for run in right]).sum())

    return Settings(
        likeness=round(minimize_scalar(loss, bounds=(0.02, 1)).x, 4),
        accuracy={
            mode: {
                size: round(min(((signs * each)[kind].sum(axis=1) > 0).mean() for kind in kinds), 2)
                for size, kinds in runs.items()
                if all(map(len, kinds))
            }
            for mode, each in logits.items()
        },
    )
