"""Short runs on a small base that choose how anchors are found."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from whowrote.story.anchors import rake
from whowrote.story.storyteller import ADAPTER, Storyteller
from whowrote_training.adapters import export_adapter, load_base
from whowrote_training.likelihood import Encoder
from whowrote_training.stages import once
from whowrote_training.story import measure
from whowrote_training.story.fit import Extractor, fit
from whowrote_training.story.keybert import KeyBert
from whowrote_training.story.posts import Told
from whowrote_training.writing import local_writer

UNTUNED, NO_ANCHORS, RAKE, KEYBERT = "Untuned", "No anchors", "RAKE", "KeyBERT"
ANCHORS = 3
LAYERS = 6


@dataclass(frozen=True)
class Trials:
    base: str
    posts: int
    held_out: int
    seed: int


def extractor(method: str) -> Extractor:
    if method == KEYBERT:
        return KeyBert()
    return rake if method == RAKE else lambda text, count: []


def run_trials(
    train: Sequence[Told], dev: Sequence[Told], work: Path, plan: Trials
) -> dict[str, measure.Figures]:
    return {
        method: once(work / f"{method}.json", partial(_trial, method, train, dev, work, plan))
        for method in (UNTUNED, NO_ANCHORS, RAKE, KEYBERT)
    }


def winner(figures: dict[str, measure.Figures]) -> str:
    return min(RAKE, KEYBERT, key=lambda method: float(figures[method][measure.PERPLEXITY]))


def _trial(
    method: str, train: Sequence[Told], dev: Sequence[Told], work: Path, plan: Trials
) -> measure.Figures:
    folder, extract = work / method, extractor(method)
    folder.mkdir(exist_ok=True)
    if method == UNTUNED:
        model = load_base(plan.base)
    else:
        model = fit(plan.base, LAYERS, train, extract, plan.seed, folder / "checkpoint.pt")
        export_adapter(model, plan.base).save(folder / ADAPTER)
    anchors = [extract(post.text, ANCHORS) for post in dev]
    figures = measure.on_real_posts(model, Encoder(plan.base), dev, anchors, method != UNTUNED)
    if writer := local_writer(plan.base):
        stories = measure.write(Storyteller(writer, folder), dev, anchors, plan.seed)
        figures |= measure.overlaps(stories, dev)
    return figures
