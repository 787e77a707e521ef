"""T5, T5 with features, the SVM and BLEU alone, on the same rows."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from whowrote.translation.evidence import Evidence
from whowrote.translation.grams import Floats
from whowrote_training.translation.examples import Example, Ints
from whowrote_training.translation.t5 import T5, prompt

VARIANTS = {"T5": False, "T5 with features": True}


def _prompts(examples: Sequence[Example], evidence: Sequence[Evidence], shown: bool) -> list[str]:
    return [
        prompt(example, (e.against_reference["BLEU"], e.alone["noun density"]) if shown else None)
        for example, e in zip(examples, evidence, strict=True)
    ]


def sample_rows(examples: Sequence[Example], folds: Ints, modern: int, seed: int) -> Ints:
    """Of the first fold: every older row, and so many modern ones."""
    older = np.array([each.older for each in examples])
    drawn = np.random.default_rng(seed).permutation(np.flatnonzero((folds == 0) & ~older))
    return np.concatenate([np.flatnonzero((folds == 0) & older), np.sort(drawn[:modern])])


class Rivals:
    """The two T5 models. They learn from all folds but the first."""

    def __init__(
        self,
        examples: Sequence[Example],
        evidence: Sequence[Evidence],
        folds: Ints,
        base: str,
        steps: int,
        seed: int,
        work: Path,
    ) -> None:
        self._models = {}
        for name, shown in VARIANTS.items():
            lessons = zip(_prompts(examples, evidence, shown), examples, folds, strict=True)
            kept = [(text, example) for text, example, fold in lessons if fold]
            self._models[name] = T5(base, kept, steps, seed, work)

    def logits(
        self, examples: Sequence[Example], evidence: Sequence[Evidence]
    ) -> dict[str, Floats]:
        return {
            name: model.logits(_prompts(examples, evidence, VARIANTS[name]))
            for name, model in self._models.items()
        }
