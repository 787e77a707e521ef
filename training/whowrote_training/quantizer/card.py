"""The quantizer's card, with a plot of its clusters."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import numpy as np
from matplotlib import colormaps
from matplotlib.figure import Figure
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.feature_extraction import DictVectorizer
from sklearn.manifold import TSNE
from sklearn.metrics import homogeneity_score, silhouette_score
from spacy.tokens import Doc

from whowrote.paraphrase.codebook import Codebook
from whowrote.paraphrase.grammar import features, skeleton
from whowrote_training.evaluate.report import table

_PLOTTED = 1500


def _clause_order(doc: Doc) -> str:
    order = [token.dep_ for token in skeleton(doc) if token.dep_ in ("advcl", "ROOT")]
    return "none" if len(order) == 1 else order[0]


_TRAITS: dict[str, Callable[[Doc], object]] = {
    "Question or not": lambda doc: doc[-1].text == "?",
    "Clause order": _clause_order,
    "Voice": lambda doc: any(token.dep_ == "auxpass" for token in skeleton(doc)),
    "Length, in bands of ten tokens": lambda doc: len(doc) // 10,
}


def _plot(codebook: Codebook, found: Sequence[set[str]], codes: Sequence[int], path: Path) -> None:
    points = np.array([codebook.projection(each) for each in found])
    flat, labels = TSNE(random_state=0, max_iter=400).fit_transform(points), np.array(codes)
    figure = Figure((8, 6), layout="constrained")
    axes = figure.subplots()
    axes.scatter(flat[:, 0], flat[:, 1], s=8, c=colormaps["tab20"](labels % 20))
    for code in set(codes):
        x, y = np.median(flat[labels == code], axis=0)
        axes.text(x, y, codebook.codes[code].name, fontsize=8, ha="center")
    axes.set(title="Held-out sentences by code (t-SNE)", xticks=[], yticks=[])
    figure.savefig(path, dpi=90)


def _untrained_silhouette(codebook: Codebook, found: Sequence[set[str]]) -> float:
    matrix = DictVectorizer(sparse=False).fit_transform(dict.fromkeys(each, 1) for each in found)
    points = PCA(codebook.centres.shape[1], random_state=0).fit_transform(matrix)
    labels = KMeans(len(codebook.codes), random_state=0).fit_predict(points)
    return float(silhouette_score(points, labels))


def write_card(
    folder: Path,
    codebook: Codebook,
    sweep: Mapping[tuple[int, int], float],
    silhouette: float,
    trained_on: int,
    held: Sequence[Doc],
) -> None:
    found = [features(doc) for doc in held]
    codes = [codebook.index(each) for each in found]
    _plot(codebook, found[:_PLOTTED], codes[:_PLOTTED], folder / "clusters.png")
    used = Counter(codes)
    sizes, counts = (sorted(set(each)) for each in zip(*sweep, strict=True))
    listed = [
        [code.name, f"{used[at] / len(held):.1%}", f"`{code.pattern}`", code.example]
        for at, code in sorted(enumerate(codebook.codes), key=lambda each: -used[each[0]])
    ]
    traits = [
        [name, f"{homogeneity_score([trait(doc) for doc in held], codes):.0%}"]
        for name, trait in _TRAITS.items()
    ]
    swept = [[size, *(f"{sweep[size, count]:.2f}" for count in counts)] for size in sizes]
    text = f"""# Structure quantizer

Gives an English sentence one of {len(codebook.codes)} structure codes. spaCy's `en_core_web_sm`
turns it into pairs of dependency and part of speech; a small network projects those to
{codebook.centres.shape[1]} dimensions; k-means made the codes. It learnt from {trained_on:,}
sentences of people's posts, none of which is in this folder. The examples are model-written.

On {len(held):,} held-out sentences the **silhouette is {silhouette:.2f}**, with {len(used)} codes in
use. That is high by design: the projection is trained to draw together the sentences that simple
grammar rules put in one form. With principal components in its place, the silhouette is
{_untrained_silhouette(codebook, found):.2f}. A wrong parse gives a wrong code.

{table(["Code", "Share", "Typical pattern", "Example"], listed)}

![The clusters](clusters.png)

How much of each trait the code tells (homogeneity). A sentence has one code, so a passive question
counts as a question.

{table(["Trait", "Told by the code"], traits)}

The sizes were chosen by silhouette, on other held-out sentences:

{table(["Dimensions", *(f"{count} codes" for count in counts)], swept)}
"""  # noqa: E501
    (folder / "README.md").write_text(text, encoding="utf-8")
