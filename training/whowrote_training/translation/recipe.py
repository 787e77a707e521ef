"""From labelled translations to a translation model's folder, top to bottom."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np

from whowrote import SetupError
from whowrote.translation.evidence import Evidence, Reader, Segment
from whowrote.translation.features import INPUTS, Features, Mode, features
from whowrote.translation.grams import Floats, Table
from whowrote.translation.judge import Judge
from whowrote.translation.model import Model
from whowrote.translation.result import Item
from whowrote.translation.words import Source, Words, words_of
from whowrote_training.loop import claim
from whowrote_training.rows import find_files, read_lines, read_rows
from whowrote_training.stages import once
from whowrote_training.translation import figures
from whowrote_training.translation.card import write_card
from whowrote_training.translation.comparison import Rivals, sample_rows
from whowrote_training.translation.documents import tune_settings
from whowrote_training.translation.english import count_english
from whowrote_training.translation.examples import (
    FOLDS,
    Example,
    Pair,
    assign_folds,
    is_machine,
    read_examples,
)
from whowrote_training.translation.svm import bleu_alone, train_svms
from whowrote_training.translation.t5 import BATCH, letters_seen
from whowrote_training.translation.tables import averaged, train_tables


@dataclass(frozen=True)
class Plan:
    modern: list[Path]
    older: list[Path]
    pairs: list[Path]
    english: list[Path]
    t5_base: str
    t5_steps: int
    t5_rows: int
    test: bool
    seed: int


def _read(examples: Sequence[Example], english: Table) -> list[Evidence]:
    segments = [
        Segment(words_of(each.candidate), words_of(each.reference), Source.of(each.source_text))
        for each in examples
    ]
    return list(Reader(english).read(segments))


def _read_pairs(paths: list[Path], examples: Sequence[Example]) -> list[tuple[Words, Words]]:
    """Less those with a sentence of the examples, which may be held out."""
    seen = {tuple(words_of(text)) for each in examples for text in (each.candidate, each.reference)}
    lines = (line for path in find_files(paths) for line in read_lines(path, Pair))
    pairs = ((words_of(line.source_text), words_of(line.target_text)) for line in lines)
    return [pair for pair in pairs if all(words and tuple(words) not in seen for words in pair)]


def _judged(folder: Path, examples: Sequence[Example]) -> dict[Mode, Floats]:
    """Logits from the saved model, as a user gets them. What it declines counts as H."""
    judge, logits = Judge(folder), {}
    for mode, inputs in INPUTS.items():
        items = [
            Item(
                candidate=each.candidate,
                reference=each.reference if "reference" in inputs else None,
                source=each.source_text if "source" in inputs else None,
            )
            for each in examples
        ]
        logits[mode] = np.array([sum(leaning.logits) for leaning in judge.weigh(items)])
    return logits


def _by_mode(logits: dict[Mode, Floats]) -> dict[str, Floats]:
    return {name: logits[mode] for mode, name in figures.MODES.items()}


def train_translation(plan: Plan, out: Path, work: Path) -> str:
    """Returns the card's tables."""
    everything = read_examples(plan.older, older=True) + read_examples(plan.modern, older=False)
    examples = [each for each in everything if each.split != "test"]
    machine, older = is_machine(examples), np.array([each.older for each in examples], bool)
    folds = assign_folds(examples)
    if len(set(zip(folds, machine, older, strict=True))) < 4 * FOLDS:
        raise SetupError(f"--modern and --older each need H and M rows in {FOLDS} groups or more.")
    data = find_files([*plan.modern, *plan.older, *plan.pairs, *plan.english])
    claim(work, {"seed": plan.seed}, data)

    pairs = once(work / "pairs.pickle", lambda: _read_pairs(plan.pairs, everything))
    posts = (words_of(row.text) for row in read_rows(plan.english) if row.label == "human")
    translations = map(list, {tuple(words) for pair in pairs for words in pair})
    english = once(work / "english.pickle", lambda: count_english(chain(posts, translations)))
    evidence = once(work / "evidence.pickle", lambda: _read(examples, english))

    def first_stage() -> tuple[dict[str, Table], list[Features]]:
        tables = train_tables(evidence, machine, older, folds, pairs, plan.seed)
        held_out = [features(each, tables[at]) for each, at in zip(evidence, folds, strict=True)]
        return averaged(tables), held_out

    tables, found = once(work / "tables.pickle", first_stage)
    svms, logits = once(
        work / "svms.pickle", lambda: train_svms(found, machine, older, folds, plan.seed)
    )
    settings = tune_settings(examples, logits)
    # The folder is built aside, so that a model already in `out` serves until this one is whole.
    folder = work / "model"
    folder.mkdir(exist_ok=True)
    Model(tables | {"english": english}, svms, settings).save(folder)

    scores = np.array([each.against_reference["BLEU"] for each in evidence])
    bleu = bleu_alone(scores, machine, older, folds)
    rivals = Rivals(examples, evidence, folds, plan.t5_base, plan.t5_steps, plan.seed, work)
    rows = sample_rows(examples, folds, plan.t5_rows, plan.seed)
    sample = [examples[row] for row in rows]
    compared = rivals.logits(sample, [evidence[row] for row in rows])
    compared |= {"SVM": logits["all"][rows], "BLEU alone": bleu[rows]}
    report = {
        "folds": figures.by_language(examples, _by_mode(logits) | {"BLEU alone": bleu}),
        "runs": figures.by_run(examples, logits),
        "calibration": figures.calibration(examples, logits, settings.likeness),
        "comparison": figures.by_language(sample, compared),
    }
    tested = [each for each in everything if each.split == "test"]
    if plan.test and tested:
        judged = _judged(folder, tested)
        report["test"] = figures.by_language(tested, _by_mode(judged))
        report["test runs"] = figures.by_run(tested, judged)
    seen = letters_seen(plan.t5_base, sample)
    names = [path.name.split(".")[0] for path in data]
    write_card(folder, report, names, plan.t5_base, plan.t5_steps * BATCH, seen)
    shutil.copytree(folder, out, dirs_exist_ok=True)
    return "\n\n".join(f"{name.capitalize()}\n\n{table}" for name, table in report.items())
