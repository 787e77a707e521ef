"""The card's tables: macro F1 with intervals, and calibration."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.special import expit

from whowrote.translation.features import Mode
from whowrote.translation.grams import Floats
from whowrote.translation.model import pooled
from whowrote_training.evaluate.report import table
from whowrote_training.translation.documents import runs_of
from whowrote_training.translation.examples import Example, is_machine

MODES: dict[Mode, str] = {
    "all": "All inputs",
    "reference": "With the reference",
    "source": "With the source",
    "candidate": "Candidate alone",
}
RESAMPLES, FEWEST_GROUPS = 2000, 5


def macro_f1(examples: Sequence[Example], logits: Floats) -> str:
    """With a 95% interval, from drawing whole groups again, if there are enough of them."""
    if not examples:
        return "no rows"
    names, groups = np.unique([each.group for each in examples], return_inverse=True)
    counts = np.zeros((len(names), 4))
    np.add.at(counts, (groups, 2 * is_machine(examples) + (logits > 0)), 1)
    draws = np.random.default_rng(0).multinomial(
        len(names), np.full(len(names), 1 / len(names)), RESAMPLES
    )
    people, false, missed, machines = (np.vstack([np.ones(len(names)), draws]) @ counts).T
    right = np.stack([people, machines])
    f1 = (2 * right / np.maximum(2 * right + false + missed, 1)).mean(axis=0)
    low, high = np.quantile(f1[1:], [0.025, 0.975])
    return f"{f1[0]:.3f}" + (f" ({low:.2f} to {high:.2f})" if len(names) >= FEWEST_GROUPS else "")


def by_language(examples: Sequence[Example], columns: Mapping[str, Floats]) -> str:
    rows = []
    for corpus in sorted({each.corpus for each in examples}):
        pairs = sorted({each.lang_pair for each in examples if each.corpus == corpus})
        for pair in ["all", *pairs] if len(pairs) > 1 else pairs:
            at = [
                index
                for index, each in enumerate(examples)
                if each.corpus == corpus and pair in ("all", each.lang_pair)
            ]
            scores = [macro_f1([examples[i] for i in at], each[at]) for each in columns.values()]
            rows.append([f"`{corpus}`, {pair}", f"{len(at):,}", *scores])
    return table(["Data", "Rows", *columns], rows)


def by_run(examples: Sequence[Example], logits: Mapping[Mode, Floats]) -> str:
    rows = []
    for name, one_system in (("consecutive", False), ("of one translator or engine", True)):
        runs = runs_of(examples, 10, one_system)
        firsts = [examples[run[0]] for run in runs]
        scores = [macro_f1(firsts, logits[mode][runs].sum(axis=1)) for mode in MODES]
        rows.append([f"Ten, {name}", f"{len(runs):,}", *scores])
    return table(["Sentences", "Runs", *MODES.values()], rows)


def calibration(examples: Sequence[Example], logits: Mapping[Mode, Floats], likeness: float) -> str:
    """The share of machines among the rows in each fifth of the scale."""
    machine, older = is_machine(examples), np.array([each.older for each in examples])
    tens = runs_of(examples, 10, one_system=True)
    cases = {
        "Modern, all inputs": (logits["all"][~older], machine[~older]),
        "Modern, candidate alone": (logits["candidate"][~older], machine[~older]),
        "Ten of one translator or engine, candidate alone": (
            np.array([pooled(run, likeness) for run in logits["candidate"][tens]]),
            machine[tens[:, 0]],
        ),
        "Older, all inputs": (logits["all"][older], machine[older]),
    }
    rows = []
    for name, (scores, labels) in cases.items():
        fifths = np.digitize(expit(scores), [0.2, 0.4, 0.6, 0.8])
        bins = [labels[fifths == fifth] for fifth in range(5)]
        rows.append([name, *(f"{b.mean():.0%} of {len(b):,}" if len(b) else "" for b in bins)])
    return table(["Score", *(f"{n / 5:g} to {(n + 1) / 5:g}" for n in range(5))], rows)
