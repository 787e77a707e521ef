"""The figures on a paraphraser's card. Each function gives rows of a name and a figure."""

import random
import re
from collections.abc import Sequence
from itertools import islice
from statistics import fmean, stdev
from threading import Event

import numpy as np
from tqdm import tqdm

from whowrote import Detector
from whowrote.paraphrase.checks import bleu
from whowrote.paraphrase.paraphraser import Paraphraser
from whowrote.paraphrase.rewriter import Source
from whowrote.paraphrase.suits import uniform
from whowrote_training.evaluate.measures import Share
from whowrote_training.paraphrase.adversary import play
from whowrote_training.paraphrase.discriminator import Discriminator
from whowrote_training.paraphrase.forum import well_formed
from whowrote_training.paraphrase.judges import ENTAILMENT, entail_both_ways, perplexities

Figures = list[tuple[str, str]]
Sources = Sequence[tuple[str, Source]]


def _richness(text: str) -> float:
    words = re.findall(r"\w+", text.lower())
    return len(set(words)) / len(words)


def _told_apart(
    discriminator: Discriminator, people: Sequence[Sequence[str]], ours: Sequence[Sequence[str]]
) -> Share:
    """Accuracy on texts given as their sentences, by the mean opinion."""
    return Share.of(
        (fmean(discriminator.opinions(sentences)) > 0.5) == human
        for texts, human in ((people, True), (ours, False))
        for sentences in texts
    )


def on_sentences(
    paraphraser: Paraphraser, discriminator: Discriminator, sources: Sources, seed: int
) -> tuple[Figures, list[tuple[str, str]]]:
    """Also gives each sentence that got a rewrite, with its best one."""
    rng = np.random.default_rng(seed)
    ranked = [paraphraser.rank(source, rng, Event()) for _, source in tqdm(sources, "Sentences")]
    done = [(*each, best[0]) for each, best in zip(sources, ranked, strict=True) if best]
    figures = [("Sentences that get a rewrite", str(Share(len(done), len(sources))))]
    if not done:
        return figures, []
    pairs = [(text, best.text) for text, _, best in done]
    sides = list(zip(*pairs, strict=True))
    scores = [bleu(*pair) for pair in pairs]
    richness = [fmean(map(_richness, side)) for side in sides]
    theirs, ours = perplexities(*sides)
    measured = {
        "BLEU against the source: mean; highest": f"{fmean(scores):.0f}; {max(scores):.0f}",
        "Mean retention": f"{fmean(best.retention for *_, best in done):.3f}",
        f"Entailment both ways, by `{ENTAILMENT}`": Share.of(entail_both_ways(pairs)),
        "In the structure asked for": Share.of(best.code == best.asked for *_, best in done),
        "In another structure than the source": Share.of(b.code != s.code for _, s, b in done),
        "Alternatives for a sentence": f"{fmean(len(best) for best in ranked if best):.1f}",
        "Distinct words over words: rewrites; sources": f"{richness[1]:.2f}; {richness[0]:.2f}",
        "GPT-2 perplexity: rewrites; sources": f"{ours:.0f}; {theirs:.0f}",
        "Discriminator's accuracy, on sentences": _told_apart(
            discriminator, [[a] for a, _ in pairs], [[b] for _, b in pairs]
        ),
    }
    return figures + [(name, str(figure)) for name, figure in measured.items()], pairs


def against_uniform(
    paraphraser: Paraphraser, discriminator: Discriminator, sources: Sources, seed: int
) -> Figures:
    """Each sentence is tried in every structure, and both matrices weigh those same rewards."""
    rewriter, rng = paraphraser.rewriter, random.Random(seed)
    flat = uniform(rewriter.codebook.codes)
    asked = np.flatnonzero(flat[0]).tolist()
    rewards = np.array(
        [play(rewriter, discriminator, each, asked, rng)[0] for _, each in tqdm(sources, "Matrix")]
    )
    rows = np.ix_([source.code for _, source in sources], asked)
    learned, even = ((each[rows] * rewards).sum(axis=1) for each in (paraphraser.chances, flat))
    margin = 1.96 * stdev((learned - even).tolist()) / len(sources) ** 0.5
    figure = f"{learned.mean():.3f}; {even.mean():.3f} (the gap ± {margin:.3f})"
    return [(f"Mean reward on {len(sources)} sentences: learned matrix; uniform", figure)]


def _paragraphs(posts: Sequence[str], count: int) -> list[list[str]]:
    split = (list(islice(well_formed(post), 4)) for post in posts)
    return list(islice((each for each in split if len(" ".join(each).split()) >= 60), count))


def _reworded(paraphraser: Paraphraser, paragraphs: list[list[str]], seed: int) -> list[list[str]]:
    return [
        [paraphraser.paraphrase(sentence, seed=seed).text for sentence in sentences]
        for sentences in tqdm(paragraphs, "Paragraphs")
    ]


def on_paragraphs(
    paraphraser: Paraphraser,
    discriminator: Discriminator,
    posts: Sequence[str],
    count: int,
    seed: int,
    ai: bool,
) -> Figures:
    """What the detector, and for people's posts the discriminator, make of reworded paragraphs."""
    if not (before := _paragraphs(posts, count)):
        return []
    after, detector = _reworded(paraphraser, before, seed), Detector()
    flagged = [
        Share.of(result.flagged for result in detector.detect_many([" ".join(p) for p in side]))
        for side in (before, after)
    ]
    whose = "AI" if ai else "People's"
    figures = [(f"{whose} paragraphs flagged: as written; reworded", f"{flagged[0]}; {flagged[1]}")]
    if not ai:
        accuracy = _told_apart(discriminator, before, after)
        figures.insert(0, ("Discriminator's accuracy, on paragraphs", str(accuracy)))
    return figures
