"""The first stage: linear SVMs over runs of words, letters and grammar, and the dictionary.

Each is trained once for each fold, without that fold's rows.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.svm import LinearSVC

from whowrote.translation.evidence import Evidence
from whowrote.translation.features import Tables
from whowrote.translation.grams import Floats, Keys, Table, text_grams, unit_grams
from whowrote.translation.words import Source, Words
from whowrote_training.translation.dictionary import Alignments
from whowrote_training.translation.examples import FOLDS, Ints, Mask

PAIR_WEIGHT = 0.175  # Other test sets' translators and engines teach less than these rows do.
FAMILIAR = 3  # Sources that a unit must be in.
ALWAYS = -1  # The fold of what is never held out.


@dataclass(frozen=True)
class Linear:
    cost: float
    smoothing: float
    """Runs are scaled by how one-sided they are, after this count is added to each side."""
    size: int
    """How many weights are kept."""


LINEAR = {
    "words": Linear(2, 8, 150_000),
    "letters": Linear(1, 5, 70_000),
    "grammar": Linear(0.6, 5, 50_000),
    "older grammar": Linear(2, 3, 25_000),
    "older words": Linear(2, 3, 15_000),
    "era": Linear(0.3, 20, 30_000),
    "era of source": Linear(1, 10, 20_000),
}


def _largest(table: Table, size: int) -> Table:
    kept = np.sort(np.argsort(-np.abs(table.values), kind="stable")[:size])
    kept = kept[table.values[kept] != 0]
    return Table(table.keys[kept], table.values[kept])


def _linear(
    plan: Linear, grams: Sequence[Keys], labels: Mask, weights: Floats, folds: Ints, seed: int
) -> Iterator[Table]:
    sizes = np.array([len(each) for each in grams])
    keys, columns, counts = np.unique(
        np.concatenate(grams), return_inverse=True, return_counts=True
    )
    cells = np.repeat(1 / np.sqrt(np.maximum(sizes, 1)), sizes)
    matrix = csr_matrix((cells, columns, np.cumsum([0, *sizes])))[:, counts >= 3]
    keys = keys[counts >= 3]
    for fold in range(FOLDS):
        rows = (folds != fold) & (weights > 0)
        lessons, label, weight = matrix[rows], labels[rows], weights[rows]
        yes, no = ((lessons > 0).T @ (weight * side) + plan.smoothing for side in (label, ~label))
        scale = 0.25 + np.abs(np.log(yes / no))
        lessons.data *= scale[lessons.indices]
        svm = LinearSVC(C=plan.cost, tol=0.1, dual=True, fit_intercept=False, random_state=seed)
        values = svm.fit(lessons, label, weight).coef_[0] * scale
        yield _largest(Table(keys, values.astype(np.float32)), plan.size)


def _balanced(labels: Mask) -> Floats:
    return np.where(labels, (~labels).sum() / labels.sum(), 1.0)


def _dictionaries(
    evidence: Sequence[Evidence], machine: Mask, older: Mask, folds: Ints
) -> Iterator[dict[str, Table]]:
    """It is to be a modern machine's dictionary, so those count twice and older ones not at all."""
    lessons: dict[tuple[str, ...], tuple[tuple[Source, Words], int, float]] = {}
    sources: dict[str, tuple[Keys, int]] = {}
    for each, by_machine, old, fold in zip(evidence, machine, older, folds, strict=True):
        words, reference, source = each.segment
        if source and source.units and reference:
            sources[source.characters] = np.unique(unit_grams(source.units)), fold
            for text, weight in ((words, 2 * (not old) if by_machine else 1), (reference, 1)):
                lessons.setdefault((source.characters, *text), ((source, text), fold, weight))
    pairs, places, weights = zip(*lessons.values(), strict=True)
    alignments = Alignments(pairs)
    for fold in range(FOLDS):
        units = np.concatenate([keys for keys, place in sources.values() if place != fold])
        keys, counts = np.unique(units, return_counts=True)
        keys = keys[counts >= FAMILIAR]
        yield {
            "dictionary": alignments.dictionary(np.array(places) != fold, np.array(weights)),
            "familiar": Table(keys, np.ones(len(keys), np.float32)),
        }


def train_tables(
    evidence: Sequence[Evidence],
    machine: Mask,
    older: Mask,
    folds: Ints,
    pairs: Sequence[tuple[Words, Words]],
    seed: int,
) -> list[Tables]:
    """`pairs` are further translations: a machine's, and a person's of the same sentence."""
    found: list[dict[str, Table]] = list(_dictionaries(evidence, machine, older, folds))

    def add(name: str, grams: Sequence[Keys], labels: Mask, weights: Floats, where: Ints) -> None:
        trained = _linear(LINEAR[name], grams, labels, weights, where, seed)
        for tables, table in zip(found, trained, strict=True):
            tables[name] = table

    # A reference is a person's too. Each segment weighs the same on both sides, so its topic
    # says nothing: 1 for the machine, and a half each for the person and the reference.
    extra = [Counter(tuple(pair[side]) for pair in pairs) for side in (0, 1)]
    grams = [each.grams for each in evidence] + [each.reference_grams for each in evidence]
    grams += [text_grams(list(words)) for side in extra for words in side]
    labels = np.r_[machine, np.zeros_like(machine), np.repeat([True, False], [*map(len, extra)])]
    counts = np.array([count for side in extra for count in side.values()])
    weights = np.r_[(1 + machine) / 2 * ~older, machine / 2 * ~older, PAIR_WEIGHT * counts]
    where = np.r_[folds, folds, np.full(len(counts), ALWAYS)]
    for name in ("words", "letters"):
        add(name, [each[name] for each in grams], labels, weights, where)

    words, grammar = [each["words"] for each in grams], [each.grammar for each in evidence]
    add("grammar", grammar, machine, (~older).astype(float), folds)
    add("older grammar", grammar, machine, older.astype(float), folds)
    add("older words", words[: len(evidence)], machine, older.astype(float), folds)
    eras = np.r_[older, older, np.zeros(len(counts), bool)]
    # The further pairs are modern, and show that news from China need not be old.
    add("era", words, eras, _balanced(eras), where)
    sources = [each.segment.source for each in evidence]
    units = [np.unique(unit_grams(source.units if source else [])) for source in sources]
    add("era of source", units, older, _balanced(older), folds)
    return list(found)


def averaged(folds: Sequence[Tables]) -> dict[str, Table]:
    """The folds' mean scores new text on the scale that the second stage has learnt."""
    tables = {}
    for name in folds[0]:
        keys = np.unique(np.concatenate([fold[name].keys for fold in folds]))
        values = np.mean([fold[name][keys] for fold in folds], axis=0).astype(np.float32)
        size = max(len(fold[name].keys) for fold in folds)
        tables[name] = _largest(Table(keys, values), size)
    return tables
