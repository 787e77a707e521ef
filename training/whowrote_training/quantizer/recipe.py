"""From people's posts to a quantizer's folder: sweep the sizes, keep the best, and measure it."""

from collections import Counter
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_score
from spacy.tokens import Doc
from tqdm import tqdm

from whowrote import SetupError
from whowrote.paraphrase.codebook import Code, Codebook, Projection
from whowrote.paraphrase.grammar import Parser, features, pair, skeleton
from whowrote_training.paraphrase.forum import forum_sentences
from whowrote_training.quantizer.card import write_card
from whowrote_training.quantizer.forms import FORMS, form_of
from whowrote_training.quantizer.projection import fit_projection

_DIMENSIONS = (4, 8, 16)
_CODES = (8, 16, len(FORMS), 24, 32)
_FEWEST_CODES = 16
_HELD_OUT = 3000


@dataclass(frozen=True)
class Parsed:
    docs: list[Doc]
    features: list[set[str]]
    forms: list[int]


def _parse(parser: Parser, sentences: list[str]) -> Parsed:
    docs = list(tqdm(parser.parse(sentences), "Parsing", len(sentences), mininterval=5))
    return Parsed(docs, [features(doc) for doc in docs], [form_of(doc) for doc in docs])


def _name_codes(train: Parsed, labels: list[int], count: int) -> list[Code]:
    """Each code takes the name of its commonest form, and that form's commonest pattern."""
    codes: list[Code] = []
    for code in range(count):
        members = [at for at, label in enumerate(labels) if label == code]
        form = Counter(train.forms[at] for at in members).most_common(1)[0][0]
        patterns = Counter(
            " ".join(pair(token) for token in skeleton(train.docs[at]) if not token.is_punct)
            for at in members
            if train.forms[at] == form
        )
        named, pattern = FORMS[form], patterns.most_common(1)[0][0]
        twins = sum(each.example == named.example for each in codes)
        name = f"{named.name} {twins + 1}" if twins else named.name
        codes.append(
            Code(name=name, instruction=named.instruction, pattern=pattern, example=named.example)
        )
    return codes


def _cluster(projection: Projection, train: Parsed, count: int, seed: int) -> Codebook:
    points, sizes = np.array([projection(each) for each in train.features]), Counter(train.forms)
    # Each form weighs the same, or the common ones would take all the codes.
    weights = [1 / sizes[form] for form in train.forms]
    means = KMeans(count, n_init=3, random_state=seed).fit(points, sample_weight=weights)
    return Codebook(projection, means.cluster_centers_, _name_codes(train, means.labels_, count))


def _silhouette(codebook: Codebook, held: Parsed) -> float:
    points = [codebook.projection(each) for each in held.features]
    return float(silhouette_score(points, [codebook.index(each) for each in held.features]))


def train_quantizer(
    train: list[Path], dev: list[Path], out: Path, sentences: int, steps: int, seed: int
) -> str:
    parser = Parser()
    single = forum_sentences(train, sentences, seed)
    # A rewrite may split its sentence in two, so some examples are two sentences.
    double = [
        f"{first} {second}" for first, second in zip(single[::40], single[1::40], strict=False)
    ]
    learn = _parse(parser, single + double)
    held = forum_sentences(dev, 2 * _HELD_OUT, seed)
    if min(len(learn.docs), len(held)) < 200:
        raise SetupError("--train and --dev each need 200 or more people's posts.")
    choose, report = _parse(parser, held[::2]), _parse(parser, held[1::2])
    projections = {
        size: fit_projection(learn.features, learn.forms, size, steps, seed) for size in _DIMENSIONS
    }
    books = {
        (size, count): _cluster(projections[size], learn, count, seed)
        for size, count in tqdm(list(product(_DIMENSIONS, _CODES)), "Sweep")
    }
    sweep = {sizes: _silhouette(book, choose) for sizes, book in books.items()}
    best = max((sizes for sizes in sweep if sizes[1] >= _FEWEST_CODES), key=sweep.__getitem__)
    books[best].save(out)
    codebook = Codebook.load(out)
    silhouette = _silhouette(codebook, report)
    write_card(out, codebook, sweep, silhouette, len(learn.docs), report.docs)
    return f"Wrote {best[1]} codes in {best[0]} dimensions to {out}. Silhouette: {silhouette:.3f}"
