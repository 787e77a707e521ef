"""Fills in the accuracy page."""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from pathlib import Path
from string import Template

import numpy as np

from whowrote import Detector
from whowrote.detect.result import DEFAULT_SENSITIVITY, FALSE_FLAG_RATES
from whowrote_training.evaluate.audit import about_ai, audit
from whowrote_training.evaluate.measures import Case, Share, accuracy, auroc, flagged, precision
from whowrote_training.evaluate.passages import passage_f1
from whowrote_training.evaluate.peer import PEER, peer_scores
from whowrote_training.evaluate.plot import plot_curves
from whowrote_training.evaluate.report import table
from whowrote_training.evaluate.slices import FORUM_PEOPLE, HEADLINES, Slice, by_source, with_label

_JOINED = 1500
_AUDITED = (3000, 600)  # people, AI
_PEER_PEOPLE, _PEER_ROWS = 3000, 300
_CACHE = Path("runs", "cache")

Picked = Mapping[Slice, Sequence[Case]]


def _sample(cases: Sequence[Case], count: int, seed: int) -> list[Case]:
    """By a hash of the text, so that a row more or less leaves the rest, and the peer's cache."""
    return sorted(cases, key=lambda case: sha256(f"{seed}{case.row.text}".encode()).digest())[
        :count
    ]


def peer_rows(picked: Picked, seed: int) -> Picked:
    """A sample of each slice. Those within the people's forum posts come from their sample."""
    people = _sample(picked[FORUM_PEOPLE], _PEER_PEOPLE, seed)
    return {
        each: each.pick(people)
        if (each.label, each.split) == ("human", "test")
        else _sample(cases, _PEER_ROWS, seed)
        for each, cases in picked.items()
    }


def _headlines(picked: Picked) -> str:
    rows = []
    for each, cases in picked.items():
        share, human = flagged(cases), each.label == "human"
        met = share.value <= each.target if human else share.value >= each.target
        target = f"{100 * each.target:g}%{' at most' * human}: {'met' if met else '**missed**'}"
        rows.append([each.name, f"`{each.split}`", share, target, each.baseline])
    return table(["Slice", "Split", "Flagged", "Target", "N-gram baseline"], rows)


def _compare(picked: Picked, image: Path, seed: int) -> str:
    """Draw the plot, and return the table of the peer's figures beside ours on the same rows."""
    sample = peer_rows(picked, seed)
    theirs = {
        each: peer_scores([case.row.text for case in cases], _CACHE)
        for each, cases in sample.items()
    }
    ours = {each: [-case.rate for case in cases] for each, cases in picked.items()}
    curves = {
        title: (scores[FORUM_PEOPLE], {k.name: v for k, v in scores.items() if k.label == "ai"})
        for title, scores in (("whowrote", ours), (PEER.split("/")[1], theirs))
    }
    plot_curves(curves, image)
    threshold = np.quantile(theirs[FORUM_PEOPLE], 1 - FALSE_FLAG_RATES[DEFAULT_SENSITIVITY])
    rows = [
        [each.name, flagged(cases), Share.of(bool(score > threshold) for score in theirs[each])]
        for each, cases in sample.items()
    ]
    return table(["Slice", "whowrote", "Peer"], rows)


def write_page(
    page: Path, detector: Detector, splits: Mapping[str, Sequence[Case]], seed: int
) -> None:
    picked = {each: cases for each in HEADLINES if (cases := each.pick(splits[each.split]))}
    test, unseen = splits["test"], splits["unseen"]
    people = picked[FORUM_PEOPLE]
    models = [case for each, cases in picked.items() if each.label == "ai" for case in cases]
    groups = [_sample(people, _AUDITED[0], seed), _sample(models, _AUDITED[1], seed)]
    joined = min(_JOINED, len(test))
    all_characters, prose_only = passage_f1(detector, [case.row for case in test], joined, seed)
    pairs = {name: (with_label(c, "human"), with_label(c, "ai")) for name, c in splits.items()}
    strangers = by_source(with_label(unseen, "human"))
    image = Path("images", f"{page.stem}.png")
    values = {
        "model": detector.name,
        "headlines": _headlines(picked),
        "sensitivities": table(
            [
                "Slice",
                *(f"`{level}` ({100 * rate:g}%)" for level, rate in FALSE_FLAG_RATES.items()),
            ],
            [
                [each.name, *(flagged(cases, level) for level in FALSE_FLAG_RATES)]
                for each, cases in picked.items()
            ],
        ),
        "overall": table(
            ["Split", "AUROC", "Accuracy", "Precision"],
            [
                [f"`{name}`", f"{auroc(*pair):.4f}", accuracy(*pair), precision(*pair)]
                for name, pair in pairs.items()
            ],
        ),
        "strangers": table(
            ["People in `unseen`", "Flagged"],
            [[f"`{source}`", flagged(cases)] for source, cases in strangers.items()],
        ),
        "joined": f"{joined:,}",
        "f1": f"{all_characters:.3f}",
        "prose_f1": f"{prose_only:.3f}",
        "audit": table(
            ["Change", "People flagged", "AI caught", "Flags gained or lost"],
            [[name, *shares, flips] for name, shares, flips in audit(detector, groups, seed)],
        ),
        "about_ai": flagged(about_ai(people)),
        "peer": PEER,
        "comparison": _compare(picked, page.parent / image, seed),
        "image": image.as_posix(),
        "polished": flagged(with_label(unseen, "mixed")),
        "short": flagged([case for case in models if case.result.words < 60]),
        "long": flagged([case for case in models if case.result.words >= 150]),
    }
    template = Template(Path(__file__).with_name("page.md").read_text(encoding="utf-8"))
    page.write_text(template.substitute(values), encoding="utf-8")
