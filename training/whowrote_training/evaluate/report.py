"""One split's figures for every slice, as JSON values and as Markdown tables."""

from collections.abc import Iterable, Sequence
from typing import Any

from whowrote.detect.result import FALSE_FLAG_RATES
from whowrote_training.evaluate.measures import Case, Share, accuracy, auroc, flagged, precision
from whowrote_training.evaluate.slices import HEADLINES, by_source, with_label

Figures = dict[str, Any]
_RATES = {"human": "false_flags", "ai": "caught", "mixed": "mixed_flagged"}
_TITLES = {
    "false_flags": "People flagged",
    "caught": "AI text caught",
    "mixed_flagged": "Text of mixed authorship flagged",
}


def table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [head, ["---"] * len(head), *rows]
    cells = ([str(cell).replace("|", r"\|") for cell in line] for line in lines)
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)


def _measure(cases: Sequence[Case], everyone: Sequence[Case]) -> Figures:
    figures: Figures = {}
    for label, key in _RATES.items():
        if group := with_label(cases, label):
            figures[key] = {level: flagged(group, level) for level in FALSE_FLAG_RATES}
    people, models = with_label(cases, "human") or everyone, with_label(cases, "ai")
    if people and models:
        figures["auroc"] = round(auroc(people, models), 4)
        figures |= {"accuracy": accuracy(people, models), "precision": precision(people, models)}
    return figures


def measure_split(cases: Sequence[Case]) -> dict[str, Figures]:
    """A slice with no people of its own is set against all the people of the split."""
    slices = {"All": list(cases)} | {each.name: each.pick(cases) for each in HEADLINES}
    slices |= {f"`{source}`": group for source, group in by_source(cases).items()}
    everyone = with_label(cases, "human")
    return {name: _measure(group, everyone) for name, group in slices.items() if group}


def as_json(value: object) -> object:
    if isinstance(value, dict):
        return {key.strip("`"): as_json(each) for key, each in value.items()}
    if isinstance(value, Share):
        rate = {"rate": value.value, "interval": value.interval} if value.total else {}
        return {"count": value.hits, "of": value.total} | rate
    return value


def as_tables(split: dict[str, Figures]) -> str:
    parts = []
    for key, title in _TITLES.items():
        if rows := [[name, *each[key].values()] for name, each in split.items() if key in each]:
            parts.append(table([title, *FALSE_FLAG_RATES], rows))
    if rows := [
        [name, each["auroc"], each["accuracy"], each["precision"]]
        for name, each in split.items()
        if "auroc" in each
    ]:
        parts.append(table(["AI against people", "AUROC", "Accuracy", "Precision"], rows))
    return "\n\n".join(parts)
