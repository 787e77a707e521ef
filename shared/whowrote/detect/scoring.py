"""From the two models' evidence on each sentence to one score and the passages behind it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import BaseModel

from whowrote.detect.tokens import WINDOW
from whowrote.text.mapped import Span

# About 25 words. Less than that cannot flag a post, however it reads.
MIN_PART_TOKENS = 30


class Blend(BaseModel, frozen=True):
    """How evidence becomes a score, which is in log-odds. Training fits these on `dev`."""

    encoder: float
    ngrams: float
    bias: float
    seam_level: float
    """A sentence whose score is above this leans to AI."""
    seam_cost: float
    """The evidence, in log-odds times tokens, that a change of author must gain."""
    part_cost: float
    """What a part's score loses for being picked out of a longer post."""


@dataclass(frozen=True, slots=True)
class Evidence:
    """Running totals, so that entry `i` covers the sentences before sentence `i`."""

    tokens: list[int]
    encoder: list[float]
    ngrams: list[float]

    @property
    def sentences(self) -> int:
        return len(self.tokens) - 1

    def size(self, run: Span) -> int:
        return self.tokens[run[1]] - self.tokens[run[0]]

    def features(self, run: Span) -> tuple[float, float]:
        """The encoder's mean logit and the n-grams' score over a run of sentences."""
        (start, end), size = run, max(1, self.size(run))
        # N-gram evidence grows with the root of the length up to one window, and then no more,
        # or a slight lean would flag every long post.
        norm = math.sqrt(size * max(1, size / WINDOW))
        return (
            (self.encoder[end] - self.encoder[start]) / size,
            (self.ngrams[end] - self.ngrams[start]) / norm,
        )


def score_run(evidence: Evidence, run: Span, blend: Blend) -> float:
    encoder, ngrams = evidence.features(run)
    return blend.encoder * encoder + blend.ngrams * ngrams + blend.bias


def find_runs(evidence: Evidence, blend: Blend, costs: Sequence[float] = ()) -> list[Span]:
    """The runs of AI sentences in the best split of the post between two authors (Viterbi).
    `costs` can give each sentence its own cost for a seam before it."""
    human = ai = 0.0
    switches = []
    for index, cost in enumerate(costs or [blend.seam_cost] * evidence.sentences):
        run = (index, index + 1)
        gain = (score_run(evidence, run, blend) - blend.seam_level) * evidence.size(run)
        switches.append((ai - cost > human, human - cost > ai))
        human, ai = max(human, ai - cost), max(ai, human - cost) + gain
    runs, in_ai, end = [], ai > human, evidence.sentences
    for index in reversed(range(evidence.sentences)):
        if switches[index][in_ai] or index == 0:
            if in_ai:
                runs.append((index, end))
            in_ai, end = not in_ai, index
    return [run for run in reversed(runs) if evidence.size(run) >= MIN_PART_TOKENS]


def score_part(evidence: Evidence, run: Span, blend: Blend) -> float:
    # The more of a post there is to choose from, the better its best part looks by chance.
    choice = math.log(max(1, evidence.tokens[-1]) / max(1, evidence.size(run)))
    return score_run(evidence, run, blend) - blend.part_cost * math.sqrt(choice)


def score_post(evidence: Evidence, blend: Blend) -> tuple[float, list[Span]]:
    """The post's score, and the runs of sentences that are candidates for its passages."""
    whole, runs = (0, evidence.sentences), find_runs(evidence, blend)
    return max(score_part(evidence, run, blend) for run in (whole, *runs)), runs or [whole]


def probability(score: float) -> float:
    return round(0.5 + math.tanh(score / 2) / 2, 5)
