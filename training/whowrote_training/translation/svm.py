"""The second stage: for each mode, kernel SVMs on the features, calibrated on held-out folds."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.linalg import block_diag
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

from whowrote.translation.features import INPUTS, PARTS, Features, Mode, vector
from whowrote.translation.grams import Floats
from whowrote.translation.model import Kernel, Svm, mixed
from whowrote_training.translation.examples import FOLDS, Ints, Mask


class Shape(NamedTuple):
    centres: int
    """Modern rows in the kernel."""
    cost: float
    """Of the modern SVM."""
    linear: float
    """The scale of a linear kernel that is added to the Gaussian one."""


# Of the candidate alone, a few features say nearly everything, and the Gaussian kernel adds noise.
SHAPES: dict[Mode, Shape] = {
    "candidate": Shape(300, 0.02, 0.25),
    "source": Shape(600, 0.3, 0.06),
    "reference": Shape(600, 0.4, 0.04),
    "all": Shape(1300, 0.7, 0),
}
OLDER_CENTRES = 150
# Older rows are few, and all from Chinese. With the source to tell that, they count 8 times, which
# makes the two eras equally likely for a Chinese source.
OLDER_WEIGHT = 8


def _head(
    points: Floats, labels: Mask, weights: Floats, folds: Ints, cost: float, seed: int
) -> tuple[Floats, float, Floats]:
    """The weights and bias of a calibrated logit, and each row's from the other folds' SVM."""
    margins, slopes, offsets = np.zeros(len(points)), [], []
    for fold in range(FOLDS):
        rows, held = (folds != fold) & (weights > 0), folds == fold
        svm = LinearSVC(C=cost, tol=0.1, dual=True, random_state=seed)
        svm.fit(points[rows], labels[rows], weights[rows])
        margins[held] = points[held] @ svm.coef_[0] + svm.intercept_[0]
        slopes.append(svm.coef_[0])
        offsets.append(svm.intercept_[0])
    platt = LogisticRegression(C=100).fit(margins[:, None], labels, weights)
    scale, shift = platt.coef_[0, 0], platt.intercept_[0]
    return scale * np.mean(slopes, 0), scale * np.mean(offsets) + shift, scale * margins + shift


def _train(
    vectors: Floats, machine: Mask, older: Mask, folds: Ints, mode: Mode, seed: int
) -> tuple[Svm, Floats]:
    shape, older_weight = SHAPES[mode], OLDER_WEIGHT if "source" in INPUTS[mode] else 1
    draw = np.random.default_rng(seed)
    eras = (np.flatnonzero(~older), shape.centres), (np.flatnonzero(older), OLDER_CENTRES)
    chosen = np.concatenate([draw.permutation(rows)[:count] for rows, count in eras])
    mean, spread = vectors.mean(axis=0), vectors.std(axis=0) + 1e-4
    standard = Kernel(mean, spread, np.zeros(0, np.float16)).standard(vectors)
    # Sixteenths compress to half the size, and a centre may be anywhere.
    kernel = Kernel(mean, spread, (np.round(standard[chosen] * 16) / 16).astype(np.float16))
    # Nyström's method: in these coordinates a linear SVM is a kernel SVM.
    values, axes = np.linalg.eigh(kernel.likeness(kernel.centres.astype(np.float64)))
    whiten = axes[:, values > 1e-4] / np.sqrt(values[values > 1e-4])
    whiten = block_diag(whiten, shape.linear * np.eye(len(mean)))
    points = np.hstack([kernel.likeness(standard), standard]) @ whiten
    middle = points.mean(axis=0)
    points -= middle
    heads = (
        _head(points, machine, (~older).astype(float), folds, shape.cost, seed),
        _head(points, machine, older.astype(float), folds, 1.0, seed),
        _head(points, older, np.where(older, older_weight, 1.0), folds, 1.0, seed),
    )
    slopes, bias, held_out = (np.array(part).T for part in zip(*heads, strict=True))
    svm = Svm(mean, spread, kernel.centres, whiten @ slopes, bias - middle @ slopes)
    return svm, mixed(held_out)


def train_svms(
    found: Sequence[Features], machine: Mask, older: Mask, folds: Ints, seed: int
) -> tuple[dict[Mode, Svm], dict[Mode, Floats]]:
    """Also each row's held-out logit. A row whose source is not usable falls back, as a user's."""
    svms: dict[Mode, Svm] = {}
    logits: dict[Mode, Floats] = {}
    fallbacks: dict[Mode, Mode] = {"source": "candidate", "all": "reference"}
    for mode in PARTS:
        rows = np.array([mode in each for each in found])
        vectors = np.array([vector(each, mode) for each in found if mode in each])
        svms[mode], held_out = _train(vectors, machine[rows], older[rows], folds[rows], mode, seed)
        logits[mode] = logits[fallbacks[mode]].copy() if mode in fallbacks else np.zeros(len(rows))
        logits[mode][rows] = held_out
    return svms, logits


def bleu_alone(bleu: Floats, machine: Mask, older: Mask, folds: Ints) -> Floats:
    """Held-out logits of the baseline. It is told each row's era, since the slope reverses."""
    logits = np.zeros(len(bleu))
    for era in (older, ~older):
        for fold in range(FOLDS):
            rows, held = era & (folds != fold), era & (folds == fold)
            line = LogisticRegression(C=100).fit(bleu[rows, None], machine[rows])
            logits[held] = bleu[held] * line.coef_[0, 0] + line.intercept_[0]
    return logits
