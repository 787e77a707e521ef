import numpy as np
import pytest

import whowrote
from whowrote.detect.calibration import Calibration
from whowrote.detect.result import FALSE_FLAG_RATES
from whowrote.detect.scoring import Blend, Evidence, find_runs, score_post
from whowrote_training.rows import read_rows

BLEND = Blend(encoder=1, ngrams=0, bias=0, seam_level=0, seam_cost=40, part_cost=2)


def evidence(logits, tokens=20):
    totals = np.cumsum([0, *logits]) * tokens
    return Evidence(
        list(range(0, tokens * len(totals), tokens)), totals.tolist(), [0] * len(totals)
    )


@pytest.mark.parametrize(
    ("logits", "runs"),
    [
        ([5, 5, 5], [(0, 3)]),
        ([-5, -5, -5], []),
        ([-5, -5, 5, 5], [(2, 4)]),
        ([5, 5, -1, 5, 5], [(0, 5)]),
        ([5, 5, -5, -5, 5, 5], [(0, 2), (4, 6)]),
        ([-5, -5, 9, -5, -5], []),
    ],
)
def test_runs(logits, runs):
    assert find_runs(evidence(logits), BLEND) == runs


def test_the_same_part_counts_for_less_in_a_longer_post():
    short, long = (score_post(evidence([-5] * n + [6] * 3), BLEND)[0] for n in (3, 300))
    assert 6 > short > long


@pytest.mark.parametrize("rate", FALSE_FLAG_RATES.values())
def test_each_length_is_flagged_at_its_stated_rate_or_a_little_less(rate):
    rng = np.random.default_rng(0)
    centres = {40: 0, 100: -3, 200: 2}

    def posts(count):
        return [(words, s) for words, at in centres.items() for s in rng.logistic(at, 1, count)]

    calibration = Calibration.fit(posts(20_000))
    fresh = np.array([calibration.human_rate(*post) for post in posts(40_000)]).reshape(3, -1)
    shares = (fresh <= rate).mean(axis=1)
    assert (shares > rate / 3).all()
    assert (shares < rate * 1.4).all()


def test_a_thin_band_joins_its_neighbour():
    posts = [(40, at / 10) for at in range(2000)] + [(400, 1.0)] * 5
    assert [band.from_words for band in Calibration.fit(posts).bands] == [30]


def test_too_few_posts_to_calibrate(detector, person, tmp_path):
    with pytest.raises(whowrote.SetupError, match="Only 20 of these posts"):
        detector.calibrate([person] * 20 + ["short"], tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_learners_and_polished_experts_are_not_flagged(detector, labelled_data):
    learners = read_rows([labelled_data / "unseen" / "learner_ellipse.jsonl.xz"])
    answers = read_rows([labelled_data / "test" / "so_java_long_answers.jsonl.xz"])
    for rows in (learners[:200], [row for row in answers if row.polished][:200]):
        results = detector.detect_many([row.text for row in rows])
        assert len(results) > 50
        assert sum(result.flagged for result in results) <= 2
