"""Rates with their intervals, and the other figures of a slice."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from scipy.stats import binomtest
from sklearn.metrics import roc_auc_score

from whowrote import Detection, Sensitivity
from whowrote.detect.result import DEFAULT_SENSITIVITY, FALSE_FLAG_RATES
from whowrote_training.rows import Row


class Case(NamedTuple):
    """A row that was scored."""

    row: Row
    result: Detection

    @property
    def rate(self) -> float:
        return 1.0 if self.result.human_rate is None else self.result.human_rate


class Share(NamedTuple):
    hits: int
    total: int

    @classmethod
    def of(cls, flags: Iterable[bool]) -> Self:
        flags = list(flags)
        return cls(sum(flags), len(flags))

    @property
    def value(self) -> float:
        return self.hits / self.total

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%."""
        low, high = binomtest(self.hits, self.total).proportion_ci(method="wilson")
        return float(low), float(high)

    def __str__(self) -> str:
        if not self.total:
            return "no rows"
        digits = 2 if self.value < 0.05 else 1
        value, low, high = (f"{100 * each:.{digits}f}" for each in (self.value, *self.interval))
        return f"{value}% ({self.hits:,} of {self.total:,}; {low} to {high})"


def flagged(cases: Sequence[Case], sensitivity: Sensitivity = DEFAULT_SENSITIVITY) -> Share:
    return Share.of(case.rate <= FALSE_FLAG_RATES[sensitivity] for case in cases)


def auroc(people: Sequence[Case], models: Sequence[Case]) -> float:
    labels = [False] * len(people) + [True] * len(models)
    return float(roc_auc_score(labels, [case.result.score for case in (*people, *models)]))


def accuracy(people: Sequence[Case], models: Sequence[Case]) -> Share:
    right = len(people) - flagged(people).hits + flagged(models).hits
    return Share(right, len(people) + len(models))


def precision(people: Sequence[Case], models: Sequence[Case]) -> Share:
    return Share(flagged(models).hits, flagged(models).hits + flagged(people).hits)
