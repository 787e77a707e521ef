"""Measure a retention model through the library's own code."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel
from scipy.stats import pearsonr
from sklearn.metrics import roc_auc_score

from whowrote.paraphrase.retention import Retention
from whowrote_training.retention.examples import Example, Sources

_THRESHOLDS = (0.5, 0.7, 0.8, 0.85, 0.9, 0.95)


class Cut(BaseModel):
    threshold: float
    faithful_kept: float | None
    wrong_kept: float | None
    precision: float | None
    mean_kept: float | None


class Figures(BaseModel):
    """Rated pairs have an error and a correlation; yes-or-no pairs have the rest."""

    pairs: int
    mse: float | None = None
    pearson: float | None = None
    auc: float | None = None
    faithful_mean: float | None = None
    wrong_mean: float | None = None
    cuts: list[Cut] | None = None


def _mean(values: NDArray[np.floating] | NDArray[np.bool_]) -> float | None:
    return round(float(values.mean()), 4) if len(values) else None


def _figures(model: Retention, examples: Sequence[Example]) -> Figures:
    scores = np.array(model.score([(each.first, each.second) for each in examples]))
    truth = np.array([each.retention for each in examples])
    if len(set(truth)) > 2:
        pearson = round(pearsonr(scores, truth)[0], 4)
        return Figures(pairs=len(truth), mse=_mean((scores - truth) ** 2), pearson=pearson)
    faithful = truth > 0.5
    cuts = [
        Cut(
            threshold=threshold,
            faithful_kept=_mean(kept[faithful]),
            wrong_kept=_mean(kept[~faithful]),
            precision=_mean(faithful[kept]),
            mean_kept=_mean(scores[kept]),
        )
        for threshold in _THRESHOLDS
        for kept in [scores >= threshold]
    ]
    return Figures(
        pairs=len(truth),
        auc=round(roc_auc_score(faithful, scores), 4),
        faithful_mean=_mean(scores[faithful]),
        wrong_mean=_mean(scores[~faithful]),
        cuts=cuts,
    )


def measure(model: Retention, sources: Sources) -> dict[str, Figures]:
    """A source whose pairs all have one label cannot show a ranking, and is left out."""
    return {
        name: _figures(model, examples)
        for name, examples in sources.items()
        if len({each.retention for each in examples}) > 1
    }
