"""Everything that is set on `dev`: the gate, the blend of the two models, and the thresholds."""

import dataclasses
import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from tqdm import tqdm

from whowrote import SetupError
from whowrote.detect.calibration import MIN_POSTS, Calibration
from whowrote.detect.folder import Gate
from whowrote.detect.reader import Reader, strongest_stretch
from whowrote.detect.result import DEFAULT_SENSITIVITY, FALSE_FLAG_RATES
from whowrote.detect.scoring import Blend, Evidence, score_post
from whowrote.detect.tokens import split_windows, tokenize
from whowrote.detect.verdict import screen
from whowrote.text import Prose, extract_prose
from whowrote_training.detector.corpus import source_weight
from whowrote_training.joins import f1, join_rows
from whowrote_training.rows import Row

OPEN_GATE = Gate(below=-math.inf, logit=0)
_AI_BEHIND_GATE = 0.015
_JOINED_POSTS = 800
_SEAMS = {"seam_level": (-3, -2, -1, 0), "seam_cost": (20, 40, 80), "part_cost": (2, 3, 4)}

Scored = Sequence[tuple[Row, Prose]]


def scorable(rows: Sequence[Row]) -> Scored:
    """The rows that thresholds are set with. Raises before training if they are too few."""
    screened = (
        (row, screen(row.text)) for row in tqdm(rows, "Reading dev") if row.label != "mixed"
    )
    dev = [(row, prose) for row, prose in screened if isinstance(prose, Prose)]
    labels = Counter(row.label for row, _ in dev)
    if labels["human"] < MIN_POSTS or not labels["ai"]:
        raise SetupError(
            f"dev has {labels['human']:,} human and {labels['ai']:,} ai rows long enough to score."
            f" Thresholds need at least {MIN_POSTS:,} human rows, and some ai rows."
        )
    return dev


def _weights(dev: Scored) -> NDArray[np.float64]:
    """Sources count as they do in training, and each label sums to 1."""
    sizes = Counter((row.source, row.label) for row, _ in dev)
    ai = np.array([row.label == "ai" for row, _ in dev])
    weights = np.array(
        [
            source_weight(row.source, row.label == "ai", sizes[row.source, row.label])
            for row, _ in dev
        ]
    )
    weights /= np.where(ai, weights[ai].sum(), weights[~ai].sum())
    return weights


def fit_gate(reader: Reader, dev: Scored) -> Gate:
    """As high as leaves 1.5% of AI posts unread, which the n-grams would have outvoted anyway."""
    models = [(row, prose) for row, prose in dev if row.label == "ai"]
    people = [(row, prose) for row, prose in dev if row.label == "human"][::20]

    def windows(prose: Prose) -> list[tuple[float, NDArray[np.int32]]]:
        tokens = tokenize(reader.tokenizer, prose.texts)
        pieces = [tokens.ids[start:end] for start, end in split_windows(tokens)]
        return [(strongest_stretch(reader.ngrams.token_weights(ids)), ids) for ids in pieces]

    highest = [max(score for score, _ in windows(prose)) for _, prose in models]
    weights = _weights(models)
    below = float(np.quantile(highest, _AI_BEHIND_GATE, weights=weights, method="inverted_cdf"))
    skipped = [ids for _, prose in people for score, ids in windows(prose) if score < below]
    if not skipped:
        return Gate(below=-1e9, logit=0)
    logit = float(np.concatenate(reader.encoder.logits(skipped)).mean())
    return Gate(below=round(below, 3), logit=round(logit, 3))


def read_all(reader: Reader, posts: Sequence[Prose], title: str) -> list[Evidence]:
    chunks = tqdm(range(0, len(posts), 200), title, unit_scale=200, unit="post", mininterval=5)
    return [each for at in chunks for each in reader.read([p.texts for p in posts[at : at + 200]])]


def calibrate(dev: Scored, evidence: Sequence[Evidence], blend: Blend) -> Calibration:
    """On all the people's rows. Essays and news score higher than forum posts, and are checked
    too; leaving them out would double their false flags."""
    people = [
        (prose, read)
        for (row, prose), read in zip(dev, evidence, strict=True)
        if row.label == "human"
    ]
    return Calibration.fit([(prose.words, score_post(read, blend)[0]) for prose, read in people])


def fit_blend(reader: Reader, dev: Scored, evidence: Sequence[Evidence], seed: int) -> Blend:
    """Weigh the models by logistic regression; then search the seam settings for the best sum of
    AI posts caught and of F1 on joined posts, at the default sensitivity."""
    ai = np.array([row.label == "ai" for row, _ in dev])
    weights = _weights(dev)
    features = [each.features((0, each.sentences)) for each in evidence]
    # People weigh five times as much, to fit the blend near where the thresholds will lie.
    fit = LogisticRegression().fit(features, ai, weights * np.where(ai, 1, 5) * len(dev))
    encoder, ngrams = fit.coef_[0].round(4).tolist()
    bias = round(float(fit.intercept_[0]), 4)

    joins = join_rows([row for row, _ in dev], _JOINED_POSTS, seed)
    proses = [extract_prose(each.text) for each in joins]
    joined = read_all(reader, proses, "Joined posts")
    truths = [prose.sentences_in(join.ai) for join, prose in zip(joins, proses, strict=True)]
    rate = FALSE_FLAG_RATES[DEFAULT_SENSITIVITY]

    def merit(blend: Blend) -> float:
        calibration = calibrate(dev, evidence, blend)
        caught = sum(
            weights[at]
            for at in np.flatnonzero(ai).tolist()
            if calibration.human_rate(dev[at][1].words, score_post(evidence[at], blend)[0]) <= rate
        )
        right = found = wanted = 0
        for prose, read, (first, last) in zip(proses, joined, truths, strict=True):
            score, runs = score_post(read, blend)
            wanted += read.size((first, last))
            if calibration.human_rate(prose.words, score) <= rate:
                found += sum(map(read.size, runs))
                right += sum(max(0, read.size((max(a, first), min(b, last)))) for a, b in runs)
        return float(caught) + f1(right, found, wanted)

    best = Blend(
        encoder=encoder, ngrams=ngrams, bias=bias, seam_level=-2, seam_cost=40, part_cost=2
    )
    for name, values in tqdm(_SEAMS.items(), "Seams"):
        best = max((best.model_copy(update={name: float(each)}) for each in values), key=merit)
    return best


def tune(reader: Reader, dev: Scored, seed: int) -> tuple[Gate, Blend, Calibration]:
    reader = dataclasses.replace(reader, gate=fit_gate(reader, dev))
    evidence = read_all(reader, [prose for _, prose in dev], "Scoring dev")
    blend = fit_blend(reader, dev, evidence, seed)
    return reader.gate, blend, calibrate(dev, evidence, blend)
